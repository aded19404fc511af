// Text boxes that save themselves. What is typed is a draft, which knows its own essay or assignment.
// A box shows its draft until the server has it, so no answer and no move to another screen can disturb it.

import { dismiss, page, place, redraw } from "./page.js";
import { inTurn, isUpToDate } from "./server.js";
import { html, live, nothing } from "./vendor/lit.js";

/** By the box's key. A draft's state is "typed", "saving", "saved" or "refused". */
const drafts = new Map();

export const draftsThatAre = (state) => [...drafts.values()].filter((draft) => draft.state === state);
export const refusalOf = (key) => drafts.get(key)?.refusal;
export const textIn = ({ key, value }) => drafts.get(key)?.text ?? value;

/**
 * `key` names the box among all screens, and `value` is what the server has. `call` gives, for a text, the name and
 * arguments of the call that saves it. A box that `savesEachKey` does not wait to be left. `onTyped` and `onEnter` are
 * given the element, and may move the focus on.
 */
export function boxView(box) {
  const { key, name, rows, placeholder } = box;
  const refusal = refusalOf(key);
  const onEnter = box.onEnter ?? ((input) => input.blur());
  const onInput = (event) => {
    typeIn(box, event.target.value);
    box.onTyped?.(event.target);
  };
  const onFocus = (event) => {
    if (!drafts.has(key)) drafts.set(key, { text: event.target.value, state: "saved" });
    if (box.selectsAll) event.target.select();
  };
  const onKey = (event) => {
    if (event.key === "Escape" && refusal) forget(key);
    if (event.key === "Enter" && !rows && !event.isComposing) onEnter(event.target);
  };
  if (rows) {
    return html`<textarea data-box=${key} rows=${rows} .value=${live(textIn(box))} placeholder=${placeholder ?? nothing}
      aria-label=${name ?? nothing} aria-invalid=${Boolean(refusal)} title=${refusal ?? nothing}
      @input=${onInput} @focus=${onFocus} @blur=${redraw} @keydown=${onKey}></textarea>`;
  }
  return html`<input data-box=${key} autocomplete="off" .value=${live(textIn(box))} placeholder=${placeholder ?? nothing}
    aria-label=${name ?? nothing} aria-invalid=${Boolean(refusal)} title=${refusal ?? nothing}
    @input=${onInput} @focus=${onFocus} @blur=${redraw} @keydown=${onKey}>`;
}

export function typeIn({ key, call, savesEachKey = false }, text) {
  forget(key);
  const draft = { key, text, call, place: place(), state: "typed" };
  drafts.set(key, draft);
  if (savesEachKey) save(draft);
}

export function forget(key) {
  if (page.message && page.message.text === refusalOf(key)) dismiss();
  drafts.delete(key);
  redraw();
}

function save(draft) {
  draft.state = "saving";
  inTurn(async (send) => {
    try {
      await send(...draft.call(draft.text));
      draft.state = "saved";
    } catch (error) {
      Object.assign(draft, error.isGone ? { state: "saved" } : { state: "refused", refusal: error.message });
      throw error;
    }
  }, draft.key);
}

/** Saves each box that has been left, and lets go of the drafts that the screen has caught up with. */
export function settleBoxes() {
  const focused = document.hasFocus() && document.activeElement?.getAttribute("data-box");
  for (const [key, draft] of drafts) {
    if (key === focused) continue;
    if (draft.state === "typed") save(draft);
    else if (draft.state === "saved" && isUpToDate()) forget(key);
  }
}
