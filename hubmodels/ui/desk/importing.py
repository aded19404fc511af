"""Calls that bring a class in: uploads, their preview, and how marks become grades."""

from dataclasses import asdict
from typing import Literal

from hubmodels.classroom.intake import uploads as intake
from hubmodels.core.errors import InputError
from hubmodels.core.grading import Grading
from hubmodels.documents import Document
from hubmodels.ui.desk.access import Desk
from hubmodels.ui.desk.calls import Id, Json, Text, call

_FIRST_WORDS = 18
Option = Literal["text_column", "id_column", "header_row", "encoding", "assignment", "grade_column"]


@call
def add_upload(desk: Desk, assignment_id: Id, name: Text, content: bytes) -> None:
    intake.add_upload(desk.store, assignment_id, name, content)


@call
def remove_upload(desk: Desk, upload_id: Id) -> None:
    intake.remove_upload(desk.store, upload_id)


@call
def set_reading(desk: Desk, assignment_id: Id, option: Option, value: int | Text | None) -> None:
    intake.choose(desk.store, assignment_id, option, value)


@call
def preview(desk: Desk, assignment_id: Id) -> Json:
    found = intake.read_uploads(desk.store, assignment_id)
    known = [essay.document for essay in desk.store.essays(assignment_id, has_profiles=False)]
    rows = [_row(desk, document, known) for document in found.documents]
    unsure = [getattr(said, "option", None) for said in (found.error, *found.notices)]
    return {
        "rows": sorted(rows, key=lambda row: (not row["problem"], not row["notes"])),
        "worksheets": len(found.worksheets),
        "error": found.error and str(found.error),
        "notices": found.notices,
        "offers": {option: list(labels.items()) for option, labels in found.offers.items()},
        "chosen": asdict(found.chosen),
        "unsure": list(filter(None, unsure)),
    }


def _row(desk: Desk, document: Document, known: list[Document]) -> Json:
    words, notes = document.text.split(), list(document.notes)
    if any(intake.is_same(document, other) for other in known):
        notes.append("It is here already, and will be left as it is.")
    return {
        "id": document.id,
        "name": document.name,
        "words": len(words),
        "beginning": " ".join(words[:_FIRST_WORDS])[:200] + "…" * (len(words) > _FIRST_WORDS),
        "problem": document.problem or desk.marker.assessor.refusal(document.text),
        "notes": notes,
    }


@call
def start_marking(desk: Desk, assignment_id: Id, adds_uploads: bool) -> None:
    if adds_uploads and intake.uploads(desk.store, assignment_id):
        limits = desk.marker.assessor.limits
        intake.add_uploads(desk.store, assignment_id, limits and limits.essays)
    if not desk.store.counts(assignment_id)["essays"]:
        raise InputError("Upload the essays first.")
    desk.marker.start(desk.store, assignment_id)


@call
def grading(desk: Desk, assignment_id: Id) -> Json:
    assignment = desk.store.assignment(assignment_id)
    scales = assignment.marked_with.scales
    grades = dict.fromkeys(grade for scale in scales.values() for grade in reversed(scale.grades))
    return {"grading": asdict(assignment.grading), "needs": Grading().needs(scales), "grades": list(grades)}


@call
def set_grading(desk: Desk, assignment_id: Id, grading: Grading) -> None:
    values = {grade: value for grade, value in grading.grade_values.items() if value.strip()}
    grading = Grading(grading.out_of, values, grading.uses_weak_scorer)
    grading.applied(desk.store.assignment(assignment_id).marked_with.scales)
    desk.store.update_settings(assignment_id, grading=grading)
