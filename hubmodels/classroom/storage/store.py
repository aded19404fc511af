"""Classes, their assignments and their essays, as they are kept between one evening and the next."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Literal, Self

from hubmodels.assessment.carrying_over import carried_over
from hubmodels.assessment.misreadings import without_misreadings
from hubmodels.assessment.records import Assessment
from hubmodels.assessment.redrafts import first_draft_of
from hubmodels.classroom.reviewing.review import Review
from hubmodels.classroom.storage.database import Database, checked_name, default_path, from_json, to_json
from hubmodels.classroom.storage.formats import DamagedError
from hubmodels.classroom.storage.identity import with_labels
from hubmodels.classroom.storage.settings import Criteria, Settings, Task
from hubmodels.core.errors import InputError
from hubmodels.core.grading import Grading
from hubmodels.core.scales import TRAIT_SCALES, Scale
from hubmodels.core.scratch import remove_abandoned
from hubmodels.documents import Document
from hubmodels.documents.rosters import Worksheet
from hubmodels.rubric.rubrics import Rubric

NOT_MARKED = "This essay has not been marked yet."
NOT_READ = "This essay’s pages have not been read yet."
ANOTHER_TEXT = "This student handed in another text, which waits for you to say what it is."
# A student's further file waits for the teacher, who makes it an essay, joins it to one, or sets it aside.
State = Literal["essay", "waiting", "joined", "aside"]
_FILES = "SELECT id, assignment_id, student_id, state, digest, document FROM essays"
_ASSIGNMENTS = """
    SELECT id, class_id, title, created, previous_id, scorer_id, marked_with, is_marking, failure, rejected_rules,
        settings
    FROM assignments"""
_ESSAYS = """
    SELECT essays.id, student_id, name, label, document, notes, review, {result} AS result, EXISTS (
        SELECT * FROM essays AS other WHERE other.student_id = essays.student_id
            AND other.assignment_id = essays.assignment_id AND other.state = 'waiting' AND other.digest != ''
            -- A picture beside a typed essay is most often an illustration.
            AND (json_array_length(essays.document, '$.pages')
                OR NOT coalesce(json_array_length(other.document, '$.pages'), 0))
    ) AS has_rival
    FROM essays JOIN students ON students.id = student_id
    WHERE state = 'essay' AND assignment_id = ?1 AND student_id = coalesce(?2, student_id) ORDER BY essays.id"""


@dataclass(frozen=True)
class MarkedWith:
    """What made all of an assignment's results. `fingerprint` is that of the checkpoints and of this version."""

    task: Task = field(default_factory=Task)
    scorer_id: int | None = None
    fingerprint: str = ""
    scales: dict[str, Scale] = field(default_factory=TRAIT_SCALES.copy)
    scorer: str = ""

    @property
    def key(self) -> object:
        """Results with another key are stale. The prompt is no part of it, since no model reads that."""
        return self.fingerprint, self.task.only, self.task.mode


@dataclass(frozen=True)
class SchoolClass:
    id: int
    name: str


@dataclass(frozen=True)
class Student:
    """`school_id` is the school system's lasting id, if its files had one."""

    id: int
    name: str
    school_id: str
    is_confirmed: bool = False
    is_nameless: bool = False


@dataclass(frozen=True)
class Assignment:
    """`previous_id` is the assignment that this is a later draft of."""

    id: int
    class_id: int
    title: str
    created: str
    previous_id: int | None
    scorer_id: int | None
    marked_with: MarkedWith
    is_marking: bool
    failure: str
    rejected_rules: list[str]
    settings: Settings

    @cached_property
    def task(self) -> Task:
        return self.settings.part(Task)

    @cached_property
    def rubric(self) -> Rubric | None:
        return self.settings.part(Criteria).rubric

    @property
    def grading(self) -> Grading:
        """One that was given for another scorer, and does not fit this one, counts for nothing."""
        grading = self.settings.part(Grading)
        try:
            grading.applied(self.marked_with.scales)
        except InputError:
            return Grading()
        return grading

    @cached_property
    def scales(self) -> Mapping[str, Scale]:
        return self.grading.applied(self.marked_with.scales)


@dataclass(frozen=True)
class File:
    """Anything that a student handed in, as it was read."""

    id: int
    assignment_id: int
    student_id: int
    state: State
    digest: str
    document: Document

    @property
    def is_readable(self) -> bool:
        return bool(self.digest) and not self.document.problem


@dataclass(frozen=True)
class Essay:
    """`as_marked` is what the models said. `result` adds what was settled about the student's `first_draft`,
    and lacks what may rest on a misread page.

    `record` is that with the teacher's `review`. They and the `document` have the student's name, and an id that no
    other essay here has.
    """

    id: int
    assignment: Assignment
    student_id: int
    document: Document
    is_marked: bool
    as_marked: Assessment
    review: Review
    first_draft: Self | None = None

    @cached_property
    def result(self) -> Assessment:
        first = self.first_draft
        if first is None or not self.as_marked.sentences:
            return without_misreadings(self.as_marked)
        marks = first.review.marks(first.result, first.assignment.rejected_rules)
        rejected = [mark for mark, is_kept in marks if not is_kept]
        return without_misreadings(carried_over(first.record, self.as_marked, rejected))

    @cached_property
    def record(self) -> Assessment:
        return self.review.applied(self.result, self.assignment.scales, self.assignment.rejected_rules)


class Store(Database):
    @classmethod
    def open(cls) -> Self:
        """The user's own."""
        try:
            store = cls(default_path())
        except DamagedError as error:
            raise DamagedError(
                f"{error} Run “hubmodels restore” to see the backups that can take its place."
            ) from error
        remove_abandoned()
        store.keep_daily_backup()
        return store

    @classmethod
    def open_if_any(cls, path: Path | None) -> Self:
        """The store at `path`, or else the user's own. If there is none yet, an empty one in memory stands in."""
        if not (path or default_path()).exists():
            return cls(None)
        return cls(path) if path else cls.open()

    def classes(self) -> list[SchoolClass]:
        return [SchoolClass(*row) for row in self.rows("SELECT id, name FROM classes ORDER BY name COLLATE NOCASE")]

    def school_class(self, class_id: int) -> SchoolClass:
        return SchoolClass(*self.row("SELECT id, name FROM classes WHERE id = ?", class_id))

    def rename_class(self, class_id: int, name: str) -> None:
        name = checked_name(name, "class")
        with self.transaction():
            if any(other.id != class_id and _same(other.name, name) for other in self.classes()):
                raise InputError(f"There is already a class called {name}.")
            self.write("UPDATE classes SET name = ? WHERE id = ?", name, class_id)

    def delete_class(self, class_id: int) -> None:
        with self.erasing():
            self.write("DELETE FROM classes WHERE id = ?", class_id)

    def students(self, class_id: int) -> list[Student]:
        query = """
            SELECT id, name, school_id, is_confirmed, is_nameless FROM students
            WHERE class_id = ? ORDER BY name COLLATE NOCASE, id"""
        return [Student(*row) for row in self.rows(query, class_id)]

    def assignments(self, class_id: int) -> list[Assignment]:
        """Oldest first."""
        return list(map(_assignment, self.rows(f"{_ASSIGNMENTS} WHERE class_id = ? ORDER BY id", class_id)))

    def assignment(self, assignment_id: int) -> Assignment:
        return _assignment(self.row(f"{_ASSIGNMENTS} WHERE id = ?", assignment_id))

    def find_assignment(self, class_name: str, title: str) -> Assignment | None:
        classes = (found for found in self.classes() if _same(found.name, class_name))
        assignments = (assignment for found in classes for assignment in self.assignments(found.id))
        return next((found for found in assignments if _same(found.title, title)), None)

    def assignment_named(self, class_name: str, title: str) -> Assignment:
        """The class and the assignment are made if they are new."""
        class_name = checked_name(class_name, "class")
        title = checked_name(title, "assignment")
        with self.transaction():
            if known := self.find_assignment(class_name, title):
                return known
            class_id = next((found.id for found in self.classes() if _same(found.name, class_name)), None)
            class_id = class_id or self.write("INSERT INTO classes (name) VALUES (?)", class_name)
            return self.assignment(
                self.write("INSERT INTO assignments (class_id, title) VALUES (?, ?)", class_id, title)
            )

    def rename_assignment(self, assignment_id: int, title: str) -> None:
        title = checked_name(title, "assignment")
        with self.transaction():
            others = self.assignments(self.assignment(assignment_id).class_id)
            if any(other.id != assignment_id and _same(other.title, title) for other in others):
                raise InputError(f"This class already has an assignment called {title}.")
            self.update_assignment(assignment_id, title=title)

    def update_assignment(self, assignment_id: int, **columns: object) -> None:
        """The keywords are fields of `Assignment`, or `worksheets`."""
        values = [value if isinstance(value, str | int | None) else to_json(value) for value in columns.values()]
        changes = ", ".join(f"{name} = ?" for name in columns)
        self.write(f"UPDATE assignments SET {changes} WHERE id = ?", *values, assignment_id)

    def delete_assignment(self, assignment_id: int) -> None:
        with self.erasing():
            self.write("DELETE FROM assignments WHERE id = ?", assignment_id)
            self.forget_students_without_essays()

    def forget_students_without_essays(self) -> None:
        self.write("DELETE FROM students WHERE id NOT IN (SELECT student_id FROM essays)")

    def worksheets(self, assignment_id: int) -> list[Worksheet]:
        return from_json(list[Worksheet], self.row("SELECT worksheets FROM assignments WHERE id = ?", assignment_id)[0])

    def files(self, assignment_id: int) -> list[File]:
        """In the order that they came."""
        return list(map(_file, self.rows(f"{_FILES} WHERE assignment_id = ? ORDER BY id", assignment_id)))

    def file(self, file_id: int) -> File:
        return _file(self.row(f"{_FILES} WHERE id = ?", file_id))

    def text_changed(self, essay_id: int, *, keeps_places: bool) -> None:
        """The essay must be marked and read again. Without `keeps_places`, nothing may point into its old text."""
        review = from_json(Review, self.row("SELECT review FROM essays WHERE id = ?", essay_id)["review"])
        review = replace(review, is_done=False, accepted=())
        if not keeps_places:
            review = Review(
                end_comment=review.end_comment, level=review.level, scores=review.scores, criteria=review.criteria
            )
            self.write("DELETE FROM history WHERE essay_id = ?", essay_id)
        self.write("UPDATE essays SET result = NULL, review = ? WHERE id = ?", to_json(review), essay_id)

    def essays(self, assignment_id: int, *, has_profiles: bool = True) -> list[Essay]:
        """In the order that they came. The vocabulary profiles take most of the time to read."""
        return self._essays(assignment_id, None, has_profiles)

    def essay(self, essay_id: int) -> Essay:
        """Without its vocabulary profile."""
        with self._lock:
            query = "SELECT assignment_id, student_id FROM essays WHERE id = ? AND state = 'essay'"
            assignment_id, student_id = self.row(query, essay_id)
            own = self._essays(assignment_id, student_id, has_profiles=False)
        return next(essay for essay in own if essay.id == essay_id)

    def _essays(self, assignment_id: int, student_id: int | None, has_profiles: bool) -> list[Essay]:
        """One student's, or else everyone's."""
        result = "result" if has_profiles else "json_set(result, '$.vocabulary', NULL)"
        firsts = defaultdict(list)
        with self._lock:
            assignment = self.assignment(assignment_id)
            rows = self.rows(_ESSAYS.format(result=result), assignment_id, student_id)
            labels = self.labels(assignment_id) if any(row["notes"] != "[]" for row in rows) else {}
            if assignment.previous_id is not None:
                for first in self._essays(assignment.previous_id, student_id, has_profiles=False):
                    firsts[first.student_id].append(first)
        return [_with_first_draft(_essay(assignment, row, labels), firsts[row["student_id"]]) for row in rows]

    def texts(self, assignment_id: int) -> list[str]:
        query = "SELECT document FROM essays WHERE assignment_id = ? AND state = 'essay' ORDER BY id"
        return [json.loads(document)["text"] for (document,) in self.rows(query, assignment_id)]

    def label(self, essay_id: int) -> str:
        return json.loads(self.row("SELECT label FROM essays WHERE id = ?", essay_id)["label"])

    def labels(self, assignment_id: int) -> dict[int, str]:
        rows = self.rows("SELECT id, label FROM essays WHERE assignment_id = ? AND state = 'essay'", assignment_id)
        return {essay_id: json.loads(label) for essay_id, label in rows}

    def change_counts(self, assignment_id: int) -> dict[int, int]:
        """For each essay in order, a number that rises whenever it changes."""
        query = "SELECT id, changes FROM essays WHERE assignment_id = ? AND state = 'essay' ORDER BY id"
        return {row["id"]: row["changes"] for row in self.rows(query, assignment_id)}

    def counts(self, assignment_id: int) -> dict[str, int]:
        query = """
            SELECT count(*) AS essays, count(result) AS marked,
                count(nullif(json_extract(review, '$.is_done'), 0)) AS reviewed
            FROM essays WHERE assignment_id = ? AND state = 'essay'"""
        return dict(self.row(query, assignment_id))

    def saved_comments(self) -> list[str]:
        return [text for (text,) in self.rows("SELECT text FROM comment_bank ORDER BY id")]

    def save_comment(self, text: str) -> None:
        if not text.strip():
            raise InputError("Write the comment first.")
        self.write("INSERT OR IGNORE INTO comment_bank (text) VALUES (?)", text.strip())

    def forget_comment(self, text: str) -> None:
        self.write("DELETE FROM comment_bank WHERE text = ?", text)


def _same(first: str, second: str) -> bool:
    return first.casefold().split() == second.casefold().split()


def _assignment(row: sqlite3.Row) -> Assignment:
    fields = dict(row)
    fields["marked_with"] = from_json(MarkedWith, row["marked_with"] or "{}")
    fields["is_marking"] = bool(row["is_marking"])
    fields["rejected_rules"] = json.loads(row["rejected_rules"])
    fields["settings"] = Settings(json.loads(row["settings"]))
    return Assignment(**fields)


def _file(row: sqlite3.Row) -> File:
    return File(**dict(row) | {"document": from_json(Document, row["document"])})


def _with_first_draft(essay: Essay, earlier: Sequence[Essay]) -> Essay:
    marked = [first for first in earlier if first.is_marked and not first.document.problem]
    place = first_draft_of(essay.document.text, [first.document.text for first in marked]) if marked else None
    return essay if place is None else replace(essay, first_draft=marked[place])


def _essay(assignment: Assignment, row: sqlite3.Row, labels: Mapping[int, str]) -> Essay:
    document = from_json(Document, row["document"])
    # A student whose files have no name is known only by their id.
    is_named = document.name or row["name"] != document.id
    document = replace(document, id=json.loads(row["label"]), name=row["name"] if is_named else "")
    if row["result"]:
        result = Assessment.from_dict(json.loads(row["result"]))
    else:
        cause = document.problem or (NOT_READ if document.is_unread else NOT_MARKED)
        result = Assessment("", document.text, corrected=document.text, warnings=[cause])
    result.doubtful = list(document.doubtful)
    result.unsure_forms = list(document.unsure_forms)
    review = from_json(Review, row["review"])
    warnings = [*result.warnings, *document.notes, *(with_labels(note, labels) for note in json.loads(row["notes"]))]
    # An essay that the teacher has worked on keeps its grade, whatever comes later.
    if row["has_rival"] and review == Review():
        warnings.append(ANOTHER_TEXT)
    result.scorer = assignment.marked_with.scorer if result.scores else ""
    result = replace(result, id=document.id, name=document.name, student_id=document.student_id, warnings=warnings)
    return Essay(row["id"], assignment, row["student_id"], document, bool(row["result"]), result, review)
