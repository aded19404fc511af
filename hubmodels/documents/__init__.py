"""Readers: files and folders to `Document` records."""

from hubmodels.documents.decoding import decode
from hubmodels.documents.files import read_documents
from hubmodels.documents.records import Columns, Document

__all__ = ["Columns", "Document", "decode", "read_documents"]
