// The card under the mark, comment or words in focus.

import { desk, focusedComment, focusedMark, linkedTo, reject, rejectRule, textOf } from "./actions.js";
import { button, classes, link } from "./controls.js";
import { formView, openCommentForm, openMarkForm } from "./forms.js";
import { page } from "./page.js";
import { focusedPoint, pointCard } from "./task.js";
import { html, keyed } from "./vendor/lit.js";

export function cardView(essay, choices) {
  const content = contentOf(essay, choices);
  const style = classes({ popover: true, small: desk.focus?.kind === "words" && !desk.form });
  return content && keyed(desk.form ?? desk.focus, html`<div class=${style}>${content}</div>`);
}

function contentOf(essay, choices) {
  const kind = desk.focus?.kind;
  if (desk.form) return formView(desk.form, choices);
  if (focusedMark()) return markCard(focusedMark(), essay);
  if (kind === "point" && focusedPoint()) return pointCard(focusedPoint());
  if (kind === "comment" && focusedComment()) return commentCard(focusedComment());
  if (kind !== "words") return "";
  return html`<div class="dk-buttons">
    ${button("Correct", openMarkForm, { shortcut: "E" })}${button("Comment", openCommentForm, { shortcut: "C" })}
  </div>`;
}

/** Puts the card under the last line of what it is about, and returns it. */
export function placeCard() {
  const card = page.root.querySelector(".dk-popover");
  const line = [...page.root.querySelectorAll(".dk-focus")].flatMap((part) => [...part.getClientRects()]).at(-1);
  if (!card || !line) return card;
  const paper = card.parentElement.getBoundingClientRect();
  card.style.top = `${line.bottom - paper.top + 8}px`;
  card.style.left = `${Math.max(0, Math.min(line.left - paper.left - 16, paper.width - card.offsetWidth))}px`;
  return card;
}

function standing({ is_own, by_teacher, is_kept, confidence }) {
  if (!is_kept) return "Rejected";
  if (by_teacher) return is_own ? "Yours" : "Yours, from the first draft";
  return confidence == null ? "" : `${Math.round(100 * confidence)}% sure`;
}

function inWords(edit) {
  const written = textOf(edit).trim();
  const fix = edit.replacement.trim();
  if (!written) return `adding “${fix}”`;
  return fix ? `changing “${written}” to “${fix}”` : `removing “${written}”`;
}

function markCard(mark, essay) {
  const alike = essay.marks.filter((other) => other.rule === mark.rule && !other.by_teacher).length;
  const linked = linkedTo(mark).filter((other) => other !== mark).map(inWords).join(" and ");
  const all = (scope) => `${mark[`is_off_in_${scope}`] ? "Keep" : "Reject"} all like this in the ${scope}`;
  return html`
    <header><span class="dk-code">${mark.code}</span><b>${mark.title}</b><small class="dk-muted">${standing(mark)}</small></header>
    ${mark.reason && html`<p>${mark.reason}</p>`}
    ${linked && html`<p class="dk-muted">This is one correction with ${linked}. They are kept or rejected together.</p>`}
    <div class="dk-buttons">
      ${button(mark.is_own ? "Remove" : mark.is_kept ? "Reject" : "Keep", reject, { shortcut: "X" })}
      ${button("Reword", openMarkForm, { shortcut: "E" })}
      ${mark.end > mark.start ? button("Comment", openCommentForm, { shortcut: "C" }) : ""}
    </div>
    ${mark.by_teacher ? "" : html`<footer>
      ${link(`${all("essay")} (${alike})`, () => rejectRule("essay"), { shortcut: "R" })}
      ${link(all("class"), () => rejectRule("class"), { shortcut: "Shift+R" })}
    </footer>`}`;
}

function commentCard({ text }) {
  return html`
    <header><b>Your comment</b></header>
    <p>${text}</p>
    <div class="dk-buttons">${button("Change", openCommentForm, { shortcut: "C" })}${button("Remove", reject, { shortcut: "X" })}</div>`;
}
