from dataclasses import replace

import pytest

from hubmodels import explain
from hubmodels.assessment.level_evidence import level_evidence
from hubmodels.assessment.records import Assessment, Level, Score
from hubmodels.core.scales import TRAITS
from hubmodels.reports.gradebook import doubts
from hubmodels.text.profile import LevelledWord, Profile
from tests.reports.essays import PADDING

TEXT = "The letter has been sent. She have a reluctant friend. We had already leaved."
CORRECTED = "The letter has been sent. She has a reluctant friend. We had already left."


def record(level, score=3.0, mark=None):
    scores = dict.fromkeys(TRAITS, Score(score, score - 0.5, score + 0.5, mark))
    return Assessment("1", TEXT + PADDING, Level(level, {level: 0.6}), scores)


@pytest.mark.parametrize(
    ("level", "score", "expected"),
    [
        ("C1", 2.5, ["The level, C1, is high for a mean score of 2.5."]),
        ("A1", 4.0, ["The level, A1, is low for a mean score of 4.0."]),
        ("B1", 3.0, []),
        ("C2", 4.5, []),
    ],
)
def test_a_level_that_the_scores_contradict_is_put_up_for_review(level, score, expected):
    assert doubts(record(level, score)) == expected


def test_a_teachers_own_level_or_scale_contradicts_nothing():
    assert doubts(replace(record("C1", 2.5), overruled=["cefr"])) == doubts(record("C1", 2.5, "2.5")) == []


def test_only_what_was_written_rightly_supports_the_level():
    words = [LevelledWord(TEXT.index(w), TEXT.index(w) + len(w), n) for w, n in (("reluctant", "B2"), ("leaved", "C2"))]
    essay = replace(
        record("B1"), text=TEXT, edits=explain(TEXT, CORRECTED), vocabulary=Profile(words, {}, {}, None, [], {})
    )
    found = level_evidence(essay)
    assert found["Hardest structures"] == ["B2: present perfect passive, “has been sent”"]
    assert found["Hardest words"] == ["B2: reluctant"]
    assert len(found["Errors that hold it back"]) == 2
    assert level_evidence(replace(essay, cefr=None)) == {}
