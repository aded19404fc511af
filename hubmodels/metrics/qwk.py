"""Quadratic weighted kappa, with exact and adjacent agreement. No score is rounded."""

from typing import Any

import datasets
import evaluate
import numpy as np
from numpy.typing import ArrayLike


def qwk(predictions: ArrayLike, references: ArrayLike) -> float:
    """Cohen's kappa with weights (a - b)², written so that it needs no table of categories.

    It is undefined, and NaN, when both sides give one and the same score throughout.
    """
    first, second = np.asarray(predictions, float), np.asarray(references, float)
    by_chance = first.var() + second.var() + (first.mean() - second.mean()) ** 2
    return float(1 - np.square(first - second).mean() / by_chance) if by_chance else float("nan")


def agreement(predictions: ArrayLike, references: ArrayLike, within: float = 0.0) -> float:
    distance = np.abs(np.asarray(predictions, float) - np.asarray(references, float))
    return float((distance <= within + 1e-9).mean())


class Qwk(evaluate.Metric):
    def _info(self) -> evaluate.MetricInfo:
        return evaluate.MetricInfo(
            description=__doc__,
            citation="Cohen (1968). Weighted kappa. Psychological Bulletin 70(4).",
            inputs_description="predictions, references: scores. step: how far apart adjacent ones are; default 1.",
            features=datasets.Features(predictions=datasets.Value("float64"), references=datasets.Value("float64")),
        )

    def _compute(self, predictions: list[float], references: list[float], step: float = 1.0) -> dict[str, Any]:
        return {
            "qwk": qwk(predictions, references),
            "exact_agreement": agreement(predictions, references),
            "adjacent_agreement": agreement(predictions, references, step),
        }
