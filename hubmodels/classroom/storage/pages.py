"""The pictures of essays on paper, each with what was read on it. They go when their essay does."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from hubmodels.classroom.storage.database import from_json, to_json
from hubmodels.classroom.storage.identity import digest_of
from hubmodels.classroom.storage.store import Store
from hubmodels.documents.records import Document
from hubmodels.documents.transcripts import Page, Transcript, with_transcripts

_PAGES = "SELECT id, essay_id, digest, name, transcript FROM pages"


class StoredPage(NamedTuple):
    """One with no `name` has no picture: it is a typed text that was joined to pages."""

    id: int
    essay_id: int
    digest: str
    name: str
    transcript: Transcript | None


def pages_of(store: Store, essay_id: int) -> list[StoredPage]:
    rows = store.rows(f"{_PAGES} WHERE essay_id = ? ORDER BY id", essay_id)
    return [
        StoredPage(page_id, owner, digest, name, written and from_json(Transcript, written))
        for page_id, owner, digest, name, written in rows
    ]


def has_pages(store: Store, assignment_id: int) -> bool:
    query = "SELECT 1 FROM pages JOIN essays ON essays.id = essay_id WHERE assignment_id = ? LIMIT 1"
    return bool(store.rows(query, assignment_id))


def picture_of(store: Store, page_id: int) -> bytes:
    return store.row("SELECT picture FROM pages WHERE id = ?", page_id)[0]


def whole_pages(store: Store, essay_id: int) -> dict[str, Page]:
    """As `Submissions.pages` has them."""
    pages = pages_of(store, essay_id)
    return {page.digest: Page(page.name, picture_of(store, page.id), page.transcript) for page in pages}


def add_page(store: Store, essay_id: int, digest: str, page: Page) -> None:
    """A picture that was read before, as in a run that was stopped, is not read again."""
    query = "SELECT picture, transcript FROM pages WHERE digest = ? AND transcript IS NOT NULL ORDER BY id DESC LIMIT 1"
    transcript: str | None
    if page.transcript:
        picture = page.picture
        transcript = to_json(page.transcript)
    else:
        picture, transcript = next(iter(store.rows(query, digest)), (page.picture, None))
    statement = "INSERT INTO pages (essay_id, digest, name, transcript, picture) VALUES (?, ?, ?, ?, ?)"
    store.write(statement, essay_id, digest, page.name, transcript, picture)


def add_pages(store: Store, essay_id: int, document: Document, pages: Mapping[str, Page]) -> None:
    for digest in document.pages:
        add_page(store, essay_id, digest, pages[digest])
    if document.pages:
        update_document(store, essay_id)


def save_transcript(store: Store, page_id: int, transcript: Transcript, picture: bytes | None = None) -> None:
    statement = "UPDATE pages SET transcript = ?, picture = coalesce(?, picture) WHERE id = ?"
    store.write(statement, to_json(transcript), picture, page_id)


def update_document(store: Store, essay_id: int) -> None:
    """Gives an essay the text of its pages. While one is unread, it keeps the text that it has."""
    pages = pages_of(store, essay_id)
    document = replace(store.file(essay_id).document, pages=tuple(page.digest for page in pages), is_unread=True)
    if all(page.transcript for page in pages):
        document = with_transcripts(document, [page.transcript for page in pages if page.transcript])
    store.write("UPDATE essays SET document = ? WHERE id = ?", to_json(document), essay_id)


def join_pages(store: Store, essay_id: int, file_id: int) -> None:
    """Puts a file on the end of an essay, where either is on paper."""
    for owner in (essay_id, file_id):
        document = store.file(owner).document
        if not document.pages:
            add_page(store, essay_id, digest_of(document.text), Page("", b"", Transcript(document.text)))
        elif owner == file_id:
            for digest, page in whole_pages(store, file_id).items():
                add_page(store, essay_id, digest, page)
            store.write("DELETE FROM pages WHERE essay_id = ?", file_id)
    update_document(store, essay_id)
