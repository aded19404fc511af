"""The lesson as a Word file, so that a teacher can change it. The key has a page of its own."""

from typing import Any

import docx
from docx.shared import Cm, Pt

from hubmodels.reports.lesson import MINUTES, Item, Plan
from hubmodels.reports.word_packages import parts_of, writable, zipped


def lesson_docx(plan: Plan) -> bytes:
    document = docx.Document()
    section = document.sections[0]
    section.left_margin = section.right_margin = section.top_margin = section.bottom_margin = Cm(2)
    document.styles["Normal"].font.name = "Calibri"
    document.styles["Normal"].paragraph_format.space_after = Pt(4)
    document.add_heading("Learn from our writing", 0)
    key: list[Item] = []
    for stage in plan.stages:
        kept = [item for item in stage.items if not item.is_left_out]
        document.add_heading(stage.title, 2)
        for note in stage.notes:
            document.add_paragraph(note).paragraph_format.keep_with_next = bool(kept)
        for item in kept:
            key.append(item)
            paragraph = _numbered(document, len(key), space=8)
            paragraph.paragraph_format.keep_with_next = item is not kept[-1]
            paragraph.add_run(writable(item.prompt))
    if plan.stages:
        _add_teachers_page(document, plan, key)
    else:
        document.add_paragraph("No rule was found to teach.")
    return zipped(parts_of(document))


def _add_teachers_page(document: Any, plan: Plan, key: list[Item]) -> None:
    document.add_heading(f"For the teacher: {MINUTES} minutes", 1).paragraph_format.page_break_before = True
    document.add_paragraph(" · ".join(f"{stage.title} ({stage.minutes} min)" for stage in plan.stages))
    document.add_heading("Key", 2)
    document.add_paragraph(
        "Sentences from the class were corrected by a computer. The others are made up. "
        "The code in brackets is needed only to drop an item with --leave-out."
    )
    for number, item in enumerate(key, 1):
        paragraph = _numbered(document, number, space=2)
        for words, is_fix in ((item.before, False), (item.right, True), (item.after, False)):
            paragraph.add_run(writable(words)).bold = is_fix
        source = "" if item.is_made_up else "from the class "
        paragraph.add_run(f"   {source}[{item.id}]").font.size = Pt(7)


def _numbered(document: Any, number: int, space: int) -> Any:
    """Typed numbers, which still match the key when a teacher deletes an item."""
    paragraph = document.add_paragraph(f"{number}.\t")
    layout = paragraph.paragraph_format
    layout.left_indent = Cm(1)
    layout.first_line_indent = Cm(-1)
    layout.space_after = Pt(space)
    layout.tab_stops.add_tab_stop(Cm(1))
    return paragraph
