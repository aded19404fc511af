"""Adds work to an assignment. Nothing that is there is lost, and nothing is added twice."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from hubmodels.classroom.intake import pairing, roster, worksheets
from hubmodels.classroom.intake.matching import Register, come_again
from hubmodels.classroom.intake.names import with_owner
from hubmodels.classroom.storage import pages
from hubmodels.classroom.storage.database import to_json
from hubmodels.classroom.storage.identity import digest_of_document
from hubmodels.classroom.storage.store import Assignment, File, Store
from hubmodels.documents import Document, Submissions
from hubmodels.documents.sources import check_count
from hubmodels.documents.submissions import SHARED_ID, with_worksheets_details

Outcome = Literal["added", "known", "repairs", "waits", "skipped"]
# Beside pictures, a typed text of more characters than this is the essay. A shorter one may only say "See my photo".
_TYPED_NOTE = 100


@dataclass(frozen=True)
class Arrival:
    """What became of one document. A blank one that was skipped has no file."""

    outcome: Outcome
    file_id: int | None = None


def add_essays(store: Store, assignment_id: int, found: Submissions) -> list[Arrival]:
    """One for each of `found.documents`. What the teacher should know is added to its notices."""
    with store.transaction():
        assignment = store.assignment(assignment_id)
        earlier = store.files(assignment_id)
        worksheets.add_worksheets(store, assignment_id, found)
        documents = list(map(_as_stored, with_worksheets_details(found.documents, store.worksheets(assignment_id))))
        known = come_again(documents, earlier)
        arrivals = {place: Arrival("known", file.id) for place, file in known.items()}
        for place, file in known.items():
            _update(store, file, with_owner(file.document, documents[place]))
        register = Register(store, assignment, list(known.values()))
        new = {
            place: document
            for place, document in enumerate(documents)
            if place not in known and not (earlier and _is_blank_slot(document))
        }
        arrivals |= _add_new(store, assignment, new, register)
        for place, document in new.items():
            if file_id := arrivals.get(place, Arrival("skipped")).file_id:
                pages.add_pages(store, file_id, document, found.pages)
        _complete_owners(store, assignment, earlier, register)
        store.forget_students_without_essays()
        check_count(store.counts(assignment_id)["essays"])
        pairing.link_redrafts(store, assignment)
        roster.relabel(store, assignment.class_id)
    return [arrivals.get(place, Arrival("skipped")) for place in range(len(documents))]


def _add_new(store: Store, assignment: Assignment, new: dict[int, Document], register: Register) -> dict[int, Arrival]:
    essays = {file.student_id: file for file in store.files(assignment.id) if file.state == "essay"}
    owners = {place: register.student_for(document) for place, document in new.items()}
    places: dict[int, list[int]] = defaultdict(list)
    for place, student_id in owners.items():
        places[student_id].append(place)
    longest = {student_id: max(own, key=lambda place: _length(new[place])) for student_id, own in places.items()}
    ids = {file.document.id for file in essays.values()}
    arrivals = {}
    for place, document in new.items():
        student_id = owners[place]
        outcome = _outcome(document, essays.get(student_id), is_longest=place == longest[student_id])
        if outcome == "repairs":
            _repair(store, essays[student_id], document)
            arrivals[place] = Arrival(outcome, essays[student_id].id)
        elif outcome != "skipped":
            if outcome == "added" and document.id in ids:
                document = replace(document, notes=(*document.notes, SHARED_ID))
            if outcome == "added":
                ids.add(document.id)
            file_id = store.write(
                "INSERT INTO essays (assignment_id, student_id, document, digest, state) VALUES (?, ?, ?, ?, ?)",
                *(assignment.id, student_id, to_json(document), digest_of_document(document)),
                "essay" if outcome == "added" else "waiting",
            )
            arrivals[place] = Arrival(outcome, file_id)
    return arrivals


def _outcome(document: Document, essay: File | None, is_longest: bool) -> Outcome:
    """`essay` is the one that its student had before. `is_longest` is among their files that arrive with it."""
    if essay is None and (is_longest or (document.row is not None and _length(document))):
        return "added"  # Each row of a table is an essay.
    if essay and is_longest and _length(document) and not _length(essay.document):
        return "repairs"
    return "waits" if document.problem or _length(document) else "skipped"


def _length(document: Document) -> int:
    if document.pages:
        return _TYPED_NOTE
    return 0 if document.problem else len(document.text.strip())


def _is_blank_slot(document: Document) -> bool:
    """A worksheet that comes alone has a row for each student, whether or not they typed anything in."""
    return bool(document.system) and document.row is not None and not document.text.strip()


def _as_stored(document: Document) -> Document:
    """A table's other columns are no business of ours. Whether ids clash depends on the whole assignment."""
    cells = {column: cell for column, cell in document.cells.items() if cell == document.id}
    return replace(document, cells=cells, notes=tuple(note for note in document.notes if note != SHARED_ID))


def _update(store: Store, file: File, document: Document) -> None:
    if document != file.document:
        store.write("UPDATE essays SET document = ? WHERE id = ?", to_json(document), file.id)


def _repair(store: Store, unread: File, document: Document) -> None:
    """The teacher's comment and grade stay."""
    _update(store, unread, with_owner(document, unread.document))
    store.write("UPDATE essays SET digest = ? WHERE id = ?", digest_of_document(document), unread.id)
    store.text_changed(unread.id, keeps_places=False)


def _complete_owners(store: Store, assignment: Assignment, earlier: Sequence[File], register: Register) -> None:
    """A worksheet, or the same work from the school's system, can give an earlier essay its name and lasting id."""
    now = {file.id: file for file in store.files(assignment.id)}
    documents = with_worksheets_details([now[file.id].document for file in earlier], store.worksheets(assignment.id))
    for file, document in zip(earlier, documents, strict=True):
        _update(store, now[file.id], document)
        if document.name and not file.document.name:
            rename = "UPDATE students SET name = ?, is_nameless = 0 WHERE id = ? AND name = ?"
            store.write(rename, roster.storable(document.name), file.student_id, roster.storable(file.document.id))
        if document.student_id and not file.document.student_id:
            roster.identify(store, assignment.class_id, file.student_id, document, register.with_school_id(document))
