"""Calls that bring a class in: uploads, their preview, and the start of the marking."""

from dataclasses import asdict
from typing import Literal

from hubmodels.classroom.intake import roster, worksheets
from hubmodels.classroom.intake import uploads as intake
from hubmodels.classroom.intake.arrivals import Arrival
from hubmodels.core.errors import InputError
from hubmodels.documents import Document
from hubmodels.text.counting import count_words
from hubmodels.ui.desk.access import Desk
from hubmodels.ui.desk.calls import Id, Json, Text, call

_OUTCOMES = {
    "known": "It is here already, and will be left as it is.",
    "repairs": "It takes the place of their file that could not be read.",
    "waits": "This student has an essay already. You will be asked what this file is.",
    "skipped": "It is blank, and will be left out.",
}
Option = Literal["text_column", "id_column", "header_row", "encoding", "assignment", "grade_column", "pages_each"]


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
    found, arrivals = intake.preview(desk.store, assignment_id)
    rows = [_row(desk, document, arrival) for document, arrival in zip(found.documents, arrivals, strict=True)]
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


def _row(desk: Desk, document: Document, arrival: Arrival) -> Json:
    notes = list(document.notes) if arrival.outcome == "added" else [_OUTCOMES[arrival.outcome]]
    refusal = None if document.is_unread else desk.marker.assessor.refusal(document.text)
    return {
        "id": document.id,
        "name": document.name,
        "words": count_words(document.text),
        "beginning": roster.beginning(document.text),
        "pages": len(document.pages),
        "problem": document.problem or refusal,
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
def remove_worksheet(desk: Desk, assignment_id: Id, name: Text) -> None:
    worksheets.remove_worksheet(desk.store, assignment_id, name)
