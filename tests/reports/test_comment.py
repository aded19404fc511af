from dataclasses import replace

import pytest

from hubmodels.assessment.records import Level, TaskPoint
from hubmodels.classroom.handback.finishing import finished
from hubmodels.core.scales import OUTPUTS
from hubmodels.documents import Submissions
from hubmodels.reports.class_files import Marking
from hubmodels.reports.options import SheetOptions
from tests.reports.essays import essay

TEXT = (
    "I have lived in this town for six years, and it is a quiet place with a long beach and a small market. "
    "My brother [like|likes|agreement] the sea. On Sundays we walk to the harbour with our parents."
)


def draft(*, level="B2", chances=(), confidence=0.95, place=0, **choices):
    record = essay(TEXT)
    ticks = [
        TaskPoint(f"Point {number}", "answered" if chance > 0.5 else "missing", 0, 5, chance=chance)
        for number, chance in enumerate(chances)
    ]
    edits = [replace(edit, confidence=confidence) for edit in record.edits]
    record = replace(record, cefr=Level(level, {level: 1.0}), task_points=ticks, edits=edits)
    options = SheetOptions(points=tuple(tick.point for tick in ticks), **choices)
    return finished(Marking(Submissions(), OUTPUTS, {}, options=options), record, place=place).draft_comment


def test_it_has_a_strength_the_task_and_a_target_and_gives_no_answer_away():
    comment = draft(chances=[0.99] * 3)
    parts = ["an adjective", "“a quiet place”", "all 3 points", "Subject and verb agree", "My brother like the"]
    assert sorted(parts, key=comment.index) == parts
    assert "likes" not in comment


def test_a_beginner_is_spared_the_name_of_the_structure():
    assert "“a quiet place”" in draft(level="A2")
    assert "adjective" not in draft(level="A2")


@pytest.mark.parametrize(("chances", "named"), [([0.99, 0.6], [0]), ([0.99, 0.3], [0]), ([0.6, 0.001], [1])])
def test_it_states_no_tick_that_is_in_doubt(chances, named):
    comment = draft(chances=chances)
    assert [number for number in range(2) if f"Point {number}" in comment] == named
    assert "both" not in comment


def test_it_points_to_no_mistake_that_is_in_doubt():
    assert "brother" not in draft(confidence=0.6)


def test_it_quotes_no_scrap_from_between_other_mistakes():
    crowded = "[frend|friend|spelling] [like|likes|agreement] [musik|music|spelling] in the town"
    record = essay(TEXT.replace("brother [like|likes|agreement] the sea", crowded))
    comment = finished(Marking(Submissions(), OUTPUTS, {}), record).draft_comment
    assert "“Spelling”" in comment
    assert "… like …" not in comment


def test_the_length_is_praised_only_if_it_is_right():
    assert "right length" in draft(fewest_words=30)
    assert "right length" not in draft(fewest_words=100)
    assert "The task asks for 100 or more" in draft(fewest_words=100)


@pytest.mark.parametrize("level", ["A1", "C1"])
def test_neighbours_who_wrote_the_same_get_different_comments(level):
    comments = [draft(level=level, place=place) for place in range(6)]
    assert all(map(str.__ne__, comments, comments[1:]))
