// A page beside what was read on it. The teacher steps through the doubtful words, and can change any word.
// Spaces show in the text, so its templates have no line break between their tags.

import { button, classes, count, link, primary, warning } from "./controls.js";
import { address, ask, go, page as screen, redraw } from "./page.js";
import { pictureOf } from "./pictures.js";
import { change, query } from "./server.js";
import { html, keyed, nothing } from "./vendor/lit.js";

const CLOSE_UP = { width: 520, height: 110 };
/** `at` is the word in the box, by its page's id and its number. It is null once none is left. */
const checking = { essay: null, at: undefined, hasMoved: false };
const sizes = new Map();

export function checkingView(at, essays) {
  const essay = query("essay_pages", { essay_id: at.essay }, { isFirst: true });
  if (!essay) return "";
  const words = essay.pages.flatMap((page) => page.words.map((word, number) => ({ page, word, number })));
  const doubts = words.filter(({ word }) => word.is_doubtful);
  if (checking.essay !== at.essay) Object.assign(checking, { essay: at.essay, at: undefined });
  if (checking.at === undefined && !essay.is_unread) moveTo(doubts[0]);
  const current = words.find(({ page, number }) => page.id === checking.at?.page && number === checking.at.number);
  const others = essays.filter((other) => other.doubts && other.id !== at.essay);
  const next = others.find((other) => essays.indexOf(other) > essays.findIndex(({ id }) => id === at.essay)) ?? others[0];
  const goOn = () => go(next ? { ...at, essay: next.id } : { ...at, tab: "review" });
  queueMicrotask(showCurrent);
  return html`<section class="dk-card dk-checking">
    <header>
      <div><h3>${essay.label}</h3><small class="dk-muted">${essay.is_unread ? "Not read yet" : `${count(doubts.length, "word")} in doubt`}</small></div>
      <div class="dk-actions">
        <a href=${address({ assignment: at.assignment, tab: "pages" })}>All the pages</a>
        <a href=${address({ ...at, tab: "review" })}>Review this essay</a>
      </div>
    </header>
    ${warning(essay.is_too_doubtful && "It gets a level and a suggested grade once fewer words are in doubt.")}
    <div class="dk-asking">
      ${current ? keyed(`${current.page.id} ${current.number}`, wordForm(current, words)) : ""}
      ${current || essay.is_unread ? "" : html`<p>${doubts.length ? "" : "No word is in doubt. "}Click any word to change it.</p>
        ${primary(next ? `Go on to ${next.label}` : "Review this essay", goOn)}`}
    </div>
    <div class="dk-spreads">${essay.pages.map((page) => spread(page, current))}</div>
  </section>`;
}

function moveTo(found) {
  Object.assign(checking, { at: found ? { page: found.page.id, number: found.number } : null, hasMoved: true });
  redraw();
}

/** Once it has been drawn. Only the lists scroll: scrollIntoView would move the whole page too. */
function showCurrent() {
  if (!checking.hasMoved) return;
  checking.hasMoved = false;
  const box = screen.root.querySelector(".dk-asking input");
  (box ?? screen.root.querySelector(".dk-asking button"))?.focus({ preventScroll: true });
  box?.select();
  const list = screen.root.querySelector(".dk-spreads");
  const mark = list?.querySelector(".dk-ring") ?? list?.querySelector(".dk-current");
  if (mark) list.scrollTop += mark.getBoundingClientRect().top - list.getBoundingClientRect().top - list.clientHeight / 2;
}

function wordForm(current, words) {
  const { page, word, number } = current;
  const here = words.indexOf(current);
  const round = [...words.slice(here + 1), ...words.slice(0, here)].filter((other) => other.word.is_doubtful);
  const settle = (written) => {
    // At once, so that the keys never wait for the server.
    Object.assign(word, { text: written.trim(), is_doubtful: false });
    change("settle_word", { page_id: page.id, number, written });
    moveTo(round[0]);
  };
  const onKey = (event) => {
    const actions = {
      Enter: () => settle(event.shiftKey && word.other ? word.other : event.target.value),
      ArrowDown: () => moveTo(round[0] ?? current),
      ArrowUp: () => moveTo(round.at(-1) ?? current),
      Escape: () => moveTo(null),
    };
    if (!Object.hasOwn(actions, event.key) || event.isComposing) return;
    event.preventDefault();
    actions[event.key]();
  };
  const accept = () => settle(screen.root.querySelector(".dk-asking input").value);
  return html`${closeUp(page, word)}
    <div class="dk-stack">
      <div class="dk-actions">
        <input value=${word.text} aria-label="What the student wrote" placeholder="Left out, as crossed out" lang="en"
          spellcheck="false" autocomplete="off" autocapitalize="off" autocorrect="off" @keydown=${onKey}>
        ${primary("Accept", accept, { shortcut: "Enter" })}
        ${word.other ? button(`Take “${word.other}”`, () => settle(word.other), { shortcut: "Shift+Enter" }) : ""}
      </div>
      <small class="dk-muted">Type what the student wrote, mistakes and all, or nothing if it is crossed out.
        <kbd>↓</kbd> next doubt <kbd>↑</kbd> last doubt</small>
    </div>`;
}

/** The word, with some of its line on each side. */
function closeUp(page, { box: [left, top, right, bottom] }) {
  const scale = Math.min(CLOSE_UP.height / (1.9 * (bottom - top)), CLOSE_UP.width / (1.2 * (right - left)), 2);
  const across = CLOSE_UP.width / 2 - (scale * (left + right)) / 2;
  const down = CLOSE_UP.height / 2 - (scale * (top + bottom)) / 2;
  const width = scale * (right - left);
  return html`<div class="dk-close-up" style="width: ${CLOSE_UP.width}px; height: ${CLOSE_UP.height}px">
    <img src=${pictureOf(page) ?? nothing} alt="The word on the page" style="transform: translate(${across}px, ${down}px) scale(${scale})">
    <i style="left: ${(CLOSE_UP.width - width) / 2}px; width: ${width}px"></i>
  </div>`;
}

function spread(page, current) {
  const isCurrent = (number) => current?.page === page && current.number === number;
  const wordView = (word, number) => {
    const style = classes({ read: true, doubtful: word.is_doubtful, faulty: word.is_marked, current: isCurrent(number) });
    const shown = word.text || (word.is_doubtful || isCurrent(number) ? "▯" : "");
    return html`${word.before}<span class=${style} @click=${() => moveTo({ page, number })}>${shown}</span>`;
  };
  const onLoad = ({ target }) => {
    sizes.set(page.id, [target.naturalWidth, target.naturalHeight]);
    checking.hasMoved = !screen.root.querySelector(".dk-spreads").scrollTop && document.activeElement?.tagName !== "INPUT";
    redraw();
  };
  return html`<div class="dk-spread">
    <div class="dk-original">
      <img src=${pictureOf(page) ?? nothing} alt=${page.name} @load=${onLoad}>
      ${current?.page === page && sizes.has(page.id) ? ring(current.word.box, sizes.get(page.id)) : ""}
    </div>
    <div class="dk-transcript">
      <p lang="en">${page.words.map(wordView)}${page.ending}</p>
      ${page.is_read ? pageActions(page) : ""}
    </div>
  </div>`;
}

function ring([left, top, right, bottom], [width, height]) {
  const sides = [top / height, 1 - right / width, 1 - bottom / height, left / width];
  return html`<i class="dk-ring" style="inset: ${sides.map((share) => `${100 * share}%`).join(" ")}"></i>`;
}

function pageActions({ id, text, has_sure_forms }) {
  const save = (typed, is_checked) => change("retype_page", { page_id: id, was: text, text: typed, is_checked });
  const retype = async (draft) => {
    const body = html`<textarea name="answer" class="dk-retyping" aria-label="The page’s text" spellcheck="false" .value=${draft}></textarea>`;
    const typed = await ask({ title: "What the student wrote", body, action: "Save" });
    if (typed !== null && !(await save(typed, false))) retype(typed);
  };
  const confirm = async () => {
    const body = html`<p>Its doubts go, and its capitals and punctuation are marked too. So compare those with the page first.</p>`;
    if (await ask({ title: "Is the text just as the student wrote it?", body, action: "Yes, it is" }) && await save(text, true)) moveTo(null);
  };
  return html`<div class="dk-actions">
    ${link("Change the whole text", () => retype(text))}
    ${has_sure_forms ? "" : link("Mark its capitals and punctuation too", confirm)}
  </div>`;
}
