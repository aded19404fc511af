"""What readers return, and what they are told."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from hubmodels.core.notices import Notice


@dataclass(frozen=True)
class Document:
    """With a `problem`, the text could not be read and gets no marks. `notes` are lesser doubts.

    `name` is the student's, and `number` is the school system's for that student or group, where known.
    `student_id` is one that stays the same in every assignment.
    A row of a table also has its `row` number and all its `cells`.
    A file from a school `system` is `filed_as` a student or a group, and that system
    delivers a file to them if its name starts with `reply_stem`. `suffix` ends the name of their own.
    `set_aside` holds the spans of `text` that are not the student's own writing.

    An essay on paper has the digests of its `pages`, and `is_unread` until all of those have been read. Then
    `doubtful` holds the spans that were not read surely, and `unsure_forms` those whose capitals and punctuation were
    not. It `is_nameless` if its file's name says nothing of its writer.
    """

    id: str
    text: str
    problem: str | None = None
    notes: tuple[str, ...] = ()
    name: str = ""
    number: str = ""
    row: int | None = field(default=None, compare=False)
    cells: Mapping[str, str] = field(default_factory=dict, compare=False)
    student_id: str = ""
    system: str = ""
    filed_as: str = ""
    reply_stem: str = ""
    suffix: str = field(default="", compare=False)
    set_aside: tuple[tuple[int, int], ...] = ()
    pages: tuple[str, ...] = ()
    is_unread: bool = False
    doubtful: tuple[tuple[int, int], ...] = ()
    unsure_forms: tuple[tuple[int, int], ...] = ()
    is_nameless: bool = False

    @property
    def own_text(self) -> str:
        return blanked(self.text, self.set_aside)


def blanked(text: str, spans: Iterable[Sequence[int]]) -> str:
    """The spans, which are in order, become line breaks. So every offset still holds."""
    parts, done = [], 0
    for start, end in spans:
        parts += [text[done:start], "\n" * (end - start)]
        done = end
    return "".join([*parts, text[done:]])


@dataclass(frozen=True)
class ReadingOptions:
    """What a teacher can say about their files. Whatever is None is decided from the files themselves.

    `header_row` counts as a spreadsheet does, and 0 means that there is none. `encoding` is for text and archived
    files' names that are not Unicode. `other_columns` are names that a table's header is known to have.
    `pages_each` splits a pile of pages into essays: "2", or "2,3,2" where they differ, or "0" for a file to an essay.
    """

    text_column: str | None = None
    id_column: str | None = None
    header_row: int | None = None
    encoding: str | None = None
    assignment: str | None = None
    grade_column: str | None = None
    other_columns: Sequence[str] = ()
    pages_each: str | None = None


@dataclass(kw_only=True)
class Account:
    """How files were read. `offers` gives, for a field of `ReadingOptions`, the values to choose from, with labels."""

    notices: list[Notice] = field(default_factory=list)
    offers: dict[str, dict[str | int, str]] = field(default_factory=dict)
    chosen: ReadingOptions = field(default_factory=ReadingOptions)

    def note(self, text: str, option: str | None = None) -> None:
        self.notices.append(Notice(text, option))

    def offer(self, option: str, labels: Iterable[tuple[str | int, str]]) -> None:
        for value, label in labels:
            self.offers.setdefault(option, {}).setdefault(value, label)

    def choose(self, **values: str | int | None) -> None:
        """Of several files, the first one's choice is the one shown."""
        made = {option: value for option, value in vars(self.chosen).items() if value is not None}
        self.chosen = ReadingOptions(**values | made)  # type: ignore[arg-type]


@dataclass(frozen=True)
class Columns:
    """Those of a table's essays, and of whose they are."""

    text: str
    id: str | None


@dataclass(frozen=True)
class Sheet:
    """The documents of a table, and the columns that were chosen for them."""

    documents: list[Document]
    header: list[str]
    chosen: Columns
