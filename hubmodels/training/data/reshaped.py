"""Essays cut, joined, corrected or shuffled. Each keeps its writer, so it shows a model what should not matter."""

import random
import re
from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from typing import NamedTuple

from hubmodels.text.sentences import sentence_spans
from hubmodels.training.data.levelled import Essay
from hubmodels.training.data.pairs import essay_pairs

_EXCERPT_WORDS = (30, 70)
_CROP_WORDS = (40, 90)
_OPENINGS_SHARE = 0.6
_LARGEST_EXCERPT = 0.75
_JOINED_ESSAYS = 3
_LEAST_SENTENCES = 6


class Reshaped(NamedTuple):
    """`sources` are the places of the essays that it was made from."""

    text: str
    sources: tuple[int, ...]

    def as_essay(self, essays: Sequence[Essay]) -> Essay:
        """With the level and the writer of its first source."""
        return essays[self.sources[0]] | {"text": self.text}


def excerpts(essays: Sequence[Essay], seed: int) -> Iterator[Reshaped]:
    """The opening or the ending of each essay that is long enough.

    They are whole sentences, as a short answer is. From `crops` alone, a model would learn that a text which breaks off
    is a strong one.
    """
    for place, essay in enumerate(essays):
        text = essay["text"]
        rng = random.Random(f"{seed}:{text}")
        wanted = rng.randint(*_EXCERPT_WORDS)
        spans = sentence_spans(text)
        openings = (text[:end] for _, end in spans)
        endings = (text[start:] for start, _ in reversed(spans))
        candidates = openings if rng.random() < _OPENINGS_SHARE else endings
        excerpt = next((found for found in candidates if len(found.split()) >= wanted), text)
        if len(excerpt.split()) <= _LARGEST_EXCERPT * len(text.split()):
            yield Reshaped(excerpt, (place,))


def crops(essays: Sequence[Essay], seed: int) -> Iterator[Reshaped]:
    """The first words of each essay that is long enough. They break off, as a timed answer may."""
    for place, essay in enumerate(essays):
        words = list(re.finditer(r"\S+", essay["text"]))
        wanted = random.Random(f"{seed}:{essay['text']}").randint(*_CROP_WORDS)
        if wanted < len(words):
            yield Reshaped(essay["text"][: words[wanted - 1].end()], (place,))


def joins(essays: Sequence[Essay], seed: int) -> Iterator[Reshaped]:
    """Essays of one level, three at a time."""
    places = random.Random(seed).sample(range(len(essays)), len(essays))
    for _, same in groupby(sorted(places, key=lambda p: essays[p]["level"]), lambda p: essays[p]["level"]):
        for group in zip(*[same] * _JOINED_ESSAYS, strict=False):
            yield Reshaped("\n\n".join(essays[place]["text"] for place in group), group)


def corrected(essays: Sequence[Essay]) -> Iterator[Reshaped]:
    for place, essay in enumerate(essays):
        if essay.get("edits"):
            yield Reshaped(essay_pairs([essay])[0].target, (place,))


def sampled(essays: Sequence[Essay], seed: int) -> dict[str, list[Reshaped]]:
    """Some of each kind that keeps its level. All would take long to encode."""
    return {
        "excerpts": list(excerpts(essays, seed)),
        "corrected": list(islice(corrected(essays), 0, None, 2)),
        "joins": list(islice(joins(essays, seed), 0, None, 3)),
    }


def shuffled(texts: Sequence[str], seed: int) -> Iterator[Reshaped]:
    """The sentences in random order. The breaks between paragraphs stay where they were."""
    rng = random.Random(seed)
    for place, text in enumerate(texts):
        spans = sentence_spans(text)
        if len(spans) >= _LEAST_SENTENCES:
            gaps = [text[end:start] for (_, end), (start, _) in zip(spans, [*spans[1:], (len(text), 0)], strict=True)]
            moved = (text[start:end] for start, end in rng.sample(spans, len(spans)))
            yield Reshaped("".join(sentence + gap for sentence, gap in zip(moved, gaps, strict=True)), (place,))
