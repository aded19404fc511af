"""Deletes essays and students for good, with their rows in the worksheets."""

from collections.abc import Sequence
from dataclasses import replace

from hubmodels.classroom.intake import roster
from hubmodels.classroom.intake.names import could_be_one_name, name_words, school_id_of
from hubmodels.classroom.storage.store import File, Store
from hubmodels.documents import Worksheet
from hubmodels.documents.rosters import Roster, Slot


def delete_essay(store: Store, file_id: int) -> None:
    """With a student's last essay in an assignment go their other files there."""
    with store.erasing():
        file = store.file(file_id)
        own = [found for found in store.files(file.assignment_id) if found.student_id == file.student_id]
        has_another = any(found.state == "essay" and found.id != file_id for found in own)
        _delete(store, store.assignment(file.assignment_id).class_id, [file] if has_another else own)


def delete_student(store: Store, student_id: int) -> None:
    with store.erasing():
        (class_id,) = store.row("SELECT class_id FROM students WHERE id = ?", student_id)
        rows = store.rows("SELECT id FROM essays WHERE student_id = ?", student_id)
        _delete(store, class_id, [store.file(row["id"]) for row in rows])


def _delete(store: Store, class_id: int, files: Sequence[File]) -> None:
    for file in files:
        store.write("DELETE FROM essays WHERE id = ?", file.id)
    has_left = bool(files) and not store.rows("SELECT id FROM essays WHERE student_id = ?", files[0].student_id)
    for assignment in store.assignments(class_id):
        deleted = [file for file in files if file.assignment_id == assignment.id]
        remaining = store.files(assignment.id)
        worksheets = []
        for worksheet in store.worksheets(assignment.id):
            rows = _rows_of(worksheet, deleted)
            in_use = _rows_of(worksheet, remaining)
            if has_left:  # A worksheet also lists those who handed nothing in.
                rows |= {slot.row for slot in worksheet.slots if _is_theirs(slot, files)} - in_use
            worksheets.append(_without(worksheet, rows - in_use, blanked=rows))
        store.update_assignment(assignment.id, worksheets=worksheets)
    store.forget_students_without_essays()
    roster.relabel(store, class_id)


def _rows_of(worksheet: Worksheet, files: Sequence[File]) -> set[int]:
    rows = Roster(worksheet)
    return {slot.row for file in files for slot in rows.slots_of(file.document)}


def _is_theirs(slot: Slot, files: Sequence[File]) -> bool:
    listed = name_words(slot.name)
    for document in (file.document for file in files):
        if slot.student_id and document.student_id:
            if slot.student_id == school_id_of(document) and could_be_one_name(listed, name_words(document.name)):
                return True
        elif listed == name_words(document.name or document.id):
            return True
    return False


def _without(worksheet: Worksheet, removed: set[int], blanked: set[int]) -> Worksheet:
    """A row that another essay still needs loses only the answer that was typed into it."""
    rows = [list(row) for row in worksheet.rows]
    if worksheet.text_column is not None:
        for place in blanked:
            rows[place][worksheet.text_column] = ""
    kept = [place for place in range(len(rows)) if place not in removed]
    places = {old: new for new, old in enumerate(kept)}
    slots = [replace(slot, row=places[slot.row]) for slot in worksheet.slots if slot.row in places]
    return replace(worksheet, rows=[rows[place] for place in kept], slots=slots)
