"""For each thing that a task asks for: the sentence that best answers it, and whether the text answers it at all."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.special import expit
from spacy.lang.en.stop_words import STOP_WORDS

from hubmodels.assessment.records import TaskPoint
from hubmodels.assessment.topic import TopicModel
from hubmodels.text.sentences import sentence_spans

_EMPTY_WORDS = STOP_WORDS.union("say tell ask explain describe mention write talk complain discuss include".split())
_STEM_LETTERS = 5
_FEWEST_WORDS = 4
# A sentence's nearness is the cosine, plus this much if it has all of the point's own words.
_WORDS_WEIGHT = 0.3


class PointFinder:
    def __init__(self, topic: TopicModel) -> None:
        self._topic = topic

    def find(self, points: Sequence[str], text: str) -> list[TaskPoint]:
        """Each point's evidence and sentence. `weighed` gives the verdict."""
        spans = sentence_spans(text)
        spans = [(start, end) for start, end in spans if len(text[start:end].split()) >= _FEWEST_WORDS] or spans
        nearness = self._nearness(points, [text[start:end] for start, end in spans])
        return [
            TaskPoint(point, "missing", *spans[near.argmax()], {"nearness": float(near.max())})
            for point, near in zip(points, nearness, strict=True)
        ]

    def _nearness(self, points: Sequence[str], sentences: Sequence[str]) -> np.ndarray:
        """A row for each point, and a column for each sentence."""
        asked, written = (
            np.stack([self._topic.embed(text).numpy() for text in texts]) for texts in (points, sentences)
        )
        used = list(map(_stems, sentences))
        shared = [[len(own & wanted) / max(1, len(wanted)) for own in used] for wanted in map(_stems, points)]
        return asked @ written.T + _WORDS_WEIGHT * np.array(shared)


def weighed(ticks: Sequence[TaskPoint]) -> list[TaskPoint]:
    """Decides one point for a whole class, or for one essay."""
    chances = expit([10 * (tick.evidence["nearness"] - 0.45) for tick in ticks])
    return [
        replace(tick, verdict="answered" if chance >= 0.5 else "missing", chance=round(chance, 3))
        for tick, chance in zip(ticks, chances.tolist(), strict=True)
    ]


def _stems(text: str) -> set[str]:
    words = (word for word in re.findall(r"[^\W\d_]+", text.lower()) if len(word) > 2)
    return {word.removesuffix("s")[:_STEM_LETTERS] for word in words if word not in _EMPTY_WORDS}
