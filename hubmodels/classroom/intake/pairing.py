"""Pairs second drafts with first drafts. Essays are a pair when they are one student's."""

from collections import Counter
from collections.abc import Sequence

from rapidfuzz import fuzz

from hubmodels.assessment.redrafts import first_draft_of, redrafts
from hubmodels.classroom.intake import roster
from hubmodels.classroom.intake.names import name_words
from hubmodels.classroom.storage.store import Assignment, File, Store, Student
from hubmodels.core.errors import InputError

# Of 100. "Mohamed Al-Sayed" and "Mohammed Al-Sayed" have 97.
_MIN_NAME_LIKENESS = 90


def set_previous(store: Store, assignment_id: int, previous_id: int | None) -> None:
    with store.transaction():
        assignment = store.assignment(assignment_id)
        if previous_id is not None and (
            previous_id >= assignment_id or store.assignment(previous_id).class_id != assignment.class_id
        ):
            raise InputError("The first draft must be an earlier assignment of this class.")
        if previous_id is not None and previous_id != assignment.previous_id:
            # A rule that the teacher switched off for the first draft stays off.
            rules = {*assignment.rejected_rules, *store.assignment(previous_id).rejected_rules}
            store.update_assignment(assignment_id, rejected_rules=sorted(rules))
        store.update_assignment(assignment_id, previous_id=previous_id)
        link_redrafts(store, store.assignment(assignment_id))


def link_redrafts(store: Store, assignment: Assignment) -> None:
    """Two students are one if their names are alike, and one's essay is plainly a new draft of just the other's."""
    if assignment.previous_id is None:
        return
    students = {student.id: student for student in store.students(assignment.class_id)}
    school_ids = roster.sure_ids(store, assignment.class_id)
    work = roster.work_by_student(store, assignment.class_id)
    pairs = set()
    firsts = _essays(store, assignment.previous_id)
    seconds = _essays(store, assignment.id)
    for first, second in redrafts(_texts(firsts), _texts(seconds)):
        pair = firsts[first].student_id, seconds[second].student_id
        has_two_ids = len(set(map(school_ids.get, pair)) - {None}) > 1
        if not (has_two_ids or roster.ever_met(pair, work)) and _may_be_one(students[pair[0]], students[pair[1]]):
            pairs.add(pair)
    claims = Counter(student_id for pair in pairs for student_id in pair)
    roster.merge(
        store, assignment.class_id, [pair for pair in sorted(pairs) if claims[pair[0]] == claims[pair[1]] == 1]
    )


def _may_be_one(first: Student, second: Student) -> bool:
    names = (" ".join(sorted(name_words(student.name))) for student in (first, second))
    return not second.is_confirmed and (
        first.is_nameless or second.is_nameless or fuzz.ratio(*names) >= _MIN_NAME_LIKENESS
    )


def first_drafts(store: Store, assignment: Assignment) -> dict[int, File]:
    """By the id of each essay that has one. Of a student's several, it is the one that this is a new draft of."""
    if assignment.previous_id is None:
        return {}
    by_student: dict[int, list[File]] = {}
    for file in _essays(store, assignment.previous_id):
        by_student.setdefault(file.student_id, []).append(file)
    found = {}
    for file in _essays(store, assignment.id):
        own = by_student.get(file.student_id, [])
        if (place := first_draft_of(file.document.text, _texts(own))) is not None:
            found[file.id] = own[place]
    return found


def unpaired(store: Store, assignment: Assignment) -> tuple[list[File], list[File]]:
    """Its essays that have no first draft, and the first drafts that no essay has."""
    if assignment.previous_id is None:
        return [], []
    pairs = first_drafts(store, assignment)
    taken = {first.id for first in pairs.values()}
    return (
        [file for file in _essays(store, assignment.id) if file.id not in pairs],
        [file for file in _essays(store, assignment.previous_id) if file.id not in taken],
    )


def _texts(files: Sequence[File]) -> list[str]:
    return [file.document.text for file in files]


def _essays(store: Store, assignment_id: int) -> list[File]:
    return [file for file in store.files(assignment_id) if file.state == "essay" and file.is_readable]
