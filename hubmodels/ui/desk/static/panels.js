// An assignment's report, sheets, lesson and progress.

import { boxView } from "./boxes.js";
import { download, field, finished, select, slowButton, tick, ticked, warning, working } from "./controls.js";
import { go } from "./page.js";
import { change, query } from "./server.js";
import { html, keyed } from "./vendor/lit.js";

const STYLES = { corrected: "Corrected", coded: "Coded, for the student to fix", underlined: "Underlined only" };

export function reportView({ id }) {
  const report = query("report", { assignment_id: id });
  return report === undefined ? working() : html`<section class="dk-card dk-panel">${finished(report)}</section>`;
}

export function sheetsView({ id: assignment_id }, at) {
  const choices = query("sheet_choices", { assignment_id }, { isFirst: true });
  if (!choices) return working();
  const { options, typed } = choices;
  const styleTick = ([style, label]) => tick(label, options.style === style, () => {
    options.style = style;
    change("set_sheet_style", { assignment_id, style });
  }, "style");
  const switchTick = (name, label) => tick(label, options[name], (is_on) => {
    options[name] = is_on;
    change("set_sheet_switch", { assignment_id, name, is_on });
  });
  const focusTick = ([name, label]) => tick(label, options.focus.includes(name), (is_on) => {
    options.focus = ticked(options.focus, name, is_on);
    change("set_sheet_focus", { assignment_id, name, is_on });
  });
  const box = (name) => {
    const call = (text) => ["type_sheet_box", { assignment_id, name, text }];
    return boxView({ key: `sheets ${assignment_id} ${name}`, value: typed[name], call });
  };
  return html`<section class="dk-card dk-choices">
    <div>
      <fieldset>
        <legend>Style</legend>
        ${Object.entries(STYLES).map(styleTick)}
        ${switchTick("shows_level", "Show the level")}
        ${switchTick("shows_scores", "Show the grade or the scores")}
        ${switchTick("shows_exams", "Show the level’s range on IELTS and the Cambridge English Scale")}
        ${field("Your own names for codes", box("code_names"), "Such as Art=A, Sp=S")}
      </fieldset>
      <fieldset>
        <legend>Focus</legend>
        <p class="dk-muted">With nothing ticked, each student gets the three rules that matter most for them.
          Your own marks always show, and the Word file has every mark.</p>
        ${focusTick(["all", "Every mark"])}
        <div class="dk-boxes">${choices.codes.map(focusTick)}</div>
        <p class="dk-muted">Or single rules, with how many students broke each:</p>
        <div class="dk-rules">${choices.rules.map(focusTick)}</div>
        ${field("Most marks on a sheet", box("max_marks"), `If empty: ${choices.usual_max_marks ?? "no limit"}`)}
      </fieldset>
    </div>
    <div>${choices.essays.length ? previewView(choices.essays, at) : html`<p>No essay has been marked yet.</p>`}</div>
  </section>`;
}

function previewView(essays, at) {
  const [essay_id] = essays.find(([id]) => id === at.essay) ?? essays[0];
  // Each sheet gets a new frame, since a frame that changes takes a step of the Back button.
  const sheet = query("sheet", { essay_id }) ?? "";
  return html`
    <div class="dk-row">
      ${field("Preview", select(essays, essay_id, (essay) => go({ ...at, essay }, { replace: true })))}
      ${slowButton("Save all, to print", () => download("sheets_file", { assignment_id: at.assignment }))}
    </div>
    ${keyed(sheet, html`<iframe class="dk-sheet" title="The sheet" sandbox="" srcdoc=${sheet}></iframe>`)}`;
}

export function lessonView({ id: assignment_id }) {
  const stages = query("lesson", { assignment_id })?.stages;
  if (!stages) return working();
  if (!stages.length) return html`<p>This class’s marks give nothing to teach yet.</p>`;
  const itemView = (item) => html`
    ${tick(item.prompt, !item.is_left_out, (isOn) => {
      item.is_left_out = !isOn;
      change("leave_out", { assignment_id, item_id: item.id, is_left_out: !isOn });
    })}
    <p class="dk-muted dk-answer">${item.before}<b>${item.right}</b>${item.after}
      ${item.is_made_up ? "" : html`<small class="dk-chip">from the class</small>`}</p>`;
  return html`<section class="dk-card dk-panel">
    <div class="dk-row">
      <p>Untick any item from the class that has a second error, or that would give its writer away.</p>
      ${slowButton("Save the lesson", () => download("lesson_file", { assignment_id }))}
    </div>
    ${stages.map(({ title, minutes, notes, items }) => html`
      <h3>${title} <small class="dk-muted">${minutes} minutes</small></h3>
      ${notes.map((note) => html`<p>${note}</p>`)}
      ${items.map(itemView)}`)}
  </section>`;
}

export function progressView({ id }, at) {
  const args = { assignment_id: id, student: String(at.student ?? "") };
  const progress = query("progress", args);
  if (!progress) return working();
  const follow = (student) => go({ ...at, student }, { replace: true });
  const comparison = () => html`
    <div class="dk-row">
      ${field("Show", select([["", "The class"], ...progress.students], args.student, follow))}
      ${slowButton(args.student ? "Save this page, to print" : "Save all, to print", () => download("progress_file", args))}
    </div>
    ${finished(progress.html)}`;
  return html`<section class="dk-card dk-panel">
    ${progress.notes.map(warning)}
    ${progress.html ? comparison() : html`<p>Progress shows here once a student has two marked assignments.</p>`}
  </section>`;
}
