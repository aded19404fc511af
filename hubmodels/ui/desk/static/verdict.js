// Beside the essay: its level, its scores, its grade and what the teacher has to say.

import { commentFocus, focusOn, setLevel, textOf } from "./actions.js";
import { bankView } from "./bank.js";
import { boxView, textIn, typeIn } from "./boxes.js";
import { button, classes, keyHint, warning } from "./controls.js";
import { html } from "./vendor/lit.js";

const SOURCES = { teacher: "Yours", accepted: "Accepted by you", fitted: "From your scorer", suggestion: "A suggestion" };

const percent = (share) => `${Math.round(100 * share)}%`;
const heading = (title, note = "") => html`<h4>${title}<small class="dk-muted">${note}</small></h4>`;

export function verdictView(essay, choices) {
  const phrases = Object.entries(essay.key_phrases);
  const phraseView = ([phrase, words]) => html`<li><span>${phrase}</span><span class="dk-muted">${words.join(", ") || "not found"}</span></li>`;
  return html`<aside class="dk-card dk-verdict">
    ${levelView(essay)}
    <section>
      ${heading("Scores", "The band is the likely range")}
      ${warning(essay.weak_notice)}
      ${essay.scores.map((score) => scoreView(essay, score))}
    </section>
    ${gradeView(essay.grade)}
    ${phrases.length ? html`<section>${heading("Key phrases")}<ul class="dk-list">${phrases.map(phraseView)}</ul></section>` : ""}
    ${endingView(essay, choices.comments)}
    ${essay.comments.length ? html`<section>${heading("Comments in the text")}${essay.comments.map(commentView)}</section>` : ""}
  </aside>`;
}

function levelView({ own_level, model_level, spread, evidence }) {
  const shown = (own_level || model_level).split("/");
  const column = ([name, share]) => html`
    <button type="button" class="dk-level" aria-label="Level ${name}" aria-pressed=${shown.includes(name)} @click=${() => setLevel(name)}>
      <small>${share == null ? "" : percent(share)}</small><i style="height: ${44 * share}px"></i><b>${name}</b>
    </button>`;
  const reasons = Object.entries(evidence).map(([title, lines]) => html`<b>${title}</b><ul>${lines.map((line) => html`<li>${line}</li>`)}</ul>`);
  const note = own_level ? `Yours${model_level && `; the model said ${model_level}`}` : "Click to set it";
  return html`<section>
    ${heading(`Level ${own_level || model_level}`, note)}
    <div class="dk-levels">${Object.entries(spread).map(column)}</div>
    ${reasons.length ? html`<details class="dk-evidence"><summary>Why this level</summary>${reasons}</details>` : ""}
  </section>`;
}

function scoreView({ id: essay_id }, { trait, shown, model, at, total, is_own }) {
  const about = [total && `Out of ${total}.`, model && `The model said ${model.mark}; empty the box to use that.`];
  const call = (mark) => ["set_score", { essay_id, trait, mark }];
  return html`<label class=${classes({ score: true, own: is_own })} title=${about.filter(Boolean).join(" ")}>
    <span class="dk-trait">${trait}</span>
    <span class="dk-track">
      ${model && html`<i class="dk-band" style="left: ${percent(model.low)}; width: ${percent(model.high - model.low)}"></i>`}
      ${at == null ? "" : html`<i class="dk-point" style="left: ${percent(at)}"></i>`}
    </span>
    <small class="dk-muted">${model?.range.join("–")}</small>
    ${boxView({ key: `essay ${essay_id} score ${trait}`, value: shown, call, name: trait, selectsAll: true })}
  </label>`;
}

function gradeView({ shown, source, obstacle }) {
  return html`<section class="dk-grade">
    ${heading(`Grade ${shown}`, shown && SOURCES[source])}
    ${obstacle && html`<small class="dk-muted">${obstacle}</small>`}
  </section>`;
}

function endingView({ id: essay_id, end_comment }, bank) {
  const box = {
    key: `essay ${essay_id} end comment`,
    value: end_comment,
    call: (text) => ["write_end_comment", { essay_id, text }],
    name: "End comment",
    placeholder: "What went well, and what to do next",
    rows: 4,
    savesEachKey: true,
  };
  return html`<section class="dk-ending">
    <h4>End comment${keyHint("F")}</h4>
    ${boxView(box)}
    ${bankView(bank, textIn(box), (text) => typeIn(box, text))}
  </section>`;
}

function commentView(comment) {
  return button(html`<q>${textOf(comment)}</q>${comment.text}`, () => focusOn(commentFocus(comment)), { style: "dk-remark" });
}
