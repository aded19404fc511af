"""Evidence that a text's sentences stand in a sensible order, which an averaged encoder state hardly holds.

Each measure is 0, on average, for the same sentences in random order.
"""

import json
import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from hubmodels.text.lexicon import zipf
from hubmodels.text.normalise import plain
from hubmodels.text.sentences import sentence_spans
from hubmodels.text.statistics import WORD

ORDER_MEASURES = ("places", "paragraph_openings", "neighbours", "near_neighbours", "paragraph_topics")
# The first sentence, and each fifth of the rest.
PLACES = 6
LEAST_SENTENCES = 4
_GRAMMAR_ZIPF = 6.4
_STEM_LETTERS = 5
# Every pair of sentences is compared, so a long text is taken in parts.
_PART_SENTENCES = 80
# Fewer sentences say too little for a warning.
JUDGED_SENTENCES = 6
# The measures of a well-ordered text grow with its length, but hardly past this.
_FULL_SENTENCES = 36
DETECTOR_FILE = Path(__file__).parents[1] / "weights/order/detector.json"


class Outline(NamedTuple):
    sentences: list[list[str]]
    opens_paragraph: list[bool]

    @property
    def places(self) -> list[int]:
        rest = len(self.sentences) - 1
        return [0, *(1 + (PLACES - 1) * index // rest for index in range(rest))]


def outline(text: str) -> Outline:
    spans = sentence_spans(text)
    sentences = [WORD.findall(plain(text[start:end]).lower()) for start, end in spans]
    return Outline(sentences, [True, *("\n" in text[end:start] for (_, end), (start, _) in pairwise(spans))])


def terms(words: Sequence[str]) -> set[str]:
    """A sentence's words, and its first one and two."""
    return {*words, *(f"^{' '.join(words[:count])}" for count in (1, 2))}


def order_measures(text: str, weights: Mapping[str, Sequence[float]]) -> list[float]:
    """`weights` gives a term's log-odds for each of the `PLACES`, and then for opening a paragraph."""
    found = outline(text)
    if (count := len(found.sentences)) < LEAST_SENTENCES:
        return [0.0] * len(ORDER_MEASURES)
    nothing = [0.0] * (PLACES + 1)
    odds = np.array([np.sum([weights.get(term, nothing) for term in sorted(terms(s))], 0) for s in found.sentences])
    opens = np.array(found.opens_paragraph[1:])
    placed = odds[:, found.places]
    parts = np.array_split(np.arange(count), -(-count // _PART_SENTENCES))
    paragraphs = np.cumsum(found.opens_paragraph)
    links = np.mean([_links([found.sentences[i] for i in part], paragraphs[part]) for part in parts], 0)
    return [float(placed.trace() - placed.mean(0).sum()), float((opens - opens.mean()) @ odds[1:, -1]), *links.tolist()]


def _links(sentences: Sequence[Sequence[str]], paragraphs: np.ndarray) -> list[float]:
    """By how many standard errors close sentences share more words than any two do."""
    stems = [{word[:_STEM_LETTERS] for word in words if zipf(word) < _GRAMMAR_ZIPF} for words in sentences]
    repeated = sorted((stem, n) for stem, n in Counter(stem for found in stems for stem in found).items() if n > 1)
    has = np.array([[stem in found for stem, _ in repeated] for found in stems], float)
    sizes = has.sum(1) + 2
    distance = np.abs(np.subtract.outer(np.arange(len(stems)), np.arange(len(stems))))
    shared = np.sqrt((has / [n - 1 for _, n in repeated]) @ has.T / np.outer(sizes, sizes) ** 0.25)
    # A long sentence shares words with every other.
    usual = (shared * (distance > 0)).sum(1) / (len(stems) - 1)
    shared = shared - usual[:, None] - usual + usual.mean()
    spread = shared[distance > 0].std() + 1e-6
    groups = distance == 1, (distance == 2) | (distance == 3), (distance > 0) & (paragraphs[:, None] == paragraphs)
    return [shared[pairs].sum() / spread / np.sqrt(2 * max(1, pairs.sum())) for pairs in groups]


def shuffle_evidence(text: str, weights: Mapping[str, Sequence[float]]) -> list[float]:
    """The order measures, and then the length, which says how high a well-ordered text's would be."""
    sentences = min(len(sentence_spans(text)), _FULL_SENTENCES)
    return [*order_measures(text, weights), math.sqrt(sentences)]


@dataclass(frozen=True)
class ShuffleDetector:
    """A linear rule on `shuffle_evidence`."""

    terms: dict[str, list[float]]
    slopes: list[float]
    threshold: float

    def is_shuffled(self, text: str) -> bool:
        if len(sentence_spans(text)) < JUDGED_SENTENCES:
            return False
        return bool(np.dot(shuffle_evidence(text, self.terms), self.slopes) > self.threshold)


@cache
def bundled_detector() -> ShuffleDetector:
    return ShuffleDetector(**json.loads(DETECTOR_FILE.read_bytes()))
