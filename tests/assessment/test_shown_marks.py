"""The level and the scores as people see them."""

import pytest

from hubmodels.assessment.records import Assessment
from hubmodels.core.results import Level, Score
from hubmodels.core.scales import CEFR_LEVELS
from hubmodels.text.screening import is_too_short

LONG_ENOUGH = "We went to the sea and swam there every day. " * 3


def level(*chances):
    probabilities = dict(zip(CEFR_LEVELS, chances, strict=True))
    return Level(max(probabilities, key=probabilities.get), probabilities)


NEAR_A_BOUNDARY = level(0.1, 0.36, 0.4, 0.1, 0.03, 0.01)


@pytest.mark.parametrize(
    ("found", "shown", "probability"),
    [
        (level(0.05, 0.2, 0.5, 0.2, 0.04, 0.01), "B1", 0.5),
        (NEAR_A_BOUNDARY, "A2/B1", 0.76),
        (level(0.1, 0.4, 0.36, 0.1, 0.03, 0.01), "A2/B1", 0.76),
        (level(0.45, 0.44, 0.1, 0.01, 0, 0), "A1/A2", 0.89),
        (level(0, 0, 0.01, 0.1, 0.44, 0.45), "C1/C2", 0.89),
        (level(0.45, 0.1, 0.01, 0, 0, 0.44), "A1", 0.45),
        (Level("B2", {}), "B2", 0),
    ],
)
def test_two_levels_are_shown_only_near_their_boundary(found, shown, probability):
    assert (found.shown, found.shown_probability) == (shown, pytest.approx(probability))


def test_marks_and_dashes_do_not_make_a_text_long_enough():
    assert not is_too_short("word " * 30)
    assert is_too_short("word - " * 29)


def test_a_short_text_keeps_its_record_and_shows_no_marks():
    scores = {"grammar": Score(3.6, 3, 4.2)}
    long, short = (Assessment("a", text, NEAR_A_BOUNDARY, scores) for text in (LONG_ENOUGH, "Hello world"))
    assert (long.shown_level, long.shown_scores) == ("A2/B1", scores)
    assert (short.shown_level, short.shown_scores) == ("", {})
    assert short.to_dict()["cefr"]["level"] == "B1"


def test_the_words_of_the_task_do_not_count():
    record = Assessment("a", LONG_ENOUGH + "Yes.", NEAR_A_BOUNDARY, set_aside=[(0, len(LONG_ENOUGH))])
    assert record.shown_level == ""


@pytest.mark.parametrize("text", [LONG_ENOUGH, "Hello world"])
def test_a_teachers_marks_are_shown_as_they_are(text):
    scores = {"content": Score(2.2, 1, 3, mark="2")}
    record = Assessment("a", text, NEAR_A_BOUNDARY, scores, overruled=["cefr"])
    assert (record.shown_level, record.shown_scores) == ("B1", scores)
