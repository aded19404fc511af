"""Calls of an assignment's report, sheets, lesson and progress."""

import threading

from hubmodels.classroom.handback import exporting
from hubmodels.classroom.storage.store import Assignment, Store
from hubmodels.core.errors import InputError
from hubmodels.reports.class_report import ClassReport
from hubmodels.ui import lesson_panel, progress_panel, sheets_panel
from hubmodels.ui.desk.access import Desk
from hubmodels.ui.desk.calls import Download, Id, call
from hubmodels.ui.panels import Form, Panel

# Matplotlib draws one figure at a time.
WRITING = threading.Lock()


def _report_html(store: Store, assignment: Assignment) -> str:
    marking, records = exporting.marked_class(store, assignment.id)
    report = ClassReport(marking.scales, marking.options)
    for record in records:
        report.add(record)
    return report.body([])


PANELS = {
    "report": Panel("Report", _report_html),
    "sheets": sheets_panel.PANEL,
    "lesson": lesson_panel.PANEL,
    "progress": progress_panel.PANEL,
}


def _panel(name: str) -> Panel:
    if name not in PANELS:
        raise InputError("There is no such page.")
    return PANELS[name]


@call
def panel(desk: Desk, assignment_id: Id, name: str) -> str:
    with WRITING:
        return _panel(name).html(desk.store, desk.store.assignment(assignment_id))


@call
def change_panel(desk: Desk, assignment_id: Id, name: str, form: Form) -> None:
    if change := _panel(name).change:
        change(desk.store, desk.store.assignment(assignment_id), form)


@call
def panel_file(desk: Desk, assignment_id: Id, name: str, file: str) -> Download:
    found, write = desk.store.assignment(assignment_id), _panel(name).file
    if write is None:
        raise InputError("This page has no files.")
    with WRITING:
        return Download(f"{exporting.export_name(desk.store, found)} - {file}", write(desk.store, found, file))
