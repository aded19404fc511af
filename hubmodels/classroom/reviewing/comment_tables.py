"""The end comments as a table, for a teacher who reads and edits the drafts in a spreadsheet."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath

from hubmodels.assessment.records import Assessment
from hubmodels.classroom.reviewing.history import change_reviews
from hubmodels.classroom.storage.store import Store
from hubmodels.core.errors import InputError
from hubmodels.documents import Document, read_tables
from hubmodels.documents.headers import MAX_TITLE_ROWS, Row
from hubmodels.reports.spreadsheets import csv_bytes
from hubmodels.rubric.given_marks import Owners

_HEADER = ("id", "comment")


def comments_table(records: Sequence[Assessment]) -> bytes:
    return csv_bytes([_HEADER, *((record.id, record.end_comment or record.draft_comment) for record in records)])


def give_comments(store: Store, assignment_id: int, file_name: str, content: bytes) -> None:
    """Each comment in the table becomes its essay's end comment. An empty cell changes nothing."""
    with store.transaction():
        essays = store.essays(assignment_id, has_profiles=False)
        tables = [tab.rows for tab in read_tables(file_name, content)]
        try:
            comments = _comments(tables, [essay.document for essay in essays])
        except InputError as error:
            raise InputError(f"Could not use the comments in {PurePath(file_name).name}. {error}") from error
        reviews = {essays[at].id: replace(essays[at].review, end_comment=text) for at, text in comments.items()}
        change_reviews(store, assignment_id, f"the comments in {file_name}", reviews)


def _comments(tables: Sequence[Sequence[Row]], essays: Sequence[Document]) -> dict[int, str]:
    """By an essay's place in `essays`."""
    for rows in tables:
        for place, row in enumerate(rows[:MAX_TITLE_ROWS]):
            header = [cell.strip().casefold().removesuffix("s") for cell in row.cells]
            if set(_HEADER) <= set(header):
                return _below(header, rows[place + 1 :], essays)
    raise InputError("It needs a header with id and comment.")


def _below(header: Sequence[str], rows: Sequence[Row], essays: Sequence[Document]) -> dict[int, str]:
    named = [dict(zip(header, map(str.strip, row.cells), strict=False)) for row in rows]
    owners = Owners(essays, {cells.get("id", "") for cells in named})
    comments: dict[int, str] = {}
    for row, cells in zip(rows, named, strict=True):
        comment = cells.get("comment")
        if not comment or cells.get("id", "").casefold() == "id":
            continue
        try:
            if any(cell.strip() for cell in row.cells[len(header) :]):
                raise InputError("It has more cells than the header. Put a comment in quotation marks.")
            if comments.setdefault(owners.place_of(cells.get("id", "")), comment) != comment:
                raise InputError("This essay has two different comments.")
        except InputError as error:
            raise InputError(f"Row {row.number}: {error}") from error
    return comments
