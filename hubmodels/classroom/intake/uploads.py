"""Uploads add up, are previewed, and then become an assignment's essays."""

from pathlib import PureWindowsPath
from typing import NamedTuple

from hubmodels.classroom.intake.arrivals import Arrival, add_essays
from hubmodels.classroom.storage import choices
from hubmodels.classroom.storage.store import Store
from hubmodels.core.errors import InputError
from hubmodels.documents import ReadingOptions, Submissions, preview_files

_MAX_NAME_BYTES = 255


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
                settings = store.assignment(assignment_id).settings.without(ReadingOptions)
                store.update_assignment(assignment_id, settings=settings.given)


def _uploaded_files(store: Store, assignment_id: int) -> dict[str, bytes]:
    """A second file of one name goes in a folder."""
    files: dict[str, bytes] = {}
    for name, content in store.rows("SELECT name, content FROM uploads WHERE assignment_id = ?", assignment_id):
        is_taken = name.casefold() in map(str.casefold, files)
        files[f"{len(files) + 1}/{name}" if is_taken else name] = content
    return files


def choose(store: Store, assignment_id: int, option: str, value: str | int | None) -> None:
    """Sets a field of `ReadingOptions` for the uploads. Columns are found again under another header."""
    forgotten = {"text_column": None, "id_column": None} if option in ("header_row", "encoding") else {}
    choices.choose(store, assignment_id, **forgotten, **{option: value})


def read_uploads(store: Store, assignment_id: int) -> Submissions:
    options = store.assignment(assignment_id).settings.part(ReadingOptions)
    found = preview_files(_uploaded_files(store, assignment_id), options)
    return found.as_late_work() if store.counts(assignment_id)["essays"] else found


def preview(store: Store, assignment_id: int) -> tuple[Submissions, list[Arrival]]:
    """The uploads, and what would become of each document."""
    found = read_uploads(store, assignment_id)
    with store.trial():
        return found, add_essays(store, assignment_id, found)


def add_uploads(store: Store, assignment_id: int, most: int | None) -> None:
    """The files themselves are then dropped. `most` is a limit on the assignment's essays."""
    read = uploads(store, assignment_id)
    found = read_uploads(store, assignment_id)
    if found.error:
        raise found.error
    with store.transaction():
        add_essays(store, assignment_id, found)
        if most and (count := len(store.files(assignment_id))) > most:
            raise InputError(f"There are {count:,} essays. The limit here is {most:,}.")
        for upload in read:
            remove_upload(store, upload.id)
