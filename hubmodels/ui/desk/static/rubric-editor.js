// The rubric's table. All of it is one draft, saved when the teacher leaves its boxes, so that it need not be valid at every key.

import { refusalOf, textIn, typeIn } from "./boxes.js";
import { field, link, primary, select, warning } from "./controls.js";
import { go, page, redraw } from "./page.js";
import { html, live, nothing } from "./vendor/lit.js";

const TOTALS = [
  ["sum", "Add the marks up"],
  ["mean", "Their mean, to the nearest half"],
  ["percent", "A percentage"],
  ["letter", "A letter"],
];

export const draftKey = (assignmentId) => `rubric ${assignmentId}`;

export function editorView({ id: assignment_id, essays }, { typed, best }, informants) {
  const call = (text) => ["use_rubric", { assignment_id, rubric: JSON.parse(text) }];
  const box = { key: draftKey(assignment_id), value: JSON.stringify(typed), call };
  const rubric = JSON.parse(textIn(box));
  const refusal = refusalOf(box.key);

  /** `part` is the rubric, or one of its criteria or bands. */
  const set = (part, name, value) => {
    part[name] = value;
    typeIn(box, JSON.stringify(rubric));
  };
  const input = (part, name, label = "") => html`<input data-box=${box.key} autocomplete="off" aria-label=${label || nothing}
    .value=${live(part[name])} @input=${(event) => set(part, name, event.target.value)} @blur=${later}>`;
  const hasLabels = rubric.totalling === "letter" || rubric.criteria.some(({ bands }) => bands.some(({ label }) => label));

  // The focus stays in the editor, so that the criterion is not refused before it can be named.
  const addCriterion = () => {
    const focusLastName = () => page.root.querySelector(".dk-criterion-box:last-of-type input").focus();
    focusLastName();
    set(rubric, "criteria", [...rubric.criteria, newCriterion(rubric.criteria)]);
    queueMicrotask(focusLastName);
  };

  const bandView = (criterion, band) => html`<div class="dk-band-box">
    <div>
      ${input(band, "points", "Points")}${hasLabels ? input(band, "label", "Letter or name") : ""}
      ${link("×", () => set(criterion, "bands", criterion.bands.filter((other) => other !== band)), { name: `Remove the band ${band.points}` })}
    </div>
    <textarea data-box=${box.key} rows="3" aria-label="Descriptor of ${band.points}" placeholder="Descriptor"
      .value=${live(band.descriptor)} @input=${(event) => set(band, "descriptor", event.target.value)} @blur=${later}></textarea>
  </div>`;

  const criterionView = (criterion) => html`<div class="dk-criterion-box" role="group" aria-label=${criterion.name}>
    <div class="dk-fields">
      ${field("Criterion", input(criterion, "name"))}
      ${field("Suggested from", select([[null, "Decide for me"], ...Object.entries(informants)], criterion.informed_by, (kind) => set(criterion, "informed_by", kind)))}
      ${field("Weight", input(criterion, "weight"))}
      <div class="dk-actions">
        ${link("Add a band", () => set(criterion, "bands", [bandAbove(criterion.bands), ...criterion.bands]))}
        ${rubric.criteria.length > 1 ? link("Remove", () => set(rubric, "criteria", rubric.criteria.filter((other) => other !== criterion))) : ""}
      </div>
    </div>
    <div class="dk-bands">${criterion.bands.map((band) => bandView(criterion, band))}</div>
  </div>`;

  return html`<section class="dk-card dk-editor">
    <div class="dk-fields">
      ${field("The rubric’s name", input(rubric, "name"))}
      ${field(`The total (at best ${best})`, select(TOTALS, rubric.totalling, (totalling) => set(rubric, "totalling", totalling)))}
      <div class="dk-actions">${primary(essays ? "Start marking" : "Add the essays", () => go({ assignment: assignment_id }))}</div>
    </div>
    ${warning(refusal && `Not saved yet. ${refusal}`)}
    ${rubric.criteria.map(criterionView)}
    ${link("+ Add a criterion", addCriterion)}
  </section>`;
}

/** Between two boxes, neither has the focus for a moment. */
const later = () => setTimeout(redraw);

function bandAbove(bands) {
  const ends = bands.flatMap(({ points }) => points.match(/\d+/g) ?? []).map(Number);
  return { points: String(Math.max(-1, ...ends) + 1), label: "", descriptor: "" };
}

/** Its key is its own, so that it gets none of the marks of one that was removed. */
function newCriterion(criteria) {
  const bands = criteria.at(-1).bands.map((band) => ({ ...band, descriptor: "" }));
  return { name: "", key: `added ${Date.now()}`, weight: "1", informed_by: null, bands };
}
