"""Rows as CSV and as a workbook, in which no text can be a formula."""

import csv
import io
import re
from collections.abc import Collection, Sequence
from datetime import datetime

import xlsxwriter

Cell = str | int | float
_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@]")
# Moodle writes a lone dash for "no date", and must get it back.
_HARMLESS = re.compile(r"-(\d+([.,]\d+)?)?")
_MAX_COLUMN_PIXELS = 500


def csv_bytes(rows: Sequence[Sequence[Cell]], *, keeps_numbers: bool = False) -> bytes:
    """An apostrophe keeps a cell from running as a formula. `keeps_numbers` spares text such as "-1"."""

    def shown(cell: Cell) -> Cell:
        if isinstance(cell, str):
            return f"'{cell}" if _FORMULA.match(cell) and not (keeps_numbers and _HARMLESS.fullmatch(cell)) else cell
        return cell

    text = io.StringIO(newline="")
    csv.writer(text).writerows(map(shown, row) for row in rows)
    return text.getvalue().encode("utf-8-sig", "replace")  # Excel reads UTF-8 only after a byte-order mark.


def workbook_bytes(rows: Sequence[Sequence[Cell]], shaded: Collection[int]) -> bytes:
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        book.set_properties({"created": datetime(2000, 1, 1)})  # The same marks make the same file.
        sheet, bold, amber = (
            book.add_worksheet(),
            book.add_format({"bold": 1}),
            book.add_format({"bg_color": "#FDE9C8"}),
        )
        for number, row in enumerate(rows):
            style = bold if number == 0 else amber if number in shaded else None
            for column, cell in enumerate(row):
                if not isinstance(cell, str):
                    sheet.write_number(number, column, cell, style)
                elif cell:
                    sheet.write_string(number, column, _as_plain_text(cell), style)
        sheet.freeze_panes(1, 1)
        sheet.autofilter(0, 0, len(rows) - 1, len(rows[0]) - 1)
        sheet.autofit(_MAX_COLUMN_PIXELS)
    return file.getvalue()


def _as_plain_text(cell: str) -> str:
    text = cell.encode("utf-8", "replace").decode("utf-8")
    return f" {text}" if text.startswith("<r>") else text  # XlsxWriter would take that for its own markup.
