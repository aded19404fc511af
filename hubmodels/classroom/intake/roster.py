"""A class's students: their one name, and which of them are one person."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from hubmodels.classroom.intake.names import is_nameless, name_words, school_id_of
from hubmodels.classroom.storage.database import checked_name, to_json
from hubmodels.classroom.storage.store import File, Store, Student
from hubmodels.core.errors import InputError
from hubmodels.documents import Document

_FIRST_WORDS = 12


class Work(NamedTuple):
    essay_id: int
    assignment_id: int
    title: str


def storable(name: str) -> str:
    return name.encode("utf-8", "replace").decode()


def beginning(text: str) -> str:
    """Enough of an essay to know it by."""
    words = text.split(maxsplit=_FIRST_WORDS)
    shown = " ".join(words[:_FIRST_WORDS])[:200]
    return f"{shown}…" if len(words) > _FIRST_WORDS else shown


def new_student(store: Store, class_id: int, document: Document) -> Student:
    name = storable(document.name or document.id)
    school_id = storable(school_id_of(document))
    statement = "INSERT INTO students (class_id, name, school_id, is_nameless) VALUES (?, ?, ?, ?)"
    return Student(store.write(statement, class_id, name, school_id, is_nameless(document)), name, school_id)


def identify(store: Store, class_id: int, student_id: int, document: Document, known_id: int | None) -> None:
    """For a student whose `document` has gained the school's id. `known_id` is whoever had that id before."""
    statement = "UPDATE students SET school_id = ? WHERE id = ? AND school_id = ''"
    store.write(statement, storable(school_id_of(document)), student_id)
    if known_id:
        with suppress(InputError):
            _merge(store, class_id, [known_id, student_id])


def work_by_student(store: Store, class_id: int) -> dict[int, list[Work]]:
    query = """
        SELECT student_id, essays.id, assignment_id, title FROM essays
        JOIN assignments ON assignments.id = assignment_id
        WHERE class_id = ? AND state = 'essay' ORDER BY assignment_id, essays.id"""
    found: dict[int, list[Work]] = defaultdict(list)
    for student_id, *work in store.rows(query, class_id):
        found[student_id].append(Work(*work))
    return found


def shown_names(store: Store, class_id: int) -> dict[int, str]:
    """Namesakes are told apart by the school's id, or else numbered in the order that they came."""
    students = store.students(class_id)
    sharing = Counter(student.name for student in students)
    seen = Counter[str]()
    names = {}
    for student in students:
        seen[student.name] += 1
        detail = student.school_id or seen[student.name]
        names[student.id] = student.name if sharing[student.name] == 1 else f"{student.name} ({detail})"
    return names


def shared_ids(store: Store, class_id: int) -> list[list[Student]]:
    """Students who have one school id and different names, oldest first."""
    groups: dict[str, list[Student]] = defaultdict(list)
    for student in sorted(store.students(class_id), key=lambda found: found.id):
        groups[student.school_id].append(student)
    return [group for school_id, group in groups.items() if school_id and len(group) > 1]


def sure_ids(store: Store, class_id: int) -> dict[int, str]:
    """The school's id for each student who has one that nobody else claims."""
    doubted = {student.id for group in shared_ids(store, class_id) for student in group}
    return {s.id: s.school_id for s in store.students(class_id) if s.school_id and s.id not in doubted}


def same_names(store: Store, class_id: int) -> list[list[Student]]:
    """Students with one name, oldest first, unless the teacher has said that they are different people."""
    groups: dict[frozenset[str], list[Student]] = defaultdict(list)
    for student in sorted(store.students(class_id), key=lambda found: found.id):
        if name_words(student.name) and not student.is_nameless:
            groups[name_words(student.name)].append(student)
    return [group for group in groups.values() if len(group) > 1 and not any(s.is_confirmed for s in group)]


def likely_matches(store: Store, class_id: int) -> list[list[Student]]:
    """Those of `same_names` whom nothing tells apart. A name that namesakes share is in no group."""
    work = work_by_student(store, class_id)
    school_ids = sure_ids(store, class_id)
    return [
        group
        for group in same_names(store, class_id)
        if len({school_ids.get(student.id) for student in group} - {None}) <= 1
        and not ever_met((s.id for s in group), work)
    ]


def count_to_confirm(store: Store, class_id: int) -> int:
    return len(likely_matches(store, class_id)) + len(shared_ids(store, class_id))


def ever_met(student_ids: Iterable[int], work: Mapping[int, list[Work]]) -> bool:
    """Whether two of them wrote for one assignment."""
    assignments = [found for student_id in student_ids for found in {piece.assignment_id for piece in work[student_id]}]
    return len(assignments) != len(set(assignments))


def merge(store: Store, class_id: int, groups: Sequence[Sequence[int]]) -> None:
    """Each group is one person. The first of it keeps their name, and takes the latest school id."""
    with store.transaction():
        for student_ids in groups:
            _merge(store, class_id, student_ids)
        store.forget_students_without_essays()
        relabel(store, class_id)


def _merge(store: Store, class_id: int, student_ids: Sequence[int]) -> None:
    marks = ", ".join("?" for _ in student_ids)
    query = f"SELECT id, school_id FROM students WHERE class_id = ? AND id IN ({marks}) ORDER BY id"
    school_ids = {row["id"]: row["school_id"] for row in store.rows(query, class_id, *student_ids)}
    query = f"""
        SELECT assignment_id FROM essays WHERE student_id IN ({marks}) AND state = 'essay'
        GROUP BY assignment_id HAVING count(DISTINCT student_id) > 1"""
    if store.rows(query, *student_ids):
        raise InputError("They are two people: each wrote for the same assignment. If not, delete one of the essays.")
    known = [student_id for student_id in student_ids if student_id in school_ids]
    latest_id = next(filter(None, reversed(school_ids.values())), "")
    for student_id in known:
        store.write("UPDATE essays SET student_id = ? WHERE student_id = ?", known[0], student_id)
        store.write("UPDATE students SET school_id = ? WHERE id = ?", latest_id, student_id)


def confirm_names(store: Store, class_id: int) -> None:
    with store.transaction():
        merge(store, class_id, [[student.id for student in group] for group in likely_matches(store, class_id)])


def keep_apart(store: Store, student_id: int) -> None:
    """They are no earlier student of the same name."""
    store.write("UPDATE students SET is_confirmed = 1 WHERE id = ?", student_id)


def give_id_to(store: Store, student_id: int) -> None:
    """The others who had this student's school id are different people, and it is no longer theirs."""
    statement = """
        UPDATE students SET school_id = ''
        WHERE id != ?1 AND (class_id, school_id) = (SELECT class_id, school_id FROM students WHERE id = ?1)"""
    store.write(statement, student_id)


def separate(store: Store, file_id: int) -> None:
    """Gives a file that was taken for the wrong student's a student of its own."""
    with store.transaction():
        file = store.file(file_id)
        class_id = store.assignment(file.assignment_id).class_id
        student = new_student(store, class_id, file.document)
        store.write("UPDATE students SET school_id = '', is_confirmed = 1 WHERE id = ?", student.id)
        store.write("UPDATE essays SET student_id = ?, state = 'essay' WHERE id = ?", student.id, file_id)
        store.forget_students_without_essays()
        relabel(store, class_id)


def rename_student(store: Store, student_id: int, name: str) -> None:
    name = checked_name(name, "student")
    with store.transaction():
        store.write("UPDATE students SET name = ?, is_nameless = 0 WHERE id = ?", name, student_id)
        relabel(store, store.row("SELECT class_id FROM students WHERE id = ?", student_id)[0])


def relabel(store: Store, class_id: int) -> None:
    """Gives each essay the id that is shown: its own, with its student's name, and numbered if another has it."""
    names = {student.id: student.name for student in store.students(class_id)}
    for assignment in store.assignments(class_id):
        essays = [file for file in store.files(assignment.id) if file.state == "essay"]
        counts = Counter(file.student_id for file in essays)
        # By student, so that namesakes have the same numbers in every assignment.
        essays.sort(key=lambda file: file.student_id)
        wanted = [_label(file, names[file.student_id], counts[file.student_id]) for file in essays]
        taken = set(wanted)
        uses = Counter[str]()
        for file, stem in zip(essays, wanted, strict=True):
            uses[stem] += 1
            while uses[stem] > 1 and f"{stem} ({uses[stem]})" in taken:
                uses[stem] += 1
            label = stem if uses[stem] == 1 else f"{stem} ({uses[stem]})"
            store.write("UPDATE essays SET label = ? WHERE id = ?", to_json(label), file.id)


def _label(file: File, name: str, own_essays: int) -> str:
    document = file.document
    label = document.id
    # The file's name is added to a school system's id only to tell a student's several files apart.
    if own_essays == 1 and document.row is None and (document.number or document.name):
        label = label.partition(": ")[0]
    if name == storable(document.name or document.id):
        return label
    return label.replace(document.name or document.filed_as or label, name, 1)
