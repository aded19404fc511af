// The end comment, and the draft of one that the teacher may accept.

import { desk, ticksOnScreen } from "./actions.js";
import { bankView } from "./bank.js";
import { boxView, forget, textIn, typeIn } from "./boxes.js";
import { button, keyHint } from "./controls.js";
import { page } from "./page.js";
import { change } from "./server.js";
import { html } from "./vendor/lit.js";

function boxOf({ id: essay_id, end_comment }) {
  return {
    key: `essay ${essay_id} end comment`,
    value: end_comment,
    call: (text) => ["write_end_comment", { essay_id, text }],
    name: "End comment",
    savesEachKey: true,
  };
}

/** It is on offer only while the teacher has written nothing, so it never takes the place of their words. */
const draftOnOffer = () => (textIn(boxOf(desk.essay)).trim() ? "" : desk.task?.draft ?? "");

export const writeEnding = () => page.root.querySelector(".dk-ending textarea").focus();

export function acceptDraft() {
  const text = draftOnOffer();
  if (!text) return;
  desk.essay.end_comment = text;
  forget(boxOf(desk.essay).key);
  change("accept_comment", { essay_id: desk.essay.id, text, ticks: ticksOnScreen() });
}

export function editDraft() {
  acceptDraft();
  queueMicrotask(writeEnding); // Once the box has been drawn with it.
}

export function endingView(essay, bank) {
  const draft = draftOnOffer();
  const box = { ...boxOf(essay), rows: draft ? 1 : 5, placeholder: draft ? "Or write your own" : "What went well, and what to do next" };
  return html`<section class="dk-ending">
    <h4><span>End comment ${keyHint("F")}</span><small class="dk-muted">${draft && "Suggested"}</small></h4>
    ${draft && html`<div class="dk-draft">
      <p>${draft}</p>
      <div class="dk-buttons">${button("Accept", acceptDraft, { shortcut: "A" })}${button("Edit", editDraft, { shortcut: "Shift+A" })}</div>
    </div>`}
    ${boxView(box)}
    ${bankView(bank, textIn(box), (text) => typeIn(box, text))}
  </section>`;
}
