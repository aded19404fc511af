"""The class that an output folder holds: in a store of its own, or else in the user's, which it points to.

In its own store, a run that does not add starts another class. The last one stays until that run has finished.
"""

from typing import NamedTuple
from uuid import uuid4

from hubmodels.classroom.folders import format_1
from hubmodels.classroom.folders.results import add_as_they_are
from hubmodels.classroom.intake.worksheets import add_worksheets
from hubmodels.classroom.storage.choices import choose
from hubmodels.classroom.storage.database import from_json, to_json
from hubmodels.classroom.storage.pages import whole_pages
from hubmodels.classroom.storage.store import Assignment, Store
from hubmodels.documents import Submissions
from hubmodels.reports.folder import OutputFolder

_POINTER = "kept-in.json"
_TITLE = "Essays"


class Place(NamedTuple):
    """Where in the user's store a class is."""

    class_name: str
    title: str


def kept_in(folder: OutputFolder) -> Place | None:
    """The assignment of the user's store that the folder was last written from, if it is still there."""
    if not (pointer := folder.workings / _POINTER).is_file():
        return None
    place = from_json(Place, pointer.read_text("utf-8"))
    return place if Store.open_if_any(None).find_assignment(*place) else None


def assignment_for(
    store: Store, folder: OutputFolder, place: Place | None, adds: bool, found: Submissions
) -> Assignment:
    """The assignment that a run's work goes into. What the teacher should know is added to `found`'s notices."""
    if place is None and adds and (classes := _assignments(store)):
        return classes[0]
    assignment = store.assignment_named(*place or (uuid4().hex, _TITLE))
    if adds and not store.counts(assignment.id)["essays"]:
        earlier, settings = _earlier_class(folder, is_own_store=place is None)
        add_worksheets(store, assignment.id, earlier)
        add_as_they_are(store, assignment.id, earlier.documents, earlier.pages)
        choose(store, assignment.id, **settings)
        found.notices += earlier.notices
    return store.assignment(assignment.id)


def _earlier_class(folder: OutputFolder, is_own_store: bool) -> tuple[Submissions, dict[str, object]]:
    if is_own_store or not folder.store.exists():
        return format_1.earlier_class(folder)
    store = Store(folder.store)
    assignment = _assignments(store)[0]
    essays = [file for file in store.files(assignment.id) if file.state == "essay"]
    pages = {digest: page for file in essays for digest, page in whole_pages(store, file.id).items()}
    found = Submissions([file.document for file in essays], worksheets=store.worksheets(assignment.id), pages=pages)
    return found, dict(assignment.settings.given)


def take_over_results(store: Store, assignment: Assignment) -> None:
    """A new class in a folder's store starts with the last run's results for the same texts."""
    earlier = _assignments(store)[:-1]
    if not earlier:
        return
    rows = {(file.document.text, file.document.problem): file.id for file in store.files(earlier[-1].id)}
    for file in store.files(assignment.id):
        if source := rows.get((file.document.text, file.document.problem)):
            store.write(
                "UPDATE essays SET result = (SELECT result FROM essays WHERE id = ?) WHERE id = ?", source, file.id
            )
    store.update_assignment(assignment.id, marked_with=earlier[-1].marked_with)
    for unfinished in earlier[1:]:
        store.write("DELETE FROM classes WHERE id = ?", unfinished.class_id)


def finish(folder: OutputFolder, store: Store, assignment: Assignment, place: Place | None) -> None:
    """Once its files are written, the folder holds this class and no other."""
    folder.retire(format_1.CLASS_FILE, format_1.RESULTS_CACHE, folder.store.name if place else _POINTER)
    if place:
        (folder.workings / _POINTER).write_text(to_json(place), "utf-8")
    else:
        store.write("DELETE FROM classes WHERE id != ?", assignment.class_id)


def _assignments(store: Store) -> list[Assignment]:
    """Oldest first."""
    return [store.assignment(row["id"]) for row in store.rows("SELECT id FROM assignments ORDER BY id")]
