"""Rows of cells, from any kind of table, as documents. Every row with text is read, or named in a notice."""

import re
from collections.abc import Sequence

from hubmodels.core.errors import InputError
from hubmodels.core.notices import OptionError, excerpt, named_rows
from hubmodels.documents.columns import choose_columns, key, owners
from hubmodels.documents.headers import MAX_TITLE_ROWS, Row, Table, find_header
from hubmodels.documents.records import Account, Document, ReadingOptions, Sheet
from hubmodels.documents.web_pages import html_prose

_OPENS_AS_HTML = re.compile(r"\s*<(p|div|span)\b[^<>]*>", re.IGNORECASE)
_MARKUP = re.compile(
    r"</(p|div|span|b|i|u|em|strong|li|h\d)>|<br ?/?>|&(nbsp|amp|quot|[lr][sd]quo|#\d+);", re.IGNORECASE
)
_UNANSWERED = "<Unanswered>"


def read_table(rows: Sequence[Row], title: str, label: str, options: ReadingOptions, account: Account) -> Sheet:
    """Notices call the table by its `title`. An essay with no id of its own is numbered after `label`."""
    table = find_header(rows, options)
    first_rows = [row for row in rows if any(cell.strip() for cell in row.cells)][:MAX_TITLE_ROWS]
    account.offer(
        "header_row", [(0, "None"), *((row.number, f"Row {row.number}: {_shown(row)}") for row in first_rows)]
    )
    if options.header_row and table.head is None:
        raise OptionError(f"It has nothing in row {options.header_row} to be the header.", "header_row")
    account.choose(header_row=table.head.number if table.head else 0)
    if not table.rows:
        raise InputError("It has no essays under a header row.")
    _note_header(table, title, account)
    header = table.header
    records = [dict(zip(header, row.cells, strict=False)) for row in table.rows]
    columns = choose_columns(header, records, options, title, account)
    essay = columns.text
    answers = [text for record in records if (text := record.get(essay, "").strip()) and text != _UNANSWERED]
    # School systems store what was typed into their editors as HTML. One answer about HTML shows nothing.
    is_html = key(essay) == "onlinetext" or essay in options.other_columns or "possiblepoints" in map(key, header)
    is_html = is_html or sum(bool(_MARKUP.search(answer)) for answer in answers) > max(1, len(answers) / 2)
    documents: list[Document] = []
    for row, record, who in zip(table.rows, records, owners(header, records, columns.id), strict=True):
        problem = None
        if any(cell.strip() for cell in row.cells[len(header) :]):
            problem = f"Row {row.number} has more cells than the header. Put quotation marks around the essay."
        text = _as_typed(record.get(essay, "")) if is_html else record.get(essay, "")
        identity = who.id or f"{label}-{len(documents) + 1}"
        documents.append(Document(identity, text, problem, (), who.name, "", row.number, record, who.student_id))
    return Sheet(documents, header, columns)


def _as_typed(cell: str) -> str:
    if cell.strip() == _UNANSWERED:
        return ""
    return html_prose(cell).text if _OPENS_AS_HTML.match(cell) or _MARKUP.search(cell) else cell


def _note_header(table: Table, title: str, account: Account) -> None:
    if table.head is None:
        if not table.is_sure:
            account.note(f"{title} seems to have no header row, so every row was read as an essay.", "header_row")
        return
    if not table.is_sure:
        account.note(
            f"In {title}, row {table.head.number} (“{_shown(table.head)}”) was taken for the header, "
            "and is not marked. Check that it is one.",
            "header_row",
        )
    if table.titles:
        rows = named_rows([row.number for row in table.titles])
        account.note(f"In {title}, above the header and not read: {rows} (“{_shown(table.titles[0])}”).", "header_row")


def _shown(row: Row) -> str:
    return excerpt(", ".join(cell for cell in row.cells if cell.strip()))
