"""Saves a teacher's changes so that each can be undone, last first."""

from collections.abc import Callable
from typing import NamedTuple

from hubmodels.classroom.reviewing.review import Review
from hubmodels.classroom.storage.database import to_json
from hubmodels.classroom.storage.store import Essay, Store

END_COMMENT = "the end comment"


class Change(NamedTuple):
    """One with no essay is for the whole class."""

    id: int
    essay_id: int | None
    label: str


def last_change(store: Store, assignment_id: int) -> Change | None:
    query = "SELECT id, essay_id, label FROM history WHERE assignment_id = ? ORDER BY id DESC LIMIT 1"
    return next((Change(*row) for row in store.rows(query, assignment_id)), None)


def change_review(store: Store, essay_id: int, label: str, changed: Callable[[Essay], Review]) -> None:
    """`changed` is given the essay as it is now, so two open pages keep each other's changes."""
    with store.transaction():
        essay = store.essay(essay_id)
        review, last = changed(essay), last_change(store, essay.assignment.id)
        if review == essay.review:
            return
        # An end comment is saved as it is typed, and undone as a whole.
        if not (label == END_COMMENT and last and (last.essay_id, last.label) == (essay_id, label)):
            _remember(store, essay.assignment.id, essay_id, label, essay.review)
        store.write("UPDATE essays SET review = ? WHERE id = ?", to_json(review), essay_id)


def change_class_rule(store: Store, assignment_id: int, label: str, rule: str, is_kept: bool) -> None:
    """It holds for essays that are marked later, too."""
    with store.transaction():
        earlier = store.assignment(assignment_id).rejected_rules
        rules = sorted({*earlier} - {rule} if is_kept else {*earlier, rule})
        if rules != earlier:
            _remember(store, assignment_id, None, label, earlier)
            store.update_assignment(assignment_id, rejected_rules=rules)


def undo(store: Store, assignment_id: int, change_id: int) -> Change | None:
    """Does nothing unless `change_id` is still the last, so a request that is sent twice undoes one change."""
    with store.transaction():
        last = last_change(store, assignment_id)
        if last is None or last.id != change_id:
            return None
        (earlier,) = store.row("SELECT earlier FROM history WHERE id = ?", change_id)
        if last.essay_id is None:
            store.update_assignment(assignment_id, rejected_rules=earlier)
        else:
            store.write("UPDATE essays SET review = ? WHERE id = ?", earlier, last.essay_id)
        store.write("DELETE FROM history WHERE id = ?", change_id)
        return last


def _remember(store: Store, assignment_id: int, essay_id: int | None, label: str, earlier: object) -> None:
    statement = "INSERT INTO history (assignment_id, essay_id, label, earlier) VALUES (?, ?, ?, ?)"
    store.write(statement, assignment_id, essay_id, label, to_json(earlier))
