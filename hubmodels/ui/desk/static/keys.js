// The review screen's keys.

import { cancelForm, desk, finish, focusOn, reject, rejectRule, setLevel, stepMark, stepStudent, stepWord, travel } from "./actions.js";
import { acceptDraft, editDraft, writeEnding } from "./ending.js";
import { openCommentForm, openMarkForm } from "./forms.js";
import { addHalf, startTyping } from "./grid.js";
import { ask, page } from "./page.js";
import { focusedPoint, overrule, stepPoint } from "./task.js";
import { html } from "./vendor/lit.js";

const focusField = (selector) => page.root.querySelector(selector)?.focus();
const undo = () => travel("undo");
const redo = () => travel("redo");
const LEVELS = ["A1", "A2", "B1", "B2", "C1", "C2"];

function typeDigit(digit) {
  const levels = page.root.querySelector(".dk-levels:focus");
  levels?.blur();
  if (desk.rubric && !levels) startTyping(digit);
  else if (LEVELS[digit - 1]) setLevel(LEVELS[digit - 1]);
}

const DIGITS = Object.fromEntries([..."0123456789"].map((digit) => [digit, () => typeDigit(digit)]));

/** @type {[string, string, Record<string, () => unknown>][]} */
const KEYS = [
  ["0–9", "Give the rubric’s marks, one after another; 3.5 is a half", { ...DIGITS, ".": addHalf, ",": addHalf }],
  ["S", "Go to the first mark’s box", { s: () => focusField(".dk-criterion input, .dk-score input") }],
  ["D", "Done: accept the grade, and go to the next", { d: finish }],
  ["T  Shift+T", "Next or previous point of the task", { t: () => stepPoint(1), "Shift+t": () => stepPoint(-1) }],
  ["J  K", "Next or previous mark", { j: () => stepMark(1), k: () => stepMark(-1) }],
  ["X", "Reject the mark or overrule the point, or take that back", { x: () => (focusedPoint() ? overrule(focusedPoint()) : reject()) }],
  ["R", "Reject its rule in this essay", { r: () => rejectRule("essay") }],
  ["Shift+R", "Reject its rule in the whole class", { "Shift+r": () => rejectRule("class") }],
  ["←  →", "Select a word", { arrowleft: () => stepWord(-1), arrowright: () => stepWord(1) }],
  ["Shift+←  Shift+→", "Select more words", { "Shift+arrowleft": () => stepWord(-1, true), "Shift+arrowright": () => stepWord(1, true) }],
  ["E", "Reword the mark, or correct the words", { e: openMarkForm }],
  ["C", "Comment on the words", { c: openCommentForm }],
  ["A  Shift+A", "Accept or edit the suggested comment", { a: acceptDraft, "Shift+a": editDraft }],
  ["F", "Write the end comment", { f: writeEnding }],
  ["L", "Then 1–6: set the level, A1 to C2, or give it back. With no rubric, 1–6 is enough.", { l: () => focusField(".dk-levels") }],
  ["N  P", "Next or previous student", { n: () => stepStudent(1), p: () => stepStudent(-1) }],
  ["U  Y", "Undo or redo", { u: undo, "Control+z": undo, y: redo, "Control+y": redo, "Control+Shift+z": redo }],
  ["Esc", "Leave a box, or close the card", { escape: () => (desk.form ? cancelForm() : focusOn(null)) }],
  ["?", "Show these keys", { "?": showKeys }],
];
const ACTIONS = Object.assign({}, ...KEYS.map(([, , actions]) => actions));

export function showKeys() {
  const row = ([keys, meaning, _actions]) => html`<dt>${keys.split("  ").map((key) => html`<kbd>${key}</kbd>`)}</dt><dd>${meaning}</dd>`;
  ask({ title: "Keys", body: html`<dl class="dk-keys">${KEYS.map(row)}</dl>` });
}

export function onKey(event) {
  if (!page.root.querySelector(".dk-review")?.offsetParent || page.question || event.altKey || event.isComposing) return;
  const key = (event.key ?? "").toLowerCase();
  if (event.target.closest("input:not([type=checkbox]), textarea, select")) {
    if (key === "escape" && event.target.closest(".dk-popover")) cancelForm();
    else if (key === "escape") event.target.blur();
    return;
  }
  const control = event.ctrlKey || event.metaKey ? "Control+" : "";
  // Some keyboards need Shift for a digit or "?".
  const shift = event.shiftKey && /^[a-z]/.test(key) ? "Shift+" : "";
  const action = ACTIONS[control + shift + key];
  if (!action || !(desk.essay || "np".includes(key))) return;
  event.preventDefault();
  action();
}
