"""Calls that fit a scorer to a teacher's own marks, and try it. The page holds their table, and sends it with each."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from hubmodels.classroom.marking.background import MODEL_LOCK
from hubmodels.classroom.storage import scorers
from hubmodels.classroom.storage.database import checked_name
from hubmodels.core.errors import InputError
from hubmodels.core.scratch import on_disk
from hubmodels.documents import Document, ReadingOptions, preview_submissions, read_text
from hubmodels.documents.columns import find_column
from hubmodels.models.scorer.key_phrases import rubric_phrases
from hubmodels.reports import markup
from hubmodels.ui.desk.access import Desk
from hubmodels.ui.desk.calls import Id, Json, Text, call
from hubmodels.ui.desk.settings import read_total

_MAX_NAME = 60


def check_can_fit(desk: Desk) -> None:
    if desk.marker.assessor.limits:
        raise InputError("Fitting would hold up the other visitors for minutes. Install hubmodels to fit a scorer.")


@contextmanager
def _uploaded(desk: Desk, name: str, content: bytes) -> Iterator[Path]:
    check_can_fit(desk)
    name = re.sub(r"[^\w .()-]", "_", name[-_MAX_NAME:]).strip(". ") or "upload"
    with on_disk({name: content}) as folder:
        yield folder / name


@call
def marked_table(desk: Desk, name: Text, content: bytes) -> Json:
    """The table's columns, and a guess at those of the essays and the marks."""
    with _uploaded(desk, name, content) as table:
        found = preview_submissions([table], ReadingOptions())
    header = [str(column) for column in found.offers.get("text_column", ())]
    if not header:
        raise found.error or InputError("That is not a table. Give one with a column of essays and a column of marks.")
    marks = find_column(header, ["mark", "score", "grade"])
    return {"columns": header, "essays": found.chosen.text_column, "marks": [marks] if marks else []}


@call
def phrases_in_rubric(desk: Desk, name: Text, content: bytes) -> list[str]:
    with _uploaded(desk, name, content) as rubric, MODEL_LOCK:
        return rubric_phrases(read_text(rubric))


@call
def fit_scorer(
    desk: Desk,
    name: Text,
    content: bytes,
    title: Text,
    essays: Text | None,
    marks: list[Text],
    out_of: Text,
    grades: Text,
    phrases: Text,
) -> Json:
    from hubmodels.rubric.fitting import fit

    title = checked_name(title, "scorer")
    total = read_total(out_of)
    order = [grade for grade in grades.split(",") if grade.strip()]
    with _uploaded(desk, name, content) as table, on_disk({}) as out, MODEL_LOCK:
        report = fit(
            table, marks, out, text_column=essays, out_of=total, grades=order, key_phrases=phrases.splitlines()
        )
        saved = scorers.save_scorer(desk.store, title, scorers.packed(out))
    return {"scorer": saved._asdict(), "lines": report.summary.splitlines()}


@call
def try_scorer(desk: Desk, scorer_id: Id, text: str) -> str:
    assessor = desk.marker.assessor_for(desk.store, scorer_id)
    with MODEL_LOCK:
        record = next(assessor.assess([Document("1", text)], ["scores"]))
    return markup.scores_html(record, assessor.scales)
