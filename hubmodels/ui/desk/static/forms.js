// The forms for a correction and a comment. Each holds what has been typed, and the `call` that saves it.

import { cancelForm, desk, focusOn, focusedComment, focusedMark, submitForm, textOf } from "./actions.js";
import { bankView } from "./bank.js";
import { button, field, primary, select } from "./controls.js";
import { redraw, say } from "./page.js";
import { html, live } from "./vendor/lit.js";

const SELECT_FIRST = "First select some words: drag over them, or use the arrow keys.";

// A box shows every kind of line end as \n.
const asTyped = (text) => text.replace(/\r\n?/g, "\n");
const spanInFocus = () => ({ essay_id: desk.essay.id, start: desk.focus.start, end: desk.focus.end });

export function openMarkForm() {
  if (!desk.focus) return say(SELECT_FIRST);
  const span = spanInFocus();
  const mark = focusedMark();
  const written = textOf(span);
  const fix = mark?.replacement ?? written;
  const call = () => {
    const replacement = [written, fix].find((text) => asTyped(text) === form.replacement) ?? form.replacement;
    return ["write_mark", { ...span, replacement, reason: form.reason, code: form.code || codeFor(written, replacement) }];
  };
  const form = { fields: markFields, call, mark, written, fix, replacement: asTyped(fix), reason: mark?.reason ?? "", code: mark?.code ?? "" };
  focusOn(desk.focus, form);
}

function codeFor(written, replacement) {
  if (!replacement.trim()) return "Extra";
  return replacement !== written && replacement.split(" ").includes(written) ? "Miss" : "WW";
}

export function openCommentForm() {
  if (!desk.focus || !textOf(desk.focus)) return say(SELECT_FIRST);
  const span = spanInFocus();
  const call = () => ["write_comment", { ...span, text: form.text }];
  const form = { fields: commentFields, call, text: focusedComment()?.text ?? "" };
  focusOn(desk.focus, form);
}

function edit(form, changes) {
  Object.assign(form, changes, { isEdited: true });
  redraw();
}

const textarea = (rows, text, onText) =>
  html`<textarea rows=${rows} .value=${live(text)} @input=${(event) => onText(event.target.value)}></textarea>`;

export function formView(form, choices) {
  const onKey = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.target.closest("button")) return;
    event.preventDefault();
    submitForm();
  };
  return html`<form @keydown=${onKey}>
    ${form.fields(form, choices)}
    <div class="dk-buttons">
      ${primary("Save", submitForm, { shortcut: "Enter" })}
      ${button("Cancel", cancelForm, { shortcut: "Esc" })}
    </div>
  </form>`;
}

function markFields(form, { codes }) {
  const { mark, written, fix } = form;
  // The model's reason is about the model's fix, and would be false of another.
  const reword = (replacement) => {
    if (mark && !mark.is_own && [mark.reason, ""].includes(form.reason)) form.reason = replacement.trim() === fix.trim() ? mark.reason : "";
    edit(form, { replacement });
  };
  const kinds = Object.entries(codes).map(([code, name]) => [code, `${name} (${code})`]);
  if (!mark) kinds.unshift(["", "Wrong, missing or extra word"]);
  const label = written.trim() ? `Change “${written.trim()}” to` : "Add";
  return html`
    ${field(label, textarea(1, form.replacement, reword), written.trim() && "Empty crosses the words out. Unchanged only underlines them.")}
    ${field("Reason (optional)", textarea(2, form.reason, (reason) => edit(form, { reason })))}
    ${field("Kind", select(kinds, form.code, (code) => edit(form, { code })))}`;
}

function commentFields(form, { comments }) {
  const write = (text) => edit(form, { text });
  return [field("Comment", textarea(3, form.text, write)), bankView(comments, form.text, write)];
}
