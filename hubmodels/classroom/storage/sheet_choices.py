"""The sheet options that are kept with an assignment."""

from typing import Any

from hubmodels.classroom.storage.store import Assignment, Store
from hubmodels.reports.options import SheetOptions

_HABITS = ("style", "code_names", "shows_level", "shows_scores", "shows_exams")


def options_of(store: Store, assignment: Assignment) -> SheetOptions:
    """Until it has its own, a second draft has the first's, and a new task keeps the teacher's habits from the last."""
    if "sheets" in assignment.settings:
        return SheetOptions.from_dict(assignment.settings["sheets"])
    if assignment.previous_id:
        first = options_of(store, store.assignment(assignment.previous_id))
        return SheetOptions.from_dict(first.to_dict() | {"left_out": ()})
    earlier = [other for other in store.assignments(assignment.class_id) if other.id < assignment.id]
    saved = [other.settings["sheets"] for other in earlier if "sheets" in other.settings]
    last = saved[-1] if saved else {}
    return SheetOptions.from_dict({name: last[name] for name in _HABITS if name in last})


def choose(store: Store, assignment_id: int, **choices: Any) -> None:
    """The keywords are fields of `SheetOptions`."""
    with store.transaction():
        store.update_settings(
            assignment_id, sheets=options_of(store, store.assignment(assignment_id)).to_dict() | choices
        )
