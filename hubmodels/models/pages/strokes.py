"""What the shapes of the strokes show, with no reading: whether a line is typed, and which words are crossed out."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from hubmodels.models.pages.lines import INKED, Strip

# These four are in units of a line's `size`.
_LEVEL = 0.06
_LEAST_WIDTH = 1.5
_LEAST_CROSSED_WIDTH = 2.0
_STRIKE_TOLERANCE = 0.12
_STRIKE_SLOPES = (-0.15, -0.1, -0.05, 0, 0.05, 0.1, 0.15)
# A line through a word closes loops, which the bar of a "t" does not. A scribble closes many, and is dark.
_STRUCK_SHARE = 0.78
_STRUCK_LOOPS = 4
_SCRIBBLED_DARKNESS = 1.4
_SCRIBBLED_LOOPS = 9


class _Shape(NamedTuple):
    """Strokes that touch each other."""

    line: int
    rows: slice
    columns: slice
    ink: np.ndarray
    size: float


def level_letters(strip: Strip) -> np.ndarray:
    """For each letter, whether it stands just as low as the next. No hand is as steady as print."""
    shapes = cv2.connectedComponentsWithStats((strip.ink > INKED).astype(np.uint8))[2][1:]
    letters = shapes[shapes[:, cv2.CC_STAT_HEIGHT] > strip.track.size / 2]
    letters = letters[letters[:, cv2.CC_STAT_LEFT].argsort()]
    bottoms = letters[:, cv2.CC_STAT_TOP] + letters[:, cv2.CC_STAT_HEIGHT]
    return np.abs(np.diff(bottoms)) <= max(1, _LEVEL * strip.track.size)


def without_crossings(strips: Sequence[Strip]) -> list[tuple[Strip, list[np.ndarray]]]:
    """Each strip with its crossed-out words rubbed out, and the page's columns where each of those was."""
    shapes = [shape for line, strip in enumerate(strips) for shape in _shapes(line, strip)]
    usual = float(np.median(list(map(_darkness, shapes)))) if shapes else 1.0
    found: list[tuple[Strip, list[np.ndarray]]] = [(replace(strip, ink=strip.ink.copy()), []) for strip in strips]
    for shape in shapes:
        if _is_crossed_out(shape, usual):
            strip, places = found[shape.line]
            strip.ink[shape.rows, shape.columns][cv2.dilate(shape.ink, np.ones((5, 5), np.uint8)) > 0] = 0
            places.append(strip.columns[shape.columns])
    return found


def _shapes(line: int, strip: Strip) -> Iterator[_Shape]:
    size = strip.track.size
    _, labels, stats, _ = cv2.connectedComponentsWithStats((strip.ink > INKED).astype(np.uint8))
    for number, (left, top, width, height, _) in enumerate(stats):
        if number and width >= _LEAST_WIDTH * size and height >= size / 2:
            rows = slice(top, top + height)
            columns = slice(left, left + width)
            yield _Shape(line, rows, columns, (labels[rows, columns] == number).astype(np.uint8), size)


def _is_crossed_out(shape: _Shape, usual_darkness: float) -> bool:
    if shape.ink.shape[1] < _LEAST_CROSSED_WIDTH * shape.size:
        return False
    # The paper around it, and its own ink, are not loops.
    loops = cv2.connectedComponents(1 - np.pad(shape.ink, 1), connectivity=4)[0] - 2
    if loops >= _SCRIBBLED_LOOPS and _darkness(shape) >= _SCRIBBLED_DARKNESS * usual_darkness:
        return True
    return loops >= _STRUCK_LOOPS and _struck_share(shape) >= _STRUCK_SHARE


def _darkness(shape: _Shape) -> float:
    """The share of its darkest band that is ink."""
    band = max(1, min(len(shape.ink), round(0.8 * shape.size)))
    return float(np.convolve(shape.ink.mean(1), np.ones(band) / band, "valid").max())


def _struck_share(shape: _Shape) -> float:
    """The share of its width that one straight stroke crosses, with ink both above and below it."""
    height, width = shape.ink.shape
    thick = cv2.dilate(shape.ink, np.ones((max(2, round(_STRIKE_TOLERANCE * shape.size)), 1), np.uint8))
    longest = 0
    for slope in _STRIKE_SLOPES:
        matrix = np.array([[1, 0, 0], [slope, 1, -slope * width / 2]])
        rows, own = (
            cv2.warpAffine(ink, matrix, (width, height), flags=cv2.INTER_NEAREST) for ink in (thick, shape.ink)
        )
        above = own.sum(1).cumsum() / max(1, own.sum())
        for row in rows[(above > 0.3) & (above < 0.7)]:
            edges = np.flatnonzero(np.diff(row, prepend=0, append=0))
            longest = max(longest, np.diff(edges)[::2].max(initial=0))
    return longest / width
