"""A picture of a page to its transcript. Print needs only the small reader, and handwriting needs both."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property, partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from PIL import Image

from hubmodels.documents.transcripts import Transcript
from hubmodels.models.engine.workers import in_parallel
from hubmodels.models.pages import cleaning, lines, strokes
from hubmodels.models.pages.agreement import places_in
from hubmodels.models.pages.choosing import handwritten_words, typed_words
from hubmodels.models.pages.layout import Found, Line, transcript_of, with_additions
from hubmodels.models.pages.lines import Strip
from hubmodels.models.pages.small_reader import Letters, SmallReader

if TYPE_CHECKING:
    from hubmodels.models.pages.large_reader import LargeReader

# The lines of a page that slopes by fewer degrees are followed as they lie.
_LEVEL_ENOUGH = 3
_LINES_TO_TELL_UP = 3
_TYPED_LEVEL = 0.6
_UNSTEADY_LEVEL = 0.45
_LETTERS_TO_TELL = 8
_SURE_LETTER = 0.9
_TYPED_SURE_SHARE = 0.9
# With no line read better than this, the picture is of something else.
_LEAST_LETTERS = 3
# The large reader squeezes any line into one square, and learnt on lines no longer than this.
_LONGEST_LINE = 62


class _Sheet(NamedTuple):
    """A page that has been turned by `degrees`. `added` numbers the strips that were written in between lines."""

    degrees: float
    strips: list[Strip]
    added: set[int]


class PageReader:
    def __init__(self) -> None:
        self.small = SmallReader()

    @cached_property
    def large(self) -> "LargeReader":
        from hubmodels.models.pages.large_reader import LargeReader, fetched

        return LargeReader(fetched())

    def prepare(self) -> None:
        """Fetch and convert what handwriting needs."""
        self.large  # noqa: B018

    def read(self, picture: bytes) -> tuple[Transcript, bytes]:
        """Also gives the picture that the words' boxes are on, which is upright, and smaller to keep."""
        with Image.open(io.BytesIO(picture)) as image:
            colours = np.asarray(image.convert("RGB"))
            sheet = self._upright(cleaning.evenly_lit(np.asarray(image.convert("L"))))
        upright = io.BytesIO()
        Image.fromarray(cleaning.turned(colours, sheet.degrees, 255)).save(upright, "WEBP", quality=60, method=1)
        return self._transcript(sheet), upright.getvalue()

    def _upright(self, ink: np.ndarray) -> _Sheet:
        cleaned, writing = self._cleaned(ink, 0)
        slope = lines.slope_of(writing, ink.shape)
        degrees = slope if abs(slope) > _LEVEL_ENOUGH else 0
        sheet = _sheet(degrees, *(self._cleaned(ink, degrees) if degrees else (cleaned, writing)))
        inks = sorted((found.ink for found in map(lines.trimmed, sheet.strips) if found), key=lambda ink: -ink.size)
        longest = inks[:_LINES_TO_TELL_UP]
        if self._sure_letters([line[::-1, ::-1] for line in longest]) > self._sure_letters(longest):
            return _sheet(degrees + 180, *self._cleaned(ink, degrees + 180))
        return sheet

    def _cleaned(self, ink: np.ndarray, degrees: float) -> tuple[np.ndarray, np.ndarray]:
        cleaned = cleaning.at_full_contrast(cleaning.without_rules(cleaning.turned(ink, degrees)))
        return cleaned, self.small.writing_in(cleaned)

    def _sure_letters(self, inks: Sequence[np.ndarray]) -> int:
        return sum((letters.chances > _SURE_LETTER).sum() for letters in in_parallel(self.small.read, inks))

    def _transcript(self, sheet: _Sheet) -> Transcript:
        readings = in_parallel(self._small_reading, sheet.strips)
        read = [letters for _, letters in filter(None, readings)]
        if not any((letters.chances > _SURE_LETTER).sum() >= _LEAST_LETTERS for letters in read):
            return Transcript()
        levels = list(map(strokes.level_letters, sheet.strips))
        is_typed = _is_typed(levels, read)
        if is_typed:
            words = [_typed(reading, level) for reading, level in zip(readings, levels, strict=True)]
        else:
            jobs = zip(strokes.without_crossings(sheet.strips), readings, strict=True)
            words = in_parallel(partial(self._handwritten, self.large), jobs)
        found = [Line(strip.track, own) for strip, own in zip(sheet.strips, words, strict=True)]
        return transcript_of(with_additions(found, set() if is_typed else sheet.added), is_typed)

    def _small_reading(self, whole: Strip) -> tuple[Strip, Letters] | None:
        strip = lines.trimmed(whole)
        return (strip, self.small.read(strip.ink)) if strip else None

    def _handwritten(
        self, large: "LargeReader", job: tuple[tuple[Strip, list[np.ndarray]], tuple[Strip, Letters] | None]
    ) -> list[Found]:
        (whole, crossings), reading = job
        if crossings:
            reading = self._small_reading(whole)
        words = [Found("", lines.box_on(whole.track, columns), is_doubtful=True) for columns in crossings]
        for strip, letters in self._parts(*reading) if reading else ():
            if any(map(str.isalnum, letters.text)):
                words += handwritten_words(places_in(letters, large.look(strip.ink)), strip)
        return words

    def _parts(self, strip: Strip, letters: Letters) -> Iterator[tuple[Strip, Letters]]:
        """A long line is cut in two, at the widest gap near its middle."""
        cut = lines.widest_gap(strip) if len(letters.text) > _LONGEST_LINE else None
        if cut is None:
            yield strip, letters
            return
        for columns in (slice(cut), slice(cut, None)):
            if reading := self._small_reading(Strip(strip.ink[:, columns], strip.columns[columns], strip.track)):
                yield reading


@cache
def page_reader() -> PageReader:
    """No choice of checkpoints changes a public model, so a process has one."""
    return PageReader()


def _sheet(degrees: float, ink: np.ndarray, writing: np.ndarray) -> _Sheet:
    tracks = lines.tracks_in(writing, ink.shape)
    if not tracks:
        return _Sheet(degrees, [], set())
    added = lines.added_between(tracks)
    return _Sheet(degrees, lines.strips_of(ink, tracks, added), added)


def _is_unsteady(level: np.ndarray) -> bool:
    return len(level) >= _LETTERS_TO_TELL and level.mean() < _UNSTEADY_LEVEL


def _is_typed(levels: Sequence[np.ndarray], read: Sequence[Letters]) -> bool:
    """One line by hand, such as a name, does not make it a handwritten page."""
    level = np.concatenate(levels)
    is_sure = np.concatenate([letters.chances for letters in read]) > _SURE_LETTER
    is_steady = level.sum() > _TYPED_LEVEL * len(level) and sum(map(_is_unsteady, levels)) <= 1
    return bool(is_steady and is_sure.mean() >= _TYPED_SURE_SHARE)


def _typed(reading: tuple[Strip, Letters] | None, level: np.ndarray) -> list[Found]:
    words = typed_words(*reading) if reading else []
    return [replace(word, is_doubtful=True) for word in words] if _is_unsteady(level) else words
