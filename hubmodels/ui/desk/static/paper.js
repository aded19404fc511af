// The essay's text with its marks, its comments and the selection. The student's words are never changed.
// Spaces show here, so no template of the text may have a line break between its tags.

import { commentFocus, desk, focusOn, lengthOf, linkedTo, markFocus, onEssay, textOf, wordSpans } from "./actions.js";
import { cardView } from "./card.js";
import { classes, link } from "./controls.js";
import { guard, html, nothing } from "./vendor/lit.js";

const UNFINISHED = html`<span class="dk-unfinished" title="This sentence may need more work"></span>`;

export function paperView(essay, choices) {
  const basis = JSON.stringify([essay.text, essay.marks, essay.comments, essay.set_aside, essay.unfinished, desk.focus]);
  return html`<div class="dk-paper">
    <div class="dk-text" lang="en" @click=${onClick}>${guard([basis], () => textView(essay))}</div>
    ${essay.unfinished.length ? html`<p class="dk-legend">${UNFINISHED} The sentence before it may need more work, even with its corrections.</p>` : ""}
    ${essay.rewrites.map(rewriteView)}
    ${cardView(essay, choices)}
  </div>`;
}

function rewriteView({ key, written, text, is_kept }) {
  const judge = () => onEssay("judge_rewrite", { key, is_kept: !is_kept });
  const offer = is_kept ? html`<b>${text}</b>` : html`<del>${text}</del>`;
  return html`<p class="dk-legend dk-rewrite">For ${written}, you could say: ${offer} ${link(is_kept ? "Drop" : "Keep", judge)}</p>`;
}

function textView(essay) {
  const ends = essay.unfinished.map(({ end }) => ({ start: end, end, isSentenceEnd: true }));
  // Words that are added at a sentence's end come before its sign.
  const stops = [...essay.marks, ...ends].sort((first, second) => first.start - second.start || first.end - second.end);
  const parts = [];
  let position = 0;
  for (const stop of stops) {
    const start = Math.max(position, stop.start);
    parts.push(pieces(essay, position, start), stop.isSentenceEnd ? UNFINISHED : markView(essay, stop, start));
    position = Math.max(start, stop.end);
  }
  return [...parts, pieces(essay, position, lengthOf(essay.text))];
}

/** The text from `start` to `end`, cut wherever anything that is drawn on it begins or ends. */
function pieces(essay, start, end) {
  const selection = ["words", "comment", "point"].includes(desk.focus?.kind) ? [desk.focus] : [];
  const edges = [...essay.comments, ...essay.set_aside, ...selection].flatMap((span) => [span.start, span.end]);
  const cuts = [...new Set([start, ...edges.filter((edge) => start < edge && edge < end), end])].sort((a, b) => a - b);
  return cuts.slice(1).map((to, index) => {
    const from = cuts[index];
    const holds = (span) => span.start <= from && to <= span.end;
    const comment = essay.comments.findLastIndex(holds);
    const aside = essay.set_aside.some(holds);
    return html`<span class=${classes({ aside, commented: comment >= 0, focus: selection.some(holds) })}
      data-start=${from} data-comment=${comment >= 0 ? comment : nothing}
      title=${aside ? "Not the student’s own writing, so not marked" : nothing} .textContent=${textOf({ start: from, end: to })}></span>`;
  });
}

function markView(essay, mark, start) {
  const written = textOf(mark);
  const fix = mark.replacement ?? "";
  const isFlag = mark.replacement === null;
  const isFixed = mark.is_kept && !isFlag;
  // A space that ends the mark goes after its code, which would otherwise seem to be the next word's.
  const endsInSpace = isFixed && /\S $/.test(fix || written);
  const end = endsInSpace && written.endsWith(" ") ? mark.end - 1 : mark.end;
  const words = pieces(essay, start, Math.max(start, end));
  const shown = isFixed
    ? [written && html`<del>${words}</del>`, fix && html`<ins class="dk-added">${endsInSpace ? fix.slice(0, -1) : fix}</ins>`]
    : [written.trim() ? "" : html`<span class="dk-added">‸</span>`, words];
  const code = mark.is_kept ? html`<sup class="dk-added">${mark.code}</sup>` : "";
  const focus = linkedTo(mark).some(({ key }) => key === desk.focus?.key);
  const style = classes({ mark: true, flag: isFlag, rejected: !mark.is_kept, own: mark.by_teacher, focus });
  return html`<span class=${style} data-key=${mark.key} title=${mark.title}>${shown}${code}${endsInSpace ? " " : ""}</span>`;
}

function onClick(event) {
  const span = selectedSpan(event.currentTarget);
  const key = event.target.closest("[data-key]")?.dataset.key;
  const { comment } = event.target.dataset;
  if (span) {
    getSelection().removeAllRanges();
    focusOn({ kind: "words", ...span });
  } else if (key) focusOn(markFocus(desk.essay.marks.find((mark) => mark.key === key)));
  else if (comment) focusOn(commentFocus(desk.essay.comments[comment]));
  else focusOn(desk.focus?.kind === "words" ? null : wordAt(event.target));
}

/** The place in the essay that is `units` into a piece. */
const offsetIn = (piece, units) => Number(piece.dataset.start) + lengthOf(piece.textContent.slice(0, units));

/** One tap selects a word, since dragging is hard on a phone. */
function wordAt(piece) {
  const { anchorNode, anchorOffset } = getSelection();
  if (!piece.dataset.start || !piece.contains(anchorNode)) return null;
  const at = offsetIn(piece, anchorOffset);
  const word = wordSpans().find(({ start, end }) => start <= at && at <= end);
  return word ? { kind: "words", ...word } : null;
}

/** The student's own words that are selected, without the spaces around them. */
function selectedSpan(text) {
  if (getSelection().isCollapsed) return null;
  const range = getSelection().getRangeAt(0);
  const touched = [...text.querySelectorAll("[data-start]")].filter((piece) => range.intersectsNode(piece.firstChild));
  if (!touched.length) return null;
  const first = touched[0];
  const last = touched.at(-1);
  const start = offsetIn(first, range.startContainer === first.firstChild ? range.startOffset : 0);
  const end = offsetIn(last, range.endContainer === last.firstChild ? range.endOffset : Infinity);
  const words = textOf({ start, end });
  if (!words.trim()) return start < end ? { start, end } : null;
  return { start: start + words.length - words.trimStart().length, end: end - (words.length - words.trimEnd().length) };
}
