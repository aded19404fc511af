"""Saves a teacher's changes so that each can be undone, last first, and then redone."""

import re
import time
from collections.abc import Callable
from typing import NamedTuple

from hubmodels.classroom.reviewing.review import Review
from hubmodels.classroom.storage.database import from_json, to_json
from hubmodels.classroom.storage.store import Essay, Store

END_COMMENT = "the end comment"
# An end comment is saved key by key. A pause this long ends a bout of typing, and so does a sentence's end.
PAUSE_SECONDS = 2
_SENTENCE_END = re.compile(r"[.?!]\s+\Z|\n\Z")
_CHANGES = "SELECT id, essay_id, label FROM history WHERE assignment_id = ?"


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
        (earlier,) = store.row("SELECT earlier FROM history WHERE id = ?", change_id)
        later = _swap(store, assignment_id, change, earlier)
        store.write("UPDATE history SET is_undone = 1, later = ?, made = NULL WHERE id = ?", later, change_id)
        return change


def redo(store: Store, assignment_id: int, change_id: int) -> Change | None:
    """Puts back the change that was last undone, if `change_id` names it."""
    with store.transaction():
        change = next_change(store, assignment_id)
        if change is None or change.id != change_id:
            return None
        (later,) = store.row("SELECT later FROM history WHERE id = ?", change_id)
        _swap(store, assignment_id, change, later)
        store.write("UPDATE history SET is_undone = 0 WHERE id = ?", change_id)
        return change


def _swap(store: Store, assignment_id: int, change: Change, state: str) -> str:
    """Sets what `change` is about to `state`, and returns the state that it was in."""
    if change.essay_id is None:
        (replaced,) = store.row("SELECT rejected_rules FROM assignments WHERE id = ?", assignment_id)
        store.update_assignment(assignment_id, rejected_rules=state)
    else:
        (replaced,) = store.row("SELECT review FROM essays WHERE id = ?", change.essay_id)
        store.write("UPDATE essays SET review = ? WHERE id = ?", state, change.essay_id)
    return replaced


def _remember(store: Store, assignment_id: int, essay_id: int | None, label: str, earlier: object) -> None:
    store.write("DELETE FROM history WHERE assignment_id = ? AND is_undone", assignment_id)
    statement = "INSERT INTO history (assignment_id, essay_id, label, earlier, made) VALUES (?, ?, ?, ?, ?)"
    store.write(statement, assignment_id, essay_id, label, to_json(earlier), time.time())
