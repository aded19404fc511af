"""Readers: files, folders and archives to `Document` records."""

from hubmodels.core.notices import Notice, OptionError
from hubmodels.documents.decoding import decode
from hubmodels.documents.reading import (
    preview_files,
    preview_submissions,
    read_documents,
    read_submissions,
    read_tables,
    read_text,
)
from hubmodels.documents.records import Document, ReadingOptions
from hubmodels.documents.rosters import Worksheet
from hubmodels.documents.submissions import Submissions

__all__ = [
    "Document",
    "Notice",
    "OptionError",
    "ReadingOptions",
    "Submissions",
    "Worksheet",
    "decode",
    "preview_files",
    "preview_submissions",
    "read_documents",
    "read_submissions",
    "read_tables",
    "read_text",
]
