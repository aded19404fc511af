"""Calls that set how an assignment is marked, and how its marks become grades."""

from dataclasses import replace
from typing import Literal

from hubmodels.classroom.intake import pairing
from hubmodels.classroom.storage import scorers
from hubmodels.classroom.storage.choices import choose
from hubmodels.core.errors import InputError
from hubmodels.core.grading import Grading
from hubmodels.core.scales import OUTPUTS
from hubmodels.ui.desk.access import Desk
from hubmodels.ui.desk.calls import Id, Json, Text, call


@call
def set_prompt(desk: Desk, assignment_id: Id, value: Text) -> None:
    choose(desk.store, assignment_id, prompt=value if value.strip() else None)


@call
def set_mode(desk: Desk, assignment_id: Id, value: Literal["minimal", "fluent"]) -> None:
    choose(desk.store, assignment_id, mode=value)


@call
def set_is_letter(desk: Desk, assignment_id: Id, value: bool | None) -> None:
    choose(desk.store, assignment_id, is_letter=value)


@call
def set_effort(desk: Desk, assignment_id: Id, value: Literal["quick", "careful"]) -> None:
    choose(desk.store, assignment_id, effort=value)


@call
def ask_for_all_outputs(desk: Desk, assignment_id: Id) -> None:
    choose(desk.store, assignment_id, only=OUTPUTS)


@call
def set_scorer_id(desk: Desk, assignment_id: Id, value: Id | None) -> None:
    with desk.store.transaction():
        if value is not None:
            scorers.archive_of(desk.store, value)
        desk.store.update_assignment(assignment_id, scorer_id=value)


@call
def set_previous_id(desk: Desk, assignment_id: Id, value: Id | None) -> None:
    with desk.store.transaction():
        choose(desk.store, assignment_id, previous_folder=None)
        pairing.set_previous(desk.store, assignment_id, value)


@call
def grading(desk: Desk, assignment_id: Id) -> Json:
    assignment = desk.store.assignment(assignment_id)
    scales = assignment.marked_with.scales
    if rubric := assignment.rubric:
        return {
            "grading": assignment.grading,
            "needs": ["grade_values"] if rubric.letters else [],
            "grades": rubric.letters[::-1],
        }
    grades = dict.fromkeys(grade for scale in scales.values() for grade in reversed(scale.grades))
    return {"grading": assignment.grading, "needs": Grading().needs(scales), "grades": list(grades)}


def read_total(typed: str) -> float | None:
    try:
        return float(typed.replace(",", ".")) if typed.strip() else None
    except ValueError as error:
        raise InputError(f"“Out of” takes a number, not “{typed}”.") from error


@call
def set_out_of(desk: Desk, assignment_id: Id, text: Text) -> None:
    assignment = desk.store.assignment(assignment_id)
    replace(assignment.grading, out_of=read_total(text)).applied(assignment.marked_with.scales)
    choose(desk.store, assignment_id, out_of=read_total(text))


@call
def set_grade_value(desk: Desk, assignment_id: Id, grade: Text, text: Text) -> None:
    with desk.store.transaction():
        values = {**desk.store.assignment(assignment_id).grading.grade_values, grade: text.strip()}
        choose(desk.store, assignment_id, grade_values={name: value for name, value in values.items() if value})


@call
def set_uses_weak_scorer(desk: Desk, assignment_id: Id, value: bool) -> None:
    choose(desk.store, assignment_id, uses_weak_scorer=value)
