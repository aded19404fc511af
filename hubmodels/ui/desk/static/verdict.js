// Beside the essay: its level, its scores, its grade and what the teacher has to say.

import { commentFocus, desk, finish, focusOn, setLevel, textOf } from "./actions.js";
import { boxView } from "./boxes.js";
import { button, classes, primary, warning } from "./controls.js";
import { endingView } from "./ending.js";
import { descriptorsLink, gridView } from "./grid.js";
import { page } from "./page.js";
import { taskView } from "./task.js";
import { html } from "./vendor/lit.js";

const SOURCES = { teacher: "Yours", accepted: "Accepted by you", fitted: "From your marks", suggestion: "Suggested" };

const percent = (share) => `${Math.round(100 * share)}%`;
const heading = (title, note = "") => html`<h4><span>${title}</span><small class="dk-muted">${note}</small></h4>`;

export function verdictView(essay, choices) {
  const phrases = Object.entries(essay.key_phrases);
  const phraseView = ([phrase, words]) => html`<li><span>${phrase}</span><span class="dk-muted">${words.join(", ") || "not found"}</span></li>`;
  const scores = () => html`<section>
    ${heading("Scores", "The band is the likely range")}
    ${warning(essay.weak_notice)}
    ${essay.scores.map((score) => scoreView(essay, score))}
  </section>`;
  return html`<aside class="dk-card dk-verdict">
    ${gradeView(essay)}
    ${desk.rubric ? "" : scores()}
    ${desk.task && taskView(desk.task)}
    ${phrases.length ? html`<section>${heading("Key phrases")}<ul class="dk-list">${phrases.map(phraseView)}</ul></section>` : ""}
    ${endingView(essay, choices.comments)}
    ${levelView(essay)}
    ${essay.comments.length ? html`<section>${heading("Comments in the text")}${essay.comments.map(commentView)}</section>` : ""}
    ${essay.tick === "done" ? "" : html`<div class="dk-narrow">${primary("Done", finishAndScrollUp)}</div>`}
  </aside>`;
}

/** On a narrow screen the grade is below the essay, far from its own Done. */
function finishAndScrollUp() {
  page.root.querySelector(".dk-essay").scrollIntoView();
  finish();
}

function levelView({ own_level, model_level, spread, evidence, tick }) {
  const shown = (own_level || model_level).split("/");
  const source = own_level ? "teacher" : tick === "done" ? "accepted" : "suggestion";
  const cell = ([name, share]) => html`
    <button type="button" class=${classes({ cell: true, chosen: shown.includes(name) })} aria-label="Level ${name}"
      aria-pressed=${shown.includes(name)} @click=${() => setLevel(name)}>${name}<small>${share == null ? "" : percent(share)}</small></button>`;
  const reasons = Object.entries(evidence).map(([title, lines]) => html`<b>${title}</b><ul>${lines.map((line) => html`<li>${line}</li>`)}</ul>`);
  const note = own_level && model_level ? `Yours; the model said ${model_level}` : shown[0] && SOURCES[source];
  return html`<section class="dk-by-${source}">
    ${heading(`Level ${own_level || model_level}`, note)}
    <div class="dk-cells dk-levels" tabindex="-1">${Object.entries(spread).map(cell)}</div>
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

function gradeView(essay) {
  const { shown, source, range, note } = essay.grade;
  const standing = [SOURCES[source], range && `likely ${range}`].filter(Boolean).join(", ");
  return html`<section class="dk-grade">
    ${heading(html`Grade <span class="dk-value dk-by-${source}">${shown}</span>`, shown && standing)}
    ${desk.rubric ? gridView(essay, desk.rubric.grid) : ""}
    ${note && html`<small class="dk-muted">${note}</small>`}
    ${desk.rubric ? html`<small>${descriptorsLink()}</small>` : ""}
  </section>`;
}

function commentView(comment) {
  return button(html`<q>${textOf(comment)}</q>${comment.text}`, () => focusOn(commentFocus(comment)), { style: "dk-remark" });
}
