"""Sentence pairs for the corrector, cut from essays that carry character edits."""

import random
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from hubmodels.core.errors import InputError
from hubmodels.text.normalise import plain
from hubmodels.text.sentences import sentence_spans


class Pair(NamedTuple):
    source: str
    target: str


def sentence_pairs(essays: Iterable[Mapping[str, Any]]) -> list[Pair]:
    """One pair per sentence, in natural, untokenised text. Unchanged sentences are included."""
    return [pair for essay in essays for pair in _by_sentence(essay["text"], essay["edits"])]


def essay_pairs(essays: Iterable[Mapping[str, Any]]) -> list[Pair]:
    """Whole essays and their corrected forms."""
    return [Pair(essay["text"], _apply(essay["text"], 0, len(essay["text"]), essay["edits"])) for essay in essays]


def _by_sentence(text: str, edits: list[Mapping[str, Any]]) -> Iterator[Pair]:
    spans = sentence_spans(text)
    start = None
    for index, (sentence_start, end) in enumerate(spans):
        start = sentence_start if start is None else start
        following = spans[index + 1][0] if index + 1 < len(spans) else len(text) + 1
        # An edit that joins two sentences only makes sense with both in view.
        if any(edit["start"] < end and edit["end"] > following for edit in edits):
            continue
        inside = [edit for edit in edits if start <= edit["start"] <= end]
        source, target = plain(text[start:end]), _tidy(_apply(text, start, end, inside))
        if source and target:
            yield Pair(source, target)
        start = None


def _apply(text: str, start: int, end: int, edits: list[Mapping[str, Any]]) -> str:
    pieces = []
    for edit in edits:
        replacement = edit["replacement"]
        if edit["start"] == edit["end"]:
            replacement = _spaced(text, edit["start"], replacement)
        pieces += [text[start : edit["start"]], replacement]
        start = max(start, edit["end"])
    return "".join(pieces) + text[start:end]


def _spaced(text: str, position: int, insertion: str) -> str:
    """Annotators often insert a word at the edge of another without typing the space."""
    before, after = text[position - 1 : position], text[position : position + 1]
    if after.isalnum() and not before.isalnum() and insertion[-1:].isalnum():
        return insertion + " "
    if before.isalnum() and not after.isalnum() and insertion[:1].isalnum() and insertion != "s":
        return " " + insertion
    return insertion


def _tidy(target: str) -> str:
    return re.sub(r" ([,.;:!?])(?= |$)", r"\1", plain(target))


def thin_unchanged(pairs: Iterable[Pair], share: float, seed: int) -> list[Pair]:
    """All corrected pairs and a share of the rest, which teach little for what they cost."""
    rng = random.Random(seed)
    return [pair for pair in pairs if pair.source != pair.target or rng.random() < share]


def portion(stages: Sequence[Sequence[Pair]], skip: int, count: int) -> list[list[Pair]]:
    """About `count` pairs, shared among the stages, that come after the first `skip` of one fixed order."""
    total = sum(map(len, stages))
    if skip >= total:
        raise InputError(f"There are only {total} pairs, so {skip} cannot be skipped.")
    portions = []
    for stage in stages:
        share = len(stage) / total
        order = random.Random(0).sample(stage, len(stage))
        portions.append(order[round(share * skip) : round(share * (skip + count))])
    return portions
