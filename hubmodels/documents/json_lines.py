"""JSON Lines files: one object, or one string, on each line."""

import json
import re
from typing import Any

from hubmodels.documents.columns import id_column, key, text_column
from hubmodels.documents.records import Columns, Document
from hubmodels.errors import InputError


def read_json_lines(text: str, label: str, columns: Columns) -> list[Document]:
    # Not splitlines(), which also cuts at characters that JSON strings may hold.
    lines = [(number, line) for number, line in enumerate(re.split(r"\r\n|\r|\n", text), 1) if line.strip()]
    records = [_record(line) for _, line in lines]
    readable = [record for record in records if record is not None]
    if not readable:
        raise InputError("None of its lines is a JSON object.")
    spellings = {key(name): name for record in reversed(readable) for name in record}
    names = list(spellings.values())
    strings = [{spellings[key(n)]: v for n, v in record.items() if isinstance(v, str)} for record in readable]
    essay, owner = text_column(names, strings, columns.text), id_column(names, columns.id)

    documents = []
    for index, ((number, _), record) in enumerate(zip(lines, records, strict=True), 1):
        fields = {spellings[key(name)]: value for name, value in (record or {}).items()}
        name, value = fields.get(owner) if owner else None, fields.get(essay)
        identity = f"{label}-{index}" if name in (None, "") else str(name).strip()
        if record is None:
            documents.append(Document(identity, "", f"Line {number} is not a JSON object."))
        elif isinstance(value, str):
            documents.append(Document(identity, value))
        else:
            documents.append(Document(identity, "", f"Line {number} has no text in '{essay}'."))
    return documents


def _record(line: str) -> dict[str, Any] | None:
    try:
        value = json.loads(line.lstrip("\ufeff"))
    except (ValueError, RecursionError):
        return None
    return {"text": value} if isinstance(value, str) else value if isinstance(value, dict) else None
