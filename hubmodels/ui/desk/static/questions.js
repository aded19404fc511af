// What only the teacher can settle about an assignment. The Essays page asks, and Review points there.

import { button, count, deleteForGood, link, menu } from "./controls.js";
import { address, ask } from "./page.js";
import { change, query } from "./server.js";
import { html, keyed } from "./vendor/lit.js";

function questionsOf({ id: assignment_id, essays, prompt, previous_id, is_outdated }) {
  const files = query("second_files_of", { assignment_id }) ?? [];
  const shared = query("shared_text", { assignment_id }, { version: `${essays} ${is_outdated}` }) ?? [];
  return {
    waiting: files.filter((file) => file.is_waiting),
    setAside: files.filter((file) => !file.is_waiting),
    passages: shared.filter(({ text }) => !prompt.includes(text)),
    unpaired: (previous_id && query("unpaired", { assignment_id })) || { essays: [], first_drafts: [] },
  };
}

export function questionsBanner(assignment) {
  const { waiting, passages, unpaired } = questionsOf(assignment);
  const here = address({ assignment: assignment.id, tab: "essays" });
  const questions = [
    waiting.length && [`${count(waiting.length, "second file")} to settle`, here],
    passages.length && ["Is the text that they share the task?", here],
    unpaired.essays.length && [`${count(unpaired.essays.length, "essay")} with no first draft`, here],
    assignment.lacks.length && ["Some kinds of marks are switched off", here],
    assignment.to_confirm && [`${count(assignment.to_confirm, "name")} to confirm`, address({ class: assignment.class_id })],
  ].filter(Boolean);
  if (!questions.length) return "";
  return html`<p class="dk-questions"><b>For you:</b>${questions.map(([text, to]) => html`<a href=${to}>${text}</a>`)}</p>`;
}

export function questionCards(assignment) {
  const { waiting, setAside, passages, unpaired } = questionsOf(assignment);
  const card = (title, rows) => (rows.length ? html`<section class="dk-card"><h3>${title}</h3><ul class="dk-list dk-asked">${rows}</ul></section>` : "");
  return [
    card("What are these second files?", waiting.map(fileRow)),
    card("Is this the task?", passages.map((passage) => passageRow(assignment, passage))),
    card("No first draft is surely theirs", unpaired.essays.map((essay) => unpairedRow(assignment, essay, unpaired.first_drafts))),
    setAside.length ? html`<details class="dk-card">
      <summary>${count(setAside.length, "file")} set aside</summary><ul class="dk-list dk-asked">${setAside.map(fileRow)}</ul>
    </details>` : "",
  ];
}

function fileRow({ id, is_waiting, question, file, text, is_readable }) {
  const answer = (label, name, title) => button(label, () => change("settle_second_file", { file_id: id, answer: name }), { title });
  return keyed(id, html`<li>
    <p>${is_waiting ? question : file}</p>
    ${text.trim() && html`<details><summary>Read it</summary><blockquote>${text}</blockquote></details>`}
    <div class="dk-buttons">
      ${is_readable ? answer("Use it instead", "replace", "Their other essay and your review of it are set aside, and can come back") : ""}
      ${is_readable ? answer("Add it to the end", "join", "It is the rest of their essay") : ""}
      ${answer("Keep both", "keep", "Each is marked as an essay")}
      ${answer("Another student’s", "other", "It is marked as a new student’s essay")}
      ${is_waiting ? answer("Set it aside", "ignore", "It is kept, and not marked") : ""}
      ${link("Delete", () => deleteForGood("delete_essay", { essay_id: id }, file, "Their essay stays."))}
    </div>
  </li>`);
}

function passageRow({ id, essays }, passage) {
  return html`<li>
    <blockquote>${passage.text}</blockquote>
    <p class="dk-muted">${passage.essays} of ${essays} essays have these words. Unless they are the task, they are marked, and warned of as copying.</p>
    <div class="dk-buttons">${button("This is the task", () => change("add_to_task", { assignment_id: id, text: passage.text }))}</div>
  </li>`;
}

function unpairedRow({ class_id }, { student_id, label, beginning }, firstDrafts) {
  const pair = async () => {
    const body = menu("First draft", firstDrafts.map((first) => [first.student_id, `${first.label}: ${first.beginning}`]));
    const first = await ask({ title: `Which is the first draft by ${label}?`, body, action: "Pair them" });
    if (first) change("merge_students", { class_id, groups: [[Number(first), student_id]] });
  };
  return html`<li>
    <p><b>${label}</b> <span class="dk-muted">${beginning}</span></p>
    ${firstDrafts.length ? link("Choose it…", pair) : html`<small class="dk-muted">None is left, so this is marked as new work.</small>`}
  </li>`;
}
