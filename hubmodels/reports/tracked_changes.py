"""A Word file of the essay, with each correction as a tracked change and its explanation as a comment."""

import io
import re
import zipfile
from collections.abc import Mapping
from itertools import count
from typing import Any

import docx
from docx.oxml import OxmlElement
from docx.oxml.ns import qn

from hubmodels.assessment.records import Assessment
from hubmodels.text.edits import Edit

_AUTHOR = "hubmodels"
_NOT_IN_XML = re.compile("[\x00-\x08\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_PARAGRAPH_BREAK = re.compile(r"\n\n")


def tracked_docx(record: Assessment, marks: Mapping[str, str]) -> bytes:
    """The body is the essay alone; the name and `marks` are in the page header."""
    document, ids, position = docx.Document(), count(1), 0
    document.core_properties.author, document.core_properties.comments = _AUTHOR, ""
    heading = [record.name or record.id, " · ".join(f"{name} {mark}" for name, mark in marks.items())]
    document.sections[0].header.paragraphs[0].text = _writable("\n".join(heading))
    paragraph = document.add_paragraph()
    for place in record.marked_places:
        paragraph = _add_text(document, paragraph, record.text[position : place.start])
        comment = document.comments.add_comment(_writable(place.explanation), _AUTHOR)
        comment._comment_elm.attrib.pop(qn("w:date"))  # The same essay makes the same file.
        anchor = {qn("w:id"): str(comment.comment_id)}
        paragraph._p.append(OxmlElement("w:commentRangeStart", anchor))
        old = record.text[max(position, place.start) : place.end]
        if isinstance(place, Edit):
            _add_change(paragraph, "w:del", old, next(ids))
            _add_change(paragraph, "w:ins", place.replacement, next(ids))
        else:
            paragraph.add_run(_writable(old))
        paragraph._p.append(OxmlElement("w:commentRangeEnd", anchor))
        paragraph.add_run()._r.append(OxmlElement("w:commentReference", anchor))
        position = max(position, place.end)
    _add_text(document, paragraph, record.text[position:])
    document.save(saved := io.BytesIO())
    with zipfile.ZipFile(saved) as package:
        return zipped({name: package.read(name) for name in package.namelist()})


def zipped(files: Mapping[str, bytes]) -> bytes:
    """With no dates inside."""
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return file.getvalue()


def _writable(text: str) -> str:
    return _NOT_IN_XML.sub("\ufffd", re.sub("\r\n?|[\v\f]", "\n", text))


def _add_text(document: Any, paragraph: Any, text: str) -> Any:
    """Returns the paragraph that the text ends in."""
    for index, piece in enumerate(_PARAGRAPH_BREAK.split(_writable(text))):
        paragraph = document.add_paragraph() if index else paragraph
        if piece:
            paragraph.add_run(piece)
    return paragraph


def _add_change(paragraph: Any, tag: str, text: str, number: int) -> None:
    if text:
        run = paragraph.add_run(_writable(text))._r
        for piece in run.findall(qn("w:t")) if tag == "w:del" else ():
            piece.tag = qn("w:delText")
        change = OxmlElement(tag, {qn("w:id"): str(number), qn("w:author"): _AUTHOR})
        paragraph._p.append(change)
        change.append(run)
