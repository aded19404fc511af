// The class's table, beside one essay and its marks.

import { corrections, desk, finish, nextToReview, openEssay, setDone, stepStudent } from "./actions.js";
import { placeCard } from "./card.js";
import { coachView } from "./coach.js";
import { button, count, deleteForGood, link, primary, warning } from "./controls.js";
import { showKeys } from "./keys.js";
import { page } from "./page.js";
import { paperPanel } from "./pages.js";
import { paperView } from "./paper.js";
import { inOrder, rollView } from "./roll.js";
import { query } from "./server.js";
import { html, keyed } from "./vendor/lit.js";
import { verdictView } from "./verdict.js";

export function reviewView(assignment, { essay: essayId }) {
  desk.essay = null;
  const essay = essayId && query("essay", { essay_id: essayId }, { isFirst: true });
  const task = essayId && query("essay_task", { essay_id: essayId });
  const table = query("class_table", { assignment_id: assignment.id });
  const rubric = query("rubric_of", { assignment_id: assignment.id });
  const advice = query("advice", { assignment_id: assignment.id });
  const choices = query("choices");
  if (!table?.rows.length || !choices || rubric === undefined) return "";
  Object.assign(desk, { task, rubric }, inOrder(table));
  const here = desk.rows.findIndex((row) => row.id === essayId);
  if (here < 0) openEssay((nextToReview() ?? desk.rows[0]).id);
  else desk.essay = essay;
  [desk.rows[here + 1], desk.rows[here - 1], nextToReview()].filter(Boolean).forEach(prefetch);
  return html`<div class="dk-review">
    <div class="dk-side">${coachView(assignment, advice)}${rollView(table.scores, essayId, advice)}</div>
    ${desk.essay && keyed(essayId, [essayView(assignment, essay, here, choices), verdictView(essay, choices)])}
  </div>`;
}

/** So that the next student is on the screen without a wait. */
function prefetch({ id }) {
  try {
    query("essay", { essay_id: id });
  } catch {
    // It has just been deleted, and the table is about to say so.
  }
}

function essayView(assignment, essay, here, choices) {
  const kept = corrections().filter((mark) => mark.is_kept).length;
  const facts = [essay.label !== essay.name && essay.label, count(essay.words, "word"), count(kept, "mark")];
  const remove = () => deleteForGood("delete_essay", { essay_id: essay.id }, `${essay.name}’s essay`, "Your review of it will go too.");
  return html`<article class="dk-card dk-essay">
    <header>
      <div><h3>${essay.name}</h3><small class="dk-muted">${facts.filter(Boolean).join(" · ")}</small></div>
      <div class="dk-actions">
        ${button("‹", () => stepStudent(-1), { disabled: !here, name: "Previous student", title: "Previous student (P)" })}
        ${button("›", () => stepStudent(1), { disabled: here === desk.rows.length - 1, name: "Next student", title: "Next student (N)" })}
        ${doneButton(essay)}
      </div>
    </header>
    <div class="dk-scroller">${warningsView(essay)}${assignment.has_pages ? paperPanel(essay.id) : ""}${paperView(essay, choices)}</div>
    <footer>
      <span class="dk-muted dk-hints">${desk.rubric ? html`<kbd>0–9</kbd> grade` : ""} <kbd>J</kbd> next mark <kbd>X</kbd> reject <kbd>N</kbd> next student</span>
      <div class="dk-actions">${link("All keys", showKeys)}${link("Delete essay", remove)}</div>
    </footer>
  </article>`;
}

function doneButton({ tick, grade }) {
  if (tick === "done") return button("✓ Reviewed", () => setDone(false), { style: "dk-button dk-reviewed", title: "Mark as not reviewed" });
  return primary(grade.shown && grade.source !== "teacher" ? `Done: accept ${grade.shown}` : "Done", finish, { shortcut: "D" });
}

function warningsView({ warnings, tick }) {
  if (tick === "done") return warnings.map((text) => html`<p class="dk-warning dk-cleared">Cleared by your tick: ${text}</p>`);
  return [tick === "stale" ? "Its marks or warnings have changed since you ticked it." : "", ...warnings].map(warning);
}

export function afterDrawing() {
  const row = page.root.querySelector(".dk-roll [aria-current=true]");
  const card = placeCard();
  if (!desk.needsScroll || !row || !desk.essay) return;
  desk.needsScroll = false;
  // scrollIntoView would move the whole page too.
  const list = row.closest(".dk-scroller");
  const margin = 2 * row.offsetHeight;
  list.scrollTop = Math.max(Math.min(list.scrollTop, row.offsetTop - margin), row.offsetTop + margin - list.clientHeight);
  card?.scrollIntoView({ block: "nearest" });
  page.root.querySelector(".dk-focus")?.scrollIntoView({ block: "nearest" });
  card?.querySelector("textarea")?.focus({ preventScroll: true });
  if (!desk.form?.wasRefused) card?.querySelector("textarea")?.select();
}
