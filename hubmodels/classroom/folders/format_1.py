"""The class in an output folder of format 1, which had no store."""

import re
from dataclasses import dataclass, replace
from typing import Any

from hubmodels.assessment.records import Assessment
from hubmodels.classroom.folders.results import document_of, read_results
from hubmodels.classroom.storage.database import from_json
from hubmodels.classroom.storage.flags import settings_from_flags
from hubmodels.core.errors import InputError
from hubmodels.documents import Document, Submissions, Worksheet
from hubmodels.reports.class_files import RESULTS
from hubmodels.reports.folder import OutputFolder

CLASS_FILE = "class.json"
RESULTS_CACHE = "essays"
_NUMBERED = re.compile(r"(.+?) \((\d+)\)(: .+)?")


@dataclass(frozen=True)
class _Saved:
    """`settings` are by the command's flags."""

    documents: list[Document]
    worksheets: list[Worksheet]
    settings: dict[str, Any]


def earlier_class(folder: OutputFolder) -> tuple[Submissions, dict[str, Any]]:
    """Its essays and worksheets, and the settings that they were marked with."""
    if (path := folder.workings / CLASS_FILE).is_file():
        try:
            saved = from_json(_Saved, path.read_text("utf-8"))
        except ValueError as error:
            raise InputError(f"The class in {folder.path} is damaged. Mark all its essays again.") from error
        return Submissions(saved.documents, worksheets=saved.worksheets), settings_from_flags(saved.settings)
    if not (folder.path / RESULTS).is_file():
        raise InputError(f"There is no class in {folder.path} to add to.")
    found = Submissions(list(map(_document, read_results(folder.path))))
    found.note(
        "That folder does not record its settings or worksheet, so give again any that the class had. "
        "A zip to hand back will hold only the new work."
    )
    return found, {}


def _document(record: Assessment) -> Document:
    document = document_of(record)
    is_unmarked = record.warnings and not (record.cefr or record.scores or record.edits)
    if is_unmarked and (not record.text or "Row " in record.warnings[0]):
        document = replace(document, problem=record.warnings[0])
    if numbered := _NUMBERED.fullmatch(record.id):
        document = replace(document, filed_as=numbered[1], number=numbered[2])
    return document
