"""Excel workbooks."""

from python_calamine import CalamineWorkbook, SheetVisibleEnum

from hubmodels.documents.prose import office_file
from hubmodels.documents.records import Columns
from hubmodels.documents.tables import Row, Table, find_header


def workbook_tables(data: bytes, columns: Columns) -> dict[str, Table]:
    """The table on each visible sheet that has one."""
    book, tables = CalamineWorkbook.from_filelike(office_file(data)), {}
    for name in (sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible):
        sheet = book.get_sheet_by_name(name)
        first = sheet.start[0] + 1 if sheet.start else 1
        rows = [Row(number, list(map(_as_typed, cells))) for number, cells in enumerate(sheet.to_python(), first)]
        if (table := find_header(rows, columns)).rows:
            tables[name] = table
    return tables


def _as_typed(value: object) -> str:
    return f"{value:.15g}" if isinstance(value, float) else str(value)
