"""Corrections as spans of the untouched original."""

from collections.abc import Iterable
from dataclasses import dataclass

# A flag with less confidence is only a hint.
LIKELY = 0.5


@dataclass(frozen=True)
class Edit:
    """Put `replacement` in place of `text[start:end]`.

    `type` is ERRANT's. `code` is the correction code that people see, and `rule` is an id in the catalogue of rules,
    or None where no rule fits. `by_teacher` marks one that a teacher wrote or reworded.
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


@dataclass(frozen=True)
class Round:
    """The text after one round of fluent correction, with its sentences' mean fluency."""

    stage: str
    text: str
    fluency: float


@dataclass(frozen=True)
class Repair:
    """An unknown word. `kind` is "misspelt", "foreign", "invented" or "name"; a name's `replacement` is itself."""

    start: int
    end: int
    replacement: str
    kind: str
    confidence: float | None = None


def apply_edits(text: str, edits: Iterable[Edit | Repair]) -> str:
    """`text` with `edits`, which are in order and do not overlap."""
    pieces, position = [], 0
    for edit in edits:
        if not position <= edit.start <= edit.end <= len(text):
            raise ValueError(f"The edit at {edit.start}-{edit.end} overlaps another or lies outside the text.")
        pieces += [text[position : edit.start], edit.replacement]
        position = edit.end
    return "".join(pieces) + text[position:]
