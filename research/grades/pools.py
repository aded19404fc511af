"""Marked essays to draw classes from. The method was tuned on each corpus's "dev" pools, and no others."""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import TypeVar

from hubmodels.core.scales import TRAITS
from hubmodels.training.data.corpora import find_files, load_ellipse, load_ellipse_overall, read_json_lines
from research.evaluation.asap_corpus import load_asap_essays

Item = TypeVar("Item")
# A band from 1 to 5, and a third of it. "2.3T" is a script that was marked down to 2.3.
_FCE_MARK = re.compile(r"([1-5])\.([1-3])T?")
_FCE_DEV_ESSAYS = 150
_ELLIPSE_ESSAYS = 600
_ASAP_ESSAYS = {"dev": 70, "test": 80}
# Each of the others is much like one of these.
_ASAP_DEV_SETS = (1, 3, 5, 7, 8)


@dataclass(frozen=True)
class Pool:
    """Essays that are marked on one scale, from `lowest` to `highest` in steps of `step`."""

    corpus: str
    texts: list[str]
    marks: list[float]
    lowest: float
    highest: float
    step: float = 1.0


def pools(data: Path, part: str) -> list[Pool]:
    return [*fce(data, part), *ellipse(data, part), *asap(data, part)]


def _sample(items: Sequence[Item], most: int) -> list[Item]:
    return random.Random(0).sample(items, min(most, len(items)))


def fce(data: Path, part: str) -> Iterator[Pool]:
    """The letter that all candidates write is one pool, and the tasks that they choose from are another."""
    for name in ["train"] if part == "dev" else ["dev", "test"]:
        records = read_json_lines(find_files(data / "gec/fce", f"fce[.-]{name}.json"))
        marked = [(record, found) for record in records if (found := _FCE_MARK.fullmatch(record.get("answer-s", "")))]
        for is_letter in (True, False):
            own = _sample([pair for pair in marked if (pair[0]["q"] == "1") == is_letter], _FCE_DEV_ESSAYS)
            marks = [3.0 * int(found[1]) + int(found[2]) - 3 for _, found in own]
            yield Pool("FCE", [record["text"] for record, _ in own], marks, 0, 15)


def ellipse(data: Path, part: str) -> Iterator[Pool]:
    """Only the test essays have an overall mark. For the others, the traits' mean to the nearest half stands in."""
    essays = load_ellipse(data)[part]
    if part == "test":
        marks = load_ellipse_overall(data)
    else:
        marks = [round(2 * fmean(essay[trait] for trait in TRAITS)) / 2 for essay in essays]
    own = _sample(list(zip(essays["text"], marks, strict=True)), _ELLIPSE_ESSAYS)
    yield Pool("ELLIPSE", [text for text, _ in own], [mark for _, mark in own], 1, 5, 0.5)


def asap(data: Path, part: str) -> Iterator[Pool]:
    for number, task in load_asap_essays(data).items():
        if part == "test" or number in _ASAP_DEV_SETS:
            rows = _sample(task.folds[0][part], _ASAP_ESSAYS[part])
            texts = [task.texts[row] for row in rows]
            yield Pool("ASAP", texts, [task.marks[row] for row in rows], task.scale.lowest, task.scale.highest)
