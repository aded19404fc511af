"""Marks that stand or fall together, and a sentence's state after a review."""

import pytest

from hubmodels.text.edits import Edit, Flag, SentenceState, corrections, reviewed_sentences

FIRST, SECOND, FLAG = Edit(0, 2, "a"), Edit(5, 7, "b"), Flag(3, 4, "", "")
OWN = Edit(3, 4, "c", by_teacher=True)


def test_edits_of_one_group_are_one_correction():
    opening, closing = Edit(0, 2, "", group=0), Edit(8, 8, "to ", group=0)
    assert corrections([opening, FLAG, SECOND, closing]) == [[opening, closing], [FLAG], [SECOND]]


@pytest.mark.parametrize(
    ("state", "before", "after", "expected"),
    [
        ("mended", [FIRST, SECOND], [FIRST], "mended"),
        ("mended", [FIRST], [], "clean"),
        ("clean", [], [OWN], "mended"),
        ("clean", [], [FLAG], "unfinished"),
        ("unfinished", [], [], "unfinished"),
        ("unfinished", [FLAG], [], "clean"),
        ("unfinished", [FIRST, FLAG], [FIRST], "unfinished"),
        ("unfinished", [FIRST, FLAG], [FIRST, OWN], "mended"),
    ],
)
def test_a_review_changes_only_its_own_sentence(state, before, after, expected):
    sentences = [SentenceState(0, 9, state), SentenceState(10, 20, "unfinished")]
    assert [sentence.state for sentence in reviewed_sentences(sentences, before, after)] == [expected, "unfinished"]
