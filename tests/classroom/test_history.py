import random
from dataclasses import replace

import pytest

from hubmodels.classroom.reviewing import history


@pytest.fixture
def essay(store, add):
    return store.essays(add(("Ana", "He like tennis.")))[0]


def write(store, essay, *texts):
    for text in texts:
        history.change_review(store, essay.id, history.END_COMMENT, lambda e, t=text: replace(e.review, end_comment=t))


def keys(text, start=0):
    return [text[:end] for end in range(start + 1, len(text) + 1)]


def undone(store, essay):
    """The end comment after each undo, back to the start."""
    texts = []
    while last := history.last_change(store, essay.assignment.id):
        history.undo(store, essay.assignment.id, last.id)
        texts.append(store.essay(essay.id).review.end_comment)
    return texts


def test_a_bout_of_typing_ends_with_a_sentence_a_deletion_or_a_pause(store, essay, monkeypatch):
    monkeypatch.setattr(history, "PAUSE_SECONDS", 1000)
    write(store, essay, *keys("Good. Add more"), "Good. Add mor", "Good. Add ", *keys("Good. Add one", 10))
    store.write("UPDATE history SET made = made - 2000")
    write(store, essay, "Good. Add one.")
    assert undone(store, essay) == ["Good. Add one", "Good. Add ", "Good. Add more", "Good. ", ""]


def test_a_change_from_format_1_is_undone_and_redone(store, essay):
    write(store, essay, "Good")
    store.write('UPDATE history SET made = NULL, later = NULL, earlier = \'{"end_comment": "Go"}\'')
    write(store, essay, "Good!")
    assert undone(store, essay) == ["Good", "Go"]
    change = history.next_change(store, essay.assignment.id)
    assert [history.redo(store, essay.assignment.id, change.id) for _ in range(2)] == [change, None]
    assert store.essay(essay.id).review.end_comment == "Good"


def test_any_run_of_changes_undos_and_redos_walks_one_line_of_states(store, essay):
    def state():
        now = store.essay(essay.id)
        return now.review, now.assignment.rejected_rules

    assignment_id = essay.assignment.id
    states = [state()]
    here = 0
    for number, step in enumerate(random.Random(0).choices(["essay", "class", "undo", "undo", "redo", "redo"], k=80)):
        last = history.last_change(store, assignment_id)
        following = history.next_change(store, assignment_id)
        assert (bool(last), bool(following)) == (here > 0, here < len(states) - 1)
        if step == "undo" and last:
            history.undo(store, assignment_id, last.id)
            here -= 1
        elif step == "redo" and following:
            history.redo(store, assignment_id, following.id)
            here += 1
        else:
            if step == "class":
                history.change_class_rule(store, assignment_id, "a rule", f"rule {number}", False)
            else:
                history.change_review(store, essay.id, "x", lambda e, n=number: replace(e.review, end_comment=str(n)))
            here += 1
            states[here:] = [state()]
        assert state() == states[here]
