"""Corrections as spans of the untouched original."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeVar

# A flag with less confidence is only a hint.
LIKELY = 0.5


@dataclass(frozen=True)
class Edit:
    """Put `replacement` in place of `text[start:end]`.

    `type` is ERRANT's. `code` is the correction code that people see, and `rule` is an id in the catalogue of rules,
    or None where no rule fits. `by_teacher` marks one that a teacher wrote or reworded.
    Edits of one text that have the same `group` need each other; see `corrections`.
    """

    start: int
    end: int
    replacement: str
    type: str = ""
    explanation: str = ""
    confidence: float | None = None
    rule: str | None = None
    code: str = ""
    by_teacher: bool = False
    group: int | None = None


@dataclass(frozen=True)
class Flag:
    """A place that seems wrong, with no confident replacement. `confidence` is the chance that it is wrong."""

    start: int
    end: int
    type: str
    explanation: str
    rule: str | None = None
    code: str = ""
    by_teacher: bool = False
    confidence: float | None = None


Mark = TypeVar("Mark", bound=Edit | Flag)
State = Literal["clean", "mended", "unfinished"]


@dataclass(frozen=True)
class SentenceState:
    """How the sentence `text[start:end]` read once its edits were made.

    It is "clean" if it reads as right with no edit, and "mended" if it does with its edits.
    An "unfinished" one may still hold an error, whether or not a flag shows where.
    `confidence` is the chance that a marker would leave the corrected sentence as it is.
    With careful effort, an unfinished one may have a `rewrite`: the whole sentence, in words that read back clean.
    """

    start: int
    end: int
    state: State
    confidence: float | None = None
    rewrite: str | None = None

    def holds(self, mark: Edit | Flag) -> bool:
        return self.start <= mark.start <= self.end and (mark.start < self.end or mark.start == mark.end)


@dataclass(frozen=True)
class Round:
    """The text after one round of fluent correction, with its sentences' mean fluency."""

    stage: str
    text: str
    fluency: float


@dataclass(frozen=True)
class Repair:
    """An unknown word, or a whole sentence in another language. `kind` is "misspelt", "foreign", "invented" or "name".

    A "name" may also be a dish or a quoted word. Its `replacement` is itself, as is that of what has no translation.
    """

    start: int
    end: int
    replacement: str
    kind: str
    confidence: float | None = None


def corrections(marks: Iterable[Mark]) -> list[list[Mark]]:
    """The marks in the sets that are shown, hidden, counted or rejected only together. Most hold one mark."""
    found: list[list[Mark]] = []
    groups: dict[int, list[Mark]] = {}
    for mark in marks:
        if not isinstance(mark, Edit) or mark.group is None:
            found.append([mark])
        elif mark.group in groups:
            groups[mark.group].append(mark)
        else:
            groups[mark.group] = [mark]
            found.append(groups[mark.group])
    return found


def reviewed_sentences(
    sentences: Iterable[SentenceState], before: Sequence[Edit | Flag], after: Sequence[Edit | Flag]
) -> list[SentenceState]:
    """The sentences' states once a teacher's review has turned the marks `before` into those `after`."""
    reviewed = []
    for sentence in sentences:
        old = list(filter(sentence.holds, before))
        new = list(filter(sentence.holds, after))
        # A rewrite might hold the very change that the teacher rejected.
        reviewed.append(
            sentence if old == new else replace(sentence, state=_reviewed_state(sentence.state, new), rewrite=None)
        )
    return reviewed


def _reviewed_state(state: State, marks: Sequence[Edit | Flag]) -> State:
    if not marks:
        return "clean"
    if any(isinstance(mark, Flag) for mark in marks):
        return "unfinished"
    # Rejecting some of the marks does not show that the rest mend the sentence.
    if state == "unfinished" and not any(mark.by_teacher for mark in marks):
        return "unfinished"
    return "mended"


def apply_edits(text: str, edits: Iterable[Edit | Repair]) -> str:
    """`text` with `edits`, which are in order and do not overlap."""
    pieces = []
    position = 0
    for edit in edits:
        if not position <= edit.start <= edit.end <= len(text):
            raise ValueError(f"The edit at {edit.start}-{edit.end} overlaps another or lies outside the text.")
        pieces += [text[position : edit.start], edit.replacement]
        position = edit.end
    return "".join(pieces) + text[position:]
