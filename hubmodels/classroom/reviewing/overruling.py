"""A teacher's own level and marks, in place of the models'."""

import math
import re
from collections.abc import Mapping
from dataclasses import replace

from hubmodels.assessment.records import Assessment, Level, Score
from hubmodels.core.errors import InputError
from hubmodels.core.scales import Scale

_MARK = re.compile(r"(-?\d{1,6}(?:\.\d+)?|\.\d+) *(?:(%)|/ *(\d+(?:\.\d+)?))?")


def overruled(record: Assessment, level: str, marks: Mapping[str, str], scales: Mapping[str, Scale]) -> Assessment:
    """A blank mark stays the model's. Any other is the teacher's own, even where the model said the same."""
    changed = []
    scores = dict(record.scores or {})
    cefr = record.cefr
    if level:
        cefr = Level(level, cefr.probabilities if cefr else {})
        changed.append("cefr")
    for trait, scale in scales.items():
        if mark := marks.get(trait, "").strip():
            scores[trait] = teachers_score(trait, mark, scale)
            changed.append(trait)
    if scores and (blank := [trait for trait in scales if trait not in scores]):
        raise InputError(f"Give a mark for {', '.join(blank)} too.")
    return replace(record, cefr=cefr, scores=scores or None, overruled=changed)


def teachers_score(trait: str, mark: str, scale: Scale) -> Score:
    """Any mark on the teacher's real scale, which can be wider than the marks that a scorer was fitted to."""
    if scale.labels:
        grades = list(scale.grades)
        if (grade := next((g for g in grades if g.casefold() == mark.strip().casefold()), None)) is None:
            raise InputError(f"“{mark}” is not a mark for {trait}, which goes from {grades[0]} to {grades[-1]}.")
        # A grade that the scorer never saw stands with the nearest below it.
        value = float(max(0, sum(grades.index(label) <= grades.index(grade) for label in scale.labels) - 1))
        return Score(value, value, value, grade)
    lowest = scale.ends[0]
    highest = scale.total or math.inf
    found = _MARK.fullmatch(mark.strip().replace(",", "."))
    value = float(found[1]) if found else math.nan
    total = 100.0 if found and found[2] else float(found[3]) if found and found[3] else highest
    if total != highest or not lowest <= value <= highest:
        span = f"from {scale.written(lowest)} " + (f"to {scale.written(highest)}" if scale.total else "upwards")
        raise InputError(f"“{mark}” is not a mark for {trait}, which goes {span}.")
    return Score(value, value, value, scale.written(value))
