// Small parts that every screen uses.

import { address, ask, page, redraw } from "./page.js";
import { change, request } from "./server.js";
import { html, live, nothing } from "./vendor/lit.js";

export const NOT_KEPT = "Nothing is kept here. Export before you close or reload this page.";

/** The class of each flag that is set. The prefix keeps Gradio's styles off ours. */
export const classes = (flags) => Object.keys(flags).filter((name) => flags[name]).map((name) => `dk-${name}`).join(" ");
export const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
export const warning = (text) => (text ? html`<p class="dk-warning">${text}</p>` : "");
export const working = () => html`<p class="dk-muted">Working…</p>`;
/** A page that the server has written and escaped. */
export const finished = (markup) => html`<div class="dk-finished" .innerHTML=${markup}></div>`;

export function button(label, onClick, { style = "dk-button", shortcut = "", name = "", title = "", disabled = false } = {}) {
  return html`<button type="button" class=${style} @click=${onClick} ?disabled=${disabled} title=${title || nothing}
    aria-label=${name || nothing} aria-keyshortcuts=${shortcut || nothing}>${label}${keyHint(shortcut)}</button>`;
}

export const keyHint = (key) => (key ? html`<kbd aria-hidden="true">${key}</kbd>` : "");
export const primary = (label, onClick, options) => button(label, onClick, { style: "dk-button dk-primary", ...options });
export const link = (label, onClick, options) => button(label, onClick, { style: "dk-link", ...options });

/** @param {unknown} hint */
export function field(label, control, hint = "") {
  return html`<div class="dk-field"><label><span>${label}</span>${control}</label>${hint && html`<small>${hint}</small>`}</div>`;
}

/** `options` are pairs of a value, of any type, and its label. */
export function select(options, chosen, onChoose, { name = "", style = "" } = {}) {
  const onChange = (event) => onChoose(options[event.target.selectedIndex][0]);
  return html`<select class=${style} aria-label=${name || nothing} @change=${onChange}>
    ${options.map(([value, label]) => html`<option .selected=${live(value === chosen)}>${label}</option>`)}
  </select>`;
}

/** The body of a question whose answer is one of `options`, which are pairs of a value and its label. */
export const menu = (name, options) => html`<div class="dk-menu" role="radiogroup" aria-label=${name}>
  ${options.map(([value, label]) => html`<label class="dk-tick"><input type="radio" name="answer" value=${value} required><span>${label}</span></label>`)}
</div>`;

export function tick(label, isOn, onTick, radioGroup = "") {
  return html`<label class="dk-tick">
    <input type=${radioGroup ? "radio" : "checkbox"} name=${radioGroup || nothing} .checked=${live(isOn)}
      @change=${(event) => onTick(event.target.checked)}><span>${label}</span>
  </label>`;
}

export const ticked = (names, name, isOn) => (isOn ? [...names, name] : names.filter((other) => other !== name));

export function filePicker(label, onFiles, { id = "", accept = "", multiple = false } = {}) {
  const onChange = (event) => {
    if (event.target.files.length) onFiles([...event.target.files]);
    event.target.value = "";
  };
  return html`<label class="dk-button dk-picker">
    ${label}<input type="file" id=${id || nothing} accept=${accept || nothing} ?multiple=${multiple} @change=${onChange}>
  </label>`;
}

export function bar(done, total, label) {
  return html`<div class="dk-bar" role="progressbar" aria-label=${label} aria-valuenow=${done} aria-valuemax=${total}>
    <i style="width: ${(100 * done) / Math.max(1, total)}%"></i>
  </div>`;
}

/** `steps` are pairs of a label and a place, between the first screen and this one. */
export function trail(title, ...steps) {
  return html`<nav class="dk-trail" aria-label="You are here">
    ${[["Classes", {}], ...steps].map(([label, to]) => html`<a href=${address(to)}>${label}</a><span>›</span>`)}
    <h2>${title}</h2>
  </nav>`;
}

/** `buttonOf` a slow call: it is off, and says so, while its `job` runs. */
export function slowButton(label, job, buttonOf = primary) {
  const run = async () => {
    const show = (progress) => {
      page.busy.set(label, progress);
      redraw();
    };
    show("Working…");
    await job(show);
    page.busy.delete(label);
    redraw();
  };
  return buttonOf(page.busy.get(label) ?? label, run, { disabled: page.busy.has(label) });
}

export async function download(call, args) {
  const file = (await request(call, args))?.result;
  if (!file) return;
  const href = URL.createObjectURL(file.blob);
  Object.assign(document.createElement("a"), { download: file.name, href }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  if (file.notes.length) ask({ title: "Saved. Please note:", body: file.notes.map((note) => html`<p>${note}</p>`) });
}

export async function rename(call, args, what, name) {
  const body = html`<input name="answer" value=${name} required aria-label="Name">`;
  const answer = await ask({ title: `Rename the ${what}`, body, action: "Rename" });
  if (answer) change(call, { ...args, name: answer });
}

export async function deleteForGood(call, args, name, loss) {
  const body = html`<p>${loss} This cannot be undone.</p>`;
  if (await ask({ title: `Delete ${name}?`, body, action: "Delete for good", isDanger: true })) change(call, args);
}
