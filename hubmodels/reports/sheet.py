"""One sheet for a student: their text with a few marks, the rules behind those, a next step and practice."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from math import ceil

from markupsafe import Markup

from hubmodels.assessment.records import Assessment
from hubmodels.core.scales import Scale
from hubmodels.reports import exams
from hubmodels.reports.focus import focus_on, has_code
from hubmodels.reports.options import SheetOptions
from hubmodels.reports.rendering import render, render_file
from hubmodels.reports.spoilers import Spoilers
from hubmodels.reports.teaching import teaching_for
from hubmodels.rules import CODES, code_of
from hubmodels.text.sentences import sentence_spans

_BREAKS = re.compile(r"[\n\r\v\f\x85\u2028\u2029]\s*")
_BLOCK_END = re.compile("</(?:p|li|tr|h[123])>|<br>")
# Two sides of Letter, the shorter paper, in a wide typeface: points of height, and characters in a line.
_ROOM = 1330
_LINE_CHARACTERS = 88
_NOTE_LINE = 16.5
_ESSAY_SIZE = 11
_MARK_ROOM = 6
_TIGHT_SPACING = 1.3
_WIDE_SPACING = 2.0
_LONG_ESSAY_LINES = 32
_PRACTICE_BESIDE_A_LONG_ESSAY = 3


def sheets_page(title: str, sheets: Iterable[Markup]) -> bytes:
    """Each sheet starts a new piece of paper."""
    return render_file("reports/sheets.html", title=title, sheets=sheets)


def sheet_html(
    record: Assessment, name: str, scales: Mapping[str, Scale], options: SheetOptions, *, is_corrected: bool
) -> Markup:
    """A student's sheet. Warnings are for the teacher, and can name another student, so none is shown."""
    focus = focus_on(record, options)
    spoilers = Spoilers(record.text, [] if options.style == "corrected" else focus.marks)
    record = replace(record, remarks=[remark for remark in record.remarks if not spoilers.are_quoted_in(remark.text)])
    points, practice = teaching_for(record, focus, options.style, spoilers)
    text = _unwrapped(record.own_text)
    if _lines(text) > _LONG_ESSAY_LINES:
        practice = practice[:_PRACTICE_BESIDE_A_LONG_ESSAY]
    codes = {code_of(mark) for mark in focus.marks if has_code(mark)}
    return render(
        "reports/sheet.html",
        record=record,
        name=name,
        scales=scales,
        options=options,
        is_corrected=is_corrected,
        focus=focus,
        points=points,
        codes={code: title for code, title in CODES.items() if code in codes},
        practice=practice,
        text=text,
        exams=exams,
        has_code=has_code,
        paragraphs=_BREAKS.split,
        spacing=partial(_spacing, text, len(focus.marks)),
    )


def _lines(text: str) -> float:
    return sum(ceil(len(paragraph) / _LINE_CHARACTERS) + 0.3 for paragraph in _BREAKS.split(text.strip()))


def _spacing(text: str, marks: int, rest: str) -> str:
    """As much room to write between the essay's lines as two sides leave. A page without scripts can only estimate."""
    blocks = (Markup(block).striptags() for block in _BLOCK_END.split(rest))
    room = _ROOM - _NOTE_LINE * sum(ceil(len(block) / _LINE_CHARACTERS) for block in blocks)
    lines = _lines(text)
    spacing = room / lines / _ESSAY_SIZE
    if spacing < _WIDE_SPACING:  # A code no longer fits between the lines, and pushes them apart.
        spacing = (room - _MARK_ROOM * min(marks, lines)) / lines / _ESSAY_SIZE
    size = _ESSAY_SIZE - 1 if spacing < _TIGHT_SPACING else _ESSAY_SIZE
    return f"font-size:{size}pt;line-height:{min(max(spacing, _TIGHT_SPACING), _WIDE_SPACING):.2f}"


def _unwrapped(text: str) -> str:
    """Line breaks inside a sentence, or before the first, become spaces, and every offset stays."""
    characters = list(text)
    for start, end in [(0, len(text) - len(text.lstrip())), *sentence_spans(text)]:
        characters[start:end] = re.sub(r"\s", " ", text[start:end])
    return "".join(characters)
