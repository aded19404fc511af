// One assignment: its heading, the progress of its marking, and its tabs.

import { keepForm, travel } from "./actions.js";
import { draftsThatAre } from "./boxes.js";
import { NOT_KEPT, bar, button, count, download, slowButton, trail, warning } from "./controls.js";
import { essaysView } from "./essays.js";
import { address } from "./page.js";
import { pagesView } from "./pages.js";
import { lessonView, progressView, reportView, sheetsView } from "./panels.js";
import { questionsBanner } from "./questions.js";
import { reviewView } from "./review.js";
import { rubricsView } from "./rubrics.js";
import { change, isSaving, query, watch } from "./server.js";
import { startMarking } from "./settings.js";
import { html, keyed, nothing } from "./vendor/lit.js";

const TABS = {
  essays: { title: "Essays", view: essaysView },
  rubric: { title: "Rubric", view: rubricsView },
  pages: { title: "Pages", view: pagesView },
  review: { title: "Review", view: reviewView },
  report: { title: "Report", view: reportView },
  sheets: { title: "Sheets", view: sheetsView },
  lesson: { title: "Lesson", view: lessonView },
  progress: { title: "Progress", view: progressView },
};

export function assignmentView(at) {
  const assignment = query("assignment", { assignment_id: at.assignment });
  if (!assignment) return "";
  const tabs = assignment.essays ? Object.keys(TABS).filter((name) => name !== "pages" || assignment.has_pages) : ["essays", "rubric"];
  const tab = [at.tab, "review", "essays"].find((name) => tabs.includes(name));
  // The other tabs stay with the essay, but Pages opens on the whole pile.
  const placeOf = (name) => (name === "pages" ? { assignment: at.assignment, tab: name } : { ...at, tab: name });
  const tabLink = (name) =>
    html`<a href=${address(placeOf(name))} aria-current=${name === tab ? "page" : nothing}>${TABS[name].title}</a>`;
  return keyed(assignment.id, html`<div class="dk-stack">
    <header class="dk-top">
      ${trail(assignment.title, [assignment.class_name, { class: assignment.class_id }])}
      <nav class="dk-tabs" aria-label="Parts of the assignment">${tabs.map(tabLink)}</nav>
      ${toolbar(assignment, tab)}
    </header>
    ${assignment.is_kept ? "" : warning(NOT_KEPT)}
    ${markingView(assignment)}
    ${tab === "review" ? questionsBanner(assignment) : ""}
    ${TABS[tab].view(assignment, at)}
  </div>`);
}

function toolbar({ id, essays, is_kept }, tab) {
  const travelButton = (label, direction, shortcut) => {
    const next = query("undo_and_redo", { assignment_id: id })?.[direction];
    return button(label, () => travel(direction), { shortcut, disabled: !next, title: next && `${label} ${next.label}` });
  };
  const exportAll = async (show) => {
    keepForm();
    const exporting = download("export", { assignment_id: id });
    await watch(exporting, "essays_exported", { assignment_id: id }, (done) => done && show(`Exported ${done} of ${essays}…`));
  };
  return html`<div class="dk-actions">
    <span class="dk-saved">${savedView(id, is_kept)}</span>
    ${tab === "review" ? [travelButton("Undo", "undo", "U"), travelButton("Redo", "redo", "Y")] : ""}
    ${essays ? slowButton("Export", exportAll) : ""}
  </div>`;
}

function savedView(assignmentId, isKept) {
  const refused = draftsThatAre("refused").find((draft) => draft.place.assignment === assignmentId);
  if (refused) return html`<a class="dk-chip" href=${address(refused.place)} title=${refused.refusal}>A box is not saved</a>`;
  if (isSaving()) return "Saving…";
  if (draftsThatAre("typed").length) return "Typing…";
  return isKept ? "Saved" : "";
}

function markingView(assignment) {
  const { id, essays, marked, is_marking, activity, failure } = assignment;
  if (is_marking) {
    const hasSome = marked > 0 && marked < essays;
    return html`<div class="dk-progress">
      <span>${hasSome ? `Marked ${marked} of ${essays}. You can review those now.` : activity || "Getting ready to mark."}</span>
      ${bar(marked, essays, "Marking")}
      ${button("Stop", () => change("stop_marking", { assignment_id: id }))}
    </div>`;
  }
  if (!failure && marked === essays) return "";
  return html`<div class="dk-progress dk-stopped">
    <span>${failure || `${count(essays - marked, "essay")} still to mark.`}</span>
    ${button("Carry on marking", () => startMarking(assignment, false))}
  </div>`;
}
