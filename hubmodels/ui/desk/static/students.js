// A class's students, and which essays are by the same one.

import { count, deleteForGood, link, menu, primary, rename, trail } from "./controls.js";
import { address, ask } from "./page.js";
import { change, query } from "./server.js";
import { html } from "./vendor/lit.js";

export function studentsView(class_id) {
  const found = query("students", { class_id });
  if (!found) return "";
  const byId = new Map(found.students.map((student) => [student.id, student]));
  const [matches, sharers] = [found.matches, found.shared_ids].map((groups) => groups.map((ids) => ids.map((id) => byId.get(id))));
  return html`<div class="dk-stack">
    <header class="dk-top">${trail(found.name)}</header>
    ${sharers.length ? sharedIdsCard(class_id, sharers) : ""}
    ${matches.length ? matchesCard(class_id, matches) : ""}
    <section class="dk-card">
      <h3>${count(found.students.length, "student")}</h3>
      <ul class="dk-list dk-people">${found.students.map((student) => studentRow(class_id, student, found.students))}</ul>
    </section>
  </div>`;
}

const described = ({ title, beginning }) => `${title}: “${beginning}”`;
const merge = (class_id, groups) => change("merge_students", { class_id, groups: groups.map((group) => group.map(({ id }) => id)) });

/** `partCall` says of the newest in the group that they are somebody else. */
function groupRow(class_id, group, partCall) {
  return html`<li>
    ${group.map(({ name, school_id, work }) => html`<p><b>${name}</b> ${school_id} <span class="dk-muted">${work.slice(-1).map(described)}</span></p>`)}
    <div class="dk-buttons">
      ${link("Same student", () => merge(class_id, [group]))}
      ${link("Different people", () => change(partCall, { student_id: group.at(-1).id }))}
    </div>
  </li>`;
}

function sharedIdsCard(class_id, groups) {
  return html`<section class="dk-card">
    <h3>One id has two names</h3>
    <p class="dk-muted">A name can change, and so can the owner of an id. If they are different people, the newest keeps the id.</p>
    <ul class="dk-list dk-asked">${groups.map((group) => groupRow(class_id, group, "give_id_to"))}</ul>
  </section>`;
}

function matchesCard(class_id, groups) {
  return html`<section class="dk-card">
    <header><h3>Are these the same students?</h3><div class="dk-actions">${primary(`Yes, all ${groups.length}`, () => merge(class_id, groups))}</div></header>
    <p class="dk-muted">These files have names but no school id. Once you confirm a name, that student’s drafts and progress join up.</p>
    <ul class="dk-list dk-asked">${groups.map((group) => groupRow(class_id, group, "keep_apart"))}</ul>
  </section>`;
}

function studentRow(class_id, student, everyone) {
  const { id, name, shown_name, school_id, work } = student;
  const loss = `This removes ${count(work.length, "essay")}, your reviews, and their rows in the worksheets.`;
  const own = new Set(work.map((piece) => piece.assignment_id));
  const others = everyone.filter((other) => other !== student && !other.work.some((piece) => own.has(piece.assignment_id)));
  const pieceLink = (piece) => html`<a href=${address({ assignment: piece.assignment_id, essay: piece.essay_id })} title=${piece.beginning}>${piece.title}</a>`;
  return html`<li>
    <span><b>${shown_name}</b> <small class="dk-muted">${shown_name === name ? school_id : ""}</small></span>
    <span class="dk-work">${work.map(pieceLink)}</span>
    <div class="dk-actions">
      ${others.length ? link("Same as…", () => join(class_id, student, others)) : ""}
      ${own.size > 1 ? link("Split…", () => split(student)) : ""}
      ${link("Rename", () => rename("rename_student", { student_id: id }, "student", name))}
      ${link("Delete", () => deleteForGood("delete_student", { student_id: id }, shown_name, loss), { name: `Delete ${shown_name}` })}
    </div>
  </li>`;
}

async function join(class_id, student, others) {
  const body = menu("Student", others.map((other) => [other.id, `${other.shown_name}, ${other.work.slice(-1).map(described)}`]));
  const other = await ask({ title: `${student.shown_name} is the same student as`, body, action: "Join them" });
  if (other) change("merge_students", { class_id, groups: [[Number(other), student.id]] });
}

async function split({ name, work }) {
  const body = menu("Essay", work.map((piece) => [piece.essay_id, described(piece)]));
  const essay = await ask({ title: `Which essay is not by this ${name}?`, body, action: "Split it off" });
  if (essay) change("separate_essay", { essay_id: Number(essay) });
}
