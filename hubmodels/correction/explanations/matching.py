"""Finds the rule whose slip, made in the corrected text, gives back what the student wrote."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from hubmodels.correction.explanations.pieces import Piece
from hubmodels.rules.breaking import ranked_patterns, slips_of
from hubmodels.rules.error_patterns import ErrorPattern
from hubmodels.rules.quoting import word_bounds
from hubmodels.text.normalise import plain
from hubmodels.text.parsing import ParsedText

_WORD = re.compile(r"[\w']+|\S")
_SHORT_FORMS = [
    (re.compile(pattern), full)
    for pattern, full in (
        (r"\b(?:can't|cant|cannot)\b", "can not"),
        (r"\bwon't", "will not"),
        (r"n't\b|(?:(?<=\bdo)|(?<=\bdoes)|(?<=\bdid)|(?<=\bis)|(?<=\bare)|(?<=\bwas)|(?<=ould))nt\b", " not"),
        (r"'m\b|(?<=\bi)m\b", " am"),
        (r"'re\b", " are"),
        (r"'ve\b", " have"),
        (r"'ll\b", " will"),
        (r"'d\b", " would"),
        (r"'s\b", " is"),
    )
]
# A rule's function is called on a word within this many tokens of the change that it explains.
_REACH = 3
_UNLISTED = 2


class Match(NamedTuple):
    """With `is_sure`, what the student wrote cannot be read as good English."""

    rule: str
    reason: str
    is_sure: bool


def _lower_words(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(plain(text).lower()))


@lru_cache(1_000)
def full_words(text: str) -> tuple[str, ...]:
    text = plain(text).lower()
    for pattern, full in _SHORT_FORMS:
        text = pattern.sub(full, text)
    return tuple(_WORD.findall(text))


# From loosest to strictest. Texts are compared by the first that sees the student's error, so that "dont" for
# "doesn't" is still agreement.
_VIEWS: tuple[Callable[[str], Sequence[str]], ...] = (full_words, _lower_words, lambda text: plain(text).lower(), plain)


class _Placed(NamedTuple):
    """A pattern, with its function's rank and the span of its whole words."""

    pattern: ErrorPattern
    rank: int
    start: int
    end: int


class Matcher:
    def __init__(self, corrected: ParsedText) -> None:
        self.corrected = corrected
        self._patterns: dict[int, list[_Placed]] = {}

    def _patterns_at(self, index: int) -> list[_Placed]:
        if index not in self._patterns:
            parsed = self.corrected
            self._patterns[index] = []
            for rank, pattern in ranked_patterns(parsed.doc[index]):
                if pattern.wrong or pattern.also:
                    first, stop = word_bounds(parsed.doc, pattern.start, pattern.stop)
                    self._patterns[index].append(_Placed(pattern, rank, parsed.starts[first], parsed.ends[stop - 1]))
        return self._patterns[index]

    def match(self, run: Sequence[Piece], whole: Piece) -> Match | None:
        """The best rule that accounts for all of `run`, which `whole` spans."""
        first, stop = self.corrected.token_range(whole.at, whole.new_end)
        # A quick test first: a pattern that touches every piece reaches at least from the first to the last.
        latest_start = run[0].new_end + 1
        earliest_end = run[-1].at - 1
        fits = []
        for index in range(max(0, first - _REACH), min(len(self.corrected.doc), stop + _REACH)):
            for placed in self._patterns_at(index):
                if placed.start > latest_start or placed.end < earliest_end:
                    continue
                if all(_touches(piece, placed.start, placed.end) for piece in run) and (
                    fit := self._fit(placed, whole)
                ):
                    is_guess = fit[0] == _UNLISTED or not placed.pattern.is_sure
                    fits.append(((fit[0], is_guess, placed.rank), placed.pattern, fit[1]))
        if not fits:
            return None
        (_, is_guess, _), pattern, written = min(fits, key=lambda fit: fit[0])
        return Match(
            pattern.rule, pattern.reason if isinstance(pattern.reason, str) else pattern.reason(written), not is_guess
        )

    def _fit(self, placed: _Placed, piece: Piece) -> tuple[int, str] | None:
        """How closely the student's words are this slip (0 exactly, 1 loosely, or `_UNLISTED`), and those words."""
        pattern = placed.pattern
        text = self.corrected.text
        starts = self.corrected.starts
        ends = self.corrected.ends
        start, end = _with_neighbours(self.corrected, min(piece.at, placed.start), max(piece.new_end, placed.end))
        right = text[start:end]
        written = text[start : piece.at] + piece.old + text[piece.new_end : end]
        view = next((view for view in _VIEWS if view(written) != view(right)), None)
        if view is None:
            return None
        seen = view(written)
        fits = []
        for slip in slips_of(self.corrected, pattern):
            broken = text[start : slip.start] + slip.wrong + text[slip.end : end]
            if view(broken) == seen:
                fits.append((int(plain(broken) != plain(written)), slip.wrong.lower()))
        if not fits and pattern.also is not None and isinstance(seen, tuple):
            before = view(text[start : starts[pattern.start]])
            after = view(text[ends[pattern.stop - 1] : end])
            stop = len(seen) - len(after)
            inner = " ".join(seen[len(before) : stop])
            if len(before) <= stop and seen[: len(before)] == before and seen[stop:] == after and pattern.also(inner):
                return _UNLISTED, inner
        return min(fits, default=None)


def _with_neighbours(parsed: ParsedText, start: int, end: int) -> tuple[int, int]:
    """A word on each side shows whether spaces and capitals are right."""
    first, stop = parsed.token_range(start, end)
    first, stop = word_bounds(parsed.doc, max(0, first - 1), min(len(parsed.doc), stop + 1))
    return min(start, parsed.starts[first]), max(end, parsed.ends[stop - 1])


def _touches(piece: Piece, start: int, end: int) -> bool:
    if piece.at < end and start < piece.new_end:
        return True
    is_beside = piece.at <= end + 1 and start - 1 <= piece.new_end
    return is_beside and (not piece.new.strip() or set(full_words(piece.new)) < set(full_words(piece.old)))
