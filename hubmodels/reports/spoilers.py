"""What would give away the answer to a mark that a student is meant to fix."""

import re
from collections.abc import Iterable
from itertools import pairwise

from hubmodels.reports.focus import Mark
from hubmodels.reports.practice import Exercise
from hubmodels.text.edits import Edit
from hubmodels.text.word_classes import CLOSED_CLASSES, are_forms_of_one_word

_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)?")
_QUOTED = re.compile("“(.*?)”")
_REACH = 40
_SMALL_WORDS = frozenset(
    "i you he she it we they me him her us them my your his its our their this that these those there who which "
    "and but or so if as not no can".split()
).union(*CLOSED_CLASSES.values())


class Spoilers:
    """The marked words and their fixes, in any form.

    A small word such as "the" is in nearly every sentence. It tells the answer only beside the student's own
    neighbouring word, or when an exercise swaps it for the very same word.
    """

    def __init__(self, text: str, marks: Iterable[Mark]) -> None:
        self._words: set[str] = set()
        self._spellings: set[str] = set()
        self._pairs: set[tuple[str, str]] = set()
        self._swaps: set[tuple[str, str]] = set()
        for mark in marks:
            self._add(text, mark)

    def _add(self, text: str, mark: Mark) -> None:
        before = _words(text[max(0, mark.start - _REACH) : mark.start])
        after = _words(text[mark.end : mark.end + _REACH])
        old = _words(text[mark.start : mark.end])
        new = _words(mark.replacement) if isinstance(mark, Edit) else old
        # A flag has no replacement, but its explanation may guess one.
        guesses = [] if isinstance(mark, Edit) else _words(" ".join(_QUOTED.findall(mark.explanation)))
        mended = [*before[-1:], *new, *after[:1]]
        if mark.code == "Sp":  # Small words that sound alike, such as "there" and "their", are the very answer.
            self._spellings.update(new)
        self._words |= {*old, *new, *guesses} - _SMALL_WORDS or {*before[-1:], *after[:2]} - _SMALL_WORDS
        self._pairs.update(pairwise(mended))
        # The rule for "a" and "an" cannot be practised without swapping them.
        if isinstance(mark, Edit) and {*old, *new} not in ({"a", "an"}, set()):
            self._swaps.add((" ".join(old), " ".join(new)))

    def are_in(self, sentence: str) -> bool:
        words = _words(sentence)
        large = {*words} - _SMALL_WORDS
        has_word = any(_are_kin(word, marked) for word in large for marked in self._words)
        return has_word or not self._spellings.isdisjoint(words) or not self._pairs.isdisjoint(pairwise(words))

    def are_quoted_in(self, advice: str) -> bool:
        return any(map(self.are_in, _QUOTED.findall(advice)))

    def spoil(self, exercise: Exercise) -> bool:
        swap = (" ".join(_words(exercise.wrong)), " ".join(_words(exercise.right)))
        return swap in self._swaps or self.are_in(exercise.answer) or self.are_in(exercise.wrong)


def _are_kin(word: str, marked: str) -> bool:
    """Also where a prefix makes the difference, as in agree and disagree."""
    return are_forms_of_one_word(word, marked) or (len(marked) > 4 and marked in word)


def _words(text: str) -> list[str]:
    return _WORD.findall(text.replace("’", "'").lower())
