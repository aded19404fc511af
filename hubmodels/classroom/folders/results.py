"""Reads an output folder's results, and finds their students as the store would."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from hubmodels.assessment.records import RESULTS_FORMAT, Assessment
from hubmodels.classroom.intake.arrivals import add_essays
from hubmodels.classroom.storage.store import Store
from hubmodels.core.errors import InputError
from hubmodels.documents import Document, Submissions
from hubmodels.documents.transcripts import Page
from hubmodels.reports.class_files import RESULTS


def read_results(path: Path) -> list[Assessment]:
    """From an output folder, or its results file."""
    file = path if path.is_file() else path / RESULTS
    if not file.is_file():
        raise InputError(f"{path} has no {RESULTS}. Give a folder that “hubmodels assess” wrote.")
    records = []
    for number, line in enumerate(file.read_bytes().splitlines(), 1):
        try:
            if line.strip() and (saved := json.loads(line))["format"] <= RESULTS_FORMAT:
                records.append(Assessment.from_dict(saved))
            elif line.strip():
                raise InputError(f"{file} is from a later version of hubmodels.")
        except InputError:
            raise
        except (ValueError, KeyError, TypeError) as error:
            raise InputError(f"Line {number} of {file} is not a result that hubmodels wrote.") from error
    return records


def document_of(record: Assessment) -> Document:
    return Document(record.id, record.text, name=record.name, student_id=record.student_id)


def add_as_they_are(
    store: Store, assignment_id: int, documents: Sequence[Document], pages: Mapping[str, Page] | None = None
) -> list[int | None]:
    """Adds essays that were sorted out before, so that none waits as a second file. Returns each one's row."""
    rows = [d if d.row is not None else replace(d, row=0, cells={"id": d.id}) for d in documents]
    return [arrival.file_id for arrival in add_essays(store, assignment_id, Submissions(rows, pages=dict(pages or {})))]
