// The task's points in the essay on the screen, each with a tick or a cross and its sentence.

import { desk, focusOn, textOf } from "./actions.js";
import { button, classes, keyHint } from "./controls.js";
import { say } from "./page.js";
import { change } from "./server.js";
import { html } from "./vendor/lit.js";

const pointFocus = ({ point, start, end }) => ({ kind: "point", point, start, end });
export const focusedPoint = () => desk.task?.points.find(({ point }) => point === desk.focus?.point);

export function stepPoint(step) {
  const points = desk.task?.points ?? [];
  if (!points.length) return say("Give the task’s points on the Essays page, and each gets a tick here.");
  const here = points.indexOf(focusedPoint());
  const next = here < 0 ? points.at(step > 0 ? 0 : -1) : points[here + step];
  focusOn(next ? pointFocus(next) : null);
}

export function overrule(found) {
  Object.assign(found, { is_answered: !found.is_answered, is_seen: true, is_sure: true, is_narrow_miss: false, by_teacher: !found.by_teacher });
  change("set_tick", { essay_id: desk.essay.id, point: found.point, is_answered: found.is_answered });
}

export function taskView({ points, letter, is_checking }) {
  if (!points.length && !letter.length && !is_checking) return "";
  const answered = points.filter((found) => found.is_answered).length;
  const standing = points.every((found) => found.is_seen) ? "Seen by you" : "Suggested";
  return html`<section class="dk-task">
    <h4>
      <span>Task${points.length ? ` ${answered} of ${points.length}` : ""} ${points.length ? keyHint("T") : ""}</span>
      <small class="dk-muted">${is_checking ? "Checking…" : points.length ? standing : ""}</small>
    </h4>
    ${points.map(pointView)}
    ${letter.map((fault) => html`<small class="dk-muted">${fault}</small>`)}
  </section>`;
}

function pointView(found) {
  const { point, is_answered, is_seen, is_sure, by_teacher } = found;
  const source = by_teacher ? "teacher" : is_seen ? "accepted" : "suggestion";
  const style = classes({ "task-point": true, [`by-${source}`]: true, missing: !is_answered, current: found === focusedPoint() });
  const words = html`<span>${point}${is_sure ? "" : html` <small class="dk-chip">check</small>`}</span>
    <small class="dk-muted">${is_answered ? html`<q>${textOf(found)}</q>` : found.is_narrow_miss ? "No sure answer was found" : "Not answered"}</small>`;
  return html`<div class=${style}>
    <button type="button" class="dk-check" role="checkbox" aria-checked=${is_answered} aria-label=${point} title="Click to overrule it"
      @click=${() => overrule(found)}>${is_answered ? "✓" : "✗"}</button>
    ${button(words, () => focusOn(pointFocus(found)), { style: "dk-point-words", name: `Show the sentence for: ${point}` })}
  </div>`;
}

export function pointCard(found) {
  const { point, is_answered, by_teacher } = found;
  const said = is_answered ? "This sentence seems to answer it." : "It seems to be missing. This sentence comes nearest.";
  return html`
    <header><b>${is_answered ? "✓" : "✗"} ${point}</b></header>
    <p class="dk-muted">${by_teacher ? `You said that it is ${is_answered ? "answered" : "missing"}.` : said}</p>
    <div class="dk-buttons">
      ${button(is_answered ? "It is missing" : "It is answered", () => overrule(found), { shortcut: "X" })}
      ${found.is_narrow_miss ? button("It is missing", () => change("set_tick", { essay_id: desk.essay.id, point, is_answered: false })) : ""}
      ${button("Next point", () => stepPoint(1), { shortcut: "T" })}
    </div>`;
}
