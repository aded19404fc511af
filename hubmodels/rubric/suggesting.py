"""Suggests a class's marks from a few of the teacher's own.

It is Bayesian regression, worked out on a grid of possible markers. Each weighs an essay's language against its
length, follows that more or less closely, spreads their marks more or less widely, and takes more or less off for
the task's missing points. The teacher's marks say which of them the teacher is like.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.special import logsumexp, ndtr

from hubmodels.rubric.rubrics import Criterion, Informant
from hubmodels.rubric.standing import Standing

MIN_MARKS = 5
GOOD_MARKS = 8
COVERAGE = 0.8

# The possible markers. Spreads, and what is taken off where every point is missing, are shares of the whole scale.
_LENGTH_SHARES = np.linspace(0, 0.9, 10)
_CORRELATIONS = np.linspace(0.45, 0.9, 6)
_SPREADS = np.geomspace(0.02, 0.45, 16)
_PENALTIES: dict[Informant, tuple[float, ...]] = {"task": (0.45, 0.65, 0.85), "overall": (0.1, 0.25, 0.4)}
# What is expected before any mark, each as a mean and a deviation.
_LENGTH_PRIORS: dict[Informant, tuple[float, float]] = {
    "language": (0.2, 0.2),
    "organisation": (0.3, 0.2),
    "task": (0.4, 0.2),
    "overall": (0.15, 0.28),
}
_CORRELATION_PRIOR = (0.72, 0.12)
_LOG_SPREAD_PRIOR = (math.log(0.17), 0.45)
# At 0, suggestions huddle round the mean, as any regression's do. At 1, they spread as widely as the teacher's marks.
_STRETCH = 0.8
# An essay that covers no point gets at most this share of the scale for the task.
_LEEWAY = 0.2

# In deviations: two marks disagree if they are this far apart, and the essays as far apart the other way.
_CLASH = 1.0


class Suggestion(NamedTuple):
    """For each essay: a mark, the range round it, and the expected mark before rounding."""

    value: np.ndarray
    low: np.ndarray
    high: np.ndarray
    expected: np.ndarray


def suggest(standing: Standing, criteria: Sequence[Criterion], marks: np.ndarray) -> list[Suggestion | None]:
    """For each criterion, unless it has too few marks. `marks` is essays by criteria, with NaN for none."""
    return [
        marker.suggestion(standing.inputs, standing.is_usual) if marker else None
        for marker in _markers(standing, criteria, marks)
    ]


def left_out(standing: Standing, criteria: Sequence[Criterion], marks: np.ndarray, row: int) -> list[float]:
    """What would have been suggested for one essay, had the teacher not marked it. NaN where nothing would."""
    others = marks.copy()
    others[row] = np.nan
    inputs, is_usual = standing.inputs[[row]], standing.is_usual[[row]]
    markers = _markers(standing, criteria, others, fewest=MIN_MARKS - 1)
    return [float(marker.suggestion(inputs, is_usual).value[0]) if marker else math.nan for marker in markers]


def clash(expected: np.ndarray, totals: np.ndarray, class_deviation: float) -> tuple[int, int] | None:
    """The places of the two marked essays that disagree most, if any do. The first reads as stronger, and has less."""
    if not (class_deviation and totals.std()):
        return None
    gaps = np.minimum((expected[:, None] - expected) / class_deviation, (totals - totals[:, None]) / totals.std())
    first, second = np.unravel_index(gaps.argmax(), gaps.shape)
    return (int(first), int(second)) if gaps[first, second] >= _CLASH else None


def _markers(
    standing: Standing, criteria: Sequence[Criterion], marks: np.ndarray, fewest: int = MIN_MARKS
) -> list["_Marker | None"]:
    markers: list[_Marker | None] = []
    for criterion, column in zip(criteria, marks.T, strict=True):
        rows = standing.is_usual & np.isfinite(column)
        can_learn = rows.sum() >= fewest and criterion.informed_by != "teacher"
        markers.append(_Marker(criterion, standing.inputs[rows], column[rows], standing.overlap) if can_learn else None)
    # One essay's marks tend to move together, so the criteria's evidence on length is averaged, not added up.
    learners = [marker for marker in markers if marker]
    for marker in learners:
        shared = np.mean([other.length_evidence for other in learners], 0)
        marker.log_chances = marker.log_chances + (shared - marker.length_evidence)[marker.grid.length_place] / 2
    return markers


@dataclass(frozen=True)
class _Grid:
    """An entry for each possible marker."""

    length_place: np.ndarray
    correlation: np.ndarray
    spread: np.ndarray
    penalty: np.ndarray
    log_prior: np.ndarray
    log_length_prior: np.ndarray


@cache
def _grid(informant: Informant) -> _Grid:
    def log_normal(values: np.ndarray, prior: tuple[float, float]) -> np.ndarray:
        return -(((values - prior[0]) / prior[1]) ** 2) / 2

    axes = np.arange(len(_LENGTH_SHARES)), _CORRELATIONS, _SPREADS, _PENALTIES.get(informant, (0.0,))
    place, correlation, spread, penalty = (axis.ravel() for axis in np.meshgrid(*axes, indexing="ij"))
    log_prior = log_normal(correlation, _CORRELATION_PRIOR) + log_normal(np.log(spread), _LOG_SPREAD_PRIOR)
    log_length_prior = log_normal(_LENGTH_SHARES[place], _LENGTH_PRIORS[informant])
    return _Grid(place, correlation, spread, penalty, log_prior, log_length_prior)


class _Marker:
    """What one criterion's marks show of the teacher. Inside it, the scale runs from 0 to 1."""

    def __init__(self, criterion: Criterion, inputs: np.ndarray, marks: np.ndarray, overlap: float) -> None:
        self.criterion = criterion
        self.grid = grid = _grid(criterion.informed_by)
        self.choices = np.array(criterion.marks_like(marks.tolist()))
        self.inputs = inputs
        self.marks = self._scaled(marks)
        share = _LENGTH_SHARES[grid.length_place]
        mixed_deviation = np.sqrt(1 - 2 * share * (1 - share) * (1 - max(overlap, 0)))
        slope = grid.spread * grid.correlation / mixed_deviation
        self.slopes = np.stack([slope * (1 - share), slope * share, -grid.penalty], 1)
        self.noise = grid.spread**2 * (1 - grid.correlation**2)
        variance = self.noise + 1 / (12 * (len(self.choices) - 1) ** 2)  # Rounding to a mark adds its own.
        x = inputs - inputs.mean(0)
        y = self.marks - self.marks.mean()
        squares = y @ y - 2 * self.slopes @ (x.T @ y) + (self.slopes @ (x.T @ x) * self.slopes).sum(1)
        log_fit = grid.log_prior - (len(y) - 1) * np.log(variance) / 2 - squares / (2 * variance)
        self.length_evidence = logsumexp(log_fit.reshape(len(_LENGTH_SHARES), -1), axis=1)
        self.log_chances = log_fit + grid.log_length_prior

    def _scaled(self, marks: np.ndarray) -> np.ndarray:
        return (marks - self.criterion.lowest) / (self.criterion.highest - self.criterion.lowest)

    def suggestion(self, inputs: np.ndarray, is_usual: np.ndarray) -> Suggestion:
        chances = np.exp(self.log_chances - self.log_chances.max())
        chances /= chances.sum()
        slopes = chances @ self.slopes
        doubt = (self.slopes - slopes).T * chances @ (self.slopes - slopes)
        away = inputs - self.inputs.mean(0)
        expected = self.marks.mean() + away @ slopes
        deviation = np.sqrt(chances @ self.noise * (1 + 1 / len(self.marks)) + (away @ doubt * away).sum(1))
        stretch = (chances @ self.grid.correlation) ** -_STRETCH
        stretched = expected + (stretch - 1) * inputs[:, :2] @ slopes[:2]
        ceiling = self._ceiling(inputs[:, 2])
        expected = np.minimum(expected, ceiling)
        choices = self._scaled(self.choices)
        place = np.abs(np.minimum(stretched, ceiling)[:, None] - choices).argmin(1)
        low, high = _range(choices, expected, deviation)
        # A copy or an off-topic text may deserve nothing, however good its English is.
        low = np.where(is_usual, np.minimum(low, place), 0)
        unscaled = self.criterion.lowest + expected * (self.criterion.highest - self.criterion.lowest)
        return Suggestion(self.choices[place], self.choices[low], self.choices[np.maximum(high, place)], unscaled)

    def _ceiling(self, missing: np.ndarray) -> np.ndarray:
        """Good English cannot make up for the task's points, unless this teacher's marks usually let it."""
        if self.criterion.informed_by != "task":
            return np.full(len(missing), np.inf)
        leeway = max(_LEEWAY, float(np.median(self.marks - (1 - self.inputs[:, 2]))))
        return 1 - missing + leeway


def _range(choices: np.ndarray, expected: np.ndarray, deviation: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The first and last of the marks nearest to each expected one, whose chances add up closest to `COVERAGE`."""
    edges = np.concatenate([[-np.inf], (choices[:-1] + choices[1:]) / 2, [np.inf]])
    chances = np.diff(ndtr((edges - expected[:, None]) / deviation[:, None]))
    nearest = np.abs(choices - expected[:, None]).argsort(1, kind="stable")
    last = np.abs(np.take_along_axis(chances, nearest, 1).cumsum(1) - COVERAGE).argmin(1)
    rows = np.arange(len(expected))
    return np.minimum.accumulate(nearest, 1)[rows, last], np.maximum.accumulate(nearest, 1)[rows, last]
