"""Made-up material for each rule: sentences with one error, and something to write."""

import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files
from typing import Self

from rapidfuzz.distance import Postfix, Prefix

_ENTRY = re.compile(r"\[(.*)\|(.*)\]")


@dataclass(frozen=True)
class Exercise:
    """A sentence that has `wrong` where it needs `right`."""

    before: str
    wrong: str
    right: str
    after: str

    @classmethod
    def between(cls, question: str, answer: str) -> Self:
        """From a sentence and its correction. Both readings are whole words, so that either can fill a gap."""
        old = question.split()
        new = answer.split()
        head = Prefix.similarity(old, new)
        tail = Postfix.similarity(old[head:], new[head:])
        is_added_or_dropped = head + tail in (len(old), len(new))
        if is_added_or_dropped and tail:
            tail -= 1
        elif is_added_or_dropped:
            head = max(0, head - 1)
        wrong = " ".join(old[head : len(old) - tail])
        right = " ".join(new[head : len(new) - tail])
        shares_stop = re.search(r"\w[.,?!]$", wrong) and wrong[-1] == right[-1]
        stop = right[-1] if shares_stop else ""
        before = " ".join([*new[:head], ""])
        after = " ".join([stop, *new[len(new) - tail :]])
        return cls(before, wrong.removesuffix(stop), right.removesuffix(stop), after)

    @property
    def question(self) -> str:
        return self.before + self.wrong + self.after

    @property
    def answer(self) -> str:
        return self.before + self.right + self.after


@dataclass(frozen=True)
class Material:
    """An entry of practice.toml, which says what each field is for."""

    task: str
    easy: Sequence[str]
    harder: Sequence[str]
    hint: str = ""
    veiled_title: str = ""
    needs_context: bool = False

    def exercises(self, *, is_beginner: bool, draw: int = 0) -> list[Exercise]:
        """Those that suit the level come first. `draw` says which of them leads."""
        sets = (self.easy, self.harder) if is_beginner else (self.harder, self.easy)
        entries = [entries[(draw + step) % len(entries)] for entries in sets for step in range(len(entries))]
        return [Exercise.between(_ENTRY.sub(r"\1", entry), _ENTRY.sub(r"\2", entry)) for entry in entries]


_ENTRIES = tomllib.loads(files("hubmodels.reports").joinpath("practice.toml").read_text("utf-8"))
BANK = {rule: Material(**entry) for rule, entry in _ENTRIES.items()}
