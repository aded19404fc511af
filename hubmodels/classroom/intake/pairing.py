"""Pairs second drafts with first drafts. Essays are a pair when they are one student's."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from rapidfuzz import fuzz

from hubmodels.classroom.intake import roster
from hubmodels.classroom.intake.names import name_words
from hubmodels.classroom.storage.store import Assignment, File, Store, Student
from hubmodels.core.errors import InputError
from hubmodels.text.oddities import shingles, words_of

_SHINGLE_WORDS = 3
_MIN_SHARED = 0.3
# Keeps the work in step with the class's size, whatever phrases everyone uses.
_MAX_USERS = 40
# Of 100. "Mohamed Al-Sayed" and "Mohammed Al-Sayed" have 97.
_MIN_NAME_LIKENESS = 90


def set_previous(store: Store, assignment_id: int, previous_id: int | None) -> None:
    with store.transaction():
        class_id = store.assignment(assignment_id).class_id
        if previous_id is not None and (
            previous_id >= assignment_id or store.assignment(previous_id).class_id != class_id
        ):
            raise InputError("The first draft must be an earlier assignment of this class.")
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
    for first, second in _redrafts(_essays(store, assignment.previous_id), _essays(store, assignment.id)):
        pair = first.student_id, second.student_id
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


def is_redraft(first: File, second: File) -> bool:
    return any(_redrafts([first], [second]))


def _redrafts(firsts: Sequence[File], seconds: Sequence[File]) -> Iterator[tuple[File, File]]:
    """The pairs that share much of their wording."""
    users: dict[object, list[int]] = defaultdict(list)
    sizes = []
    for place, first in enumerate(firsts):
        runs = _runs(first)
        sizes.append(len(runs))
        for run in runs:
            users[run].append(place)
    for second in seconds:
        runs = _runs(second)
        shared = Counter(place for run in runs for place in users.get(run, [])[:_MAX_USERS])
        for place, count in shared.items():
            if count >= _MIN_SHARED * min(len(runs), sizes[place]):
                yield firsts[place], second


def _runs(file: File) -> set[int]:
    return set(map(hash, shingles(words_of(file.document.text), _SHINGLE_WORDS)))


def first_drafts(store: Store, assignment: Assignment) -> dict[int, File]:
    """By the id of each essay that has one. Of a student's several, it is the one that this is a new draft of."""
    if assignment.previous_id is None:
        return {}
    by_student: dict[int, list[File]] = {}
    for file in _essays(store, assignment.previous_id):
        by_student.setdefault(file.student_id, []).append(file)
    found = {}
    for file in _essays(store, assignment.id):
        own: Sequence[File] = by_student.get(file.student_id, [])
        if len(own) > 1:
            own = [first for first in own if is_redraft(first, file)]
        if len(own) == 1:
            found[file.id] = own[0]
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


def _essays(store: Store, assignment_id: int) -> list[File]:
    return [file for file in store.files(assignment_id) if file.state == "essay" and file.is_readable]
