"""Level, scores and error rates across assignments, and which differences are larger than the noise."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean, stdev
from typing import NamedTuple

from scipy import stats

from hubmodels.assessment.records import Assessment
from hubmodels.core.results import Level
from hubmodels.core.scales import CEFR_LEVELS, Scale
from hubmodels.rules import RULES
from hubmodels.text.counting import count_words
from hubmodels.text.screening import is_too_short

LEVEL = "level"
SCORE = "score"
GRADE = "grade"
ERRORS = "errors"
ALL_ERRORS = "all"
# The chance of calling any change in a student's or a class's table where there is none.
_FALSE_ALARMS = 0.05
# A writer repeats a slip through an essay, so counts vary this many times more than independent events would.
_DISPERSION = 1.5
# A score's interval holds nine essays in ten.
_INTERVAL_DEVIATIONS = 2 * 1.645
# The bundled models vary less between one writer's essays than they differ from a marker: by this share.
_LEVEL_STEADINESS = 0.55
_SCORE_STEADINESS = 0.45
_LEAST_LEVEL_DEVIATION = 0.35
_TEACHERS_LEVEL_DEVIATION = 0.6
# Naming a level, in place of its expected value, adds this noise.
_LEVEL_ROUNDING = 0.25
# How much one writer's marks vary from task to task, as a share of the scale.
_GRADE_DEVIATION = 0.13
_FEWEST_STUDENTS = 5


class Measure(NamedTuple):
    """`name` is a trait, a criterion, a rule's id or `ALL_ERRORS`. Grades are compared only on the same `scale`."""

    kind: str
    name: str = ""
    scale: Scale | None = None


class Reading(NamedTuple):
    """`deviation` is the noise in `value`. An error rate has none: its noise follows from its `words`.

    A level's value is its place in `CEFR_LEVELS`, and a half for one that is shown as "A2/B1".
    """

    value: float
    words: int
    deviation: float = 0.0


class Difference(NamedTuple):
    """From the earlier half of the essays to the later half."""

    measure: Measure
    before: float
    after: float
    is_real: bool


Change = Difference

# For each measure, a student's readings by the assignment's place in the term.
History = Mapping[Measure, Mapping[int, Reading]]


@dataclass(frozen=True)
class Work:
    """An assignment, with one essay for each student. Only scores for `traits` can be set beside the others'."""

    title: str
    essays: Mapping[str, Assessment]
    traits: Sequence[str]


def histories(term: Sequence[Work]) -> dict[str, History]:
    """By student. Errors count only where the assignment was corrected with the catalogue of rules."""
    marks = [[mark for essay in work.essays.values() for mark in essay.errors] for work in term]
    rules = list(dict.fromkeys(mark.rule for found in marks for mark in found if mark.rule in RULES))
    found: dict[str, dict[Measure, dict[int, Reading]]] = {}
    for place, work in enumerate(term):
        is_corrected = any(mark.code for mark in marks[place])
        for student, essay in work.essays.items():
            readings = _marks(essay, work.traits) | (_rates(essay, rules) if is_corrected else {})
            for measure, reading in readings.items():
                found.setdefault(student, {}).setdefault(measure, {})[place] = reading
    return dict(found)


def _marks(essay: Assessment, traits: Sequence[str]) -> dict[Measure, Reading]:
    words = count_words(essay.own_text)
    found = {}
    if essay.cefr and essay.shown_level and essay.cefr.level in CEFR_LEVELS:
        shown = fmean(CEFR_LEVELS.index(level) for level in essay.shown_level.split("/"))
        deviation = _TEACHERS_LEVEL_DEVIATION if "cefr" in essay.overruled else _level_deviation(essay.cefr)
        found[Measure(LEVEL)] = Reading(shown, words, deviation)
    for trait, score in essay.shown_scores.items():
        if trait in traits:
            deviation = (score.high - score.low) / _INTERVAL_DEVIATIONS * (1 if score.mark else _SCORE_STEADINESS)
            found[Measure(SCORE, trait)] = Reading(score.value, words, deviation)
    if grade := essay.shown_grade:
        for name, (value, scale) in grade.on_scales.items():
            found[Measure(GRADE, name, scale)] = Reading(value, words, _GRADE_DEVIATION * scale.highest)
    return found


def _level_deviation(level: Level) -> float:
    chances = {CEFR_LEVELS.index(name): chance for name, chance in level.probabilities.items()}
    mean = sum(place * chance for place, chance in chances.items())
    spread = math.sqrt(sum((place - mean) ** 2 * chance for place, chance in chances.items()))
    return math.hypot(max(spread * _LEVEL_STEADINESS, _LEAST_LEVEL_DEVIATION), _LEVEL_ROUNDING)


def _rates(essay: Assessment, rules: Sequence[str]) -> dict[Measure, Reading]:
    """A note of a few words says nothing about how often its writer errs."""
    if is_too_short(essay.own_text):
        return {}
    words = count_words(essay.own_text)
    counts = Counter(mark.rule for mark in essay.errors)
    counts[ALL_ERRORS] = len(essay.errors)
    return {Measure(ERRORS, name): Reading(100 * counts[name] / words, words) for name in (ALL_ERRORS, *rules)}


def _halves(readings: Mapping[int, Reading]) -> tuple[list[Reading], list[Reading]]:
    ordered = [readings[place] for place in sorted(readings)]
    half = len(readings) // 2
    return ordered[:half], ordered[len(ordered) - half :]


def _mean(measure: Measure, readings: Sequence[Reading]) -> float:
    return fmean([r.value for r in readings], [r.words for r in readings] if measure.kind == ERRORS else None)


def student_changes(history: History) -> list[Difference]:
    """Every measure that two essays have, except rules that the student never broke."""
    found = {}
    for measure, readings in history.items():
        is_empty = measure.kind == ERRORS and measure.name != ALL_ERRORS and not any(r.value for r in readings.values())
        if len(readings) > 1 and not is_empty:
            earlier, later = _halves(readings)
            test: Callable[..., float] = _rate_chance if measure.kind == ERRORS else _mark_chance
            found[measure] = _mean(measure, earlier), _mean(measure, later), test(earlier, later)
    return _judged(found)


def _mark_chance(earlier: Sequence[Reading], later: Sequence[Reading]) -> float:
    """A teacher's own score has no interval, and counts as noisier than any that has. Alone, it shows nothing."""
    widest = max(reading.deviation for reading in (*earlier, *later)) / _SCORE_STEADINESS
    noise = math.hypot(*(reading.deviation or widest for reading in (*earlier, *later))) / len(earlier)
    difference = fmean(r.value for r in later) - fmean(r.value for r in earlier)
    return math.erfc(abs(difference) / noise / math.sqrt(2)) if noise else 1.0


def _rate_chance(earlier: Sequence[Reading], later: Sequence[Reading]) -> float:
    """With no change, errors fall among the essays as words do."""
    before, after = (sum(r.value * r.words for r in half) / 100 for half in (earlier, later))
    share = sum(r.words for r in later) / sum(r.words for r in (*earlier, *later))
    noise = math.sqrt(_DISPERSION * (before + after) * share * (1 - share))
    excess = max(0.0, abs(after - (before + after) * share) - 0.5)
    return math.erfc(excess / noise / math.sqrt(2)) if noise else 1.0


def class_changes(students: Sequence[History]) -> list[Difference]:
    """Each student is compared with themselves, so that who was absent cannot look like progress."""
    pairs: dict[Measure, list[tuple[float, float]]] = {}
    for history in students:
        for measure, readings in history.items():
            if len(readings) > 1:
                earlier, later = _halves(readings)
                pairs.setdefault(measure, []).append((_mean(measure, earlier), _mean(measure, later)))
    found = {}
    for measure, values in pairs.items():
        if any(map(any, values)):
            before, after = zip(*values, strict=True)
            found[measure] = fmean(before), fmean(after), _paired_chance([b - a for a, b in values])
    return _judged(found)


def _paired_chance(differences: Sequence[float]) -> float:
    if len(differences) < _FEWEST_STUDENTS or not any(differences):
        return 1.0
    noise = stdev(differences) / math.sqrt(len(differences))
    return float(2 * stats.t.sf(abs(fmean(differences)) / noise, len(differences) - 1)) if noise else 0.0


def _judged(found: Mapping[Measure, tuple[float, float, float]]) -> list[Difference]:
    """The level, the scores, all errors and the rules each get an equal part of the false alarms, and share it out."""
    family = {measure: (measure.kind, measure.name == ALL_ERRORS) for measure in found}
    sizes = Counter(family.values())
    return [
        Difference(measure, before, after, chance < _FALSE_ALARMS / len(sizes) / sizes[family[measure]])
        for measure, (before, after, chance) in found.items()
    ]
