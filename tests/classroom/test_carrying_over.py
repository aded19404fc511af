import json

import pytest

from hubmodels.classroom.handback.exporting import marked_class
from hubmodels.classroom.intake.pairing import set_previous
from hubmodels.classroom.reviewing.history import change_class_rule, change_review
from hubmodels.classroom.reviewing.review import key_of, rule_of
from hubmodels.classroom.storage.choices import choose

FIRST = "My sister like music. We had a big rain on Monday, and I has a cold now. My brother want a new bicycle."
SECOND = FIRST.replace("I has", "I have")


@pytest.fixture
def first(store, add, mark):
    """The teacher has rejected "likes", and has marked "big" themselves."""
    (essay,) = mark(add(("Ana Ruiz", FIRST), title="Draft 1"))
    start = FIRST.index("big")
    change_review(store, essay.id, "", lambda e: e.review.with_verdict(e.result, key_of(e.result.edits[0]), False))
    change_review(store, essay.id, "", lambda e: e.review.with_mark(e.result, start, start + 3, "heavy", "", "WW"))
    return store.essay(essay.id)


@pytest.fixture
def second(first, add, mark):
    (essay,) = mark(add(("Ana Ruiz", SECOND), title="Draft 2"))
    return essay


def fixes(record):
    return [(edit.replacement, edit.by_teacher) for edit in record.edits]


def test_the_teachers_marks_and_rejections_follow_to_the_next_draft(store, first, second):
    assert fixes(second.record) == [("likes", False), ("wants", False)]
    counts = store.change_counts(second.assignment.id)
    set_previous(store, second.assignment.id, first.assignment.id)
    assert store.change_counts(second.assignment.id) != counts
    _, (record,) = marked_class(store, second.assignment.id)
    assert fixes(record) == fixes(store.essay(second.id).record) == [("heavy", True), ("wants", False)]
    assert [mark.replacement for mark in record.revision.fixed] == ["have"]
    assert [mark.replacement for mark in record.revision.remaining] == ["heavy", "wants"]


def test_a_mark_that_was_carried_over_can_be_rejected(store, first, second):
    set_previous(store, second.assignment.id, first.assignment.id)
    change_review(store, second.id, "", lambda e: e.review.with_verdict(e.result, key_of(e.result.edits[0]), False))
    _, (record,) = marked_class(store, second.assignment.id)
    assert fixes(record) == [("wants", False)]
    assert [mark.replacement for mark in record.revision.remaining] == ["wants"]


def test_a_rule_that_was_switched_off_stays_off(store, first, second):
    change_class_rule(store, first.assignment.id, "", rule_of(first.result.edits[0]), False)
    set_previous(store, second.assignment.id, first.assignment.id)
    assert store.assignment(second.assignment.id).rejected_rules == [rule_of(first.result.edits[0])]


def test_the_teachers_marks_follow_from_an_exported_folder(store, first, second, tmp_path):
    (tmp_path / "results.jsonl").write_text(json.dumps(first.record.to_dict()))
    choose(store, second.assignment.id, previous_folder=str(tmp_path))
    _, (record,) = marked_class(store, second.assignment.id)
    assert ("heavy", True) in fixes(record)
    assert len(record.revision.remaining) + len(record.revision.new) == len(record.errors)
