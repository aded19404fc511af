"""Saves a teacher's changes so that each can be undone, last first, and then redone."""

import re
import time
from collections.abc import Callable, Mapping
from typing import NamedTuple

from hubmodels.classroom.reviewing.review import Review
from hubmodels.classroom.storage.database import from_json, to_json
from hubmodels.classroom.storage.store import Essay, Store

END_COMMENT = "the end comment"
# An end comment is saved key by key. A pause this long ends a bout of typing, and so does a sentence's end.
PAUSE_SECONDS = 2
_SENTENCE_END = re.compile(r"[.?!]\s+\Z|\n\Z")
_CHANGES = "SELECT id, essay_id, label FROM history WHERE assignment_id = ? AND part_of IS NULL"
_PARTS = "SELECT id, essay_id, earlier, later FROM history WHERE ?1 IN (id, part_of)"


class Change(NamedTuple):
    """One with no essay is for the whole class."""

    id: int
    essay_id: int | None
    label: str


def last_change(store: Store, assignment_id: int) -> Change | None:
    """What undoing would take back."""
    rows = store.rows(f"{_CHANGES} AND NOT is_undone ORDER BY id DESC LIMIT 1", assignment_id)
    return Change(*rows[0]) if rows else None


def next_change(store: Store, assignment_id: int) -> Change | None:
    """What redoing would put back."""
    rows = store.rows(f"{_CHANGES} AND is_undone ORDER BY id LIMIT 1", assignment_id)
    return Change(*rows[0]) if rows else None


def change_review(store: Store, essay_id: int, label: str, changed: Callable[[Essay], Review]) -> None:
    """`changed` is given the essay as it is now, so two open pages keep each other's changes."""
    with store.transaction():
        essay = store.essay(essay_id)
        review = changed(essay)
        if review == essay.review:
            return
        if label == END_COMMENT and (bout := _open_bout(store, essay, review.end_comment)):
            store.write("UPDATE history SET made = ? WHERE id = ?", time.time(), bout.id)
        else:
            _remember(store, essay.assignment.id, essay_id, label, essay.review)
        store.write("UPDATE essays SET review = ? WHERE id = ?", to_json(review), essay_id)


def change_reviews(store: Store, assignment_id: int, label: str, reviews: Mapping[int, Review]) -> None:
    """Gives several essays their `reviews`, by id, as one change for the class."""
    with store.transaction():
        earlier = {essay_id: store.essay(essay_id).review for essay_id in reviews}
        changed = [essay_id for essay_id, review in reviews.items() if review != earlier[essay_id]]
        if not changed:
            return
        # This row stands for them all, and outlasts any essay that is deleted.
        whole = _remember(store, assignment_id, None, label, store.assignment(assignment_id).rejected_rules)
        for essay_id in changed:
            _remember(store, assignment_id, essay_id, label, earlier[essay_id], whole)
            store.write("UPDATE essays SET review = ? WHERE id = ?", to_json(reviews[essay_id]), essay_id)


def _open_bout(store: Store, essay: Essay, typed: str) -> Change | None:
    """The last change, if `typed` carries on the same run of writing, or of deleting."""
    last = last_change(store, essay.assignment.id)
    if not last or (last.essay_id, last.label) != (essay.id, END_COMMENT) or next_change(store, essay.assignment.id):
        return None
    earlier, made = store.row("SELECT earlier, made FROM history WHERE id = ?", last.id)
    so_far = essay.review.end_comment
    was_writing = len(so_far) > len(from_json(Review, earlier).end_comment)
    is_writing = len(typed) > len(so_far)
    has_paused = time.time() - (made or 0) > PAUSE_SECONDS
    starts_sentence = typed.startswith(so_far) and _SENTENCE_END.search(so_far)
    return None if has_paused or starts_sentence or is_writing != was_writing else last


def change_class_rule(store: Store, assignment_id: int, label: str, rule: str, is_kept: bool) -> None:
    """It holds for essays that are marked later, too."""
    with store.transaction():
        earlier = store.assignment(assignment_id).rejected_rules
        rules = sorted({*earlier} - {rule} if is_kept else {*earlier, rule})
        if rules != earlier:
            _remember(store, assignment_id, None, label, earlier)
            store.update_assignment(assignment_id, rejected_rules=rules)


def undo(store: Store, assignment_id: int, change_id: int) -> Change | None:
    """Takes back the last change, if `change_id` names it. So a request that is sent twice undoes only one."""
    with store.transaction():
        change = last_change(store, assignment_id)
        if change is None or change.id != change_id:
            return None
        for part in store.rows(_PARTS, change_id):
            later = _swap(store, assignment_id, part["essay_id"], part["earlier"])
            store.write("UPDATE history SET is_undone = 1, later = ?, made = NULL WHERE id = ?", later, part["id"])
        return change


def redo(store: Store, assignment_id: int, change_id: int) -> Change | None:
    """Puts back the change that was last undone, if `change_id` names it."""
    with store.transaction():
        change = next_change(store, assignment_id)
        if change is None or change.id != change_id:
            return None
        for part in store.rows(_PARTS, change_id):
            _swap(store, assignment_id, part["essay_id"], part["later"])
            store.write("UPDATE history SET is_undone = 0 WHERE id = ?", part["id"])
        return change


def _swap(store: Store, assignment_id: int, essay_id: int | None, state: str) -> str:
    """Sets an essay's review, or else the class's rejected rules, to `state`. Returns the state that it was in."""
    if essay_id is None:
        (replaced,) = store.row("SELECT rejected_rules FROM assignments WHERE id = ?", assignment_id)
        store.update_assignment(assignment_id, rejected_rules=state)
    else:
        (replaced,) = store.row("SELECT review FROM essays WHERE id = ?", essay_id)
        store.write("UPDATE essays SET review = ? WHERE id = ?", state, essay_id)
    return replaced


def _remember(
    store: Store, assignment_id: int, essay_id: int | None, label: str, earlier: object, part_of: int | None = None
) -> int:
    store.write("DELETE FROM history WHERE assignment_id = ? AND is_undone", assignment_id)
    statement = "INSERT INTO history (assignment_id, essay_id, label, earlier, made, part_of) VALUES (?, ?, ?, ?, ?, ?)"
    return store.write(statement, assignment_id, essay_id, label, to_json(earlier), time.time(), part_of)
