// One assignment: its heading, the progress of its marking, and its tabs.

import { undo } from "./actions.js";
import { h } from "./dom.js";
import { essaysView, startMarking } from "./essays.js";
import { NOT_KEPT, address, bar, button, count, page, save, trail, warning } from "./page.js";
import { reviewView } from "./review.js";
import { change, connection, query } from "./server.js";

export function assignmentView(at) {
  const assignment = query("assignment", { assignment_id: at.assignment });
  if (!assignment) return null;
  const tabs = { essays: "Essays", ...(assignment.essays ? { review: "Review", report: "Report", sheets: "Sheets", lesson: "Lesson", progress: "Progress" } : {}) };
  const tab = at.tab in tabs ? at.tab : assignment.essays ? "review" : "essays";
  const tabLink = ([name, title]) => h("a", { href: address({ ...at, tab: name }), "aria-current": name === tab && "page" }, title);
  return h(".stack",
    h("header.top",
      trail([assignment.class_name, { class: assignment.class_id }], assignment.title),
      assignment.essays > 0 && h("nav.tabs", { "aria-label": "Parts of the assignment" }, Object.entries(tabs).map(tabLink)),
      toolbar(assignment, tab)),
    !assignment.is_kept && warning(NOT_KEPT),
    progress(assignment),
    tab === "essays" ? essaysView(assignment) : tab === "review" ? reviewView(assignment, at.essay) : panel(assignment, tab));
}

function toolbar({ id, essays, last_change, is_kept }, tab) {
  const isExporting = page.busy.has("export");
  return h(".actions",
    h("span.saved", { class: { saving: connection.isSaving } }, connection.isSaving ? "Saving…" : is_kept && "Saved"),
    tab === "review" && button("Undo", undo, { shortcut: "U", disabled: !last_change, title: last_change && `Undo ${last_change.label}` }),
    essays > 0 && button(isExporting ? "Exporting…" : "Export", () => save("export", { assignment_id: id }), { style: "button.primary", disabled: isExporting }));
}

function progress(assignment) {
  const { id, essays, marked, is_marking, activity, failure, to_confirm, previous_id, class_id } = assignment;
  if (is_marking) {
    const text = marked && marked < essays ? `Marked ${marked} of ${essays}. You can review those now.` : activity || "Getting ready to mark.";
    return h(".progress", h("span", text), bar(marked, essays, "Marking"), button("Stop", () => change("stop_marking", { assignment_id: id })));
  }
  if (failure || marked < essays) {
    return h(".progress.stopped", h("span", failure || `${count(essays - marked, "essay")} still to mark.`),
      button("Carry on marking", () => startMarking(assignment, false)));
  }
  return previous_id && to_confirm > 0 && h("p.warning", "Drafts are paired only for students whose names you have confirmed. ",
    h("a", { href: address({ class: class_id }) }, `Confirm ${count(to_confirm, "name")}`));
}

function panel({ id }, name) {
  const args = { assignment_id: id, name };
  const html = query("panel", args);
  const onchange = (event) => {
    const data = new FormData(event.currentTarget);
    change("change_panel", { ...args, form: Object.fromEntries([...data.keys()].map((key) => [key, data.getAll(key)])) });
  };
  const onclick = (event) => {
    const file = event.target.closest("[data-file]")?.dataset.file;
    if (file) save("panel_file", { ...args, file });
  };
  if (html === undefined) return h("p.muted", "Working…");
  return h("form.card.panel", { key: name, html, onchange, onclick, onsubmit: (event) => event.preventDefault() });
}
