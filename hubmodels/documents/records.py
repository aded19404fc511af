"""What readers return, and what they are told."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Document:
    """With a `problem`, the text could not be read and gets no marks. `notes` are lesser doubts.

    `name` is the student's, and `number` is the school system's for that student, where known.
    A row of a table also has its `row` number and all its `cells`.
    """

    id: str
    text: str
    problem: str | None = None
    notes: tuple[str, ...] = ()
    name: str = ""
    number: str = ""
    row: int | None = field(default=None, compare=False)
    cells: Mapping[str, str] = field(default_factory=dict, compare=False)


@dataclass(frozen=True)
class Columns:
    """Names that override the obvious choice of a table's columns. `others` are known to be in its header."""

    text: str | None = None
    id: str | None = None
    others: tuple[str, ...] = ()


@dataclass(frozen=True)
class Sheet:
    """The documents of a table, and the columns that were chosen for them."""

    documents: list[Document]
    header: list[str]
    chosen: Columns
