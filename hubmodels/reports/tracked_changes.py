"""A Word file of the essay, with each correction as a tracked change and its explanation as a comment."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import count
from typing import NamedTuple

import docx
from markupsafe import Markup

from hubmodels.assessment.records import Assessment, Comment
from hubmodels.reports.feedback import pointer
from hubmodels.reports.focus import Mark, has_code
from hubmodels.reports.options import SheetOptions
from hubmodels.reports.pieces import pieces_of
from hubmodels.reports.rendering import macros
from hubmodels.reports.word_packages import AUTHOR, parts_of, writable, zipped
from hubmodels.rules import code_of, title_of
from hubmodels.text.edits import Edit

_TEACHER = "Teacher"
_MISREAD = "A computer read your page, and may have read this word and others wrongly. Those are not your mistakes."
_BODY = "word/document.xml"
_HEADER = "word/header1.xml"
_COMMENTS = "word/comments.xml"
_SECTION = re.compile("<w:sectPr.*</w:sectPr>", re.DOTALL)
_LAYOUT = re.compile("([\n\t])")


class _Note(NamedTuple):
    id: int
    author: str
    lines: list[list[str]]


def tracked_docx(record: Assessment, heading: Sequence[str], options: SheetOptions) -> bytes:
    """Every mark, whatever the sheet's focus. The body is the essay alone; the `heading` is in the page header."""
    text = record.text
    comments = _comments(record)
    body = _Body()
    opened = {}
    for piece in pieces_of(text, record.marked_places, [comment for comment, _ in comments]):
        for number in piece.opens:
            comment, author = comments[number]
            opened[number] = body.open_note(comment.text, author)
        if piece.mark:
            body.add_mark(piece.mark, text[piece.start : piece.end], options)
        else:
            body.add_text(text[piece.start : piece.end])
        for number in piece.closes:
            body.close_note(opened[number])
    shell, section = _shell()
    xml = body.xml
    parts = {
        _BODY: xml.document(body.paragraphs, section),
        _HEADER: xml.header(_run("\n".join(filter(None, heading)))),
        _COMMENTS: xml.comments(body.notes),
    }
    return zipped({name: part.encode() for name, part in parts.items()}, onto=shell)


def _comments(record: Assessment) -> list[tuple[Comment, str]]:
    """Those that belong to no mark, each with its author."""
    end = len(record.text)
    found = [(comment, _TEACHER) for comment in record.comments]
    if record.doubtful:
        found.append((Comment(*record.doubtful[0], _MISREAD), AUTHOR))
    if record.end_comment:
        found.append((Comment(end, end, record.end_comment), _TEACHER))
    found += [(Comment(s.start, s.end, f"You could say: {s.rewrite}"), AUTHOR) for s in record.sentences if s.rewrite]
    for remark in record.remarks:
        first, last = remark.spans[0]
        found.append((Comment(first, last, f"{remark.text} {pointer(record.text, remark)}".rstrip()), AUTHOR))
    return found


class _Body:
    """The essay's paragraphs as they are written, and the notes in their margin."""

    def __init__(self) -> None:
        self.xml = macros("reports/word.xml")
        self.paragraphs: list[list[Markup]] = [[]]
        self.notes: list[_Note] = []
        self._ids = count()  # Comments and revisions share one set.

    def add_text(self, text: str) -> None:
        for index, piece in enumerate(writable(text).split("\n\n")):
            if index:
                self.paragraphs.append([])
            if piece:
                self._add(self.xml.run(_run(piece)))

    def add_mark(self, mark: Mark, written: str, options: SheetOptions) -> None:
        author = _TEACHER if mark.by_teacher else AUTHOR
        label = f"{options.code_name(code_of(mark))}: {title_of(mark)}" if has_code(mark) else ""
        note = self.open_note("\n".join(filter(None, (label, mark.explanation))), author)
        if isinstance(mark, Edit):
            if written:
                self._add(self.xml.deletion(next(self._ids), author, _run(written)))
            if mark.replacement:
                self._add(self.xml.insertion(next(self._ids), author, _run(mark.replacement)))
        else:
            self._add(self.xml.run(_run(written)))
        self.close_note(note)

    def open_note(self, text: str, author: str) -> _Note | None:
        if not text:
            return None
        note = _Note(next(self._ids), author, list(map(_run, writable(text).split("\n"))))
        self.notes.append(note)
        self._add(self.xml.comment_start(note.id))
        return note

    def close_note(self, note: _Note | None) -> None:
        if note:
            self._add(self.xml.comment_end(note.id))

    def _add(self, element: Markup) -> None:
        self.paragraphs[-1].append(element)


def _run(text: str) -> list[str]:
    """Word has elements of its own for line breaks and tabs."""
    return list(filter(None, _LAYOUT.split(writable(text))))


@cache
def _shell() -> tuple[bytes, Markup]:
    """The parts that every essay's file shares, which take longest to write, and its page settings."""
    document = docx.Document()
    document.sections[0].header.is_linked_to_previous = False
    document.comments.add_comment()
    parts = parts_of(document)
    (section,) = _SECTION.findall(parts[_BODY].decode())
    shared = {name: part for name, part in parts.items() if name not in (_BODY, _HEADER, _COMMENTS)}
    return zipped(shared), Markup(section)
