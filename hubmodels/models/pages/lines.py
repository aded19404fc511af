"""Follows each line of writing across a page, and cuts it out straight, with no ink from its neighbours."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import cv2
import numpy as np
from scipy import ndimage

INKED = 90
# All of these are in units of a line's `size`.
_SAME_LINE = 1.0
_SMOOTHING = 4
_CORE = 0.3
_STRAY = 1.4
_REACH = 2.2
_WIDEST_GAP = 1.8
_MARGIN = 0.25
# A line that is this short, and this near the lines on both sides, was added between them.
_ADDED_WIDTH = 0.4
_ADDED_PITCH = 0.72
_COARSE = 3


@dataclass(frozen=True)
class Track:
    """The height of a line's middle at each of the page's `columns`. `size` is about that of a small letter."""

    columns: np.ndarray
    middles: np.ndarray
    size: float

    @property
    def left(self) -> float:
        return self.columns[0]

    @property
    def right(self) -> float:
        return self.columns[-1]

    def at(self, columns: np.ndarray | float) -> np.ndarray:
        return np.interp(columns, self.columns, self.middles)

    def above(self, other: "Track") -> float:
        """By how much, where the shorter of the two is."""
        shorter = min(self, other, key=lambda track: track.right - track.left)
        return float(np.median(other.at(shorter.columns) - self.at(shorter.columns)))


@dataclass(frozen=True)
class Strip:
    """A line's ink, straightened. `columns` says where on the page each of its own columns came from."""

    ink: np.ndarray
    columns: np.ndarray
    track: Track

    def box(self, left: float, right: float) -> tuple[int, int, int, int]:
        """On the page, of the ink between two places along the strip."""
        first = min(int(left * len(self.columns)), len(self.columns) - 1)
        span = np.arange(first, max(first + 1, round(right * len(self.columns))))
        inked = span[self.ink[:, span].max(0) > INKED]
        return box_on(self.track, self.columns[inked if len(inked) else span])


def box_on(track: Track, columns: np.ndarray) -> tuple[int, int, int, int]:
    middle = track.at(columns.mean())
    return int(columns[0]), int(middle - 1.2 * track.size), int(columns[-1]) + 1, int(middle + 1.2 * track.size)


def slope_of(writing: np.ndarray, shape: Sequence[int]) -> float:
    """The degrees, from -90 to 90, by which the page must be turned for its lines to be level."""
    contours, _ = cv2.findContours(writing.astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    scale = np.divide(shape, writing.shape)[::-1]
    total = 0j
    for contour in contours:
        corners = cv2.boxPoints(cv2.minAreaRect((contour[:, 0] * scale).astype(np.float32)))
        short, long = sorted((complex(*side) for side in np.diff(corners[:3], axis=0)), key=abs)
        # Doubled angles, since a line is the same from either end.
        total += (abs(long) - abs(short)) ** 2 * np.exp(2j * np.angle(long))
    return float(np.degrees(np.angle(total)) / 2)


def tracks_in(writing: np.ndarray, shape: Sequence[int]) -> list[Track]:
    """From top to bottom. The page must be about level."""
    tracks: list[Track] = []
    for run in sorted(_runs(writing, shape), key=lambda found: found.left):
        steps = {
            number: abs(track.middles[-1] - run.middles[0]) / max(track.size, run.size)
            for number, track in enumerate(tracks)
            if track.right < run.left + 2 * run.size and track.right < run.right
        }
        nearest = min(steps, key=steps.__getitem__, default=None)
        if nearest is None or steps[nearest] > _SAME_LINE:
            tracks.append(run)
        else:
            tracks[nearest] = _joined(tracks[nearest], run)
    ordered: list[Track] = []
    for track in sorted(tracks, key=lambda found: found.left - found.right):
        ordered.insert(sum(other.above(track) > 0 for other in ordered), track)
    return ordered


def _runs(writing: np.ndarray, shape: Sequence[int]) -> list[Track]:
    down, across = np.divide(shape, writing.shape)
    # Opening parts two lines that touch at a point.
    labels, _ = ndimage.label(ndimage.binary_opening(writing, np.ones((2, 7), bool)))
    runs = []
    for number, (rows, columns) in enumerate(ndimage.find_objects(labels), 1):
        own = labels[rows, columns] == number
        heights = own.sum(0)
        middles = np.arange(rows.start, rows.stop) @ own / heights + 0.5
        size = float(np.median(heights))
        smooth = ndimage.median_filter(middles, round(_SMOOTHING * size) | 1, mode="reflect")
        smooth = ndimage.gaussian_filter1d(smooth, _SMOOTHING * size / 2, mode="nearest")
        runs.append(Track((np.arange(columns.start, columns.stop) + 0.5) * across, smooth * down, size * down))
    return runs


def _joined(first: Track, second: Track) -> Track:
    is_new = second.columns > first.right
    size = np.average([first.size, second.size], weights=[len(first.columns), len(second.columns)])
    columns = np.concatenate([first.columns, second.columns[is_new]])
    middles = np.concatenate([first.middles, second.middles[is_new]])
    return Track(columns, ndimage.gaussian_filter1d(middles, size / 2, mode="nearest"), float(size))


def pitch_of(tracks: Sequence[Track]) -> float:
    """The usual distance from one full line to the next."""
    widest = max(track.right - track.left for track in tracks)
    full = [track for track in tracks if track.right - track.left > _ADDED_WIDTH * widest]
    drops = [upper.above(lower) for upper, lower in pairwise(full)]
    return float(np.median(drops)) if drops else 3 * full[0].size


def added_between(tracks: Sequence[Track]) -> set[int]:
    """The numbers of the tracks that hold words written in above the next one."""
    widest = max(track.right - track.left for track in tracks)
    near = _ADDED_PITCH * pitch_of(tracks)
    found = set()
    below = tracks[-1]
    for number in reversed(range(len(tracks) - 1)):
        track = tracks[number]
        is_short = len(track.columns) < _ADDED_WIDTH * len(below.columns) or track.right - track.left < widest / 5
        if is_short and track.above(below) < near and number:
            found.add(number)
        else:
            below = track
    return found


def strips_of(ink: np.ndarray, tracks: Sequence[Track], added: set[int]) -> list[Strip]:
    owners = _owners(ink, tracks, added)
    return [_straightened(ink, owners, number, track) for number, track in enumerate(tracks)]


def _owners(ink: np.ndarray, tracks: Sequence[Track], added: set[int]) -> np.ndarray:
    """The track that each point's ink belongs to, or -1. A stroke goes whole to the only line that it runs through."""
    drawn = np.full(-(-np.array(ink.shape) // _COARSE), -1)
    left = min(track.left - track.size for track in tracks)
    right = max(track.right + track.size for track in tracks)
    # A line goes on to the margins, in case its last word was not found. What was found is drawn over that.
    spans = [(number, left, right) for number in range(len(tracks)) if number not in added]
    spans += [(number, track.left, track.right) for number, track in enumerate(tracks)]
    for number, start, end in spans:
        along = np.arange(max(0, start), min(end, ink.shape[1] - 1))
        heights = tracks[number].at(along).clip(0, ink.shape[0] - 1)
        drawn[heights.astype(int) // _COARSE, along.astype(int) // _COARSE] = number
    distances, places = ndimage.distance_transform_edt(drawn < 0, return_indices=True)
    count, strokes = cv2.connectedComponents((ink > INKED // 2).astype(np.uint8))
    rows, columns = np.nonzero(strokes)
    stroke = strokes[rows, columns].astype(int)
    nearest = drawn[tuple(places)][rows // _COARSE, columns // _COARSE]
    sizes = np.array([track.size for track in tracks])
    distance = distances[rows // _COARSE, columns // _COARSE] * _COARSE / sizes[nearest]

    def tally(is_counted: np.ndarray) -> np.ndarray:
        cells = stroke[is_counted] * len(tracks) + nearest[is_counted]
        return np.bincount(cells, minlength=count * len(tracks)).reshape(count, -1)

    in_core = tally(distance < _CORE)
    nearby = tally(distance < _STRAY)
    whole = np.where(nearby.any(1), (1000 * in_core + nearby).argmax(1), -1)
    is_shared = (in_core > 0.2 * in_core.max(1, keepdims=True)).sum(1) > 1
    owners = np.full(ink.shape, -1, np.int16)
    owners[rows, columns] = np.where(is_shared[stroke], nearest, whole[stroke])
    return owners


def _straightened(ink: np.ndarray, owners: np.ndarray, number: int, track: Track) -> Strip:
    reach = round(_REACH * track.size)
    columns = np.arange(ink.shape[1])
    rows = np.rint(track.at(columns)).astype(int) + np.arange(-reach, reach + 1)[:, None]
    is_on_page = (rows >= 0) & (rows < ink.shape[0])
    rows = rows.clip(0, ink.shape[0] - 1)
    is_own = (owners[rows, columns] == number) & is_on_page
    # The faint edges of its strokes come too.
    return Strip(ink[rows, columns] * cv2.dilate(is_own.astype(np.uint8), np.ones((3, 3), np.uint8)), columns, track)


def trimmed(strip: Strip) -> Strip | None:
    """With narrow margins, and wide gaps closed up, as the readers expect a line. None if it has no ink."""
    size = strip.track.size
    is_inked = strip.ink > INKED
    if not is_inked.any():
        return None
    inked = np.flatnonzero(is_inked.any(0))
    is_kept = ndimage.distance_transform_edt(~is_inked.any(0)) <= _WIDEST_GAP * size / 2
    margin = round(_MARGIN * size)
    is_kept[: max(0, inked[0] - 2 * margin)] = False
    is_kept[inked[-1] + 2 * margin :] = False
    top, bottom = np.percentile(np.nonzero(is_inked)[0], (0.3, 99.7))
    middle = len(strip.ink) // 2
    top = max(0, round(min(top, middle - size / 2) - margin))
    bottom = round(max(bottom, middle + size / 2) + margin) + 1
    return Strip(strip.ink[top:bottom, is_kept], strip.columns[is_kept], strip.track)


def widest_gap(strip: Strip) -> int | None:
    """The middle of the widest space in the middle third of a line."""
    third = len(strip.columns) // 3
    room = ndimage.distance_transform_edt(strip.ink.max(0) <= INKED)[third : 2 * third]
    return third + int(room.argmax()) if room.any() else None
