"""Where each essay stands in its class before any mark is given, and which essays are the most use to mark."""

import math
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np

from hubmodels.assessment.records import Assessment
from hubmodels.rubric.levels import expected_level
from hubmodels.text.counting import count_words

_MOST_DEVIATIONS = 3.0


class Figures(NamedTuple):
    """All that a suggestion uses of an essay. What is not known is NaN.

    `missing` is the share of the task's points that it lacks. A copy or an off-topic text is not `is_usual`.
    """

    words: int
    level: float = math.nan
    score: float = math.nan
    error_rate: float = math.nan
    missing: float = math.nan
    is_usual: bool = True


def figures_of(result: Assessment, *, is_corrected: bool, most_words: int | None = None) -> Figures:
    """From what the models said. Words past the task's limit earn nothing."""
    words = count_words(result.own_text)
    is_read = bool(result.cefr or result.scores or not result.warnings)
    return Figures(
        min(words, most_words or words),
        expected_level(result.cefr) if result.cefr else math.nan,
        fmean(score.value for score in result.scores.values()) if result.scores else math.nan,
        len(result.errors) / words if is_corrected and is_read and words else math.nan,
        math.nan if result.task_met is None else 1 - result.task_met,
    )


class Standing:
    """Where each essay stands in its class. Only the usual essays set the standard, and only their marks teach."""

    def __init__(self, figures: Sequence[Figures]) -> None:
        words, level, score, error_rate, missing, is_usual = np.array(figures, float).reshape(-1, 6).T
        measures = [measure for measure in (level, score) if np.isfinite(measure).any()] or [-np.sqrt(error_rate)]
        self.is_known = np.isfinite(np.sum(measures, axis=0))
        self.is_usual = self.is_known & (is_usual > 0)
        # A warning that most of the class has sets no essay apart.
        if 2 * self.is_usual.sum() < self.is_known.sum():
            self.is_usual = self.is_known
        language = self._standardised(np.mean([self._standardised(measure) for measure in measures], 0))
        length = self._standardised(np.log(words + 1))
        self.has_points = bool(np.isfinite(missing).any())
        self.inputs = np.stack([language, length, np.nan_to_num(missing)], 1)
        self.overlap = float((language * length)[self.is_usual].mean()) if self.is_usual.any() else 0.0

    def _standardised(self, values: np.ndarray) -> np.ndarray:
        usual = values[self.is_usual]
        if not len(usual) or usual.std() < 1e-9:
            return np.zeros(len(values))
        return np.nan_to_num((values - usual.mean()) / usual.std()).clip(-_MOST_DEVIATIONS, _MOST_DEVIATIONS)

    def order(self, marked: np.ndarray) -> list[int]:
        """The essays that are not `marked`, with the most useful first.

        Each is the furthest in the class's ranking from all that are marked, or come before it.
        """
        usual = np.flatnonzero(self.is_usual)
        ranked = usual[np.argsort(self.inputs[usual, :2] @ [0.7, 0.3], kind="stable")]
        ranks = np.arange(len(ranked))
        gaps = 4 * np.minimum(ranks + 0.5, len(ranks) - ranks - 0.5)
        for rank in np.flatnonzero(marked[ranked]):
            gaps = np.minimum(gaps, np.abs(ranks - rank))
        chosen = []
        while gaps.any():
            rank = gaps.argmax()
            chosen.append(int(ranked[rank]))
            gaps = np.minimum(gaps, np.abs(ranks - rank))
        return [*chosen, *np.flatnonzero(~self.is_usual & ~marked).tolist()]
