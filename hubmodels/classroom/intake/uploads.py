"""Uploads add up, are previewed, and then become an assignment's essays."""

import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from hubmodels.classroom.intake import roster
from hubmodels.classroom.reviewing.review import Review
from hubmodels.classroom.storage.database import from_json, to_json
from hubmodels.classroom.storage.store import Essay, Store
from hubmodels.core.errors import InputError
from hubmodels.core.notices import OptionError
from hubmodels.documents import Document, ReadingOptions, Submissions, preview_submissions
from hubmodels.documents.submissions import with_worksheets_details

_MAX_NAME_BYTES = 255
_SECOND_TEXT = "An earlier essay has the same id. If this one replaces it, delete that one."


class Upload(NamedTuple):
    id: int
    name: str
    size: int


def uploads(store: Store, assignment_id: int) -> list[Upload]:
    query = "SELECT id, name, length(content) FROM uploads WHERE assignment_id = ? ORDER BY id"
    return [Upload(*row) for row in store.rows(query, assignment_id)]


def add_upload(store: Store, assignment_id: int, name: str, content: bytes) -> None:
    """The same file twice counts once."""
    name = PureWindowsPath(name.replace("\0", "")).name
    if not name.strip(". ") or len(name.encode()) > _MAX_NAME_BYTES:
        raise InputError("That file’s name cannot be used. Rename it.")
    with store.transaction():
        values = store.assignment(assignment_id).id, name, content
        if not store.rows("SELECT id FROM uploads WHERE assignment_id = ? AND name = ? AND content = ?", *values):
            store.write("INSERT INTO uploads (assignment_id, name, content) VALUES (?, ?, ?)", *values)


def remove_upload(store: Store, upload_id: int) -> None:
    """What was chosen for reading goes with the last one, since it would not fit other files."""
    with store.transaction():
        for (assignment_id,) in store.rows("SELECT assignment_id FROM uploads WHERE id = ?", upload_id):
            store.write("DELETE FROM uploads WHERE id = ?", upload_id)
            if not uploads(store, assignment_id):
                store.update_settings(assignment_id, reading={})


@contextmanager
def on_disk(files: Mapping[str, bytes]) -> Iterator[Path]:
    """A folder for the readers, which take paths. Their messages then name a file, and not that folder."""
    with tempfile.TemporaryDirectory() as scratch:
        for name, content in files.items():
            (path := Path(scratch, name)).parent.mkdir(exist_ok=True)
            path.write_bytes(content)
        try:
            yield Path(scratch)
        except InputError as error:
            message = str(error).replace(f"{Path(scratch, '_')}"[:-1], "").replace(scratch, "what you uploaded")
            error.args = (message, *error.args[1:])
            raise


def _uploaded_files(store: Store, assignment_id: int) -> dict[str, bytes]:
    """A second file of one name goes in a folder."""
    files: dict[str, bytes] = {}
    for name, content in store.rows("SELECT name, content FROM uploads WHERE assignment_id = ?", assignment_id):
        is_taken = name.casefold() in map(str.casefold, files)
        files[f"{len(files) + 1}/{name}" if is_taken else name] = content
    return files


def choose(store: Store, assignment_id: int, option: str, value: str | int | None) -> None:
    """Sets a field of `ReadingOptions` for the uploads. Columns are found again under another header."""
    with store.transaction():
        chosen = store.assignment(assignment_id).settings.get("reading", {}) | {option: value}
        if option in ("header_row", "encoding"):
            chosen |= {"text_column": None, "id_column": None}
        store.update_settings(assignment_id, reading=from_json(ReadingOptions, to_json(chosen)))


def read_uploads(store: Store, assignment_id: int) -> Submissions:
    options = ReadingOptions(**store.assignment(assignment_id).settings.get("reading", {}))
    with on_disk(_uploaded_files(store, assignment_id)) as folder:
        found = preview_submissions([folder], options)
    if found.worksheets and (essays := store.essays(assignment_id, has_profiles=False)):
        # A worksheet can come after the essays, some of which it then holds a second time.
        numbers = {essay.document.number for essay in essays} - {""}
        found.documents = [d for d in found.documents if d.row is None or (d.text.strip() and d.number not in numbers)]
        if not found.documents and not isinstance(found.error, OptionError):
            found.error = None
    return found


def add_uploads(store: Store, assignment_id: int, most: int | None) -> None:
    """The files themselves are then dropped. `most` is a limit on the assignment's essays."""
    read, found = uploads(store, assignment_id), read_uploads(store, assignment_id)
    if found.error:
        raise found.error
    with store.transaction():
        add_essays(store, assignment_id, found)
        if most and (count := store.counts(assignment_id)["essays"]) > most:
            raise InputError(f"There are {count:,} essays. The limit here is {most:,}.")
        for upload in read:
            remove_upload(store, upload.id)


def add_essays(store: Store, assignment_id: int, found: Submissions) -> None:
    """Nothing that is there is lost. An essay that came before is skipped, and one that was unreadable is replaced."""
    with store.transaction():
        class_id, earlier = store.assignment(assignment_id).class_id, dict[str, list[Essay]]()
        students: dict[str, int] = {}  # By the number that the school system gives them in this assignment
        for essay in store.essays(assignment_id, has_profiles=False):
            earlier.setdefault(essay.document.id, []).append(essay)
            students[essay.document.number] = essay.student_id
        for document in found.documents:
            same_id = earlier.get(document.id, [])
            if any(is_same(essay.document, document) for essay in same_id):
                continue
            document = replace(document, cells={})  # A table's other columns are no business of ours.
            if unread := next((e for e in same_id if e.document.problem and e.review == Review()), None):
                store.write("UPDATE essays SET document = ?, result = NULL WHERE id = ?", to_json(document), unread.id)
                same_id.remove(unread)
                continue
            if not (document.number and document.number in students):
                students[document.number] = roster.student_for(store, class_id, document)
            document = replace(document, notes=(*document.notes, *[_SECOND_TEXT] * bool(same_id)))
            statement = "INSERT INTO essays (assignment_id, student_id, document) VALUES (?, ?, ?)"
            store.write(statement, assignment_id, students[document.number], to_json(document))
        if found.worksheets:
            store.update_assignment(assignment_id, worksheets=found.worksheets)
        _add_worksheets_details(store, assignment_id)


def _add_worksheets_details(store: Store, assignment_id: int) -> None:
    """A worksheet has names and lasting ids that files lack, whichever came first."""
    essays = store.essays(assignment_id, has_profiles=False)
    documents = with_worksheets_details([essay.document for essay in essays], store.worksheets(assignment_id))
    for essay, document in zip(essays, documents, strict=True):
        if document != essay.document:
            store.write("UPDATE essays SET document = ? WHERE id = ?", to_json(document), essay.id)
            roster.identify(store, essay, document)


def is_same(first: Document, second: Document) -> bool:
    return (first.id, first.text, first.problem) == (second.id, second.text, second.problem)
