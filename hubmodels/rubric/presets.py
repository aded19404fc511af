"""Rubrics that are ready to use. Their descriptors are our own, and no exam board's."""

import re
import tomllib
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

from hubmodels.rubric.rubrics import Band, Criterion, Rubric

_USUAL_TOTAL = 20
_OUT_OF = re.compile(r"(?:out[- ]?of[- ]?|/)?(\d{1,6})", re.IGNORECASE)


def presets() -> list[Rubric]:
    return [one_mark(_USUAL_TOTAL), *map(_rubric, _written()["rubrics"].values())]


def preset_named(name: str) -> Rubric | None:
    """By its short name, such as "ielts" or "out-of-30"."""
    if found := _OUT_OF.fullmatch(name.strip()):
        return one_mark(int(found[1]))
    written = _written()["rubrics"].get(name.strip().lower())
    return _rubric(written) if written else None


def preset_names() -> list[str]:
    return [f"out-of-{_USUAL_TOTAL}", *_written()["rubrics"]]


def one_mark(out_of: int) -> Rubric:
    """One mark for the whole essay, with the scale cut into equal bands."""
    descriptors = _written()["one_mark"]
    edges = [round(place * (out_of + 1) / len(descriptors)) for place in range(len(descriptors) + 1)]
    spans = zip(pairwise(edges), descriptors, strict=True)
    bands = tuple(Band(low, above - 1, descriptor) for (low, above), descriptor in spans if above > low)
    return Rubric(f"One mark out of {out_of}", (Criterion("Mark", bands),))


def _rubric(written: dict[str, Any]) -> Rubric:
    criteria = []
    for found in written["criteria"]:
        bands = tuple(Band(points, points, descriptor) for points, descriptor in enumerate(found["descriptors"]))
        criteria.append(Criterion(found["name"], bands, informed_by=found["informed_by"]))
    return Rubric(written["name"], tuple(criteria), written["totalling"])


@cache
def _written() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
