"""CSV and TSV files, as spreadsheets and forms save them."""

import csv
import io
from contextlib import suppress
from functools import partial

from hubmodels.core.errors import InputError
from hubmodels.documents.headers import Row, find_header
from hubmodels.documents.records import ReadingOptions

_SEPARATORS = ",;\t|"
_MAX_CELL = 2**31 - 1
_NEARLY_ALL = 0.8


def delimited_rows(text: str, options: ReadingOptions, *, has_essays: bool = True) -> list[Row]:
    csv.field_size_limit(_MAX_CELL)
    merit = partial(_merit_for_essays, text, options) if has_essays else partial(_merit_as_a_grid, text)
    separator = max(_SEPARATORS, key=merit)
    rows, is_whole = _cells(text, separator, skips_spaces=True)
    if not is_whole:
        raise InputError(
            f"The quotation marks in row {len(rows) + 1} do not pair up. Save the file again from a spreadsheet."
        )
    written, _ = _cells(text, separator, skips_spaces=False)
    written = written if list(map(len, written)) == list(map(len, rows)) else rows
    pairs = enumerate(zip(rows, written, strict=True), 1)
    return [Row(number, cells, None if exact == cells else exact) for number, (cells, exact) in pairs]


def _merit_as_a_grid(text: str, separator: str) -> tuple[float, ...]:
    rows, _ = _cells(text, separator, skips_spaces=True)
    return sum(len(cells) > 1 for cells in rows), max(map(len, rows), default=0)


def _merit_for_essays(text: str, options: ReadingOptions, separator: str) -> tuple[float, ...]:
    """Of two readings of a file, the one with the greater merit is believed."""
    rows, is_whole = _cells(text, separator, skips_spaces=True)
    table = find_header([Row(number, cells) for number, cells in enumerate(rows, 1)], options)
    width = len(table.header)
    fitting = sum(len(row.cells) == width for row in table.rows) / max(1, len(table.rows))
    # With no header to go by, commas that cut rows unevenly are the essays' own.
    if width > 1 and not table.head and fitting < _NEARLY_ALL:
        return 0, -0.5, 0
    return table.known_names, (width > 1 or table.known_names > 0) * (1 + fitting) - (not is_whole), width


def _cells(text: str, separator: str, skips_spaces: bool) -> tuple[list[list[str]], bool]:
    """The rows up to the first one whose quotation marks do not pair up, and whether that is all of them."""
    rows: list[list[str]] = []
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=skips_spaces, strict=True)
    with suppress(csv.Error):
        rows.extend(reader)
        return rows, True
    return rows, False
