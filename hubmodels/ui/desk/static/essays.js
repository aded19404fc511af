// Bringing a class in: the uploads, and how they were read.

import { classes, count, deleteForGood, field, filePicker, link, rename, select, warning } from "./controls.js";
import { questionCards } from "./questions.js";
import { change, query } from "./server.js";
import { gradingCard, settingsCard, taskCard } from "./settings.js";
import { html } from "./vendor/lit.js";

const LISTS = {
  assignment: "Teams assignment",
  encoding: "Encoding",
  header_row: "Header row",
  text_column: "Column of essays",
  id_column: "Column of students",
  grade_column: "Column of grades",
  pages_each: "Pages for each student",
};

export function essaysView(assignment) {
  const { id, title, uploads, reading, essays } = assignment;
  const args = { assignment_id: id };
  const preview = uploads.length ? query("preview", args, { version: JSON.stringify([uploads, reading, essays]) }) : null;
  const loss = `This removes ${count(essays, "essay")} and your reviews.`;
  return html`<div class="dk-intake">
    <div class="dk-stack">
      ${questionCards(assignment)}
      ${uploadsCard(assignment)}
      ${preview === undefined ? html`<p class="dk-muted">Reading…</p>` : preview && previewCard(assignment, preview)}
      ${taskCard(assignment)}
    </div>
    <aside class="dk-stack">
      ${settingsCard(assignment, preview)}
      ${worksheetsCard(assignment)}
      ${gradingCard(assignment)}
      <div class="dk-actions">
        ${link("Rename the assignment", () => rename("rename_assignment", args, "assignment", title))}
        ${link("Delete it", () => deleteForGood("delete_assignment", args, title, loss))}
      </div>
    </aside>
  </div>`;
}

function uploadsCard({ id, uploads, essays }) {
  const add = (files) => files.forEach((file) => change("add_upload", { assignment_id: id }, file));
  const onDrop = (event) => {
    event.preventDefault();
    add([...event.dataTransfer.files]);
  };
  const about = essays
    ? `This assignment has ${count(essays, "essay")}. Late work is added to them.`
    : "The school system’s download as it is, a table, Word, PDF and text files, or photographs and scans. Add the grading worksheet to get it back filled in.";
  const row = ({ id: upload_id, name, size }) => html`<li>
    <span>${name}</span>
    <small class="dk-muted">${size < 1e6 ? `${Math.ceil(size / 1e3)} kB` : `${(size / 1e6).toFixed(1)} MB`}</small>
    <div class="dk-actions">${link("Remove", () => change("remove_upload", { upload_id }), { name: `Remove ${name}` })}</div>
  </li>`;
  return html`<section class="dk-card">
    <div class="dk-drop" @drop=${onDrop} @dragover=${(event) => event.preventDefault()}>
      <b>Drop the essays here</b>
      <p class="dk-muted">${about}</p>
      ${filePicker("Choose files", add, { multiple: true, id: "dk-upload" })}
    </div>
    <ul class="dk-list dk-uploads">${uploads.map(row)}</ul>
  </section>`;
}

function worksheetsCard({ id, worksheets }) {
  if (!worksheets.length) return "";
  const remove = (name) => deleteForGood("remove_worksheet", { assignment_id: id, name }, name, "No grades will be filled into it. The essays stay.");
  const row = ({ name }) => html`<li><span>${name}</span><div class="dk-actions">${link("Remove", () => remove(name), { name: `Remove the worksheet ${name}` })}</div></li>`;
  return html`<section class="dk-card"><h3>Export fills in</h3><ul class="dk-list">${worksheets.map(row)}</ul></section>`;
}

function previewCard({ id, reading }, { rows, worksheets, error, notices, offers, chosen, unsure }) {
  const list = ([option, label]) => {
    const choose = (value) => {
      reading[option] = value;
      change("set_reading", { assignment_id: id, option, value });
    };
    const guess = offers[option].find(([value]) => value === chosen[option]);
    const automatic = reading[option] == null && guess ? `${guess[1]} (found)` : "Decide for me";
    const style = classes({ unsure: unsure.includes(option) });
    return field(label, select([[null, automatic], ...offers[option]], reading[option] ?? null, choose, { style }));
  };
  const problems = rows.filter((row) => row.problem).length;
  const found = [count(rows.length - problems, "essay"), problems && `${problems} that cannot be marked`, worksheets && count(worksheets, "worksheet")];
  return html`<section class="dk-card dk-preview">
    <h3>${error ? "Not ready yet" : `Found ${found.filter(Boolean).join(", ")}`}</h3>
    ${error && html`<p class="dk-warning dk-error">${error}</p>`}
    ${notices.map(warning)}
    <div class="dk-lists">${Object.entries(LISTS).filter(([option]) => option in offers).map(list)}</div>
    <div class="dk-scroller" ?hidden=${!rows.length}>
      <table class="dk-table">
        <thead><tr><th>Student</th><th class="dk-number">Words</th><th>The essay begins</th></tr></thead>
        <tbody>${rows.map(previewRow)}</tbody>
      </table>
    </div>
  </section>`;
}

function previewRow({ id, name, words, pages, beginning, problem, notes }) {
  return html`<tr class=${classes({ problem })}>
    <td>${name || id}<small class="dk-muted">${name && name !== id ? id : ""}</small></td>
    <td class="dk-number">${pages && !words ? count(pages, "page") : words}</td>
    <td>${[problem, ...notes].map((note) => note && html`<span class="dk-note">${note}</span>`)}<span class="dk-muted">${beginning}</span></td>
  </tr>`;
}
