"""What readers return, and what they are told."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Document:
    """With a `problem`, the text could not be read and gets no marks. `notes` are lesser doubts."""

    id: str
    text: str
    problem: str | None = None
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Columns:
    """Names that override the obvious choice of a table's columns."""

    text: str | None = None
    id: str | None = None
