"""Changing an assignment's settings, and those that it takes over from earlier ones."""

from typing import Any

from hubmodels.assessment.task_wording import listed_points
from hubmodels.classroom.storage.settings import Settings
from hubmodels.classroom.storage.store import Assignment, Store
from hubmodels.reports.options import MAX_POINTS, SheetOptions

_HABITS = ("style", "code_names", "shows_level", "shows_scores", "shows_exams")


def choose(store: Store, assignment_id: int, **choices: Any) -> None:
    """The keywords are fields of the parts of `Settings`."""
    with store.transaction():
        store.update_assignment(
            assignment_id, settings=store.assignment(assignment_id).settings.changed(**choices).given
        )


def options_of(store: Store, assignment: Assignment) -> SheetOptions:
    """Where it has none of its own, a second draft has the first's, and a new task keeps the teacher's habits.

    The points are those that the prompt lists, unless the teacher has given others.
    """
    given: dict[int | None, dict[str, Any]] = {}
    last: dict[str, Any] = {}
    for found in store.assignments(assignment.class_id):
        if found.previous_id:
            inherited = given[found.previous_id] | {"left_out": ()}
        else:
            inherited = {name: last[name] for name in _HABITS if name in last}
        listed = listed_points(found.task.prompt or "")
        from_prompt = {"points": listed} if 0 < len(listed) <= MAX_POINTS else {}
        last = from_prompt | inherited | found.settings.given_for(SheetOptions)
        given[found.id] = last
    return Settings(given[assignment.id]).part(SheetOptions)
