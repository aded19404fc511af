// The review screen's keys.

import { cancelForm, desk, finish, focusOn, reject, rejectRule, setLevel, stepMark, stepStudent, stepWord, travel } from "./actions.js";
import { openCommentForm, openMarkForm } from "./forms.js";
import { ask, page } from "./page.js";
import { html } from "./vendor/lit.js";

const focusField = (selector) => page.root.querySelector(selector)?.focus();
const undo = () => travel("undo");
const redo = () => travel("redo");
const LEVELS = ["A1", "A2", "B1", "B2", "C1", "C2"];

/** @type {[string, string, Record<string, () => unknown>][]} */
const KEYS = [
  ["J  K", "Next or previous mark", { j: () => stepMark(1), k: () => stepMark(-1) }],
  ["X", "Reject the mark, or take it back", { x: reject }],
  ["R", "Reject its rule in this essay", { r: () => rejectRule("essay") }],
  ["Shift+R", "Reject its rule in the whole class", { "Shift+r": () => rejectRule("class") }],
  ["←  →", "Select a word", { arrowleft: () => stepWord(-1), arrowright: () => stepWord(1) }],
  ["Shift+←  Shift+→", "Select more words", { "Shift+arrowleft": () => stepWord(-1, true), "Shift+arrowright": () => stepWord(1, true) }],
  ["E", "Reword the mark, or correct the words", { e: openMarkForm }],
  ["C", "Comment on the words", { c: openCommentForm }],
  ["F", "Write the end comment", { f: () => focusField(".dk-ending textarea") }],
  ["1–6", "Set the level, A1 to C2, or give it back", Object.fromEntries(LEVELS.map((level, n) => [n + 1, () => setLevel(level)]))],
  ["S", "Change the scores", { s: () => focusField(".dk-score input") }],
  ["N  P", "Next or previous student", { n: () => stepStudent(1), p: () => stepStudent(-1) }],
  ["D", "Done: accept the grade, and go to the next", { d: finish }],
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
