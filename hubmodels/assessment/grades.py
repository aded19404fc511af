"""An essay's grade, whose it is, and whether it may go in a school's gradebook."""

import hashlib
import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

from hubmodels.assessment.comparisons import NEAR_DUPLICATE
from hubmodels.assessment.records import TOTAL, Assessment, RubricGrade, Source, shown_mark
from hubmodels.core.grading import Grading
from hubmodels.core.notices import Notice, OptionError
from hubmodels.core.results import Score
from hubmodels.core.scales import Scale, weak_notice

# The highest grade as a school system writes it, or the names of its grades from worst to best.
Target = str | list[str]
_WORTH = re.compile(r"(\d+(?:[.,]\d+)?) *(?:(%)|/ *(\d+(?:[.,]\d+)?))?")
_SUGGESTION = (
    "Language scores are only a suggestion. Give or accept the grade in the app, or choose a rubric and mark a few."
)
_UNGRADED = "The essay does not have a mark for every criterion yet."
_WAITING = "The grade is only suggested. Accept it in the app, or give your own."
_NO_POINTS = "The assignment is out of 0 points. Give it some, and download it again."
_ACCEPTED_MARK = re.compile(r"rubric: (.*): (\d+(?:\.\d+)?)/(\d+(?:\.\d+)?)", re.DOTALL)
_ACCEPTED_SHIFT = re.compile(r"level shift: (-?\d(?:\.\d+)?)")
_TOO_SHORT = "The essay is too short to score. Give it your own marks in the app."
_WARNED = "The essay has a warning. Read it in the app, and then accept the grade."
_WARNED_ON_RUBRIC = "The essay has a warning. Read it, and give your own marks or accept its grade in the app."
_WEAK = "The scorer is too weak to use, so it fills in grades only if you ask."


class Grade(NamedTuple):
    """`written` is blank if there is no grade. With an `obstacle`, it may be shown but not entered."""

    written: str
    source: Source
    obstacle: Notice | None


def grade_of(record: Assessment, scales: Mapping[str, Scale], grading: Grading, target: Target = "100") -> Grade:
    """The essay's grade on the `target` scale."""
    source = _source(record, scales)
    scores = record.shown_scores
    if record.grade:
        source = record.grade.source
        value, scale = record.grade.on_scales[TOTAL]
        scores = {TOTAL: Score(value, value, value, scale.mark(value) if scale.labels else f"{value:g}")}
        scales = {TOTAL: scale}
    elif record.rubric:
        return Grade("", "suggestion", Notice(_UNGRADED))
    elif not scales or scores.keys() < scales.keys():
        return Grade("", source, Notice(_TOO_SHORT if record.scores else "The essay has no scores."))
    try:
        written = _written(scores, scales, grading, target)
    except OptionError as error:
        return Grade("", source, Notice(str(error), error.option))
    if not written:
        return Grade("", source, Notice(_NO_POINTS))
    return Grade(written, source, _obstacle(record, source, scales, grading))


def to_accept(record: Assessment) -> list[str]:
    """What a teacher's tick accepts, for `with_acceptance`: the suggested marks, and a digest of each warning."""
    suggested = {trait: score for trait, score in record.shown_scores.items() if trait not in record.overruled}
    entries = [f"{trait}: {shown_mark(score)}" for trait, score in suggested.items()]
    if record.grade:
        entries += marks_to_accept(record.grade)
    if record.level_shift:
        entries.append(f"level shift: {record.level_shift:g}")
    return [*entries, *map(_digest, record.warnings)]


def marks_to_accept(grade: RubricGrade) -> list[str]:
    suggested = (mark for mark in grade.criteria.values() if not mark.by_teacher)
    return [f"rubric: {mark.key}: {mark.value:g}/{mark.out_of:g}" for mark in suggested]


def accepted_marks(accepted: Iterable[str]) -> dict[str, tuple[float, float]]:
    """By a criterion's key, the mark that was accepted and what it was out of."""
    matches = filter(None, map(_ACCEPTED_MARK.fullmatch, accepted))
    return {found[1]: (float(found[2]), float(found[3])) for found in matches}


def accepted_shift(accepted: Iterable[str]) -> float:
    """How far the essay's level had been moved when it was ticked."""
    return next((float(found[1]) for found in map(_ACCEPTED_SHIFT.fullmatch, accepted) if found), 0.0)


def with_acceptance(record: Assessment, accepted: Collection[str], scales: Mapping[str, Scale]) -> Assessment:
    """The record of a ticked essay. Its marks stay as they were `accepted`, but a new warning needs a new tick."""
    marks = dict(entry.rpartition(": ")[::2] for entry in accepted)
    scores = dict(record.scores or {})
    for trait, score in scores.items():
        if trait not in record.overruled and trait in scales and marks.get(trait) not in (None, shown_mark(score)):
            scores[trait] = _accepted_score(marks[trait], scales[trait]) or score
    record = replace(record, scores=scores or None)
    return replace(record, is_accepted=set(to_accept(record)) <= set(accepted))


def as_number(written: str) -> float:
    return float(written.replace(",", "."))


def _digest(warning: str) -> str:
    """A warning can quote an essay, or name a classmate who is later renamed or deleted. So it is never stored."""
    kind = NEAR_DUPLICATE if warning.startswith(NEAR_DUPLICATE) else warning
    return hashlib.sha256(kind.encode("utf-8", "replace")).hexdigest()[:16]


def _accepted_score(mark: str, scale: Scale) -> Score | None:
    """None if the scale has changed, and no longer has that mark."""
    if mark in scale.labels:
        value = float(scale.labels.index(mark))
    elif not scale.labels and re.fullmatch(r"-?[\d.]+%?", mark):
        value = as_number(mark.removesuffix("%"))
    else:
        return None
    if not scale.lowest <= value <= scale.highest:
        return None
    return Score(value, value, value, scale.mark(value) if scale.is_fitted else None)


def _source(record: Assessment, scales: Mapping[str, Scale]) -> Source:
    suggested = [scale for trait, scale in scales.items() if trait not in record.overruled]
    if not suggested:
        return "teacher"
    if record.is_accepted:
        return "accepted"
    return "fitted" if all(scale.is_fitted for scale in suggested) else "suggestion"


def _obstacle(record: Assessment, source: Source, scales: Mapping[str, Scale], grading: Grading) -> Notice | None:
    if record.is_accepted or (record.grade and source == "teacher"):
        return None
    if record.rubric and record.warnings:
        return Notice(_WARNED_ON_RUBRIC)
    if source == "suggestion":
        return Notice(_WAITING if record.rubric else _SUGGESTION)
    is_weak = any(scale.is_weak for trait, scale in scales.items() if trait not in record.overruled)
    if is_weak and not grading.uses_weak_scorer:
        return Notice(_WEAK, "uses_weak_scorer")
    # A weak scorer's warning is about the scorer, and has just been answered.
    if any(warning != weak_notice(scales) for warning in record.warnings):
        return Notice(_WARNED)
    return None


def _written(scores: Mapping[str, Score], scales: Mapping[str, Scale], grading: Grading, target: Target) -> str:
    """The grade as the school system writes it. Raises `OptionError` if there is more that the teacher must say."""
    named = target if isinstance(target, list) else []
    maximum = None if isinstance(target, list) else as_number(target)
    if maximum == 0:
        return ""
    parts = []
    for trait, scale in scales.items():
        score = scores[trait]
        if not scale.labels:
            parts.append(_points(trait, score, scale))
            continue
        letter = score.mark or scale.mark(score.value)
        worth = next((value for name, value in grading.grade_values.items() if _is_same(name, letter)), None)
        if len(scales) == 1 and (same := [name for name in named if _is_same(name, worth or letter)]):
            return same[0]
        parts.append(_worth(letter, worth, maximum, scale))
    earned, possible = map(sum, zip(*parts, strict=True))
    has_letters = any(scale.labels for scale in scales.values())
    share = max(0.0, fmean(got / total for got, total in parts) if has_letters else earned / possible)
    if maximum is None:
        return named[max(0, round(share * len(named)) - 1)]
    is_exact = all(score.mark for score in scores.values())
    grade = f"{min(maximum, round(share * maximum, 2 if is_exact else 1)):.2f}"
    return grade.replace(".", ",") if "," in target else grade


def _points(trait: str, score: Score, scale: Scale) -> tuple[float, float]:
    if not scale.total:
        raise OptionError(f"The scorer does not know what the marks for {trait} are out of.", "out_of")
    # The mark as it is shown, since that is what a teacher accepts.
    value = as_number(shown_mark(score).removesuffix("%"))
    if value > scale.total:
        raise OptionError(f"The mark for {trait} is over its total of {scale.total:g}.", "out_of")
    return value, scale.total


def _worth(letter: str, worth: str | None, maximum: float | None, scale: Scale) -> tuple[float, float]:
    if worth is None:
        grades = ", ".join(reversed(scale.labels if letter in scale.labels else [letter]))
        raise OptionError(f"A grade becomes a number only if you say what it is worth: {grades}.", "grade_values")
    found = _WORTH.fullmatch(worth.strip())
    total = found and (100.0 if found[2] else as_number(found[3]) if found[3] else maximum)
    if not found or not total or as_number(found[1]) > total:
        raise OptionError(f"“{worth}”, given for {letter}, is not a grade on this worksheet.", "grade_values")
    return as_number(found[1]), total


def _is_same(first: str, second: str) -> bool:
    return first.strip().casefold() == second.strip().casefold()
