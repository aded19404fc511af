// Above the class's table: which essays to mark, how close the suggestions have been, and accepting them.

import { desk, openEssay } from "./actions.js";
import { button, classes, count, download, filePicker, link, primary, slowButton } from "./controls.js";
import { address, ask, say } from "./page.js";
import { change, request } from "./server.js";
import { html } from "./vendor/lit.js";

const nameOf = (id) => desk.rows.find((row) => row.id === id)?.name;
const essayLink = (id) => link(nameOf(id), () => openEssay(id));

export function coachView({ id: assignment_id, title, is_marking }, advice) {
  if (!advice) return "";
  const lines = advice.lines.map((line) => html`<p class="dk-muted">${line}</p>`);
  if (!desk.rubric) {
    return html`<section class="dk-card dk-coach">
      <p><a href=${address({ assignment: assignment_id, tab: "rubric" })}>Choose a rubric</a> and mark eight essays. The other grades are then suggested.</p>
      ${lines}
    </section>`;
  }
  const { marked, needed, goal, next_id, disagreement, acceptable } = advice;
  const isStarting = marked < goal;
  const dots = Array.from({ length: goal }, (_, place) => html`<i class=${classes({ filled: place < marked })}></i>`);
  const suggestions = Object.keys(acceptable).length;
  const acceptButton = (isStarting ? button : primary)(`Accept ${count(suggestions, "suggestion")}`, () => acceptAll(assignment_id, acceptable), {
    title: "All that have no warning. Undo takes them back.",
  });
  return html`<section class="dk-card dk-coach" aria-label="Your marks">
    <header>
      <b>You have marked ${isStarting ? `${marked} of ${goal}` : marked}</b>
      ${isStarting ? html`<span class="dk-dots" aria-hidden="true">${dots}</span>` : ""}
    </header>
    ${needed && is_marking ? html`<p class="dk-muted">The best essays to start on are known once the whole class has been read.</p>` : ""}
    ${lines}
    ${disagreement && html`<p class="dk-warning">${disagreement.text} ${essayLink(disagreement.first_id)} · ${essayLink(disagreement.second_id)}</p>`}
    ${nameOf(next_id) && html`<p>${isStarting ? "Mark" : "Read"} next: ${essayLink(next_id)}</p>`}
    <div class="dk-row">${suggestions ? acceptButton : ""}${moreView(assignment_id, title, advice)}</div>
  </section>`;
}

async function acceptAll(assignment_id, shown) {
  if (await change("accept_all", { assignment_id, shown })) say("They are accepted. An essay with a warning still needs your Done.");
}

function moreView(assignment_id, title, { marked, needed, can_fit }) {
  const giveMarks = async ([file]) => (await change("give_marks", { assignment_id }, file)) && say(`The marks in ${file.name} are yours now.`);
  return html`<details class="dk-more">
    <summary>More</summary>
    <div class="dk-stack">
      ${can_fit && marked && !needed ? slowButton("Save my marks as a scorer", () => saveAsScorer(assignment_id, title), button) : ""}
      ${button("Save a table to mark in", () => download("table_to_mark", { assignment_id }))}
      ${filePicker("Take marks from a table", giveMarks)}
    </div>
  </details>`;
}

async function saveAsScorer(assignment_id, title) {
  const body = html`<p>It learns from your own marks, for another class that writes on this task.</p>
    <input name="answer" value=${title} required aria-label="Name">`;
  const name = await ask({ title: "Save as a scorer", body, action: "Save" });
  const saved = name && (await request("save_as_scorer", { assignment_id, name }))?.result;
  if (saved) ask({ title: `Saved as “${saved.name}”`, body: saved.lines.map((line) => html`<p>${line}</p>`) });
}
