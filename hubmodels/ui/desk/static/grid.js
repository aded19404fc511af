// The essay's marks on the rubric. Each criterion has a box, and a row of its marks to click.

import { desk } from "./actions.js";
import { boxView, textIn, typeIn } from "./boxes.js";
import { classes, link } from "./controls.js";
import { ask, page } from "./page.js";
import { html, nothing } from "./vendor/lit.js";

// A longer scale is only typed.
const MOST_CELLS = 26;
const CELLS_IN_A_ROW = 11;

/** The mark that the keyboard gave last, to which a half may still be added. */
let lastTyped = null;

const inputs = () => [...page.root.querySelectorAll(".dk-criterion input")];

/** A digit starts on the first criterion. */
export function startTyping(text) {
  const [first] = inputs();
  first.focus();
  first.value = text;
  first.dispatchEvent(new Event("input"));
}

/** A point goes back to the mark just typed, so that 43.545 is read as 4, 3.5, 4 and 5. */
export function addHalf() {
  const input = inputs().find((found) => found.dataset.box === lastTyped);
  if (!input || !/^\d+$/.test(input.value)) return;
  input.focus();
  input.value += ".";
  input.dispatchEvent(new Event("input"));
}

/** Whether nothing but a half could follow what has been typed. */
function isWhole(marks, text) {
  const typed = text.toLowerCase().replace(",", ".");
  const possible = marks.map(({ written }) => written.toLowerCase()).filter((mark) => mark.startsWith(typed));
  if (possible.some((mark) => mark !== typed && mark !== `${typed}.5`)) return false;
  return possible.includes(typed) || /^\d+\.5$/.test(typed);
}

function moveOn(input) {
  lastTyped = input.dataset.box;
  const next = inputs()[inputs().indexOf(input) + 1];
  if (next) next.focus();
  else input.blur();
}

export function gridView(essay, grid) {
  return grid.map((criterion) => criterionView(essay, criterion));
}

function criterionView({ id: essay_id, criteria }, { name, marks, bands }) {
  const found = criteria[name];
  const suggested = found?.by_teacher ? null : found;
  const box = {
    key: `essay ${essay_id} mark ${name}`,
    value: found?.by_teacher ? found.mark : "",
    call: (mark) => ["set_mark", { essay_id, criterion: name, mark }],
    name,
    placeholder: suggested?.mark,
    selectsAll: true,
    onEnter: moveOn,
    onTyped: (input) => isWhole(marks, input.value) && moveOn(input),
  };
  const own = textIn(box);
  const shown = own ? null : suggested;
  const source = own ? "teacher" : shown?.is_accepted ? "accepted" : "suggestion";
  const descriptorOf = (value) => bands.findLast(({ low }) => low <= value)?.descriptor ?? "";
  const cell = ({ value, written }) => {
    const isOwn = written.toLowerCase() === own.toLowerCase();
    const style = classes({ cell: true, chosen: isOwn || value === shown?.value, likely: shown?.low <= value && value <= shown?.high });
    return html`<button type="button" class=${style} tabindex="-1" aria-label="${name} ${written}" aria-pressed=${isOwn}
      title=${descriptorOf(value) || nothing} @click=${() => typeIn(box, isOwn ? "" : written)}>${written}</button>`;
  };
  const onKey = (event) => {
    const isUntouched = event.target.selectionStart === 0 && event.target.selectionEnd === event.target.value.length;
    if (!isUntouched || ![".", ","].includes(event.key)) return;
    event.preventDefault();
    addHalf();
  };
  const rows = Math.ceil(marks.length / CELLS_IN_A_ROW);
  const writtenAs = (value) => marks.find((mark) => mark.value === value)?.written ?? value;
  const range = shown && shown.low < shown.high ? `likely ${writtenAs(shown.low)}–${writtenAs(shown.high)}` : "";
  return html`<div class="dk-criterion dk-by-${source}" @keydown=${onKey}>
    <span class="dk-criterion-name">${name}<small class="dk-muted">${range}</small></span>
    <div class="dk-cells" style="--cells: ${Math.ceil(marks.length / rows)}">
      ${marks.length > MOST_CELLS ? html`<small class="dk-muted">${marks[0].written} to ${marks.at(-1).written}</small>` : marks.map(cell)}
    </div>
    ${boxView(box)}
    <small class="dk-muted dk-descriptor" title=${found?.descriptor || nothing}>${found?.descriptor}</small>
  </div>`;
}

export function descriptorsLink() {
  const bandView = ({ points, label, descriptor }) => html`<dt>${label || points}</dt><dd>${descriptor}</dd>`;
  const { name, criteria } = desk.rubric.typed;
  const body = criteria.map((criterion) => html`<h4>${criterion.name}</h4><dl class="dk-keys">${criterion.bands.map(bandView)}</dl>`);
  return link("All descriptors", () => ask({ title: name, body: html`<div class="dk-menu" tabindex="0">${body}</div>` }));
}
