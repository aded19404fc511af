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
// With no `column`, the teacher has not sorted the table.
const order = { column: null, sortedBy: null, sign: 1, score: null, basis: null, places: null };

const scoreOf = (row) => row.scores[order.score];
const sign = ({ warnings }) => (warnings.length ? html`<span class="dk-sign" title=${warnings.join(" ")} aria-label="Has a warning">!</span>` : "");
const valueView = (shown, source) => html`<span class="dk-value dk-by-${source}">${shown}</span>`;
const scoreView = (score) => score && [valueView(score.shown, score.source), score.range && html`<small class="dk-muted"> ${score.range}</small>`];
const COLUMNS = {
  useful: { title: "★", value: (row) => row.place, shown: (row) => (row.isFirst ? html`<span class="dk-star" title="Mark this one first">★</span>` : ""), about: "Most useful to mark" },
  name: { title: "Student", value: (row) => row.name, shown: (row) => html`<span title=${row.label}>${row.name}</span>` },
  level: { title: "Level", value: (row) => row.level || null, shown: (row) => valueView(row.level, row.level_source) },
  score: { title: "Score", value: (row) => scoreOf(row)?.value, shown: (row) => scoreView(scoreOf(row)) },
  errors: { title: "Err/100", value: (row) => row.errors, shown: (row) => row.errors?.toFixed(1), about: "Errors per 100 words" },
  warnings: { title: "!", value: (row) => -row.warnings.length, shown: sign, about: "Warnings" },
  tick: { title: "✓", value: (row) => Number(row.tick === "done"), shown: (row) => TICKS[row.tick], about: "Reviewed" },
};
const WITH_RUBRIC = ["name", "useful", "level", "score", "warnings", "tick"];
const WITHOUT_RUBRIC = ["name", "level", "score", "errors", "warnings", "tick"];

/**
 * The `rows` keep their order while the teacher works down them, though their changes alter the figures.
 * The `queue` does follow those, unless the teacher has chosen an order of their own.
 */
export function inOrder({ rows, scores, useful }) {
  if (!scores.includes(order.score)) order.score = scores[0];
  const columns = useful ? WITH_RUBRIC : WITHOUT_RUBRIC;
  order.sortedBy = [order.column, "useful", "warnings"].find((column) => columns.includes(column));
  const places = new Map(useful?.map((id, place) => [id, place]));
  for (const row of rows) row.place = places.get(row.id) ?? (row.is_marked ? -1 : null);
  const basis = JSON.stringify([order.sortedBy, order.sign, order.score, rows.map((row) => [row.id, row.is_marked])]);
  if (basis !== order.basis) {
    order.basis = basis;
    order.places = new Map(rows.toSorted(compare).map((row, place) => [row.id, place]));
  }
  return {
    rows: rows.toSorted((first, second) => order.places.get(first.id) - order.places.get(second.id)),
    queue: order.sortedBy === "useful" ? useful : [],
  };
}

/** Blanks come last either way. */
function compare(first, second) {
  const [a, b] = [first, second].map(COLUMNS[order.sortedBy].value);
  if (a == null || b == null) return Number(a == null) - Number(b == null);
  return order.sign * (typeof a === "string" ? NAMES.compare(a, b) : a - b);
}

function sortBy(changes) {
  Object.assign(order, changes);
  redraw();
}

export function rollView(scores, essayId, advice) {
  const columns = desk.rubric ? WITH_RUBRIC : WITHOUT_RUBRIC;
  const stars = advice ? advice.goal - advice.marked : 0;
  for (const row of desk.rows) row.isFirst = row.place !== null && row.place >= 0 && row.place < stars;
  const reviewed = desk.rows.filter((row) => row.tick === "done").length;
  const names = scores.map((name) => [name, name[0].toUpperCase() + name.slice(1)]);
  const scoreList = select(names, order.score, (score) => sortBy({ score, column: "score" }), { name: "Score in the table" });
  const drawn = (row) => guard([JSON.stringify({ ...row, place: null }), order.score, columns, row.id === essayId], () => rowView(row, columns, row.id === essayId));
  return html`<section class="dk-card dk-roll" aria-label="The class">
    <header @change=${(event) => event.target.blur()}>
      <span class="dk-muted">${reviewed} of ${desk.rows.length} reviewed</span>${scores.length > 1 ? scoreList : ""}
    </header>
    ${bar(reviewed, desk.rows.length, "Reviewed")}
    <div class="dk-scroller">
      <table class="dk-table">
        <thead><tr>${columns.map(headingView)}</tr></thead>
        <tbody>${desk.rows.map(drawn)}</tbody>
      </table>
    </div>
    <footer>${valueView("Yours", "teacher")}${valueView("Accepted", "accepted")}${valueView("Suggested", "suggestion")}</footer>
  </section>`;
}

function headingView(column) {
  const { about } = COLUMNS[column];
  const title = column === "score" && desk.rubric ? "Grade" : COLUMNS[column].title;
  const isSorted = order.sortedBy === column;
  const direction = order.sign > 0 ? "ascending" : "descending";
  const sort = () => sortBy({ column, sign: isSorted ? -order.sign : 1 });
  return html`<th aria-sort=${isSorted ? direction : nothing}>${button(title, sort, { style: "dk-sorter", title: about, name: about })}</th>`;
}

function rowView(row, columns, isOpen) {
  return html`<tr aria-current=${isOpen} class=${classes({ waiting: !row.is_marked })} @click=${() => openEssay(row.id)}>
    ${columns.map((column) => html`<td>${COLUMNS[column].shown(row)}</td>`)}
  </tr>`;
}
