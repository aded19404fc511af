// The first screen: every class and assignment, the saved scorers, and where they are kept.

import { NOT_KEPT, bar, button, count, deleteForGood, download, field, filePicker, link, menu, rename, slowButton, warning } from "./controls.js";
import { address, ask, go, say } from "./page.js";
import { change, query } from "./server.js";
import { html } from "./vendor/lit.js";

const WELCOME = html`<ol class="dk-welcome">
  <li><h3>Bring the essays</h3><p>Upload the download from your school’s system, or your own files, just as they are.</p></li>
  <li><h3>Mark eight</h3><p>Use your own rubric. The other grades are suggested from yours, with corrections and a comment.</p></li>
  <li><h3>Hand them back</h3><p>Export a sheet and a Word file for each student, and the grades for your school’s system.</p></li>
</ol>`;

export function classesView() {
  const home = query("classes");
  if (!home) return "";
  return html`<div class="dk-home">
    <div class="dk-stack">
      ${home.path ? "" : warning(NOT_KEPT)}
      ${newAssignment(home.classes)}
      ${home.classes.length ? home.classes.map(classCard) : WELCOME}
    </div>
    <aside class="dk-stack">${home.can_fit ? scorersCard(home) : ""}${home.path && dataCard(home)}</aside>
  </div>`;
}

function newAssignment(classes) {
  const onSubmit = async (event) => {
    event.preventDefault();
    const made = await change("new_assignment", Object.fromEntries(new FormData(event.target)));
    if (made) go({ assignment: made.result, tab: "essays" });
  };
  return html`<form class="dk-card dk-new" autocomplete="off" @submit=${onSubmit}>
    <h3>New assignment</h3>
    ${field("Class", html`<input name="class_name" required list="dk-classes" placeholder="9B English">`)}
    ${field("Title", html`<input name="title" required placeholder="Phones at school">`)}
    <datalist id="dk-classes">${classes.map(({ name }) => html`<option>${name}</option>`)}</datalist>
    <button class="dk-button dk-primary">Add essays</button>
  </form>`;
}

function classCard({ id, name, students, to_confirm, assignments }) {
  const loss = `It has ${count(assignments.length, "assignment")} and ${count(students, "student")}. All their essays and your reviews will go.`;
  return html`<section class="dk-card dk-class" aria-label=${name}>
    <header>
      <h3>${name}</h3>
      <a href=${address({ class: id })}>${count(students, "student")}</a>
      ${to_confirm ? html`<a class="dk-chip" href=${address({ class: id })}>${count(to_confirm, "name")} to confirm</a>` : ""}
      <div class="dk-actions">
        ${link("Rename", () => rename("rename_class", { class_id: id }, "class", name))}
        ${link("Delete", () => deleteForGood("delete_class", { class_id: id }, name, loss))}
      </div>
    </header>
    ${assignments.map(assignmentRow)}
  </section>`;
}

function assignmentRow({ id, title, created, essays, marked, reviewed }) {
  const day = new Date(`${created}T12:00`).toLocaleDateString("en-GB", { dateStyle: "medium" });
  const verb = marked < essays ? "marked" : "reviewed";
  const done = marked < essays ? marked : reviewed;
  return html`<a class="dk-assignment" href=${address({ assignment: id })}>
    <b>${title}</b><span class="dk-muted">${day}</span>${bar(done, essays, verb)}
    <span class="dk-muted">${essays ? `${done} of ${essays} ${verb}` : "No essays yet"}</span>
  </a>`;
}

export const importScorer = ([file]) => change("import_scorer", {}, file);

function scorersCard({ scorers, path }) {
  const row = ({ id, name }) => html`<li>
    <span>${name}</span>
    <div class="dk-actions">
      ${link("Save", () => download("export_scorer", { scorer_id: id }), { name: `Save ${name}` })}
      ${link("Delete", () => deleteForGood("delete_scorer", { scorer_id: id }, name, "You would need to fit it again."), { name: `Delete ${name}` })}
    </div>
  </li>`;
  return html`<section class="dk-card">
    <h3>Your scorers</h3>
    <p class="dk-muted">A scorer learns from essays that you have marked, and marks another class in the same way.</p>
    <ul class="dk-list">${scorers.map(row)}</ul>
    <div class="dk-buttons">
      ${button("Fit a scorer", () => go({ tab: "scorers" }))}
      ${path && filePicker("Import a scorer", importScorer, { accept: ".zip" })}
    </div>
  </section>`;
}

async function restore(title, choice, restoreWith) {
  const body = html`${choice}<p>It takes the place of all your classes. A backup of them as they are now is kept first.</p>`;
  const answer = await ask({ title, body, action: "Restore", isDanger: true });
  if (answer && (await restoreWith(answer))) say("The backup is restored.");
}

function dataCard({ path }) {
  const backups = query("automatic_backups") ?? [];
  const restoreFile = ([file]) => restore(`Restore ${file.name}?`, "", () => change("restore_backup", {}, file));
  const restoreAutomatic = () =>
    restore("Restore which backup?", menu("Backup", backups.map((name) => [name, name])), (name) => change("restore_automatic_backup", { name }));
  return html`<section class="dk-card">
    <h3>Your data</h3>
    <p class="dk-muted">Every change is saved as you make it, in one file:</p>
    <code class="dk-path">${path}</code>
    <div class="dk-buttons">
      ${slowButton("Save a backup", () => download("backup"), button)}
      ${filePicker("Restore from a file", restoreFile, { accept: ".sqlite" })}
      ${backups.length ? link("Restore an automatic backup…", restoreAutomatic) : ""}
    </div>
  </section>`;
}
