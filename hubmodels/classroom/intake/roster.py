"""Who wrote what, across assignments. Only a school's own id, or the teacher, says that two students are one."""

import re
import unicodedata
from contextlib import suppress
from typing import NamedTuple

from hubmodels.classroom.storage.database import checked_name, to_json
from hubmodels.classroom.storage.store import Essay, Store, Student
from hubmodels.core.errors import InputError
from hubmodels.documents import Document


class Work(NamedTuple):
    essay_id: int
    assignment_id: int
    title: str


def student_for(store: Store, class_id: int, document: Document) -> int:
    school_id = document.student_id.strip().casefold()
    known = store.rows("SELECT id FROM students WHERE class_id = ? AND school_id = ?", class_id, school_id)
    if school_id and known:
        return known[0]["id"]
    return _new_student(store, class_id, document.name or document.id, school_id)


def identify(store: Store, essay: Essay, document: Document) -> None:
    """For an essay whose `document` has since gained a name or the school's id."""
    rename = "UPDATE students SET name = ? WHERE id = ? AND name = ?"
    store.write(rename, document.name or document.id, essay.student_id, essay.document.id)
    if document.student_id != essay.document.student_id:
        owner = student_for(store, essay.assignment.class_id, document)
        store.write("UPDATE essays SET student_id = ? WHERE id = ?", owner, essay.id)
        with suppress(InputError):  # The teacher had joined it to someone whom the id shows to be another.
            merge(store, essay.assignment.class_id, [owner, essay.student_id])
        store.forget_students_without_essays()


def _new_student(store: Store, class_id: int, name: str, school_id: str) -> int:
    statement = "INSERT INTO students (class_id, name, school_id) VALUES (?, ?, ?)"
    return store.write(statement, class_id, name.encode("utf-8", "replace").decode(), school_id)


def work_by_student(store: Store, class_id: int) -> dict[int, list[Work]]:
    query = """
        SELECT student_id, essays.id, assignment_id, title FROM essays
        JOIN assignments ON assignments.id = assignment_id WHERE class_id = ? ORDER BY assignment_id, essays.id"""
    found: dict[int, list[Work]] = {}
    for student_id, *work in store.rows(query, class_id):
        found.setdefault(student_id, []).append(Work(*work))
    return found


def likely_matches(store: Store, class_id: int) -> list[list[Student]]:
    """Students with one name whom nothing tells apart, oldest first. A name that namesakes share is in no group."""
    work, groups = work_by_student(store, class_id), dict[str, list[Student]]()
    for student in sorted(store.students(class_id), key=lambda found: found.id):
        groups.setdefault(_name_key(student.name), []).append(student)
    settled = {student_id for (student_id,) in store.rows("SELECT id FROM students WHERE is_confirmed")}
    return [
        group
        for name, group in groups.items()
        if name and len(group) > 1 and settled.isdisjoint(s.id for s in group) and _could_be_one(group, work)
    ]


def _name_key(name: str) -> str:
    """The same for "Park, Mina" and "mina park"."""
    return " ".join(sorted(filter(None, re.split(r"[\s,_]+", unicodedata.normalize("NFC", name).casefold()))))


def _could_be_one(students: list[Student], work: dict[int, list[Work]]) -> bool:
    assignments = [found for s in students for found in {piece.assignment_id for piece in work.get(s.id, [])}]
    return len({s.school_id for s in students} - {""}) <= 1 and len(assignments) == len(set(assignments))


def merge(store: Store, class_id: int, student_ids: list[int]) -> None:
    """The first keeps their name."""
    with store.transaction():
        known = {student.id: student for student in store.students(class_id)}
        students = [known[student_id] for student_id in dict.fromkeys(student_ids) if student_id in known]
        if not _could_be_one(students, work_by_student(store, class_id)):
            raise InputError("They are two people: they have different ids, or each wrote for the same assignment.")
        for other in students[1:]:
            store.write("UPDATE essays SET student_id = ? WHERE student_id = ?", students[0].id, other.id)
            if other.school_id:
                store.write("UPDATE students SET school_id = ? WHERE id = ?", other.school_id, students[0].id)
        store.forget_students_without_essays()


def confirm_names(store: Store, class_id: int) -> None:
    with store.transaction():
        for group in likely_matches(store, class_id):
            merge(store, class_id, [student.id for student in group])


def keep_apart(store: Store, student_id: int) -> None:
    store.write("UPDATE students SET is_confirmed = 1 WHERE id = ?", student_id)


def separate(store: Store, essay_id: int) -> None:
    """Gives an essay that was joined to the wrong student a student of its own."""
    with store.transaction():
        essay = store.essay(essay_id)
        student_id = _new_student(store, essay.assignment.class_id, essay.document.name or essay.document.id, "")
        store.write("UPDATE essays SET student_id = ? WHERE id = ?", student_id, essay_id)
        keep_apart(store, student_id)
        store.forget_students_without_essays()


def rename_student(store: Store, student_id: int, name: str) -> None:
    store.write("UPDATE students SET name = ? WHERE id = ?", checked_name(name, "student"), student_id)


def delete_student(store: Store, student_id: int) -> None:
    with store.transaction():
        for (essay_id,) in store.rows("SELECT id FROM essays WHERE student_id = ?", student_id):
            essay = store.essay(essay_id)
            worksheets = [found.without(essay.document) for found in store.worksheets(essay.assignment.id)]
            store.update_assignment(essay.assignment.id, worksheets=worksheets)
            delete_essay(store, essay_id)


def delete_essay(store: Store, essay_id: int) -> None:
    """With it go the warnings of copying that name it on other essays."""
    with store.transaction():
        essay = store.essay(essay_id)
        store.write("DELETE FROM essays WHERE id = ?", essay_id)
        naming = re.compile(rf": (.* )?{re.escape(essay.document.id)}(?!\w)")
        for other in store.essays(essay.assignment.id, has_profiles=False):
            if (notes := [note for note in other.notes if not naming.search(note)]) != other.notes:
                store.write("UPDATE essays SET notes = ? WHERE id = ?", to_json(notes), other.id)
        store.forget_students_without_essays()
