// Comments that are saved to be used again.

import { button, link } from "./controls.js";
import { change } from "./server.js";
import { html } from "./vendor/lit.js";

/** `typed` is the text in the box above, and `write` changes it. */
export function bankView(comments, typed, write) {
  const saved = (text) => html`<li>
    ${button(text, () => write(`${typed.trim()} ${text}`.trim()), { style: "dk-phrase", title: text })}
    ${link("×", () => change("forget_comment", { text }), { name: `Forget “${text}”` })}
  </li>`;
  return html`<div class="dk-bank">
    <ul aria-label="Saved comments">${comments.map(saved)}</ul>
    ${link("+ Save to the comment bank", () => change("save_comment", { text: typed }))}
  </div>`;
}
