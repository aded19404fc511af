"""CSV and TSV files, as spreadsheets and forms save them."""

import csv
import io
from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from hubmodels.documents.columns import ID_NAMES, TEXT_NAMES, id_column, key, text_column
from hubmodels.documents.records import Columns, Document
from hubmodels.errors import InputError

_SEPARATORS = ",;\t|"
_MAX_TITLE_ROWS = 20
_MAX_CELL = 2**31 - 1


class _Row(NamedTuple):
    number: int
    cells: list[str]


class _Layout(NamedTuple):
    """One reading of a file. Of two, the one with the greater `merit` is believed."""

    merit: tuple[int, float, int]
    header: list[str]
    rows: list[_Row]
    error: str | None


def read_delimited(text: str, label: str, columns: Columns) -> list[Document]:
    csv.field_size_limit(_MAX_CELL)
    layout = max((_layout(text, separator, columns) for separator in _SEPARATORS), key=lambda found: found.merit)
    if layout.error:
        raise InputError(layout.error)
    rows = [row for row in layout.rows if _unique([cell.strip() for cell in row.cells]) != layout.header]
    if not rows:
        raise InputError("It has no essays under a header row.")
    records = [dict(zip(layout.header, row.cells, strict=False)) for row in rows]
    essay, owner = text_column(layout.header, records, columns.text), id_column(layout.header, columns.id)
    if not layout.merit[0] and any(name.isdigit() or name.endswith(".") for name in layout.header):
        raise InputError("Its first row does not look like a header. Add one, with 'text' above the essays.")
    documents = []
    for index, (row, record) in enumerate(zip(rows, records, strict=True), 1):
        problem = None
        if any(cell.strip() for cell in row.cells[len(layout.header) :]):
            problem = f"Row {row.number} has more cells than the header. Put quotation marks around the essay."
        name = record.get(owner, "").strip() if owner else ""
        documents.append(Document(name or f"{label}-{index}", record.get(essay, ""), problem))
    return documents


def _layout(text: str, separator: str, columns: Columns) -> _Layout:
    rows, error = _rows(text, separator)
    if not rows:
        return _Layout((0, 0.0, 0), [], [], error)
    known = {key(name) for name in (*TEXT_NAMES, *ID_NAMES, columns.text, columns.id) if name}
    width = Counter(len(row.cells) for row in reversed(rows)).most_common(1)[0][0]

    def promise(index: int) -> tuple[int, bool]:
        cells = rows[index].cells
        # A title such as "Essay" fills one cell; a header fills the table's width.
        is_wide = sum(bool(cell.strip()) for cell in cells) >= min(2, width)
        return is_wide * sum(key(cell) in known for cell in cells), is_wide and len(cells) >= width

    first = max(range(min(len(rows), _MAX_TITLE_ROWS)), key=lambda index: (promise(index)[0] > 0, promise(index)[1]))
    header, body = _unique([cell.strip() for cell in rows[first].cells]), rows[first + 1 :]
    fitting = sum(len(row.cells) == len(header) for row in body) / max(1, len(body))
    is_plausible = len(header) > 1 or promise(first)[0] > 0
    return _Layout((promise(first)[0], is_plausible * (1 + fitting) - bool(error), len(header)), header, body, error)


def _rows(text: str, separator: str) -> tuple[list[_Row], str | None]:
    """The rows that are not blank, up to the first one whose quotation marks do not pair up."""
    rows, number = [], 0
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
    with suppress(csv.Error):
        for number, cells in enumerate(reader, 1):
            if any(cell.strip() for cell in cells):
                rows.append(_Row(number, cells))
        return rows, None
    return rows, f"The quotation marks in row {number + 1} do not pair up. Save the file again from a spreadsheet."


def _unique(names: list[str]) -> list[str]:
    """Spaces tell twin headers apart, so that the choice between them is seen to be unclear."""
    seen: Counter[str] = Counter()
    unique = []
    for name in names:
        unique.append(name + " " * seen[name])
        seen[name] += 1
    return unique
