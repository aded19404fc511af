from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hubmodels.assessment.grades import to_accept
from hubmodels.assessment.records import Assessment, Level, Score
from hubmodels.classroom.reviewing.review import Review, key_of
from hubmodels.classroom.storage.database import from_json, to_json
from hubmodels.core.errors import InputError
from hubmodels.core.scales import Scale
from hubmodels.text.edits import Edit, Flag, SentenceState, apply_edits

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
    assert corrected(Review().with_verdict(RESULT, key_of(HAS), False)) == "He goes to scool and she have a cat."
    without_rule = Review().with_verdict(RESULT, key_of(HAS), True).with_rule(RESULT, "agreement", False)
    assert corrected(without_rule) == corrected(Review(), ["agreement"]) == "He go to scool and she have a cat."
    assert (
        corrected(Review().with_verdict(RESULT, key_of(HAS), True), ["agreement"])
        == "He go to scool and she has a cat."
    )
    assert corrected(Review(), ["Art"]) == "He goes to scool and she has cat."


def test_a_kept_mark_stays_when_a_later_marking_drops_it_or_makes_another():
    review = Review().with_verdict(RESULT, key_of(GOES), True).with_verdict(RESULT, key_of(HAS), False)
    review = from_json(Review, to_json(review))
    for later in ([], [replace(GOES, replacement="went"), HAS]):
        assert review.applied(replace(RESULT, edits=later), SCALES).edits == [GOES]
    with pytest.raises(InputError, match="has gone"):
        review.with_verdict(RESULT, "0:2:She", True)


def test_edits_that_need_each_other_are_kept_and_rejected_together():
    linked = replace(RESULT, edits=[replace(GOES, group=0), HAS, replace(ARTICLE, group=0)])
    assert Review().with_verdict(linked, key_of(ARTICLE), False).applied(linked, SCALES).edits == [HAS]
    assert Review().applied(linked, SCALES, ["Art"]).edits == [HAS]
    kept = Review().with_verdict(linked, key_of(GOES), True)
    assert kept.applied(linked, SCALES, ["Art"]).corrected == "He goes to scool and she has a cat."
    later = replace(RESULT, edits=[replace(HAS, group=0)])
    assert kept.with_verdict(later, key_of(HAS), False).applied(later, SCALES).corrected == (
        "He goes to scool and she have a cat."
    )


def test_a_sentence_is_unfinished_until_the_teacher_mends_its_flag():
    result = replace(RESULT, sentences=[SentenceState(0, len(TEXT), "unfinished")])
    mended = Review().with_mark(result, 9, 14, "school", "", "Sp")
    assert [review.applied(result, SCALES).sentences[0].state for review in (Review(), mended)] == [
        "unfinished",
        "mended",
    ]


def test_a_tick_accepts_only_the_warnings_that_were_shown():
    ticked = Review(is_done=True, accepted=tuple(to_accept(RESULT)))
    assert ticked.applied(RESULT, SCALES).is_accepted
    assert not ticked.applied(replace(RESULT, warnings=["It copies the task."]), SCALES).is_accepted
    assert not replace(ticked, is_done=False).applied(RESULT, SCALES).is_accepted


@pytest.mark.parametrize(
    ("marked", "typed", "expected"),
    [
        ("give []phone", "my", "give my phone"),
        ("give[] phone", "my", "give my phone"),
        ("give []phone", " my ", "give my phone"),
        ("[]Phone rang.", "My", "My Phone rang."),
        ("I saw[].", "it", "I saw it."),
        ('read []"Emma"', "the book", 'read the book "Emma"'),
        ("give [the ]phone", "my", "give my phone"),
        ("give[ the] phone", "my", "give my phone"),
        ("give [the] phone", "", "give phone"),
        ("[So] we left", "", "we left"),
        ("we left [now].", "", "we left."),
        ("cats[,] dogs", "and", "cats and dogs"),
        ("Yes[] we did", ",", "Yes, we did"),
        ("home.[We] left", "They", "home. They left"),
        ("walk[ed] home", "s", "walks home"),
        ("[a]lot", "a ", "a lot"),
        ("every[ ]day", "", "everyday"),
        ("well-[know] song", "known", "well-known song"),
        ("3.[5] km", "6", "3.6 km"),
        ("([teh] end)", "the", "(the end)"),
        ("Tom[] bag", "'s", "Tom's bag"),
    ],
)
def test_the_teacher_types_words_and_the_spaces_come_right(marked, typed, expected):
    result = Assessment("1", marked.replace("[", "").replace("]", ""))
    review = Review().with_mark(result, marked.index("["), marked.index("]") - 1, typed, "", "WW")
    assert review.applied(result, {}).corrected == expected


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
