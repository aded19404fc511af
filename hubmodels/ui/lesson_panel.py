"""Tomorrow's lesson, with a tick beside each item."""

from html import escape

from hubmodels.classroom.storage.choices import choose, options_of
from hubmodels.classroom.storage.store import Assignment, Store
from hubmodels.reports.class_files import LESSON
from hubmodels.reports.lesson import Lesson, Plan
from hubmodels.reports.lesson_docx import lesson_docx
from hubmodels.ui import controls
from hubmodels.ui.panels import Form, Panel


def _plan(store: Store, assignment: Assignment) -> Plan:
    lesson = Lesson()
    for essay in store.essays(assignment.id, has_profiles=False):
        lesson.add(essay.record)
    return lesson.plan(options_of(store, assignment))


def _html(store: Store, assignment: Assignment) -> str:
    if not (stages := _plan(store, assignment).stages):
        return "<p>No sentence of this class can be used for an exercise yet.</p>"
    html = (
        "<p>Exercises from the class’s own sentences, on the rules that most students broke. Untick any that has "
        "a second error, or that would give its writer away.</p>" + controls.file_button(LESSON, "Save the lesson")
    )
    for stage in stages:
        html += f"<h2>{escape(stage.title)}</h2><p>{escape(' '.join(stage.notes))}</p>"
        for item in stage.items:
            html += f'<input type="hidden" name="shown" value="{item.id}">'
            html += controls.choice("checkbox", "kept", item.id, item.prompt, not item.is_left_out)
            answer = f"{escape(item.before)}<b>{escape(item.right)}</b>{escape(item.after)}"
            html += f'<p class="dk-muted dk-answer">{answer}</p>'
    return html


def _change(store: Store, assignment: Assignment, form: Form) -> None:
    """An item that is not on the page now stays as it was, in case a change of focus brings it back."""
    left_out = {*options_of(store, assignment).left_out, *form.get("shown", [])} - {*form.get("kept", [])}
    choose(store, assignment.id, left_out=sorted(left_out))


def _file(store: Store, assignment: Assignment, name: str) -> bytes:
    return lesson_docx(_plan(store, assignment))


PANEL = Panel("Lesson", _html, _change, _file)
