"""Saves a teacher's marks on an assignment as a scorer, for another class that writes on the same task."""

from dataclasses import replace

import numpy as np

from hubmodels.classroom.grading.graded_class import graded_class
from hubmodels.classroom.grading.marks import rubric_of
from hubmodels.classroom.storage import scorers
from hubmodels.classroom.storage.database import checked_name
from hubmodels.classroom.storage.store import Store
from hubmodels.core.errors import InputError
from hubmodels.core.scratch import on_disk
from hubmodels.rubric.marks import MarkedTable, parse_marks


def save_as_scorer(store: Store, assignment_id: int, name: str) -> tuple[scorers.Scorer, list[str]]:
    """It learns from their own marks, never from suggestions. Also returns what `fit` says of it."""
    from hubmodels.rubric.fitting import fit_marked

    name = checked_name(name, "scorer")
    with on_disk({}) as out:
        report = fit_marked(_marked_table(store, assignment_id), out)
        return scorers.save_scorer(store, name, scorers.packed(out)), report.lines


def _marked_table(store: Store, assignment_id: int) -> MarkedTable:
    graded = graded_class(store, assignment_id)
    rubric = rubric_of(graded.assignment)
    criteria = [criterion for criterion in rubric.criteria if criterion.informed_by != "teacher"]
    documents = []
    for row in np.flatnonzero(graded.is_marked & graded.standing.is_usual):
        essay = store.essay(graded.ids[row])
        cells = {name: mark.mark for name, mark in graded.marks(essay.id).items()}
        documents.append(replace(essay.document, text=essay.result.own_text, set_aside=(), cells=cells))
    if not (criteria and documents):
        raise InputError("There are no marks that a scorer could learn from yet.")
    table = MarkedTable(documents, {}, {}, [])
    for criterion in criteria:
        out_of = None if rubric.letters else criterion.highest
        marks, scale = parse_marks(documents, criterion.name, rubric.letters, out_of)
        table.marks[criterion.name] = marks
        table.scales[criterion.name] = scale
    return table
