"""Classes, their assignments and their essays, as they are kept between one evening and the next."""

import json
import sqlite3
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

from hubmodels.assessment.records import Assessment
from hubmodels.classroom.reviewing.review import Review
from hubmodels.classroom.storage.database import Database, checked_name, default_path, from_json, to_json
from hubmodels.core.errors import InputError
from hubmodels.core.grading import Grading
from hubmodels.core.scales import MODES, OUTPUTS, TRAIT_SCALES, Scale
from hubmodels.documents import Document
from hubmodels.documents.rosters import Worksheet

NOT_MARKED = "This essay has not been marked yet."
_ASSIGNMENTS = """
    SELECT id, class_id, title, created, previous_id, scorer_id, task, marked_with, is_marking, failure,
        rejected_rules, settings
    FROM assignments"""


@dataclass(frozen=True)
class Task:
    """What the students were asked to write, and what the models are asked for."""

    prompt: str | None = None
    only: tuple[str, ...] = OUTPUTS
    mode: str = MODES[0]


@dataclass(frozen=True)
class MarkedWith:
    """What made all of an assignment's results. `fingerprint` is the checkpoints'."""

    task: Task = Task()
    scorer_id: int | None = None
    fingerprint: str = ""
    scales: dict[str, Scale] = field(default_factory=TRAIT_SCALES.copy)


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


@dataclass(frozen=True)
class Assignment:
    """`previous_id` is the assignment that this is a later draft of. `settings` holds any JSON, by its user's name."""

    id: int
    class_id: int
    title: str
    created: str
    previous_id: int | None
    scorer_id: int | None
    task: Task
    marked_with: MarkedWith
    is_marking: bool
    failure: str
    rejected_rules: list[str]
    settings: dict[str, Any]

    @property
    def grading(self) -> Grading:
        """One that was given for another scorer, and does not fit this one, counts for nothing."""
        grading = Grading(**self.settings.get("grading", {}))
        try:
            grading.applied(self.marked_with.scales)
        except InputError:
            return Grading()
        return grading

    @cached_property
    def scales(self) -> Mapping[str, Scale]:
        return self.grading.applied(self.marked_with.scales)


@dataclass(frozen=True)
class Essay:
    """`result` is what the models said, and `record` is that with the teacher's `review`.

    `notes` come from comparing it with the task and the class.
    """

    id: int
    assignment: Assignment
    student_id: int
    document: Document
    notes: list[str]
    is_marked: bool
    result: Assessment
    review: Review

    @cached_property
    def record(self) -> Assessment:
        return self.review.applied(self.result, self.assignment.scales, self.assignment.rejected_rules)


class Store(Database):
    @classmethod
    def open(cls) -> Self:
        """The user's own."""
        return cls(default_path())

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
        self.write("DELETE FROM classes WHERE id = ?", class_id)

    def students(self, class_id: int) -> list[Student]:
        query = "SELECT id, name, school_id FROM students WHERE class_id = ? ORDER BY name COLLATE NOCASE, id"
        return [Student(*row) for row in self.rows(query, class_id)]

    def assignments(self, class_id: int) -> list[Assignment]:
        """Oldest first."""
        return list(map(_assignment, self.rows(f"{_ASSIGNMENTS} WHERE class_id = ? ORDER BY id", class_id)))

    def assignment(self, assignment_id: int) -> Assignment:
        return _assignment(self.row(f"{_ASSIGNMENTS} WHERE id = ?", assignment_id))

    def assignment_named(self, class_name: str, title: str) -> Assignment:
        """The class and the assignment are made if they are new."""
        class_name, title = checked_name(class_name, "class"), checked_name(title, "assignment")
        with self.transaction():
            class_id = next((found.id for found in self.classes() if _same(found.name, class_name)), None)
            class_id = class_id or self.write("INSERT INTO classes (name) VALUES (?)", class_name)
            known = next((found.id for found in self.assignments(class_id) if _same(found.title, title)), None)
            return self.assignment(
                known or self.write("INSERT INTO assignments (class_id, title) VALUES (?, ?)", class_id, title)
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

    def update_settings(self, assignment_id: int, **settings: object) -> None:
        with self.transaction():
            self.update_assignment(assignment_id, settings=self.assignment(assignment_id).settings | settings)

    def delete_assignment(self, assignment_id: int) -> None:
        with self.transaction():
            self.write("DELETE FROM assignments WHERE id = ?", assignment_id)
            self.forget_students_without_essays()

    def forget_students_without_essays(self) -> None:
        self.write("DELETE FROM students WHERE id NOT IN (SELECT student_id FROM essays)")

    def worksheets(self, assignment_id: int) -> list[Worksheet]:
        return from_json(list[Worksheet], self.row("SELECT worksheets FROM assignments WHERE id = ?", assignment_id)[0])

    def essays(self, assignment_id: int, *, has_profiles: bool = True) -> list[Essay]:
        """In the order that they came. The vocabulary profiles take most of the time to read."""
        return self._essays(assignment_id, "assignment_id = ? ORDER BY id", assignment_id, has_profiles)

    def essay(self, essay_id: int) -> Essay:
        """Without its vocabulary profile."""
        with self._lock:
            (assignment_id,) = self.row("SELECT assignment_id FROM essays WHERE id = ?", essay_id)
            return self._essays(assignment_id, "id = ?", essay_id, has_profiles=False)[0]

    def _essays(self, assignment_id: int, condition: str, value: int, has_profiles: bool) -> list[Essay]:
        result = "result" if has_profiles else "json_set(result, '$.vocabulary', NULL)"
        query = f"SELECT id, student_id, document, notes, review, {result} FROM essays WHERE {condition}"
        with self._lock:
            assignment, rows = self.assignment(assignment_id), self.rows(query, value)
        return [_essay(assignment, *row) for row in rows]

    def change_counts(self, assignment_id: int) -> dict[int, int]:
        """For each essay in order, a number that rises whenever it changes."""
        rows = self.rows("SELECT id, changes FROM essays WHERE assignment_id = ? ORDER BY id", assignment_id)
        return {row["id"]: row["changes"] for row in rows}

    def counts(self, assignment_id: int) -> dict[str, int]:
        query = """
            SELECT count(*) AS essays, count(result) AS marked,
                count(nullif(json_extract(review, '$.is_done'), 0)) AS reviewed
            FROM essays WHERE assignment_id = ?"""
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
    return first.casefold() == second.casefold()


def _assignment(row: sqlite3.Row) -> Assignment:
    fields = dict(row)
    fields["task"] = from_json(Task, row["task"])
    fields["marked_with"] = from_json(MarkedWith, row["marked_with"] or "{}")
    fields["is_marking"] = bool(row["is_marking"])
    return Assignment(**fields | {name: json.loads(row[name]) for name in ("rejected_rules", "settings")})


def _essay(
    assignment: Assignment, essay_id: int, student_id: int, submitted: str, notes: str, review: str, line: str | None
) -> Essay:
    document = from_json(Document, submitted)
    if line:
        result = Assessment.from_dict(json.loads(line))
    else:
        result = Assessment("", document.text, corrected=document.text, warnings=[document.problem or NOT_MARKED])
    compared = json.loads(notes)
    warnings = [*result.warnings, *document.notes, *compared]
    result = replace(result, id=document.id, name=document.name, student_id=document.student_id, warnings=warnings)
    return Essay(essay_id, assignment, student_id, document, compared, bool(line), result, from_json(Review, review))
