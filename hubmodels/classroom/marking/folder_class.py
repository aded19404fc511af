"""The class that an output folder holds, so that late work can join it."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from hubmodels.core.errors import InputError
from hubmodels.core.notices import listed
from hubmodels.documents import Document, ReadingOptions, Submissions, Worksheet, preview_submissions
from hubmodels.documents.sources import check_count
from hubmodels.documents.submissions import noting_shared_ids, with_worksheets_details
from hubmodels.reports.class_files import RESULTS
from hubmodels.reports.folder import OutputFolder

_FORMAT = 1
_NUMBERED = re.compile(r"(.+?) \((\d+)\)(: .+)?")


@dataclass(frozen=True)
class _Saved:
    format: int
    documents: list[Document]
    worksheets: list[Worksheet]
    settings: dict[str, Any]


def remember_class(folder: OutputFolder, found: Submissions, settings: Mapping[str, Any]) -> None:
    saved = _Saved(_FORMAT, [replace(d, cells={}) for d in found.documents], found.worksheets, dict(settings))
    folder.memory = json.dumps(TypeAdapter(_Saved).dump_python(saved)).encode()


def earlier_class(folder: OutputFolder) -> tuple[Submissions, dict[str, Any]]:
    """The essays and worksheets of the last run that finished, and the settings that they were marked with."""
    try:
        if not folder.memory:
            return _from_results(folder.path / RESULTS), {}
        content = json.loads(folder.memory)
        if content["format"] > _FORMAT:
            raise InputError(f"{folder.path} was written by a newer version of hubmodels.")
        saved = TypeAdapter(_Saved).validate_python(content)
    except InputError:
        raise
    except (ValueError, LookupError, TypeError) as error:
        raise InputError(f"The class in {folder.path} is damaged. Mark all its essays again.") from error
    return Submissions(saved.documents, worksheets=saved.worksheets), saved.settings


def _from_results(results: Path) -> Submissions:
    """Version 0.1 kept nothing else."""
    if not results.is_file():
        raise InputError(f"There is no class in {results.parent} to add to.")
    documents = []
    for line in map(json.loads, results.read_bytes().splitlines()):
        is_unmarked = line["warnings"] and not (line["cefr"] or line["scores"] or line["edits"])
        problem = line["warnings"][0] if is_unmarked and (not line["text"] or "Row " in line["warnings"][0]) else None
        filed_as, number, _ = found.groups() if (found := _NUMBERED.fullmatch(line["id"])) else ("", "", "")
        documents.append(Document(line["id"], line["text"], problem, (), line["name"], number, filed_as=filed_as))
    earlier = Submissions(documents)
    earlier.note(
        "That folder does not record its settings or worksheet, so give again any that the class had. "
        "A zip to hand back will hold only the new work."
    )
    return earlier


def with_late_work(
    earlier: Submissions, paths: Sequence[Path], options: ReadingOptions, skip: Sequence[Path]
) -> Submissions:
    """A new essay replaces an earlier one only if it is surely the same student's, or that one had no text."""
    late = preview_submissions(paths, options, skip)
    if late.error and not (late.worksheets and not late.documents and not hasattr(late.error, "option")):
        raise late.error
    # A worksheet repeats the typed answers that the class's download already had.
    if any(old.system and not old.row for old in earlier.documents):
        late.documents = [new for new in late.documents if not (new.system and new.row)]
    readable = [document for document in late.documents if document.text.strip() and not document.problem]
    students = {(document.filed_as, document.number) for document in readable if document.number}
    texts = {(document.id, document.text) for document in late.documents}
    ids = {document.id for document in readable}
    kept, replaced = list[Document](), list[Document]()
    for old in earlier.documents:
        if (old.id, old.text) in texts:
            continue
        is_replaced = (old.filed_as, old.number) in students or (old.id in ids and not old.text.strip())
        (replaced if is_replaced else kept).append(old)
    systems = {worksheet.system for worksheet in late.worksheets}
    worksheets = [*(old for old in earlier.worksheets if old.system not in systems), *late.worksheets]
    documents = noting_shared_ids(with_worksheets_details([*kept, *late.documents], worksheets))
    check_count(len(documents))
    found = replace(late, documents=documents, worksheets=worksheets, error=None)
    found.notices += earlier.notices
    if replaced:
        found.note(f"The new work replaces that of {listed([old.id for old in replaced])}.")
    return found
