"""A review follows its essay when the essay's text is changed."""

from dataclasses import replace
from typing import TypeVar

import regex
from rapidfuzz.distance import Indel

from hubmodels.assessment.records import Comment
from hubmodels.classroom.reviewing.review import Review
from hubmodels.text.edits import Edit, Flag

Placed = TypeVar("Placed", Edit, Flag, Comment)
_TOKEN = regex.compile(r"\w+|\s+|.")


class Alignment:
    """Where the parts of an old text are in a new one. The two are compared by whole words."""

    def __init__(self, old: str, new: str) -> None:
        self.old = old
        self.new = new
        first, second = (list(_TOKEN.finditer(text)) for text in (old, new))
        steps = Indel.opcodes([token[0] for token in first], [token[0] for token in second])
        # The start and the end in the old text of each stretch that both have, and how far it has moved.
        self._kept = [
            (first[a].start(), first[a + size - 1].end(), second[b].start() - first[a].start())
            for a, b, size in steps.as_matching_blocks()
            if size
        ]

    def kept(self, start: int, end: int) -> tuple[int, int] | None:
        """None if any of it has changed."""
        shifts = (shift for first, last, shift in self._kept if first <= start and end <= last)
        return next(((start + shift, end + shift) for shift in shifts), None)

    def stretched(self, start: int, end: int) -> tuple[int, int]:
        """Over whatever has taken the place of its words."""
        if found := self.kept(start, end):
            return found
        starts = (min(start, last) + shift for first, last, shift in self._kept if first <= start)
        ends = (max(end, first) + shift for first, last, shift in self._kept if end <= last)
        return max(starts, default=0), min(ends, default=len(self.new))


def followed(review: Review, alignment: Alignment) -> Review:
    """Comments always stay. A mark, or a verdict on one, goes if its own words were changed."""
    verdicts = {}
    for key, verdict in review.verdicts.items():
        start, end, *replacement = key.split(":", 2)
        if span := alignment.kept(int(start), int(end)):
            verdicts[":".join([*map(str, span), *replacement])] = verdict
    # The teacher's own words on a mark are not lost with it.
    reasons = [
        Comment(mark.start, mark.end, mark.explanation)
        for mark in review.own_marks
        if mark.explanation and not alignment.kept(mark.start, mark.end)
    ]
    comments = (_placed(note, alignment.stretched(note.start, note.end)) for note in (*review.comments, *reasons))
    return replace(
        review,
        verdicts=verdicts,
        edits=_kept(review.edits, alignment),
        flags=_kept(review.flags, alignment),
        kept_edits=_kept(review.kept_edits, alignment),
        kept_flags=_kept(review.kept_flags, alignment),
        comments=tuple(sorted((_on_a_word(note, alignment.new) for note in comments), key=lambda note: note.start)),
    )


def _kept(marks: tuple[Placed, ...], alignment: Alignment) -> tuple[Placed, ...]:
    return tuple(_placed(mark, span) for mark in marks if (span := alignment.kept(mark.start, mark.end)))


def _placed(mark: Placed, span: tuple[int, int]) -> Placed:
    return replace(mark, start=span[0], end=span[1])


def _on_a_word(comment: Comment, text: str) -> Comment:
    """One whose words have gone moves to the next word, or else to the last."""
    if text[comment.start : comment.end].strip():
        return comment
    word = regex.search(r"\S+", text, pos=comment.start) or regex.search(r"(?r)\S+", text)
    return _placed(comment, word.span()) if word else comment
