"""Calls on essays on paper: checking what was read, and saying where each student's pages start and whose they are."""

from collections.abc import Iterator, Sequence

from hubmodels.assessment.misreadings import TOO_DOUBTFUL
from hubmodels.classroom.paper import boundaries, checking, owners
from hubmodels.classroom.storage import pages
from hubmodels.classroom.storage.pages import StoredPage
from hubmodels.documents.pictures import thumbnail
from hubmodels.documents.transcripts import Transcript, joined
from hubmodels.text.edits import Edit, Flag
from hubmodels.ui.desk.access import Desk
from hubmodels.ui.desk.calls import Download, Id, Json, Text, call


@call
def paper_essays(desk: Desk, assignment_id: Id) -> Json:
    """Those whose boundaries can move come first, in the order of their pile."""
    store = desk.store
    pile = boundaries.pile(store, assignment_id)
    places = {page.essay_id: place for place, page in enumerate(pile)}
    labels = store.labels(assignment_id)
    nameless = {file.id for file in owners.nameless_essays(store, assignment_id)}
    proposals = owners.proposals(store, assignment_id)
    files = [file for file in store.files(assignment_id) if file.id in labels and file.document.pages]
    essays = [
        {
            "id": file.id,
            "label": labels[file.id],
            "is_nameless": file.id in nameless,
            "proposal": proposals[file.id]._asdict() if file.id in proposals else None,
            "is_in_pile": file.id in places,
            "is_unread": file.document.is_unread,
            "doubts": len(file.document.doubtful),
            "pages": [
                {"id": page.id, "name": page.name, "is_read": bool(page.transcript)}
                for page in pages.pages_of(store, file.id)
                if page.name
            ],
        }
        for file in sorted(files, key=lambda file: places.get(file.id, len(pile)))
    ]
    return {"essays": essays, "class_list": owners.class_list(store, assignment_id)}


@call
def essay_pages(desk: Desk, essay_id: Id) -> Json:
    essay = desk.store.essay(essay_id)
    own = pages.pages_of(desk.store, essay_id)
    _, starts = joined([page.transcript or Transcript() for page in own])
    marks = essay.record.marked_places
    return {
        "label": essay.record.id,
        "is_unread": essay.document.is_unread,
        "is_too_doubtful": TOO_DOUBTFUL in essay.record.warnings,
        "pages": [_page(page, start, marks) for page, start in zip(own, starts, strict=True) if page.name],
    }


def _page(page: StoredPage, offset: int, marks: Sequence[Edit | Flag]) -> Json:
    transcript = page.transcript or Transcript()
    return {
        "id": page.id,
        "name": page.name,
        "is_read": bool(page.transcript),
        "text": transcript.text,
        "has_sure_forms": transcript.has_sure_forms,
        "words": list(_words(transcript, [(mark.start - offset, mark.end - offset) for mark in marks])),
        "ending": transcript.text[max((word.end for word in transcript.words), default=0) :],
    }


def _words(transcript: Transcript, marked: Sequence[tuple[int, int]]) -> Iterator[Json]:
    """Each with whatever stands `before` it, so that the page needs no offsets."""
    done = 0
    for word in transcript.words:
        start = max(done, word.start)
        yield {
            "before": transcript.text[done:start],
            "text": transcript.text[start : word.end],
            "other": word.other,
            "box": word.box,
            "is_doubtful": word.is_doubtful,
            "is_marked": any(first < word.end and word.start < last for first, last in marked),
        }
        done = max(done, word.end)


@call
def page_picture(desk: Desk, page_id: Id, is_small: bool) -> Download:
    picture = pages.picture_of(desk.store, page_id)
    return Download("page", thumbnail(picture) if is_small else picture)


@call
def settle_word(desk: Desk, page_id: Id, number: Id, written: Text) -> None:
    checking.settle_word(desk.store, page_id, number, written)
    _mark_again(desk, page_id)


@call
def retype_page(desk: Desk, page_id: Id, was: Text, text: Text, is_checked: bool) -> None:
    checking.retype(desk.store, page_id, was, text, is_checked)
    _mark_again(desk, page_id)


def _mark_again(desk: Desk, page_id: int) -> None:
    """Accepting a word needs no model: the marks that waited for it show at once."""
    query = "SELECT assignment_id FROM essays JOIN pages ON essays.id = essay_id WHERE pages.id = ? AND result IS NULL"
    for (assignment_id,) in desk.store.rows(query, page_id):
        desk.marker.start(desk.store, assignment_id)


@call
def regroup_pages(desk: Desk, assignment_id: Id, starts: list[Id]) -> None:
    boundaries.regroup(desk.store, assignment_id, set(starts))
    desk.marker.start(desk.store, assignment_id)


@call
def name_pages(desk: Desk, assignment_id: Id, names: dict[Id, Text]) -> None:
    """By essay. The class is compared again, since a line that only names the writer is not marked."""
    with desk.store.transaction():
        for essay_id, name in names.items():
            owners.name_essay(desk.store, essay_id, name)
    desk.marker.start(desk.store, assignment_id)
