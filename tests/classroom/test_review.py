from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hubmodels.assessment.records import Assessment, Level, Score
from hubmodels.classroom.reviewing.review import Review, key_of
from hubmodels.classroom.storage.database import from_json, to_json
from hubmodels.core.errors import InputError
from hubmodels.core.scales import Scale
from hubmodels.text.edits import Edit, Flag, apply_edits

TEXT = "He go to scool and she have cat."
GOES = Edit(3, 5, "goes", "R:VERB:SVA", "After he.", 0.9, "agreement", "Agr")
HAS = replace(GOES, start=23, end=27, replacement="has")
ARTICLE = Edit(28, 28, "a ", "M:DET")
SCALES = dict.fromkeys(["content", "style"], Scale(1, 5, 0.5))
SCORES = dict.fromkeys(SCALES, Score(3, 2, 4))
RESULT = Assessment("1", TEXT, Level("A2", {"A2": 1}), SCORES, "", [GOES, HAS, ARTICLE], [Flag(9, 14, "R:SPELL", "")])


def corrected(review, rejected_by_class=()):
    return review.applied(RESULT, SCALES, rejected_by_class).corrected


def test_one_mark_outranks_its_rule():
    assert corrected(Review().with_verdict(key_of(HAS), False)) == "He goes to scool and she have a cat."
    without_rule = Review().with_verdict(key_of(HAS), True).with_rule(RESULT, "agreement", False)
    assert corrected(without_rule) == corrected(Review(), ["agreement"]) == "He go to scool and she have a cat."
    assert corrected(Review().with_verdict(key_of(HAS), True), ["agreement"]) == "He go to scool and she has a cat."
    assert corrected(Review(), ["Art"]) == "He goes to scool and she has cat."


def test_a_rule_stays_only_with_the_fix_that_it_explains():
    (reworded,) = Review().with_mark(RESULT, 3, 5, "goes", "Add -es.", "Agr").edits
    (changed,) = Review().with_mark(RESULT, 3, 5, "went", "", "Agr").edits
    assert (reworded.rule, reworded.explanation, reworded.by_teacher) == ("agreement", "Add -es.", True)
    assert (changed.rule, changed.code) == (None, "Agr")


def test_the_teachers_correction_hides_the_marks_under_it_until_it_is_removed():
    review = Review().with_mark(RESULT, 3, 14, "walks to school", "", "WW")
    assert corrected(review) == "He walks to school and she has a cat."
    assert review.applied(RESULT, SCALES).flags == []
    assert review.without_mark(key_of(review.edits[0])) == Review()


def test_an_invalid_score_is_refused_and_blocks_nothing():
    with pytest.raises(InputError, match="from 1 to 5"):
        Review().with_score("content", "45", SCALES)
    review = Review().with_score("content", "4,5", SCALES)
    assert review.applied(RESULT, SCALES).scores["content"].value == 4.5
    assert review.with_score("content", " ", SCALES) == Review()


def test_an_unscored_essay_is_scored_one_trait_at_a_time():
    unscored, review = replace(RESULT, scores=None), Review(level="B1").with_score("content", "4", SCALES)
    half = review.applied(unscored, SCALES)
    assert (half.scores, half.cefr.level) == (None, "B1")
    assert half.warnings == ["Your scores do not count yet. Give a mark for style too."]
    assert list(review.with_score("style", "2", SCALES).applied(unscored, SCALES).scores) == ["content", "style"]


_PLACE = st.integers(0, len(TEXT))


@given(st.lists(st.tuples(_PLACE, _PLACE, st.sampled_from(["", "x", None])), max_size=6))
def test_any_corrections_give_a_sound_record_that_survives_saving(marks):
    review = Review()
    for first, second, fix in marks:
        start, end = sorted((first, second))
        if fix or start < end:
            review = review.with_mark(RESULT, start, end, TEXT[start:end] if fix is None else fix, "", "WW")
    record = review.applied(RESULT, SCALES)
    assert record.corrected == apply_edits(TEXT, record.edits)
    assert set(review.own_marks) <= set(record.marked_places)
    assert from_json(Review, to_json(review)) == review
