"""The term so far, for the class or for one student."""

from hubmodels.classroom.handback.progress import stored_progress
from hubmodels.classroom.storage.store import Assignment, Store
from hubmodels.reports.markup import warnings_html
from hubmodels.ui import controls
from hubmodels.ui.panels import Panel

_EVERYONE, _ONE = "progress.html", "progress of one student.html"


def _html(store: Store, assignment: Assignment) -> str:
    report, notes = stored_progress(store, assignment.class_id)
    if not report.has_comparison:
        return str(warnings_html(notes)) + "<p>Progress shows here once a student has two marked assignments.</p>"
    student = ""
    chosen = controls.select("followed", "Show", {"": "The class"} | report.names, student)
    if student in report.names:
        button, shown = controls.file_button(_ONE, "Save this page, to print"), report.student_html(student)
    else:
        button, shown = controls.file_button(_EVERYONE, "Save all, to print"), report.class_html()
    return f"{warnings_html(notes)}{controls.row(chosen, button)}{shown}"


def _file(store: Store, assignment: Assignment, name: str) -> bytes:
    report, notes = stored_progress(store, assignment.class_id)
    student = ""
    return report.student_page(student) if name == _ONE and student in report.names else report.page(notes)


PANEL = Panel("Progress", _html, None, _file)
