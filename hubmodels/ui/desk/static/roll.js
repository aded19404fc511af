// The class's table on the review screen.

import { desk, openEssay } from "./actions.js";
import { bar, button, classes, select } from "./controls.js";
import { redraw } from "./page.js";
import { guard, html, nothing } from "./vendor/lit.js";

const NAMES = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });
const TICKS = {
  "": "",
  stale: html`<span class="dk-stale" title="Changed since you ticked it" aria-label="Changed since you ticked it">↻</span>`,
  done: html`<span class="dk-done" aria-label="Reviewed">✓</span>`,
};
const order = { column: "warnings", sign: -1, score: null, basis: null, places: null };

const scoreOf = (row) => row.scores[order.score];
const sign = ({ warnings }) => (warnings.length ? html`<span class="dk-sign" title=${warnings.join(" ")} aria-label="Has a warning">!</span>` : "");
const COLUMNS = {
  name: { title: "Student", value: (row) => row.name, shown: (row) => html`<span title=${row.label}>${row.name}</span>` },
  level: { title: "Level", value: (row) => row.level || null, shown: (row) => row.level },
  score: { title: "Score", value: (row) => scoreOf(row)?.value, shown: (row) => scoreOf(row)?.shown },
  errors: { title: "Err/100", value: (row) => row.errors, shown: (row) => row.errors?.toFixed(1), about: "Errors per 100 words" },
  warnings: { title: "!", value: (row) => row.warnings.length, shown: sign, about: "Warnings" },
  tick: { title: "✓", value: (row) => Number(row.tick === "done"), shown: (row) => TICKS[row.tick], about: "Reviewed" },
};

/** The order holds while the teacher works down it, though their changes alter the figures. */
export function inOrder({ rows, scores }) {
  if (!scores.includes(order.score)) order.score = scores[0];
  const basis = JSON.stringify([order.column, order.sign, order.score, rows.map((row) => [row.id, row.is_marked])]);
  if (basis !== order.basis) {
    order.basis = basis;
    order.places = new Map(rows.toSorted(compare).map((row, place) => [row.id, place]));
  }
  return rows.toSorted((first, second) => order.places.get(first.id) - order.places.get(second.id));
}

/** Blanks come last either way. */
function compare(first, second) {
  const [a, b] = [first, second].map(COLUMNS[order.column].value);
  if (a == null || b == null) return Number(a == null) - Number(b == null);
  return order.sign * (typeof a === "string" ? NAMES.compare(a, b) : a - b);
}

function sortBy(changes) {
  Object.assign(order, changes);
  redraw();
}

export function rollView(scores, essayId) {
  const reviewed = desk.rows.filter((row) => row.tick === "done").length;
  const names = scores.map((name) => [name, name[0].toUpperCase() + name.slice(1)]);
  const scoreList = select(names, order.score, (score) => sortBy({ score, column: "score" }), { name: "Score in the table" });
  const drawn = (row) => guard([JSON.stringify(row), order.score, row.id === essayId], () => rowView(row, row.id === essayId));
  return html`<section class="dk-card dk-roll" aria-label="The class">
    <header @change=${(event) => event.target.blur()}>
      <span class="dk-muted">${reviewed} of ${desk.rows.length} reviewed</span>${scores.length > 1 ? scoreList : ""}
    </header>
    ${bar(reviewed, desk.rows.length, "Reviewed")}
    <div class="dk-scroller">
      <table class="dk-table">
        <thead><tr>${Object.keys(COLUMNS).map(headingView)}</tr></thead>
        <tbody>${desk.rows.map(drawn)}</tbody>
      </table>
    </div>
  </section>`;
}

function headingView(column) {
  const { title, about } = COLUMNS[column];
  const isSorted = order.column === column;
  const direction = order.sign > 0 ? "ascending" : "descending";
  const sort = () => sortBy({ column, sign: isSorted ? -order.sign : 1 });
  return html`<th aria-sort=${isSorted ? direction : nothing}>${button(title, sort, { style: "dk-sorter", title: about, name: about })}</th>`;
}

function rowView(row, isOpen) {
  return html`<tr aria-current=${isOpen} class=${classes({ waiting: !row.is_marked })} @click=${() => openEssay(row.id)}>
    ${Object.values(COLUMNS).map(({ shown }) => html`<td>${shown(row)}</td>`)}
  </tr>`;
}
