"""The teacher gives marks on the rubric, or accepts those that are suggested. Each of these can be undone."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from hubmodels.classroom.grading.graded_class import graded_class
from hubmodels.classroom.reviewing.history import change_review, change_reviews
from hubmodels.classroom.reviewing.review import Review
from hubmodels.classroom.storage.store import Assignment, Essay, Store
from hubmodels.core.errors import InputError
from hubmodels.reports.spreadsheets import csv_bytes
from hubmodels.rubric.given_marks import read_marks
from hubmodels.rubric.rubrics import Rubric


def rubric_of(assignment: Assignment) -> Rubric:
    if assignment.rubric is None:
        raise InputError("Marks are given on a rubric, and this assignment has none. Choose one first.")
    return assignment.rubric


def set_mark(store: Store, essay_id: int, criterion_name: str, typed: str) -> None:
    """A blank mark takes the teacher's back. One that is off the scale is refused."""

    def changed(essay: Essay) -> Review:
        rubric = rubric_of(essay.assignment)
        criterion = rubric.named(criterion_name)
        if criterion is None:
            raise InputError(f"The rubric no longer has {criterion_name}.")
        marks = {key: mark for key, mark in essay.review.criteria.items() if key != criterion.key}
        if typed.strip():
            marks[criterion.key] = rubric.checked(criterion, typed)
        return replace(essay.review, criteria=marks)

    change_review(store, essay_id, f"a mark for {criterion_name}", changed)


def give_marks(store: Store, assignment_id: int, file_name: str, content: bytes) -> None:
    """From a table with an essay's id and its marks in each row. An empty cell changes nothing."""
    with store.transaction():
        rubric = rubric_of(store.assignment(assignment_id))
        essays = store.essays(assignment_id, has_profiles=False)
        given = read_marks(file_name, content, rubric, [essay.document for essay in essays])
        reviews = {
            essays[place].id: replace(essays[place].review, criteria=essays[place].review.criteria | marks)
            for place, marks in given.items()
        }
        change_reviews(store, assignment_id, f"the marks in {file_name}", reviews)


def table_to_mark(store: Store, assignment_id: int) -> bytes:
    """For `give_marks`, once it is filled in: the most useful essays first, and last those that have their marks."""
    graded = graded_class(store, assignment_id)
    rows = [["id", *(criterion.name for criterion in graded.criteria)]]
    for essay_id in dict.fromkeys([*graded.order, *graded.ids]):
        own = {name: mark.mark for name, mark in graded.marks(essay_id).items() if mark.by_teacher}
        rows.append([graded.entries[essay_id].label, *(own.get(criterion.name, "") for criterion in graded.criteria)])
    return csv_bytes(rows)


def accept_all(store: Store, assignment_id: int, shown: Mapping[int, Sequence[str]]) -> None:
    """Accepts suggestions as the teacher saw them, which was the class's `acceptable`. It ticks no essay as read."""
    with store.transaction():
        still = graded_class(store, assignment_id).acceptable
        reviews = {}
        for essay_id in sorted(shown.keys() & still.keys()):
            review = store.essay(essay_id).review
            reviews[essay_id] = replace(review, accepted=tuple(dict.fromkeys([*review.accepted, *shown[essay_id]])))
        change_reviews(store, assignment_id, "accepting the suggested grades", reviews)
