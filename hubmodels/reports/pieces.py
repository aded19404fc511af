"""A text cut at its marks and comments, for the page and the Word file to write out."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

from hubmodels.assessment.records import Comment
from hubmodels.text.edits import Edit, Flag


@dataclass
class Piece:
    """`opens` and `closes` number the comments that start and end with it. A comment never cuts a mark."""

    start: int
    end: int
    mark: Edit | Flag | None = None
    is_noted: bool = False
    is_starred: bool = False
    is_doubtful: bool = False
    opens: list[int] = field(default_factory=list)
    closes: list[int] = field(default_factory=list)


def pieces_of(
    text: str,
    marks: Sequence[Edit | Flag],
    comments: Sequence[Comment],
    stars: Sequence[int] = (),
    doubtful: Sequence[tuple[int, int]] = (),
) -> list[Piece]:
    """`stars` are places in the text that a sign should follow."""
    spans = [*doubtful, *((comment.start, comment.end) for comment in comments)]
    cuts = sorted({*stars, *(place for span in spans for place in span)})
    pieces: list[Piece] = []
    position = 0

    def add_plain(end: int) -> None:
        inner = cuts[bisect_right(cuts, position) : bisect_left(cuts, end)]
        pieces.extend(Piece(*span) for span in pairwise([position, *inner, end]) if span[0] < span[1])

    for mark in marks:
        add_plain(mark.start)
        pieces.append(Piece(max(position, mark.start), max(position, mark.end), mark))
        position = pieces[-1].end
    add_plain(len(text))
    pieces.append(Piece(len(text), len(text)))
    starts = [piece.start for piece in pieces]
    ends = [piece.end for piece in pieces]
    for number, comment in enumerate(comments):
        first = min(bisect_right(ends, comment.start), len(pieces) - 1)
        pieces[first].opens.append(number)
        pieces[max(first, bisect_left(starts, comment.end) - 1)].closes.append(number)
    for star in stars:
        pieces[max(0, bisect_right(ends, star) - 1)].is_starred = True
    open_comments = 0
    for piece in pieces:
        piece.is_doubtful = any(start <= piece.start < piece.end <= end for start, end in doubtful)
        piece.is_noted = open_comments + len(piece.opens) > 0
        open_comments += len(piece.opens) - len(piece.closes)
    return pieces


class Drawing(NamedTuple):
    """How a mark is drawn: its `old` and `new` words, with the space around them kept outside."""

    lead: str
    old: str
    new: str
    trail: str


def drawing_of(old: str, mark: Edit | Flag) -> Drawing:
    """A change of space alone is drawn as ␣."""
    new = mark.replacement if isinstance(mark, Edit) else old
    if old != new and old.strip() == new.strip():
        return Drawing("", re.sub(r"\s+", "␣", old), re.sub(r"\s+", "␣", new), "")
    lead = " " if old[:1].isspace() or new[:1].isspace() else ""
    trail = " " if old[-1:].isspace() or new[-1:].isspace() else ""
    return Drawing(lead, old.strip(), new.strip(), trail)


def is_gap(mark: Edit | Flag) -> bool:
    """For a mark that is on no word: whether something must be added there, and not a space taken away."""
    return mark.start == mark.end or not isinstance(mark, Edit) or bool(mark.replacement.strip())


def word_diff(was: str, now: str) -> list[tuple[str, str]]:
    """Two readings as runs of words, side by side. The runs of a pair are equal where nothing changed."""
    old = was.split()
    new = now.split()
    steps = SequenceMatcher(None, old, new).get_opcodes()
    return [(" ".join(old[start:end]), " ".join(new[first:last])) for _, start, end, first, last in steps]
