"""Fills in a school system's own worksheet. A grade that could be wrong is left out, and a note says why."""

import html
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from hubmodels.assessment.grades import Target, as_number, grade_of
from hubmodels.assessment.records import TOTAL, Assessment
from hubmodels.core.grading import Grading
from hubmodels.core.notices import Notice, listed
from hubmodels.core.scales import Scale
from hubmodels.documents import Document
from hubmodels.documents.columns import find_column
from hubmodels.documents.layouts import CANVAS
from hubmodels.documents.rosters import Roster, Slot, Worksheet
from hubmodels.reports.spreadsheets import exact_csv
from hubmodels.text.counting import count_words

# Beside an essay, anything shorter is a note such as "see the attached file".
_MIN_ESSAY_WORDS = 30
_CANVAS_IDENTITY = (
    *("Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID"),
    *("Integration ID", "Root Account", "Section"),
)


class Marked(NamedTuple):
    """`grade` is a rubric's marks in words. It joins the `feedback` only in a row that takes the grade."""

    document: Document
    record: Assessment
    feedback: str = ""
    grade: Sequence[str] = ()


def fill_worksheet(
    worksheet: Worksheet, marked: Sequence[Marked], scales: Mapping[str, Scale], grading: Grading
) -> tuple[bytes, list[Notice]]:
    """The file, and notes on how grades were made and on the rows that got none."""
    roster = Roster(worksheet)
    by_row, notes = _by_row(worksheet.system, roster, marked)
    rows = [list(row) for row in worksheet.rows]
    left: dict[tuple[str, str | None], list[str]] = {}
    filled = []
    for slot in worksheet.slots:
        row = rows[slot.row]
        essays = _without_notes(by_row.get(slot.row, []))
        column = worksheet.feedback_column
        if column is not None and row[column].strip():
            column = None  # The teacher's own feedback stays.
        if len(essays) == 1 and column is not None:
            row[column] = _as_html(essays[0].feedback) or row[column]
        why = _why_left(slot, row[worksheet.grade_column].strip(), essays)
        if why is None:
            grade = grade_of(essays[0].record, scales, grading, slot.scale)
            if grade.obstacle is None:
                row[worksheet.grade_column] = grade.written
                if column is not None:
                    row[column] = _as_html("\n".join(essays[0].grade)) + row[column]
                filled.append(slot)
                continue
            why = Notice(f"got no grade. {grade.obstacle}", grade.obstacle.option)
        # The teacher may have renamed the student.
        names = (essay.document.name for essay in essays if not roster.group_of(essay.document))
        left.setdefault((why, why.option), []).append(next(names, "") or slot.name)
    notes += [Notice(f"In the worksheet, {listed(names)} {why}", option) for (why, option), names in left.items()]
    if filled and (graded := next((essay.record.grade for essay in marked if essay.record.grade), None)):
        notes.append(_method(filled[0].scale, {TOTAL: graded.on_scales[TOTAL][1]}, grading))
    elif filled and any(scale.is_fitted for scale in scales.values()):
        notes.append(_method(filled[0].scale, scales, grading))
    if worksheet.system == CANVAS:
        return _canvas_file(worksheet, rows, filled), notes
    return exact_csv([worksheet.header, *rows]), notes


def target_of(worksheets: Sequence[Worksheet], document: Document) -> Target | None:
    """The scale of the essay's row, if it has one."""
    return next((slot.scale for worksheet in worksheets for slot in Roster(worksheet).slots_of(document)), None)


def _by_row(system: str, roster: Roster, marked: Sequence[Marked]) -> tuple[dict[int, list[Marked]], list[Notice]]:
    by_row: dict[int, list[Marked]] = {}
    strays = []
    for essay in marked:
        document = essay.document
        slots = roster.slots_of(document)
        for slot in slots:
            by_row.setdefault(slot.row, []).append(essay)
        if not slots and document.system in ("", system):
            other = roster.row_numbered(document.number)
            strays.append(document.id + (f" (that number is {other.name}'s)" if other else ""))
    return by_row, [Notice(f"The worksheet has no row that is surely for {listed(strays)}.")] if strays else []


def _without_notes(essays: Sequence[Marked]) -> Sequence[Marked]:
    return [essay for essay in essays if count_words(essay.record.own_text) >= _MIN_ESSAY_WORDS] or essays


def _as_html(feedback: str) -> str:
    """Moodle shows its feedback column as HTML."""
    return "".join(f"<p>{html.escape(line, False)}</p>" for line in feedback.splitlines() if line)


def _why_left(slot: Slot, cell: str, essays: Sequence[Marked]) -> Notice | None:
    """Why a row takes no grade, whatever its essay's marks are."""
    if cell.casefold() == "n/a":
        return Notice("got no grade. Canvas shows N/A and takes none, as it does when the task is not set for them.")
    if cell not in ("", "-"):
        return Notice("already had a grade, which was kept.")
    if slot.is_locked:
        return Notice("had a locked grade, which is left blank.")
    if len(essays) > 1:
        return Notice("had several essays, so the grade is blank.")
    if not essays or not (essays[0].record.scores or essays[0].record.grade):
        return Notice("had no scored essay that is surely theirs, so the grade is blank.")
    return None


def _canvas_file(worksheet: Worksheet, rows: Sequence[Sequence[str]], filled: Collection[Slot]) -> bytes:
    """Only the new grades. Canvas imports every cell, so an old or a blank one would undo a grade entered since."""
    header = worksheet.header
    columns = [place for place, name in enumerate(header) if find_column(_CANVAS_IDENTITY, [name])]
    columns.append(worksheet.grade_column)
    unchanged = {slot.row for slot in worksheet.slots} - {slot.row for slot in filled}
    kept = [header, *(row for place, row in enumerate(rows) if place not in unchanged)]
    # Canvas's importer compares this first cell exactly, byte-order mark and all.
    return exact_csv([[row[place] for place in columns] for row in kept], has_mark=header[0] != "LastName")


def _method(target: Target, scales: Mapping[str, Scale], grading: Grading) -> Notice:
    shown = ", ".join(target) if isinstance(target, list) else f"out of {as_number(target):g}"
    if not any(scale.labels for scale in scales.values()):
        total = sum(scale.total or 0 for scale in scales.values())
        return Notice(f"Marks out of {total:g} were put on the worksheet's scale: {shown}.")
    values = ", ".join(f"{letter} = {worth}" for letter, worth in grading.grade_values.items()) or "by their names"
    return Notice(f"Grades were put on the worksheet's scale ({shown}): {values}.", "grade_values")
