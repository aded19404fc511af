"""A Word file of the essay, with each correction as a tracked change and its explanation as a comment."""

import io
import re
import zipfile
from collections.abc import Mapping, Sequence
from typing import Any

import docx
from docx.oxml import OxmlElement
from docx.oxml.ns import qn

from hubmodels.assessment.records import Assessment, Comment
from hubmodels.reports.feedback import pointer
from hubmodels.reports.focus import has_code
from hubmodels.reports.options import SheetOptions
from hubmodels.reports.pieces import pieces_of
from hubmodels.rules import code_of, title_of
from hubmodels.text.edits import Edit

_AUTHOR = "hubmodels"
_TEACHER = "Teacher"
# Word 2013 and later. With a lower mode, Word opens the file in compatibility mode.
_WORD_MODE = "15"
_NOT_IN_XML = re.compile("[\x00-\x08\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_MISREAD = "A computer read your page, and may have read this word and others wrongly. Those are not your mistakes."
_PARAGRAPH_BREAK = re.compile(r"\n\n")


def tracked_docx(record: Assessment, heading: Sequence[str], options: SheetOptions) -> bytes:
    """Every mark, whatever the sheet's focus. The body is the essay alone; the `heading` is in the page header."""
    document = docx.Document()
    text = record.text
    document.sections[0].header.paragraphs[0].text = writable("\n".join(filter(None, heading)))
    notes = [(comment, _TEACHER) for comment in record.comments]
    if record.doubtful:
        notes.append((Comment(*record.doubtful[0], _MISREAD), _AUTHOR))
    if record.end_comment:
        notes.append((Comment(len(text), len(text), record.end_comment), _TEACHER))
    notes += [(Comment(r.spans[0][0], r.spans[0][1], f"{r.text} {pointer(text, r)}"), _AUTHOR) for r in record.remarks]
    paragraph = document.add_paragraph()
    anchors = {}
    for piece in pieces_of(text, record.marked_places, [comment for comment, _ in notes]):
        for number in piece.opens:
            anchors[number] = _open_comment(document, paragraph, notes[number][0].text, notes[number][1])
        if mark := piece.mark:
            author = _TEACHER if mark.by_teacher else _AUTHOR
            label = f"{options.code_name(code_of(mark))}: {title_of(mark)}" if has_code(mark) else ""
            anchor = _open_comment(document, paragraph, "\n".join(filter(None, (label, mark.explanation))), author)
            if isinstance(mark, Edit):
                _add_change(paragraph, "w:del", text[piece.start : piece.end], author)
                _add_change(paragraph, "w:ins", mark.replacement, author)
            else:
                paragraph.add_run(writable(text[piece.start : piece.end]))
            _close_comment(paragraph, anchor)
        else:
            paragraph = _add_text(document, paragraph, text[piece.start : piece.end])
        for number in piece.closes:
            _close_comment(paragraph, anchors[number])
    # Comments and revisions share one set of ids, and the comments have the first ones.
    for number, change in enumerate(document.element.xpath("//w:ins | //w:del"), len(document.comments)):
        change.set(qn("w:id"), str(number))
    return saved_docx(document)


def _open_comment(document: Any, paragraph: Any, text: str, author: str) -> dict[str, str] | None:
    if not text:
        return None
    comment = document.comments.add_comment(writable(text), author)
    comment._comment_elm.attrib.pop(qn("w:date"))  # The same essay makes the same file.
    anchor = {qn("w:id"): str(comment.comment_id)}
    paragraph._p.append(OxmlElement("w:commentRangeStart", anchor))
    return anchor


def _close_comment(paragraph: Any, anchor: dict[str, str] | None) -> None:
    if anchor:
        paragraph._p.append(OxmlElement("w:commentRangeEnd", anchor))
        paragraph.add_run()._r.append(OxmlElement("w:commentReference", anchor))


def saved_docx(document: Any) -> bytes:
    document.core_properties.author = _AUTHOR
    document.core_properties.comments = ""
    (mode,) = document.settings.element.xpath("w:compat/w:compatSetting[@w:name='compatibilityMode']")
    mode.set(qn("w:val"), _WORD_MODE)
    document.save(saved := io.BytesIO())
    with zipfile.ZipFile(saved) as package:
        return zipped({name: package.read(name) for name in package.namelist()})


def zipped(files: Mapping[str, bytes]) -> bytes:
    """With no dates inside."""
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return file.getvalue()


def writable(text: str) -> str:
    return _NOT_IN_XML.sub("\ufffd", re.sub("\r\n?|[\v\f]", "\n", text))


def _add_text(document: Any, paragraph: Any, text: str) -> Any:
    """Returns the paragraph that the text ends in."""
    for index, piece in enumerate(_PARAGRAPH_BREAK.split(writable(text))):
        paragraph = document.add_paragraph() if index else paragraph
        if piece:
            paragraph.add_run(piece)
    return paragraph


def _add_change(paragraph: Any, tag: str, text: str, author: str) -> None:
    if text:
        run = paragraph.add_run(writable(text))._r
        for piece in run.findall(qn("w:t")) if tag == "w:del" else ():
            piece.tag = qn("w:delText")
        change = OxmlElement(tag, {qn("w:author"): author})
        paragraph._p.append(change)
        change.append(run)
