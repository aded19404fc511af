"""Draws classes from a pool, marks a few essays in each as its examiners did, and scores what is suggested."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from hubmodels.rubric.rubrics import Band, Criterion
from hubmodels.rubric.standing import Figures, Standing
from hubmodels.rubric.suggesting import Suggestion, suggest
from research.grades.pools import Pool

CLASS_SIZE = 60
_RESAMPLES = 1000
_PILOT_SPREAD = 0.9

# From a class, its criterion and its marks, with NaN for none.
Method = Callable[[Standing, Criterion, np.ndarray], Suggestion]


class Outcomes(NamedTuple):
    """Each is draws by the pool's essays, with NaN where an essay was not in the class or was marked."""

    value: np.ndarray
    low: np.ndarray
    high: np.ndarray


def ours(standing: Standing, criterion: Criterion, marks: np.ndarray) -> Suggestion:
    (found,) = suggest(standing, [criterion], marks[:, None])
    assert found
    return found


def stretched(length_share: float) -> Method:
    """A fixed mix of language and length, stretched to the mean and nearly the spread of the marks."""

    def method(standing: Standing, criterion: Criterion, marks: np.ndarray) -> Suggestion:
        prior = standing.inputs[:, :2] @ [1 - length_share, length_share]
        expected = np.nanmean(marks) + _PILOT_SPREAD * np.nanstd(marks, ddof=1) * prior / prior.std()
        choices = np.array(criterion.marks)
        value = choices[np.abs(expected[:, None] - choices).argmin(1)]
        return Suggestion(value, value, value, expected)

    return method


def outcomes(
    pool: Pool, figures: Sequence[Figures], method: Method, marked: int, draws: int, *, is_ordered: bool = True
) -> Outcomes:
    steps = np.arange(pool.lowest, pool.highest + pool.step, pool.step).tolist()
    criterion = Criterion("Mark", tuple(Band(mark, mark) for mark in steps))
    found = np.full((3, draws, len(figures)), math.nan)
    rng = np.random.default_rng(0)
    for draw in range(draws):
        rows = rng.choice(len(figures), CLASS_SIZE, replace=False)
        standing = Standing([figures[row] for row in rows])
        order = standing.order(np.zeros(CLASS_SIZE, bool)) if is_ordered else np.flatnonzero(standing.is_usual)
        marks = np.full(CLASS_SIZE, math.nan)
        marks[order[:marked]] = np.array(pool.marks)[rows[order[:marked]]]
        rest = np.isnan(marks) & standing.is_known
        found[:, draw, rows[rest]] = np.array(method(standing, criterion, marks)[:3])[:, rest]
    return Outcomes(*found)


def resampled(essays: int, seed: int) -> np.ndarray:
    """How often each essay counts: once in the first column, and then as in each bootstrap sample."""
    counts = np.random.default_rng(seed).multinomial(essays, np.full(essays, 1 / essays), _RESAMPLES)
    return np.vstack([np.ones(essays), counts]).T


def mean_qwk(found: Outcomes, marks: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """Over the draws, for each column of `counts`."""

    def mean(values: np.ndarray) -> np.ndarray:
        return _class_means(found, values, counts)

    by_chance = mean(found.value**2 + marks**2) - 2 * mean(found.value) * mean(marks)
    return (1 - mean((found.value - marks) ** 2) / by_chance).mean(0)


def share_inside(found: Outcomes, marks: np.ndarray, counts: np.ndarray) -> np.ndarray:
    return _class_means(found, (found.low <= marks) & (marks <= found.high), counts).mean(0)


def _class_means(found: Outcomes, values: np.ndarray, counts: np.ndarray) -> np.ndarray:
    is_scored = np.isfinite(found.value)
    return np.where(is_scored, values, 0) @ counts / (is_scored @ counts)
