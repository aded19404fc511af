// Essays on paper: whose each is, and where one student's pages end.

import { checkingView } from "./checking.js";
import { button, count, primary } from "./controls.js";
import { address, place } from "./page.js";
import { pictureOf } from "./pictures.js";
import { change, query } from "./server.js";
import { html, keyed, nothing } from "./vendor/lit.js";

export function pagesView(assignment, at) {
  const found = query("paper_essays", { assignment_id: assignment.id });
  if (!found) return "";
  if (found.essays.some((essay) => essay.id === at.essay)) return checkingView(at, found.essays);
  const proposed = found.essays.filter((essay) => essay.proposal);
  const acceptAll = () => giveNames(Object.fromEntries(proposed.map((essay) => [essay.id, essay.proposal.name])));
  const pile = found.essays.filter((essay) => essay.is_in_pile);
  return html`<section class="dk-card dk-pile">
    <header>
      <p class="dk-muted">Each row is one student’s essay. Check its name and its pages, and then the words in doubt.</p>
      ${proposed.length ? primary(`Accept ${count(proposed.length, "name")}`, acceptAll) : ""}
    </header>
    <datalist id="dk-class-list">${found.class_list.map((name) => html`<option value=${name}></option>`)}</datalist>
    ${found.essays.map((essay) => keyed(essay.id, essayRow(essay, pile)))}
  </section>`;
}

const giveNames = (names) => change("name_pages", { assignment_id: place().assignment, names });
const checkingAddress = (essayId) => address({ assignment: place().assignment, tab: "pages", essay: essayId });

function essayRow(essay, pile) {
  const state = essay.doubts ? `Check ${count(essay.doubts, "word")}` : "See the text";
  const sheet = (page) => html`<figure>
    <a href=${checkingAddress(essay.id)}><img src=${pictureOf(page, true) ?? nothing} alt=${page.name}></a>
    ${essay.is_in_pile ? boundaryMenu(essay, page, pile) : ""}
  </figure>`;
  return html`<div class="dk-bundle">
    <div class="dk-stack">
      <b>${essay.label}</b>
      ${essay.is_in_pile ? nameForm(essay) : ""}
      ${essay.is_unread ? html`<span class="dk-muted">Not read yet</span>` : html`<a href=${checkingAddress(essay.id)}>${state}</a>`}
    </div>
    <div class="dk-sheets-of">${essay.pages.map(sheet)}</div>
  </div>`;
}

function nameForm({ id, label, is_nameless, proposal }) {
  const onSubmit = async (event) => {
    event.preventDefault();
    const form = event.target;
    if (await giveNames({ [id]: new FormData(form).get("name") })) form.reset();
  };
  const source = proposal?.is_listed ? "Suggested from the top line and the class’s list" : "Suggested from the top line";
  return html`<form class="dk-naming" @submit=${onSubmit}>
    <input name="name" list="dk-class-list" required autocomplete="off" value=${proposal?.name ?? ""}
      placeholder=${is_nameless ? "Whose is it?" : "Student’s name"} aria-label=${`Student of ${label}`}>
    <button class="dk-button">${proposal ? "Accept" : "Save"}</button>
    ${proposal ? html`<small class="dk-muted">${source}</small>` : ""}
  </form>`;
}

/** One page too many or too few shifts every later essay of a copier's pile, so those can move together. */
function boundaryMenu(essay, page, pile) {
  const order = pile.flatMap((other) => other.pages.map(({ id }) => id));
  const starts = pile.map((other) => order.indexOf(other.pages[0].id));
  const here = order.indexOf(page.id);
  const next = starts.find((start) => start > here);
  const isFirst = starts.includes(here);
  const shifted = (from, step) => starts.map((start) => (start >= from ? start + step : start));
  const moves = [
    isFirst && here > 0 && ["Give it to the student above", starts.map((start) => (start === here ? here + 1 : start))],
    isFirst && here > 0 && next && ["The same, and shift all the later essays", shifted(here, 1)],
    isFirst && here > 0 && essay.pages.length > 1 && ["Join this essay to the one above", starts.filter((start) => start !== here)],
    !isFirst && ["Start another student here", [...starts, here]],
    !isFirst && next === here + 1 && ["Give it to the student below", starts.map((start) => (start === next ? here : start))],
    !isFirst && next === here + 1 && ["The same, and shift all the later essays", [...shifted(next, -1), ...lastStart(starts, order)]],
  ].filter(Boolean);
  const move = (event, places) => {
    event.target.closest("details").open = false;
    change("regroup_pages", { assignment_id: place().assignment, starts: places.map((at) => order[at]).filter(Boolean) });
  };
  if (!moves.length) return "";
  return html`<details><summary aria-label=${`Move ${page.name}`}>Move</summary>
    <div class="dk-moves">${moves.map(([label, places]) => button(label, (event) => move(event, places), { style: "dk-link" }))}</div>
  </details>`;
}

/** Shifting back frees the pile's last page, which is one more essay if the last was as long as the one before. */
function lastStart(starts, order) {
  const usual = starts.at(-1) - starts.at(-2);
  return order.length - starts.at(-1) >= usual ? [order.length - 1] : [];
}

/** On the review screen, so that an essay can be graded from the paper itself. */
export function paperPanel(essayId) {
  const found = query("essay_pages", { essay_id: essayId });
  if (!found?.pages.length) return "";
  const doubts = found.pages.flatMap((page) => page.words).filter((word) => word.is_doubtful).length;
  return html`<details class="dk-originals" ?open=${found.is_too_doubtful || found.is_unread}>
    <summary>The student’s ${found.pages.length > 1 ? `${found.pages.length} pages` : "page"} ·
      <a href=${checkingAddress(essayId)}>${doubts ? `Check ${count(doubts, "doubtful word")}` : "Change the text"}</a></summary>
    ${found.pages.map((page) => html`<img src=${pictureOf(page) ?? nothing} alt=${page.name}>`)}
  </details>`;
}
