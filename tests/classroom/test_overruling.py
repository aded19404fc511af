from dataclasses import replace

import pytest

from hubmodels.assessment.records import Assessment, Level, Score
from hubmodels.classroom.reviewing.overruling import overruled, teachers_score
from hubmodels.core.errors import InputError
from hubmodels.core.scales import Scale

SCALES = {"grammar": Scale(1, 5, 0.5), "task": Scale(0, 2, 1, ["C", "B", "A"])}
SCORES = {"grammar": Score(2.54, 2, 3), "task": Score(0.9, 0, 2, "B")}
RECORD = Assessment("1", "he go", Level("A2", {"A2": 1.0}), SCORES)


def test_a_mark_given_as_it_was_shown_is_the_teachers_own():
    same = overruled(RECORD, "A2", {"grammar": "2.5", "task": ""}, SCALES)
    assert (same.overruled, same.scores["grammar"].value) == (["cefr", "grammar"], 2.5)
    assert overruled(RECORD, "", {"task": " "}, SCALES) == RECORD


def test_a_teacher_sets_marks():
    changed = overruled(RECORD, "B1", {"grammar": "3,5", "task": "a"}, SCALES)
    assert (changed.cefr.level, changed.overruled) == ("B1", ["cefr", "grammar", "task"])
    assert [score.mark for score in changed.scores.values()] == ["3.5", "A"]


@pytest.mark.parametrize("marks", [{"grammar": "6"}, {"grammar": "nan"}, {"grammar": "good"}, {"task": "D"}])
def test_a_mark_off_the_scale_is_refused(marks):
    with pytest.raises(InputError, match="is not a mark"):
        overruled(RECORD, "", marks, SCALES)


SEEN = Scale(4, 7, 1, is_fitted=True)
LETTERS = Scale(0, 2, 1, ["C", "B", "A"], is_fitted=True)


@pytest.mark.parametrize(
    ("scale", "typed", "value", "mark"),
    [
        (replace(SEEN, out_of=20), "20", 20, "20"),
        (replace(SEEN, out_of=20), "0", 0, "0"),
        (replace(SEEN, out_of=20), "12,5 / 20", 12.5, "12.5"),
        (replace(SEEN, out_of=100, is_percent=True), "85", 85, "85%"),
        (SEEN, "18", 18, "18"),
        (LETTERS, "f", 0, "F"),
        (LETTERS, "B+", 1, "B+"),
        (LETTERS, "A*", 2, "A*"),
    ],
)
def test_a_teacher_can_give_a_mark_that_the_scorer_never_saw(scale, typed, value, mark):
    assert teachers_score("mark", typed, scale) == Score(value, value, value, mark)


@pytest.mark.parametrize("typed", ["21", "-1", "7/10", "80%", "inf"])
def test_but_none_off_the_real_scale(typed):
    with pytest.raises(InputError, match="from 0 to 20"):
        teachers_score("mark", typed, replace(SEEN, out_of=20))
