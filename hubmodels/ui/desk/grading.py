"""Calls of marking on a rubric: the teacher's marks, and what is suggested from them."""

from hubmodels.classroom.grading import marks, scorer
from hubmodels.classroom.grading.advice import advice_on
from hubmodels.classroom.grading.graded_class import graded_class
from hubmodels.classroom.handback.exporting import export_name
from hubmodels.classroom.marking.background import MODEL_LOCK
from hubmodels.rubric.suggesting import GOOD_MARKS
from hubmodels.ui.desk.access import Desk
from hubmodels.ui.desk.calls import Download, Id, Json, Text, call
from hubmodels.ui.desk.scorers import check_can_fit


@call
def advice(desk: Desk, assignment_id: Id) -> Json:
    graded = graded_class(desk.store, assignment_id)
    found = advice_on(graded)
    return {
        "marked": found.marked,
        "needed": found.needed,
        "goal": min(GOOD_MARKS, found.marked + len(graded.order)),
        "lines": found.lines,
        "next_id": found.next_id,
        "disagreement": found.disagreement and found.disagreement._asdict(),
        "acceptable": graded.acceptable,
        "can_fit": not desk.marker.assessor.limits,
    }


@call
def set_mark(desk: Desk, essay_id: Id, criterion: Text, mark: Text) -> None:
    marks.set_mark(desk.store, essay_id, criterion, mark)


@call
def accept_all(desk: Desk, assignment_id: Id, shown: dict[Id, list[Text]]) -> None:
    """`shown` is `acceptable` as the page had it, so that nothing unseen is accepted."""
    marks.accept_all(desk.store, assignment_id, shown)


@call
def table_to_mark(desk: Desk, assignment_id: Id) -> Download:
    name = export_name(desk.store, desk.store.assignment(assignment_id))
    return Download(f"{name} - to-mark.csv", marks.table_to_mark(desk.store, assignment_id))


@call
def give_marks(desk: Desk, assignment_id: Id, name: Text, content: bytes) -> None:
    marks.give_marks(desk.store, assignment_id, name, content)


@call
def save_as_scorer(desk: Desk, assignment_id: Id, name: Text) -> Json:
    check_can_fit(desk)
    with MODEL_LOCK:
        saved, lines = scorer.save_as_scorer(desk.store, assignment_id, name)
    return {"name": saved.name, "lines": lines}
