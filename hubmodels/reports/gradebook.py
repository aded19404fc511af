"""One row for each submission."""

from collections.abc import Mapping
from statistics import fmean

from hubmodels.assessment.records import Assessment, Score
from hubmodels.core.scales import TRAITS, Scale
from hubmodels.reports.spreadsheets import Cell, csv_bytes, workbook_bytes
from hubmodels.rubric.rubrics import Rubric
from hubmodels.text.counting import count_words
from hubmodels.text.edits import corrections

_GRADED_BY = {"teacher": "you", "accepted": "suggested, and you accepted it", "fitted": "suggested from your marks"}
_MIN_LEVEL_PROBABILITY = 1 / 3
# The mean trait scores that go with each level. Outside them, one of the two models has misread the essay.
_LIKELY_SCORES = {"A1": (1, 3.25), "A2": (1, 3.75), "B1": (2, 5), "B2": (2.75, 5), "C1": (3.25, 5), "C2": (3.5, 5)}


def contradiction(record: Assessment) -> str | None:
    """Says so if the level and the scores disagree. A teacher's own marks and scales are not second-guessed."""
    scores = record.shown_scores
    is_standard = tuple(scores) == TRAITS and all(score.mark is None for score in scores.values())
    if record.cefr is None or record.cefr.level not in _LIKELY_SCORES or record.overruled or not is_standard:
        return None
    mean = fmean(score.value for score in scores.values())
    low = _LIKELY_SCORES[record.cefr.shown_levels[0]][0]
    high = _LIKELY_SCORES[record.cefr.shown_levels[-1]][1]
    if low <= mean <= high:
        return None
    return f"The level, {record.shown_level}, is {'high' if mean < low else 'low'} for a mean score of {mean:.1f}."


def doubts(record: Assessment) -> list[str]:
    """Why a teacher should look at this essay first."""
    reasons = list(record.warnings)
    level = record.cefr if record.shown_level else None
    if level and "cefr" not in record.overruled and level.shown_probability < _MIN_LEVEL_PROBABILITY:
        reasons.append("The level is uncertain.")
    if disagreement := contradiction(record):
        reasons.append(disagreement)
    return reasons


class Gradebook:
    def __init__(self, scales: Mapping[str, Scale], *, counts_edits: bool, rubric: Rubric | None = None) -> None:
        self._criteria = [criterion.name for criterion in rubric.criteria] if rubric else []
        self._scales = scales
        self._counts_edits = counts_edits
        first, *others = scales.values()
        self._has_mean = bool(others) and not first.labels and all(scale == first for scale in others)
        marks = [*scales, "mean_score"] if self._has_mean else [*scales]
        if rubric:
            marks = [*self._criteria, "total", "out_of", "graded_by", "descriptors"]
        level = ["cefr", "cefr_probability"]
        review = ["corrections", "review", "warnings"]
        self.rows: list[list[Cell]] = [["id", "name", "words", *level, *marks, *review]]

    def add(self, record: Assessment) -> None:
        level: list[Cell] = [record.shown_level, ""]
        if record.cefr and record.shown_level and "cefr" not in record.overruled:
            level[1] = round(record.cefr.shown_probability, 2)
        marks = self._grade(record) if self._criteria else self._scores(record)
        # A zero beside a refusal would read as a flawless essay.
        is_counted = self._counts_edits and (record.cefr or record.scores or record.edits or not record.warnings)
        count = len(corrections(record.edits)) if is_counted else ""
        reasons = doubts(record)
        review = ["yes" if reasons else "", " ".join(reasons)]
        self.rows.append([record.id, record.name, count_words(record.own_text), *level, *marks, count, *review])

    def _scores(self, record: Assessment) -> list[Cell]:
        scores = record.shown_scores
        marks = [_cell(scores[trait], scale) if trait in scores else "" for trait, scale in self._scales.items()]
        if self._has_mean:
            is_whole = scores.keys() >= self._scales.keys()
            marks.append(round(fmean(score.value for score in scores.values()), 2) if is_whole else "")
        return marks

    def _grade(self, record: Assessment) -> list[Cell]:
        """A suggestion that waits is kept out of the columns that a teacher would copy."""
        grade = record.shown_grade
        if grade is None:
            waiting = f"waits for you; {record.grade.shown} is suggested" if record.grade else ""
            return [*("" for _ in self._criteria), "", "", waiting, ""]
        marks = grade.criteria
        descriptors = " ".join(f"{name}: {mark.descriptor}" for name, mark in marks.items() if mark.descriptor)
        if grade.letters:
            cells: list[Cell] = [*(mark.mark for mark in marks.values()), grade.shown, ""]
        else:
            cells = list(map(_number, [*(mark.value for mark in marks.values()), grade.total, grade.out_of]))
        return [*cells, _GRADED_BY[grade.source], descriptors]

    def as_csv(self) -> bytes:
        return csv_bytes(self.rows)

    def as_workbook(self) -> bytes:
        return workbook_bytes(self.rows, {number for number, row in enumerate(self.rows) if row[-1]})


def _cell(score: Score, scale: Scale) -> Cell:
    if score.mark is None:
        return round(score.value, 2)
    if scale.labels or scale.is_percent:
        return score.mark
    return _number(float(score.mark))


def _number(value: float) -> Cell:
    return int(value) if float(value).is_integer() else value
