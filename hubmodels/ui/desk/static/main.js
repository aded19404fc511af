// Draws the screen that the address names, with any message or question over it.

import { desk, leaveEssay } from "./actions.js";
import { assignmentView } from "./assignment.js";
import { draftsThatAre, forget, settleBoxes } from "./boxes.js";
import { classesView } from "./classes.js";
import { button, classes, link, warning } from "./controls.js";
import { onKey } from "./keys.js";
import { dismiss, go, page, place, redraw } from "./page.js";
import { afterDrawing } from "./review.js";
import { scorersView } from "./scorers.js";
import { connect, connection, forgetUnusedAnswers, isSaving } from "./server.js";
import { studentsView } from "./students.js";
import { html, keyed, nothing, render } from "./vendor/lit.js";

function screen(at) {
  try {
    if (at.assignment) return assignmentView(at);
    if (at.class) return studentsView(at.class);
    return at.tab === "scorers" ? scorersView() : classesView();
  } catch (error) {
    if (!error.isGone) return [warning(error.message), link("Back to the classes", () => go({}))];
    for (const draft of draftsThatAre("refused")) {
      if (draft.place.assignment === at.assignment && draft.place.essay === at.essay) forget(draft.key);
    }
    go(at.essay ? { assignment: at.assignment } : {}, { replace: true });
    return "";
  }
}

function messageView({ text, isError }) {
  return html`<div class=${classes({ message: true, error: isError })} role=${isError ? "alert" : nothing}>
    <span>${text}</span>${button("×", dismiss, { name: "Dismiss" })}
  </div>`;
}

function questionView({ title, body, action, isDanger, close }) {
  const onSubmit = (event) => {
    event.preventDefault();
    close(new FormData(event.target).get("answer") ?? true);
  };
  const style = classes({ button: true, danger: isDanger, primary: !isDanger });
  return html`<dialog class="dk-dialog" @cancel=${() => close(null)}>
    <form @submit=${onSubmit}>
      <h3>${title}</h3>
      ${body}
      <div class="dk-buttons">
        ${button(action ? "Cancel" : "Close", () => close(null))}
        ${action && html`<button class=${style}>${action}</button>`}
      </div>
    </form>
  </dialog>`;
}

function draw() {
  const at = place();
  if (desk.address !== location.hash) leaveEssay();
  const view = html`
    ${connection.problem && html`<p class="dk-warning dk-lost" role="alert">${connection.problem}</p>`}
    ${screen(at)}
    <div class="dk-messages" role="status">${page.message && messageView(page.message)}</div>
    ${page.question && keyed(page.question, questionView(page.question))}`;
  render(view, page.root);
  page.root.querySelector("dialog:not([open])")?.showModal();
  forgetUnusedAnswers();
  settleBoxes();
  afterDrawing();
}

function warnOfUnsaved(event) {
  if (isSaving() || draftsThatAre("typed").length || desk.form?.isEdited) event.preventDefault();
}

export function mount(root) {
  if (!page.root) {
    addEventListener("hashchange", redraw);
    addEventListener("resize", redraw);
    addEventListener("keydown", onKey);
    addEventListener("beforeunload", warnOfUnsaved);
    connect();
  }
  Object.assign(page, { root, draw });
  redraw();
}
