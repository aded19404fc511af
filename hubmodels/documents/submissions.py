"""A class's essays and worksheets, as they were read."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from hubmodels.core.errors import InputError
from hubmodels.core.notices import OptionError
from hubmodels.documents.records import Account, Document, Sheet
from hubmodels.documents.rosters import Roster, Worksheet
from hubmodels.documents.transcripts import Page

SHARED_ID = "Another text has the same id."


@dataclass
class Submissions(Account):
    """`sheets` are the tables that essays came from, by file name. With an `error`, marking cannot start.

    `pages` are the pictures of essays on paper, by their digests.
    """

    documents: list[Document] = field(default_factory=list)
    sheets: dict[str, Sheet] = field(default_factory=dict)
    worksheets: list[Worksheet] = field(default_factory=list)
    error: InputError | None = None
    pages: dict[str, Page] = field(default_factory=dict)

    @property
    def choices(self) -> list[str]:
        """Which columns were chosen, in words."""
        return [
            f"{name}: essays from '{sheet.chosen.text}', "
            + (f"students from '{sheet.chosen.id}'." if sheet.chosen.id else "numbered in order.")
            for name, sheet in self.sheets.items()
        ]

    def as_late_work(self) -> "Submissions":
        """For a class that has its essays, a worksheet alone is no error."""
        if self.worksheets and not self.documents and not isinstance(self.error, OptionError):
            return replace(self, error=None)
        return self


def with_worksheets_details(documents: Sequence[Document], worksheets: Sequence[Worksheet]) -> list[Document]:
    """Canvas's file names hold no readable name, and Moodle's no lasting id, but their worksheets do."""
    found = list(documents)
    for roster in map(Roster, worksheets):
        for place, document in enumerate(found):
            if document.system and not roster.group_of(document) and (slots := roster.slots_of(document)):
                name, student_id = document.name or slots[0].name, document.student_id or slots[0].student_id
                found[place] = replace(document, name=name, student_id=student_id)
    return found


def noting_shared_ids(documents: Sequence[Document]) -> list[Document]:
    counts = Counter(document.id for document in documents)
    return [
        replace(document, notes=(*document.notes, SHARED_ID))
        if counts[document.id] > 1 and SHARED_ID not in document.notes
        else document
        for document in documents
    ]
