// Choosing an assignment's rubric: a saved one, a preset, a table, or one that is typed.

import { forget } from "./boxes.js";
import { button, deleteForGood, field, filePicker, link, select } from "./controls.js";
import { draftKey, editorView } from "./rubric-editor.js";
import { change, query } from "./server.js";
import { html } from "./vendor/lit.js";

async function choose(assignment_id, call, args, file = null) {
  const chosen = await change(call, { assignment_id, ...args }, file);
  if (chosen) forget(draftKey(assignment_id));
}

/** A preset that has been edited is saved under the preset's name. */
function nameOf(rubric, presets) {
  const isEdited = presets.some((preset) => preset.name === rubric.name && JSON.stringify(preset) !== JSON.stringify(rubric));
  return isEdited ? `${rubric.name} (edited)` : rubric.name;
}

/** The list on the Essays page. */
export function rubricList({ id }) {
  const { saved = [], presets = [] } = query("rubric_choices") ?? {};
  const now = query("rubric_of", { assignment_id: id })?.typed ?? null;
  const others = [...saved, ...presets].filter((other) => JSON.stringify(other) !== JSON.stringify(now));
  const options = [now, ...others].filter(Boolean).map((rubric) => [rubric, nameOf(rubric, presets)]);
  return select([[null, "None"], ...options], now, (rubric) => choose(id, "use_rubric", { rubric }));
}

export function rubricsView(assignment) {
  const choices = query("rubric_choices");
  const rubric = query("rubric_of", { assignment_id: assignment.id });
  if (!choices || rubric === undefined) return "";
  const ways = html`<div class="dk-ways">${readyWay(assignment.id, choices)}${importWay(assignment.id)}${typeWay(assignment.id)}</div>`;
  if (!rubric) {
    return html`<section class="dk-card">
      <h3>What do you grade on?</h3>
      <p class="dk-muted">Mark eight essays on your rubric, and the other grades are suggested from yours. The rubric is saved for next time.</p>
      ${ways}
    </section>`;
  }
  return html`
    <details class="dk-card">
      <summary>Use another rubric</summary>
      <p class="dk-muted">Your marks on this one are kept, and come back with it.</p>
      ${ways}
      ${link("Use no rubric", () => choose(assignment.id, "use_rubric", { rubric: null }))}
    </details>
    ${editorView(assignment, rubric, choices.informants)}`;
}

function onSubmit(handle) {
  return (event) => {
    event.preventDefault();
    handle(Object.fromEntries(new FormData(event.target)));
  };
}

function readyWay(id, { saved, presets }) {
  const use = (rubric) => button(nameOf(rubric, presets), () => choose(id, "use_rubric", { rubric }), { style: "dk-button dk-wrapping" });
  const forgetLink = ({ name }) =>
    link("Delete", () => deleteForGood("forget_rubric", { name }, name, "Assignments that use it keep their copy."), { name: `Delete ${name}` });
  return html`<div class="dk-stack">
    <h4>Choose one</h4>
    ${saved.map((rubric) => html`<div class="dk-way">${use(rubric)}${forgetLink(rubric)}</div>`)}
    ${presets.filter(({ criteria }) => criteria.length > 1).map(use)}
    <form class="dk-way" @submit=${onSubmit((typed) => choose(id, "use_one_mark", typed))}>
      <button class="dk-button">One mark out of</button>
      <input name="out_of" type="number" min="1" max="1000" value="20" required aria-label="Out of">
    </form>
  </div>`;
}

function importWay(id) {
  return html`<div class="dk-stack">
    <h4>Import your department’s</h4>
    <p class="dk-muted">A Word or spreadsheet table, with a row for each criterion and a column for each band, headed by its points or its letter.</p>
    ${filePicker("Choose a rubric’s file", ([file]) => choose(id, "import_rubric", {}, file))}
  </div>`;
}

function typeWay(id) {
  const make = (typed) => choose(id, "use_rubric", { rubric: typedRubric(typed) });
  return html`<form class="dk-stack" autocomplete="off" @submit=${onSubmit(make)}>
    <h4>Or type one</h4>
    ${field("Its name", html`<input name="name" required placeholder="Year 9 letters">`)}
    ${field("Criteria, one on each line", html`<textarea name="criteria" rows="4" required placeholder=${"Content\nOrganisation\nLanguage"}></textarea>`)}
    ${field("Marks for each, best first", html`<input name="marks" required value="5, 4, 3, 2, 1, 0">`, "Or 0-10, or A, B, C, D. Descriptors and weights come next.")}
    <button class="dk-button">Make the rubric</button>
  </form>`;
}

function typedRubric({ name, criteria, marks }) {
  const items = (text, separator) => text.split(separator).map((item) => item.trim()).filter(Boolean);
  // In "3, 2,5, 2" the comma with no space is a decimal point.
  const written = items(marks, /[,;] |;/.test(marks) ? /,\s|;/ : ",");
  const hasLetters = written.some((mark) => !/^\d/.test(mark));
  const bands = written.map((mark, place) => (hasLetters ? { points: String(written.length - place), label: mark } : { points: mark }));
  return { name, totalling: hasLetters ? "letter" : "sum", criteria: items(criteria, "\n").map((criterion) => ({ name: criterion, bands })) };
}
