// Fitting a scorer to a teacher's own marks, and trying it.

import { button, field, filePicker, finished, select, slowButton, tick, ticked, trail, warning } from "./controls.js";
import { dismiss, redraw } from "./page.js";
import { query, request } from "./server.js";
import { html, live } from "./vendor/lit.js";

const table = { file: null, columns: [] };
const choices = { title: "", essays: null, marks: [], out_of: "", grades: "", phrases: "" };
const trial = { scorer_id: null, text: "" };
// Each result keeps what it was made from, so that it is never taken for that of something else.
let fitted = null;
let tried = null;

function set(state, changes) {
  Object.assign(state, changes);
  redraw();
}

function input(state, name, rows = 0) {
  const onInput = (event) => set(state, { [name]: event.target.value });
  if (rows) return html`<textarea rows=${rows} .value=${live(state[name])} @input=${onInput}></textarea>`;
  return html`<input .value=${live(state[name])} @input=${onInput}>`;
}

async function readTable([file]) {
  const found = (await request("marked_table", {}, file))?.result;
  if (!found) return;
  fitted = null;
  set(table, { file, columns: found.columns });
  set(choices, { essays: found.essays, marks: found.marks, title: choices.title || file.name.replace(/\.\w+$/, "") });
}

async function readRubric([file]) {
  const found = (await request("phrases_in_rubric", {}, file))?.result ?? [];
  const phrases = [...choices.phrases.split("\n"), ...found].map((phrase) => phrase.trim()).filter(Boolean);
  set(choices, { phrases: [...new Set(phrases)].join("\n") });
}

async function fit() {
  const basis = JSON.stringify(choices);
  fitted = null;
  dismiss();
  const found = (await request("fit_scorer", { ...choices }, table.file))?.result;
  if (!found) return;
  fitted = { basis, ...found };
  trial.scorer_id = found.scorer.id;
}

async function score() {
  const basis = JSON.stringify(trial);
  tried = { basis, markup: (await request("try_scorer", { ...trial }))?.result ?? "" };
}

export function scorersView() {
  const scorers = query("classes")?.scorers ?? [];
  return html`<div class="dk-stack">
    <header class="dk-top">${trail("Fit a scorer")}</header>
    <div class="dk-halves">${fitCard()}${scorers.length ? trialCard(scorers) : ""}</div>
  </div>`;
}

function fitCard() {
  const markTick = (column) =>
    tick(column, choices.marks.includes(column), (isOn) => set(choices, { marks: ticked(choices.marks, column, isOn) }));
  const columns = [[null, "Decide for me"], ...table.columns.map((column) => [column, column])];
  const details = () => html`
    ${field("Column of essays", select(columns, choices.essays, (essays) => set(choices, { essays })))}
    <fieldset><legend>Columns of marks</legend><div class="dk-boxes">${table.columns.map(markTick)}</div></fieldset>
    ${field("Out of (optional)", input(choices, "out_of"))}
    ${field("If your marks are words, list them from worst to best", input(choices, "grades"), "Such as poor, fair, good")}
    ${field("Key phrases (optional)", input(choices, "phrases", 4), "What a good answer mentions, one on each line.")}
    ${filePicker("Add a rubric’s phrases", readRubric)}
    ${field("A name for the scorer", input(choices, "title"))}
    ${slowButton("Fit", fit)}`;
  return html`<section class="dk-card">
    <h3>Teach it your marks</h3>
    <p class="dk-muted">Give a table of essays that you have marked: at least 20, and 100 work much better.</p>
    <div class="dk-buttons">${filePicker("Choose marked essays", readTable)}<span>${table.file?.name}</span></div>
    ${table.file && details()}
    ${fitted && html`<div class="dk-stack dk-fitted">
      ${fitted.basis === JSON.stringify(choices) ? "" : warning("The scorer does not have your changes yet. Press Fit to use them.")}
      ${fitted.lines.map((line) => html`<p>${line}</p>`)}
      <p>Saved as “${fitted.scorer.name}”. You can choose it for any assignment.</p>
    </div>`}
  </section>`;
}

function trialCard(scorers) {
  if (!scorers.some(({ id }) => id === trial.scorer_id)) trial.scorer_id = scorers[0].id;
  const names = scorers.map(({ id, name }) => [id, name]);
  return html`<section class="dk-card">
    <h3>Try a scorer</h3>
    ${field("Scorer", select(names, trial.scorer_id, (scorer_id) => set(trial, { scorer_id })))}
    ${field("An essay to try it on", input(trial, "text", 8))}
    ${slowButton("Score", score, button)}
    ${tried?.basis === JSON.stringify(trial) ? finished(tried.markup) : ""}
  </section>`;
}
