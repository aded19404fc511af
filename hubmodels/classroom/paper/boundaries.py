"""Where one student's pages end and the next one's begin, in a pile that came with no school system's names."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from hubmodels.classroom.intake import roster
from hubmodels.classroom.paper.checking import follow_pages
from hubmodels.classroom.reviewing.review import Review
from hubmodels.classroom.storage import pages
from hubmodels.classroom.storage.database import from_json, to_json
from hubmodels.classroom.storage.identity import digest_of_document
from hubmodels.classroom.storage.pages import StoredPage
from hubmodels.classroom.storage.store import Store
from hubmodels.core.errors import InputError
from hubmodels.documents import Document
from hubmodels.documents.transcripts import joined


def pile(store: Store, assignment_id: int) -> list[StoredPage]:
    """The pages whose boundaries can move, essay by essay, in the order that they came."""
    files = (file for file in store.files(assignment_id) if file.state == "essay" and not file.document.number)
    essays = [pages.pages_of(store, file.id) for file in files if file.document.pages]
    pictured = [own for own in essays if all(page.name for page in own)]
    return [page for own in sorted(pictured, key=lambda own: own[0].id) for page in own]


def regroup(store: Store, assignment_id: int, starts: Collection[int]) -> None:
    """An essay starts at each of the pages `starts`. No review is lost: a change that would lose one is refused."""
    with store.transaction():
        class_id = store.assignment(assignment_id).class_id
        before = pile(store, assignment_id)
        groups: list[list[StoredPage]] = []
        for page in before:
            if page.id in starts or not groups:
                groups.append([])
            groups[-1].append(page)
        owners = _owners(groups)
        for essay_id in dict.fromkeys(page.essay_id for page in before):
            kept = groups[owners.index(essay_id)] if essay_id in owners else []
            _check_nothing_is_lost(store, essay_id, [page for page in before if page.essay_id == essay_id], kept)
        for group, owner in zip(groups, owners, strict=True):
            essay_id = owner or _new_essay(store, assignment_id, class_id, group[0].name)
            for page in group:
                store.write("UPDATE pages SET essay_id = ? WHERE id = ?", essay_id, page.id)
            if group != [page for page in before if page.essay_id == essay_id]:
                _take(store, essay_id, group)
        for essay_id in {page.essay_id for page in before}.difference(owners):
            store.write("DELETE FROM essays WHERE id = ?", essay_id)
        store.forget_students_without_essays()
        roster.relabel(store, class_id)


def _owners(groups: Sequence[Sequence[StoredPage]]) -> list[int | None]:
    """For each group, the first essay with a page in it that no earlier group has taken."""
    owners: list[int | None] = []
    for group in groups:
        owners.append(next((page.essay_id for page in group if page.essay_id not in owners), None))
    return owners


def _check_nothing_is_lost(store: Store, essay_id: int, own: Sequence[StoredPage], kept: Sequence[StoredPage]) -> None:
    review = from_json(Review, store.row("SELECT review FROM essays WHERE id = ?", essay_id)[0])
    label = store.label(essay_id)
    if not kept and review != Review():
        raise InputError(f"You have reviewed {label}, and that would be lost. Undo it first.")
    transcripts = [page.transcript for page in own if page.transcript]
    for page, start in zip(own, joined(transcripts)[1], strict=False):
        end = start + len(page.transcript.text) if page.transcript else start
        if page not in kept and any(start <= note.start < end for note in (*review.comments, *review.own_marks)):
            raise InputError(f"Your comments or marks on {page.name} would be lost. Take them off {label} first.")


def _new_essay(store: Store, assignment_id: int, class_id: int, name: str) -> int:
    document = Document(name, "", is_nameless=True)
    student = roster.new_student(store, class_id, document)
    statement = "INSERT INTO essays (assignment_id, student_id, document) VALUES (?, ?, ?)"
    return store.write(statement, assignment_id, student.id, to_json(document))


def _take(store: Store, essay_id: int, group: Sequence[StoredPage]) -> None:
    """An essay with no name is called after its first page."""
    file = store.file(essay_id)
    document = replace(file.document, pages=tuple(page.digest for page in group))
    if document.is_nameless:
        document = replace(document, id=group[0].name)
        store.write("UPDATE students SET name = ? WHERE id = ? AND is_nameless", document.id, file.student_id)
    statement = "UPDATE essays SET document = ?, digest = ?, result = NULL WHERE id = ?"
    store.write(statement, to_json(document), digest_of_document(document), essay_id)
    follow_pages(store, essay_id)
