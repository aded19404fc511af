"""The teacher's changes to what was read on a page. The essay's text and its review follow."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import regex

from hubmodels.classroom.reviewing.following import Alignment, followed
from hubmodels.classroom.reviewing.review import Review
from hubmodels.classroom.storage import pages
from hubmodels.classroom.storage.database import from_json, to_json
from hubmodels.classroom.storage.store import Store
from hubmodels.core.errors import InputError
from hubmodels.documents.transcripts import Transcript, Word

_CHANGED = "The page’s text has changed meanwhile. Look at it again."


def settle_word(store: Store, page_id: int, number: int, written: str) -> None:
    """The page's word of that `number` is `written`, which may be what was read, several words, or nothing."""
    with _changing(store, page_id) as transcript:
        if not 0 <= number < len(transcript.words):
            raise InputError(_CHANGED)
        pages.save_transcript(store, page_id, with_word(transcript, number, " ".join(written.split())))


def retype(store: Store, page_id: int, was: str, text: str, is_checked: bool) -> None:
    """The page's whole `text`, in place of what it `was`. One that `is_checked` has no doubt left, of any kind."""
    text = regex.sub(r"\r\n?", "\n", text).strip()
    with _changing(store, page_id) as transcript:
        if transcript.text not in (was, text):
            raise InputError(_CHANGED)
        alignment = Alignment(transcript.text, text)
        words = tuple(_aligned(word, alignment, is_checked) for word in transcript.words)
        pages.save_transcript(store, page_id, Transcript(text, words, transcript.has_sure_forms or is_checked))


def with_word(transcript: Transcript, number: int, written: str) -> Transcript:
    """Every word keeps its number, so a request that is sent twice changes nothing more."""
    word = transcript.words[number]
    was = transcript.text[word.start : word.end]
    before = transcript.text[: word.start]
    after = transcript.text[word.end :]
    if was and not written:
        if before.endswith(" "):
            before = before[:-1]
        else:
            after = after.removeprefix(" ")
    elif written and not was:
        before += " " if before and not before[-1].isspace() else ""
        after = f" {after}" if after[:1].isalnum() else after
    text = before + written + after
    end = len(before) + len(written)
    shift = len(text) - len(transcript.text)
    earlier = (
        replace(w, start=min(w.start, len(before)), end=min(w.end, len(before))) for w in transcript.words[:number]
    )
    later = (
        replace(w, start=max(end, w.start + shift), end=max(end, w.end + shift)) for w in transcript.words[number + 1 :]
    )
    other = word.other if written == was else was
    settled = Word(len(before), end, word.box, other=other, is_surely_small=word.is_surely_small and written == was)
    return replace(transcript, text=text, words=(*earlier, settled, *later))


def _aligned(word: Word, alignment: Alignment, is_checked: bool) -> Word:
    if span := alignment.kept(word.start, word.end):
        return replace(word, start=span[0], end=span[1], is_doubtful=word.is_doubtful and not is_checked)
    start, end = alignment.stretched(word.start, word.end)
    return Word(start, end, word.box)


@contextmanager
def _changing(store: Store, page_id: int) -> Iterator[Transcript]:
    with store.transaction():
        (essay_id,) = store.row("SELECT essay_id FROM pages WHERE id = ?", page_id)
        transcript = next(page.transcript for page in pages.pages_of(store, essay_id) if page.id == page_id)
        if transcript is None or store.file(essay_id).document.is_unread:
            raise InputError("This essay’s pages are still being read.")
        yield transcript
        follow_pages(store, essay_id)


def follow_pages(store: Store, essay_id: int) -> None:
    """Gives an essay its pages' text, and moves its review, and what undoing would put back, onto that."""
    old = store.file(essay_id).document.text
    pages.update_document(store, essay_id)
    new = store.file(essay_id).document.text
    if new == old:
        return
    alignment = Alignment(old, new)

    def moved(review: str | None) -> str | None:
        return review and to_json(followed(from_json(Review, review), alignment))

    (review,) = store.row("SELECT review FROM essays WHERE id = ?", essay_id)
    store.write("UPDATE essays SET review = ? WHERE id = ?", moved(review), essay_id)
    for step, earlier, later in store.rows("SELECT id, earlier, later FROM history WHERE essay_id = ?", essay_id):
        store.write("UPDATE history SET earlier = ?, later = ? WHERE id = ?", moved(earlier), moved(later), step)
    store.text_changed(essay_id, keeps_places=True)
