// How an assignment is marked, and how its marks become grades.

import { boxView } from "./boxes.js";
import { importScorer } from "./classes.js";
import { button, field, filePicker, primary, select, tick } from "./controls.js";
import { address, go } from "./page.js";
import { rubricList } from "./rubrics.js";
import { change, query } from "./server.js";
import { html } from "./vendor/lit.js";

const OUTPUTS = { cefr: "levels", scores: "scores", edits: "corrections" };
const KINDS = [[null, "Decide for me"], [true, "A letter or an e-mail"], [false, "Not a letter"]];
const MODES = [["minimal", "Only the confident ones"], ["fluent", "A fuller rewrite, wrong more often"]];
const EFFORTS = [["quick", "Quick"], ["careful", "Careful"]];

export async function startMarking({ id }, addsUploads) {
  if (await change("start_marking", { assignment_id: id, adds_uploads: addsUploads })) go({ assignment: id, tab: "review" });
}

export function settingsCard(assignment, preview) {
  const { id: assignment_id, uploads, essays, lacks, is_outdated, is_kept } = assignment;
  const set = (name, value) => {
    assignment[name] = value;
    change(`set_${name}`, { assignment_id, value });
  };
  const list = (name, options) => select(options, assignment[name], (value) => set(name, value));
  const useImported = async (files) => {
    const imported = await importScorer(files);
    if (imported) set("scorer_id", imported.result);
  };
  const scorers = [[null, "Built in: six scores, 1 to 5"], ...assignment.scorers.map(({ id, name }) => [id, name])];
  const drafts = [[null, "Nothing: it is new work"], ...assignment.earlier.map(({ id, title }) => [id, title])];
  const isRedone = essays > 0 && is_outdated;
  const isReady = uploads.length ? preview && !preview.error : isRedone;
  return html`<section class="dk-card">
    <h3>How to mark</h3>
    ${lacks.length ? html`
      <p class="dk-warning">This assignment was marked without ${lacks.map((output) => OUTPUTS[output]).join(" or ")}.</p>
      ${button("Switch them on", () => change("ask_for_all_outputs", { assignment_id }))}` : ""}
    ${field("Rubric", rubricList(assignment), html`<a href=${address({ assignment: assignment_id, tab: "rubric" })}>Import, type or change one</a>`)}
    ${field("Scorer", list("scorer_id", scorers))}
    ${is_kept ? filePicker("Import a scorer", useImported, { accept: ".zip" }) : ""}
    ${field("Corrections", list("mode", MODES))}
    ${field("Effort", list("effort", EFFORTS), assignment.effort_notice)}
    ${assignment.earlier.length ? field("A second draft of", list("previous_id", drafts)) : ""}
    ${primary(startLabel(essays, isRedone, preview), () => startMarking(assignment, uploads.length > 0), { disabled: !isReady })}
    ${isRedone ? html`<small class="dk-muted">Your corrections, comments and marks will stay.</small>` : ""}
  </section>`;
}

export function taskCard(assignment) {
  const { id: assignment_id, prompt, points, words, is_formal, is_letter } = assignment;
  const promptCall = (value) => ["set_prompt", { assignment_id, value }];
  const box = (name, value, rows = 0) =>
    boxView({ key: `task ${assignment_id} ${name}`, value, rows, call: (text) => ["type_sheet_box", { assignment_id, name, text }] });
  const setFormal = (is_on) => {
    assignment.is_formal = is_on;
    change("set_sheet_switch", { assignment_id, name: "is_formal", is_on });
  };
  const setLetter = (value) => {
    assignment.is_letter = value;
    change("set_is_letter", { assignment_id, value });
  };
  const promptBox = boxView({ key: `prompt ${assignment_id}`, value: prompt, call: promptCall, rows: 5, savesEachKey: true });
  return html`<section class="dk-card">
    <h3>The task <small class="dk-muted">All of this is optional.</small></h3>
    <div class="dk-pair">
      ${field("What you set", promptBox, "To warn of essays that copy or ignore it.")}
      ${field("Points to cover", box("points", points, 5), "One on each line. Each essay gets a tick for those that it answers.")}
      ${field("Length in words", box("words", words), "140-190, or 250- for at least, or 190 for at most")}
      ${field("Kind of text", select(KINDS, is_letter, setLetter), "A letter’s greeting and sign-off are checked.")}
      ${tick("The task is formal", is_formal, setFormal)}
    </div>
  </section>`;
}

function startLabel(essays, isRedone, preview) {
  if (isRedone) return "Mark the class again";
  if (!essays) return "Mark the class";
  return preview?.rows.length === 0 ? "Add the worksheet" : "Add and mark";
}

export function gradingCard({ id: assignment_id }) {
  const { grading, needs, grades } = query("grading", { assignment_id }) ?? { needs: [] };
  if (!needs.length) return "";
  const outOf = { key: `out of ${assignment_id}`, value: String(grading.out_of ?? ""), call: (text) => ["set_out_of", { assignment_id, text }] };
  const gradeField = (grade) => {
    const call = (text) => ["set_grade_value", { assignment_id, grade, text }];
    return field(grade, boxView({ key: `grade ${assignment_id} ${grade}`, value: grading.grade_values[grade] ?? "", call }));
  };
  const useWeakScorer = (value) => {
    grading.uses_weak_scorer = value;
    change("set_uses_weak_scorer", { assignment_id, value });
  };
  return html`<section class="dk-card">
    <h3>Grades for the worksheet</h3>
    ${needs.includes("out_of") ? field("Your marks are out of", boxView(outOf)) : ""}
    ${needs.includes("grade_values") ? html`
      <p class="dk-muted">What each grade is worth, as 90%, 16/20 or 12.</p>
      <div class="dk-grades">${grades.map(gradeField)}</div>` : ""}
    ${needs.includes("uses_weak_scorer") ? tick("Fill in grades although this scorer is too weak to trust", grading.uses_weak_scorer, useWeakScorer) : ""}
  </section>`;
}
