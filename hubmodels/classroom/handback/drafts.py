"""Finds each student's last draft in the results of an earlier run."""

import json
import re
from collections.abc import Sequence
from pathlib import Path

from hubmodels.assessment.records import RESULTS_FORMAT, Assessment
from hubmodels.core.errors import InputError
from hubmodels.documents import Document
from hubmodels.reports.class_files import RESULTS, is_assessed
from hubmodels.text.normalise import plain
from hubmodels.text.oddities import shingles, words_of

_SHINGLE_WORDS = 3
_MIN_SHARED = 0.3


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
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise InputError(f"Line {number} of {file} is not a result that hubmodels wrote.") from error
    return records


def name_key(essay: Document | Assessment) -> str:
    """A file's name, or a table's id, where the student's name is not known."""
    return plain(essay.name or essay.id).casefold()


def last_drafts(
    documents: Sequence[Document], earlier: Sequence[Assessment]
) -> tuple[dict[str, Assessment], list[str]]:
    """By each document's id, and notes on those that have none.

    The school's id settles it, and so does a name that one essay has in each run. Between namesakes, or rows that
    have no names, only the words can: the essay must be plainly a new draft of just one of theirs.
    """
    usable = list(filter(is_assessed, earlier))
    essays: list[Document | Assessment] = [*documents, *usable]
    runs = {id(essay): set(shingles(words_of(essay.text), _SHINGLE_WORDS)) for essay in essays}
    by_id, by_name = dict[str, list[Assessment]](), dict[str, list[Assessment]]()
    for record in usable:
        by_id.setdefault(record.student_id, []).append(record)
        by_name.setdefault(name_key(record), []).append(record)

    def candidates(document: Document) -> list[Assessment]:
        if document.student_id and document.student_id in by_id:
            return by_id[document.student_id]
        return [old for old in by_name.get(name_key(document), []) if not (old.student_id and document.student_id)]

    def is_redraft(document: Document, record: Assessment) -> bool:
        new, old = runs[id(document)], runs[id(record)]
        return len(new & old) >= _MIN_SHARED * max(1, min(len(new), len(old)))

    claims: dict[int, list[Document]] = {}
    for document in documents:
        for record in candidates(document):
            claims.setdefault(id(record), []).append(document)
    found, notes = {}, []
    for document in (document for document in documents if not document.problem):
        own = candidates(document)
        if len(own) != 1 or len(claims[id(own[0])]) > 1 or _is_only_a_row(document):
            own = [record for record in own if is_redraft(document, record)]
            own = [record for record in own if sum(is_redraft(rival, record) for rival in claims[id(record)]) == 1]
        if len(own) != 1:
            notes.append(f"{document.id}: no earlier draft is surely theirs, so this is marked as a first draft.")
            continue
        found[document.id] = own[0]
        if not is_redraft(document, own[0]):
            notes.append(f"{document.id}: the essay has little in common with their earlier draft.")
    return found, notes


def _is_only_a_row(document: Document) -> bool:
    """A table with no names numbers its essays, and next time the order may differ."""
    is_numbered = document.row is not None and bool(re.search(r"-\d+$", document.id))
    return is_numbered and not (document.student_id or document.name or document.id in document.cells.values())
