import re
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hubmodels.correction.alignment import align
from hubmodels.correction.guards import safe_edits
from hubmodels.correction.segments import segment_text
from hubmodels.text.edits import Edit, apply_edits


def edits_for(text, rewrite):
    (segment,) = segment_text(text, str.isascii)
    return [edit for _, edit in safe_edits(align(text, segment, rewrite))]


@pytest.mark.parametrize(
    ("text", "rewrite", "expected"),
    [
        ("He  like\tcats.", "He likes cats.", "He  likes\tcats."),
        ("it’s “fine” and I dont mind.", "It's \"fine\" and I don't mind.", "It’s “fine” and I don’t mind."),
        ("The café open at 9.", "The cafe opens at 9.", "The café opens at 9."),
        ("Infact it is late.", "In fact it is late.", "In fact it is late."),
        ("I want go home .", "I want to go home.", "I want to go home."),
        ("MY SISTER LIKE CATS.", "My sister likes cats.", "MY SISTER LIKES CATS."),
        ("I like 🍕 very much", "I like X very much.", "I like 🍕 very much."),
        (
            "We went to the the old market in\nthe morning.",
            "We went to the old market in the morning.",
            "We went to the old market in\nthe morning.",
        ),
    ],
)
def test_edits_keep_the_writers_layout_and_typography(text, rewrite, expected):
    assert apply_edits(text, edits_for(text, rewrite)) == expected


@pytest.mark.parametrize(
    ("text", "rewrite"),
    [
        ("I met Siddarth in Leuven.", "I met Siddhartha in London."),
        ("Xiaoyu is my friend.", "Xiao is my friend."),
        ("I met Mrs. Deedly today.", "I met Mrs. Deeply today."),
        ("Potter Stewart was a judge.", "The Stewart was a judge."),
        ("We read The Secret Garden.", "We read The secret garden."),
        ("I use eSpeeds a lot.", "I use speeds a lot."),
        ("She has two cats.", "She has cats."),
        ("It is late.", "- It is late."),
        ("It cost 1,250 euros.", "It cost 1,200 euros."),
        ("I have 3 cats.", "I have three cats."),
        ("Write to ana@example.org today.", "Write to anna@example.org today."),
        ('We say "buen provecho" at lunch.', 'We say "good proverb" at lunch.'),
        ('We say "buen provecho" at lunch.', 'We say "Buen provecho" at lunch.'),
        ("My favourite colour is grey.", "My favorite color is gray."),
        ("The theater is in the center.", "The theatre is in the centre."),
        ("I like cats because they are quiet and clean.", "I like cats."),
        ("I like cats.", "I like cats and I like cats and I like cats."),
        ("I like cats.", "I like catz."),
        ("I like 🙂 cats.", 'I like X cats."'),
    ],
)
def test_guards_refuse_damage(text, rewrite):
    assert edits_for(text, rewrite) == []


def test_a_move_is_one_edit_but_two_nearby_errors_are_two():
    assert edits_for("I go always by bus.", "I always go by bus.") == [Edit(2, 11, "always go")]
    edits = edits_for("It is unfair on those who depend of it.", "It is unfair to those who depend on it.")
    assert [edit.replacement for edit in edits] == ["to", "on"]


def test_overlapping_edits_are_refused():
    with pytest.raises(ValueError, match="overlaps"):
        apply_edits("abcdef", [Edit(0, 3, "x"), Edit(2, 4, "y")])


WORDS = st.sampled_from("the a cat cats go goes I i Tom don't , . ? \" - 12 é 🙂 to".split())
GAPS = st.sampled_from([" ", " ", " ", "", "  ", "\t", "\n", "\u00a0", "\u200b"])


@settings(max_examples=400)
@given(st.lists(st.tuples(WORDS, GAPS), max_size=12), st.lists(WORDS, max_size=12))
def test_any_rewrite_gives_ordered_edits_that_keep_line_breaks_and_symbols(pieces, rewrite):
    text = "".join(word + gap for word, gap in pieces)
    segments = segment_text(text, str.isascii)
    edits = [edit for segment in segments for _, edit in safe_edits(align(text, segment, " ".join(rewrite)))]
    assert all(first.end <= second.start for first, second in pairwise(edits))
    corrected = apply_edits(text, edits)
    for kept in ("\n", "🙂", "é"):
        assert re.findall(kept, corrected) == re.findall(kept, text)
