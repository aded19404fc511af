"""What was read on paper: the text, where each word stands on its page, and which words are in doubt."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from hubmodels.documents.records import Document

Span = tuple[int, int]
# Left, top, right and bottom, in the picture's pixels.
Box = tuple[int, int, int, int]


@dataclass(frozen=True)
class Word:
    """`text[start:end]` of its page, without its punctuation. One that is empty is ink that was left out.

    `other` is the next likeliest reading. `is_surely_small` says that its first letter is not a capital.
    """

    start: int
    end: int
    box: Box
    is_doubtful: bool = False
    other: str = ""
    is_surely_small: bool = False


@dataclass(frozen=True)
class Transcript:
    """With `has_sure_forms`, its capitals and punctuation can be marked: it is typed, or the teacher has checked it."""

    text: str = ""
    words: tuple[Word, ...] = ()
    has_sure_forms: bool = True


@dataclass(frozen=True)
class Page:
    """`name` is that of its file, and its number there. It has no `transcript` until it has been read."""

    name: str
    picture: bytes
    transcript: Transcript | None = None


def joined(transcripts: Sequence[Transcript]) -> tuple[str, list[int]]:
    """The text of all the pages, and where each starts in it. A sentence can run on from one to the next."""
    text = ""
    starts = []
    for page in transcripts:
        if text and page.text:
            is_finished = text.rstrip("\"'”’)").endswith((".", "!", "?")) or not page.text[0].islower()
            text += "\n\n" if is_finished else " "
        starts.append(len(text))
        text += page.text
    return text, starts


def with_transcripts(document: Document, transcripts: Sequence[Transcript]) -> Document:
    text, starts = joined(transcripts)
    doubtful: list[Span] = []
    unsure_forms: list[Span] = []
    for page, offset in zip(transcripts, starts, strict=True):
        doubtful += [_span(word, offset, text) for word in page.words if word.is_doubtful and text]
        if not page.has_sure_forms:
            sure = [edge for word in page.words if word.is_surely_small for edge in (word.start, word.end)]
            edges = [offset + edge for edge in (0, *sure, len(page.text))]
            unsure_forms += zip(edges[::2], edges[1::2], strict=True)
    spans = tuple(sorted(set(doubtful)))
    return replace(document, text=text, is_unread=False, doubtful=spans, unsure_forms=tuple(unsure_forms))


def _span(word: Word, offset: int, text: str) -> Span:
    """Ink that was left out is shown by the character at its place, which is a space but at either end of the text."""
    start = min(offset + word.start, len(text) - 1)
    return start, max(offset + word.end, start + 1)
