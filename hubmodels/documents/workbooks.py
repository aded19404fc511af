"""Spreadsheets. Only filled cells are kept, so a stray one in the last column or row costs nothing."""

import io
import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import Any, NamedTuple

import docx
import odfdo
import openpyxl
import xlrd
from openpyxl.utils.escape import unescape

from hubmodels.core.errors import InputError
from hubmodels.documents.headers import Row
from hubmodels.documents.office import LOCKED, office_file, without_broken_links
from hubmodels.documents.web_pages import html_tables

MAX_CELLS = 5_000_000
_LITERAL = re.compile(r'"[^"]*"|\\.')

# A row's number, a column's, and the text.
_Cell = tuple[int, int, str]


class Tab(NamedTuple):
    name: str
    rows: list[Row]
    is_hidden: bool = False


def xlsx_tabs(data: bytes) -> list[Tab]:
    """The sheets that have anything on them, less their empty rows and columns."""

    def cells(sheet: Any) -> Iterator[_Cell]:
        sheet.reset_dimensions()  # Or every row is padded to the widest.
        for cell in (cell for row in sheet.iter_rows() for cell in row if cell.value not in (None, "")):
            yield cell.row, cell.column, unescape(_as_shown(cell.value, cell.number_format))

    with warnings.catch_warnings(action="ignore"):  # About styles and extensions, which are not read.
        book = openpyxl.load_workbook(office_file(data), read_only=True, data_only=True, keep_links=False)
        with closing(book):
            return _filled(_tab(sheet.title, cells(sheet), sheet.sheet_state != "visible") for sheet in book.worksheets)


def xls_tabs(data: bytes) -> list[Tab]:
    _check_sectors(data)
    try:
        book = xlrd.open_workbook(file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO())
    except xlrd.XLRDError as error:
        if "encrypted" in str(error):
            raise InputError(LOCKED) from error
        raise

    def shown(cell: Any) -> str:
        if cell.ctype == xlrd.XL_CELL_DATE:
            return str(xlrd.xldate_as_datetime(cell.value, book.datemode))
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code[cell.value]
        number_format = book.format_map.get(book.xf_list[cell.xf_index].format_key)
        return _as_shown(cell.value, getattr(number_format, "format_str", None) or "")

    def cells(sheet: Any) -> Iterator[_Cell]:
        for number, row in enumerate(sheet.get_rows(), 1):
            yield from ((number, column, shown(cell)) for column, cell in enumerate(row) if cell.value != "")

    return _filled(_tab(sheet.name, cells(sheet), bool(sheet.visibility)) for sheet in book.sheets())


def ods_tabs(data: bytes) -> list[Tab]:
    document = odfdo.Document(office_file(data))
    tables = document.body.get_elements("office:spreadsheet/table:table | table:table")
    hiding = "//style:style[style:table-properties/@table:display='false']"
    hidden = {style.get_attribute("style:name") for style in document.content.root.get_elements(hiding)}
    return _filled(
        _tab(
            str(table.get_attribute("table:name")), _ods_cells(table), table.get_attribute("table:style-name") in hidden
        )
        for table in tables
    )


def docx_tabs(data: bytes) -> list[Tab]:
    """The tables of a Word file. A merged cell's text is in each of its columns, unless it starts its row."""

    def cells(table: Any) -> Iterator[_Cell]:
        for number, row in enumerate(table.rows, 1):
            found = row.cells
            for column, cell in enumerate(found):
                if not column or cell._tc is not found[0]._tc:
                    # python-docx leaves a tracked insertion out of a cell's text.
                    runs = (paragraph.xpath(".//w:r[not(ancestor::w:del)]") for paragraph in cell._tc.xpath(".//w:p"))
                    text = "\n".join("".join(run.text for run in line) for line in runs)
                    yield number, column + row.grid_cols_before, text.strip()

    tables = docx.Document(without_broken_links(office_file(data))).tables
    return _filled(_tab(f"Table {place}", cells(table)) for place, table in enumerate(tables, 1))


def html_tabs(markup: str) -> list[Tab]:
    """The tables of a web page, which some systems save under the ending .xls."""

    def cells(rows: list[list[str]]) -> Iterator[_Cell]:
        return ((number, column, text) for number, row in enumerate(rows, 1) for column, text in enumerate(row))

    return _filled(_tab(f"Table {place}", cells(rows)) for place, rows in enumerate(html_tables(markup), 1))


def _check_sectors(data: bytes) -> None:
    """In a small damaged file, xlrd follows a loop of sectors until the memory is full."""
    container = xlrd.compdoc.CompDoc(data, logfile=io.StringIO())
    for entry in container.dirlist:
        if entry.name.lower() in ("workbook", "book") and entry.tot_size < container.min_size_std_stream:
            sector = entry.first_SID
            for _ in container.SSAT:
                sector = container.SSAT[sector] if sector >= 0 else sector
            if sector >= 0:
                raise ValueError("The sectors form a loop.")


def _ods_cells(table: Any) -> Iterator[_Cell]:
    """Rows and cells that are alike are stored once, with a count. An empty one may stand for a million."""
    number = 1
    for row in table.get_elements(".//table:table-row"):
        height = int(row.get_attribute("table:number-rows-repeated") or 1)
        column = 0
        for cell in row.get_elements("table:table-cell | table:covered-table-cell"):
            width = int(cell.get_attribute("table:number-columns-repeated") or 1)
            if text := _ods_text(cell):
                _check_size(str(table.get_attribute("table:name")), height * width)
                yield from ((number + down, column + across, text) for down in range(height) for across in range(width))
            column += width
        number += height


def _ods_text(cell: Any) -> str:
    kind = cell.get_attribute("office:value-type")
    if kind in ("float", "percentage"):
        return _as_shown(float(cell.get_attribute("office:value")), "%" if kind == "percentage" else "")
    for link in cell.get_elements("text:p//text:a"):
        link.tag = "text:span"  # odfdo would add the address to the text.
    return "\n".join(paragraph.inner_text for paragraph in cell.get_elements("text:p"))


def _tab(name: str, cells: Iterable[_Cell], is_hidden: bool = False) -> Tab:
    filled: dict[int, dict[int, str]] = {}
    columns: set[int] = set()
    for number, column, text in cells:
        if text:
            filled.setdefault(number, {})[column] = text
            columns.add(column)
            _check_size(name, len(filled) * len(columns))
    ordered = sorted(columns)
    rows = [Row(number, [row.get(column, "") for column in ordered]) for number, row in sorted(filled.items())]
    return Tab(name, rows, is_hidden)


def _check_size(name: str, cells: int) -> None:
    if cells > MAX_CELLS:
        raise InputError(f"Its sheet '{name}' is over the limit of {MAX_CELLS:,} cells. Split it into parts.")


def _filled(tabs: Iterable[Tab]) -> list[Tab]:
    return [tab for tab in tabs if tab.rows]


def _as_shown(value: object, number_format: str) -> str:
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value)
    # Excel keeps 80% as 0.8.
    return f"{100 * value:.13g}%" if "%" in _LITERAL.sub("", number_format) else f"{value:.15g}"
