"""GLEU for error correction (Napoles et al., 2016), as JFLEG computes it. It is not Google's GLEU."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import datasets
import evaluate
import numpy as np

_ORDERS = (1, 2, 3, 4)
_DRAWS = 500


def _ngrams(tokens: Sequence[str], size: int) -> Counter[tuple[str, ...]]:
    return Counter(tuple(tokens[start : start + size]) for start in range(len(tokens) - size + 1))


def _statistics(source: list[str], output: list[str], reference: list[str]) -> list[int]:
    """The two lengths, then credit and total for each n-gram order."""
    row = [len(output), len(reference)]
    for size in _ORDERS:
        written, wanted = _ngrams(output, size), _ngrams(reference, size)
        wrong = Counter({ngram: count for ngram, count in _ngrams(source, size).items() if ngram not in wanted})
        row += [max(0, (written & wanted).total() - (written & wrong).total()), written.total()]
    return row


def gleu_statistics(
    sources: Sequence[str], predictions: Sequence[str], references: Sequence[Sequence[str]]
) -> np.ndarray:
    """(sentences, draws, statistics), where each draw gives every sentence one reference at random."""
    rng = np.random.default_rng(0)
    rows = []
    for source, prediction, options in zip(sources, predictions, references, strict=True):
        table = np.array([_statistics(source.split(), prediction.split(), option.split()) for option in options])
        rows.append(table[rng.integers(len(table), size=_DRAWS)])
    return np.array(rows, np.int32)


def gleu(statistics: np.ndarray) -> float:
    totals = statistics.sum(0).astype(float)
    precision = (totals[:, 2::2] / totals[:, 3::2].clip(1)).prod(1) ** (1 / len(_ORDERS))
    brevity = np.exp(np.minimum(0, 1 - totals[:, 1] / totals[:, 0].clip(1)))
    return float((precision * brevity).mean())


class Gleu(evaluate.Metric):
    def _info(self) -> evaluate.MetricInfo:
        text = datasets.Value("string")
        return evaluate.MetricInfo(
            description=__doc__,
            citation="Napoles, Sakaguchi, Post and Tetreault (2016). GLEU Without Tuning. arXiv:1605.02592.",
            inputs_description="sources, predictions: tokenised sentences. references: a list of them for each.",
            features=datasets.Features(sources=text, predictions=text, references=datasets.List(text)),
        )

    def _compute(self, sources: list[str], predictions: list[str], references: list[list[str]]) -> dict[str, Any]:
        return {"gleu": gleu(gleu_statistics(sources, predictions, references))}
