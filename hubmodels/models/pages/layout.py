"""Puts a page's lines of words together as paragraphs, and notes where each word is in the text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from hubmodels.documents.pdf_files import carried
from hubmodels.documents.transcripts import Box, Transcript, Word
from hubmodels.models.pages.lines import Track, pitch_of

_PARAGRAPH_GAP = 1.5
# Shares of the width of the writing.
_INDENT = 0.03
_HANDWRITTEN_INDENT = 0.06
_ROOM = 0.1
_SHORT_LINE = 0.65
_HEADING_LINES = 3


@dataclass(frozen=True)
class Found:
    """A word with the punctuation `before` and `after` it. One with no `text` is ink that is left out."""

    text: str
    box: Box
    before: str = ""
    after: str = ""
    is_doubtful: bool = False
    other: str = ""
    is_surely_small: bool = False


class Line(NamedTuple):
    track: Track
    words: list[Found]

    @property
    def text(self) -> str:
        return " ".join(word.before + word.text + word.after for word in self.words if word.text)

    @property
    def left(self) -> int:
        return min(word.box[0] for word in self.words)

    @property
    def right(self) -> int:
        return max(word.box[2] for word in self.words)


def with_additions(lines: Sequence[Line], added: set[int]) -> list[Line]:
    """Words that were written in above a line go into it. Where they belong is a guess, so they are doubtful."""
    found = []
    waiting: list[Found] = []
    for number, line in enumerate(lines):
        if number in added:
            waiting += [replace(word, is_doubtful=True) for word in line.words]
        elif words := [*line.words, *waiting]:
            found.append(Line(line.track, sorted(words, key=lambda word: word.box[0] + word.box[2])))
            waiting = []
    return found


def transcript_of(lines: Sequence[Line], is_typed: bool) -> Transcript:
    text = ""
    words = []
    for line, starts_paragraph in zip(lines, _paragraph_starts(lines, is_typed), strict=True):
        if line.text and text:
            text = f"{text}\n\n" if starts_paragraph else carried(text, line.text)
        has_started = False
        for found in line.words:
            if found.text:
                text += f" {found.before}" if has_started else found.before
                has_started = True
            start = len(text)
            text += found.text
            words.append(Word(start, len(text), found.box, found.is_doubtful, found.other, found.is_surely_small))
            text += found.after
    return Transcript(text, tuple(words), has_sure_forms=is_typed)


def _paragraph_starts(lines: Sequence[Line], is_typed: bool) -> Iterator[bool]:
    if not lines:
        return
    pitch = pitch_of([line.track for line in lines])
    margin = min(line.left for line in lines)
    edge = max(line.right for line in lines)
    width = edge - margin
    indent = (_INDENT if is_typed else _HANDWRITTEN_INDENT) * width
    yield True
    for number, line in enumerate(lines[1:], 1):
        above = lines[number - 1]
        below = lines[min(number + 1, len(lines) - 1)]
        is_finished = above.text.rstrip("\"'”’)").endswith((".", "!", "?", ":"))
        is_apart = above.track.above(line.track) > _PARAGRAPH_GAP * pitch
        first_word = line.words[0].box[2] - line.words[0].box[0]
        had_room = edge - above.right > first_word + _ROOM * width
        is_indented = line.left - max(margin, min(above.left, below.left)) > indent and line.left - above.left > indent
        is_short = above.right - above.left < _SHORT_LINE * width
        is_heading = number <= _HEADING_LINES and above.text.lower().startswith(("name", "class", "date"))
        if is_finished:
            yield is_apart or is_indented or (had_room and (is_typed or is_short))
        else:
            yield is_heading or (not line.text[:1].islower() and (is_apart or (had_room and is_short)))
