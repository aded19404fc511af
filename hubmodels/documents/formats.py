"""Which reader a file needs. Programs often give one format the ending of another."""

import re
from collections.abc import Callable

from hubmodels.documents.office import OLD_CONTAINER
from hubmodels.documents.older_word_files import doc_prose, rtf_prose
from hubmodels.documents.pdf_files import pdf_prose
from hubmodels.documents.prose import Prose
from hubmodels.documents.word_files import docx_prose, odt_prose
from hubmodels.documents.workbooks import Tab, ods_tabs, xls_tabs, xlsx_tabs

BINARY_PROSE: dict[str, Callable[[bytes], Prose]] = {
    ".docx": docx_prose,
    ".doc": doc_prose,
    ".rtf": rtf_prose,
    ".odt": odt_prose,
    ".pdf": pdf_prose,
}
WORKBOOKS: dict[str, Callable[[bytes], list[Tab]]] = {".xlsx": xlsx_tabs, ".xls": xls_tabs, ".ods": ods_tabs}
WEB_PAGES = (".html", ".htm")
PROSE = (*BINARY_PROSE, *WEB_PAGES, ".txt", ".text", ".md")
TABLES = (".csv", ".tsv", *WORKBOOKS)
JSON_LINES = (".jsonl", ".ndjson")
_HTML = re.compile(rb"<(!doctype html|html|table)\b", re.IGNORECASE)
_ZIP = b"PK\x03\x04"
_OPENING_BYTES = 1000


def real_suffix(suffix: str, data: bytes) -> str:
    """The ending that the file's content calls for."""
    is_html = _HTML.search(data[:_OPENING_BYTES].replace(b"\0", b""))
    if suffix in (".doc", ".docx", ".rtf"):
        if data.startswith(b"{\\rtf"):
            return ".rtf"
        if data.startswith(OLD_CONTAINER):
            return ".doc" if _has_stream(data, "WordDocument") else ".docx"
        return ".docx" if data.startswith(_ZIP) else ".html" if is_html else suffix
    if suffix in (".xls", ".xlsx") and data.startswith(OLD_CONTAINER):
        return ".xls" if _has_stream(data, "Workbook") or _has_stream(data, "Book") else ".xlsx"
    if suffix == ".xls":
        return ".xlsx" if data.startswith(_ZIP) else ".html" if is_html else ".tsv"
    return suffix


def _has_stream(data: bytes, name: str) -> bool:
    """Office keeps a locked .docx or .xlsx in the old container too, but under other names."""
    return name.encode("utf-16-le") in data
