"""Each essay's grade and level, as the teacher's marks on the whole class make them. Nothing here is stored."""

import math
from collections.abc import Hashable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from hubmodels.assessment.grades import accepted_marks, accepted_shift, marks_to_accept, to_accept
from hubmodels.assessment.records import Assessment, CriterionMark, RubricGrade, Source
from hubmodels.classroom.reviewing.review import Review
from hubmodels.classroom.storage.choices import options_of
from hubmodels.classroom.storage.store import ANOTHER_TEXT, Assignment, Essay, Store
from hubmodels.rubric.levels import level_shift, moved
from hubmodels.rubric.rubrics import Criterion, Rubric
from hubmodels.rubric.standing import Figures, Standing, figures_of
from hubmodels.rubric.suggesting import MIN_MARKS, Suggestion, suggest


class Entry(NamedTuple):
    """The little that grading needs of an essay."""

    label: str
    figures: Figures
    review: Review
    has_warnings: bool


# For each store's last few assignments: what the entries were made with, and each under its essay's id and state.
_ENTRIES: WeakKeyDictionary[Store, dict[int, tuple[object, dict[Hashable, Entry]]]] = WeakKeyDictionary()
_KEPT_ASSIGNMENTS = 4


class GradedClass:
    """`entries` are by essay id. Arrays have a row for each, in that order, and a column for each criterion."""

    def __init__(self, assignment: Assignment, entries: Mapping[int, Entry]) -> None:
        self.assignment = assignment
        self.rubric = assignment.rubric
        self.criteria = self.rubric.criteria if self.rubric else ()
        self.entries = entries
        self.ids = list(entries)
        self._rows = {essay_id: row for row, essay_id in enumerate(entries)}
        self.standing = Standing([entry.figures for entry in entries.values()])

    @cached_property
    def own(self) -> np.ndarray:
        """The teacher's marks that fit the rubric, with NaN for none. What they only accepted is not among them."""
        marks = np.full((len(self.ids), len(self.criteria)), np.nan)
        for row, entry in enumerate(self.entries.values()):
            for column, criterion in enumerate(self.criteria):
                if self.rubric and (kept := entry.review.criteria.get(criterion.key)):
                    marks[row, column] = self.rubric.value_of(criterion, kept)
        return marks

    @property
    def has_marks(self) -> bool:
        return bool(np.isfinite(self.own).any())

    @cached_property
    def suggested(self) -> list[Suggestion | None]:
        return suggest(self.standing, self.criteria, self.own)

    @cached_property
    def is_marked(self) -> np.ndarray:
        """Whether the teacher has given each essay every mark that could be suggested."""
        columns = [criterion.informed_by != "teacher" for criterion in self.criteria]
        marks = self.own[:, columns] if any(columns) else self.own
        return np.isfinite(marks).all(1) & bool(self.criteria)

    @cached_property
    def order(self) -> list[int]:
        """The ids of the essays that the teacher has not marked, with the most useful first."""
        return [self.ids[row] for row in self.standing.order(self.is_marked)]

    @cached_property
    def level_shift(self) -> float:
        pairs = [
            (entry.review.level, entry.figures.level)
            for entry, is_usual in zip(self.entries.values(), self.standing.is_usual, strict=True)
            if is_usual and entry.review.level and math.isfinite(entry.figures.level)
        ]
        return level_shift(pairs) if len(pairs) >= MIN_MARKS else 0.0

    def suggestions(self, essay_id: int) -> dict[str, CriterionMark]:
        """By criterion, whatever the teacher has given or accepted for this essay."""
        row = self._rows.get(essay_id)
        if self.rubric is None or row is None or not self.standing.is_known[row]:
            return {}
        return {
            criterion.name: replace(
                _mark(self.rubric, criterion, float(found.value[row])),
                low=float(found.low[row]),
                high=float(found.high[row]),
            )
            for criterion, found in zip(self.criteria, self.suggested, strict=True)
            if found
        }

    def marks(self, essay_id: int) -> dict[str, CriterionMark]:
        """By criterion: the teacher's mark, or else the one that they accepted, or else the suggestion, if any."""
        if self.rubric is None or essay_id not in self._rows:
            return {}
        suggestions = self.suggestions(essay_id)
        accepted = accepted_marks(self.entries[essay_id].review.accepted)
        marks = {}
        for criterion, own in zip(self.criteria, self.own[self._rows[essay_id]].tolist(), strict=True):
            pinned, out_of = accepted.get(criterion.key, (0, None))
            if math.isfinite(own):
                marks[criterion.name] = replace(_mark(self.rubric, criterion, own), by_teacher=True)
            elif out_of == criterion.highest and criterion.lowest <= pinned <= out_of:
                marks[criterion.name] = replace(_mark(self.rubric, criterion, pinned), is_accepted=True)
            elif criterion.name in suggestions:
                marks[criterion.name] = suggestions[criterion.name]
        return marks

    def grade(self, essay_id: int) -> RubricGrade | None:
        """None until every criterion has a mark."""
        marks = self.marks(essay_id)
        if self.rubric is None or len(marks) < len(self.criteria):
            return None
        source: Source = "suggestion"
        if all(mark.by_teacher for mark in marks.values()):
            source = "teacher"
        elif all(mark.by_teacher or mark.is_accepted for mark in marks.values()):
            source = "accepted"
        elif self.assignment.grading.uses_suggestions and not self.entries[essay_id].has_warnings:
            source = "fitted"
        rubric = self.rubric
        total = rubric.total([mark.value for mark in marks.values()])
        low = rubric.total([mark.low for mark in marks.values()])
        high = rubric.total([mark.high for mark in marks.values()])
        return RubricGrade(total, rubric.out_of, low, high, marks, rubric.written_total(total), source, rubric.letters)

    @cached_property
    def acceptable(self) -> dict[int, list[str]]:
        """By essay, what accepting all would accept: each suggested grade that has no warning."""
        grades = {essay_id: self.grade(essay_id) for essay_id, entry in self.entries.items() if not entry.has_warnings}
        return {
            essay_id: marks_to_accept(grade)
            for essay_id, grade in grades.items()
            if grade and grade.source in ("suggestion", "fitted")
        }

    def state(self, essay_id: int) -> Hashable:
        """All that `record` takes from the rest of the class."""
        return self.level_shift, *self.marks(essay_id).values()

    def record(self, essay: Essay) -> Assessment:
        """The essay's record with its grade, and with its level moved towards the teacher's."""
        record = essay.record
        review = essay.review
        shift = accepted_shift(review.accepted) if review.is_done else self.level_shift
        if shift and record.cefr and not review.level:
            record = replace(record, cefr=moved(record.cefr, shift), level_shift=shift)
        if self.rubric is None:
            return record
        record = replace(record, rubric=self.rubric.name, grade=self.grade(essay.id))
        return replace(record, is_accepted=review.is_done and set(to_accept(record)) <= set(review.accepted))


def graded_class(store: Store, assignment_id: int) -> GradedClass:
    """Only the essays that have changed since the last call are read again."""
    with store.snapshot():
        assignment = store.assignment(assignment_id)
        most_words = options_of(store, assignment).most_words
        kept = _ENTRIES.setdefault(store, {})
        last_basis, known = kept.pop(assignment_id, (None, {}))
        basis = assignment, most_words
        if basis != last_basis:
            known = {}
        # A restored backup can have the same count of changes, and other marks.
        query = "SELECT id, changes, review FROM essays WHERE assignment_id = ? AND state = 'essay' ORDER BY id"
        states = list(map(tuple, store.rows(query, assignment_id)))
        read = {} if known else {essay.id: essay for essay in store.essays(assignment_id, has_profiles=False)}
        entries: dict[Hashable, Entry] = {
            state: known.get(state) or _entry(read.get(state[0]) or store.essay(state[0]), most_words)
            for state in states
        }
        kept[assignment_id] = basis, entries
        if len(kept) > _KEPT_ASSIGNMENTS:
            del kept[next(iter(kept))]
    return GradedClass(assignment, {state[0]: entries[state] for state in states})


def _entry(essay: Essay, most_words: int | None) -> Entry:
    result = replace(essay.result, task_points=essay.record.task_points)
    figures = figures_of(result, is_corrected="edits" in essay.assignment.marked_with.task.only, most_words=most_words)
    # These are about the file, and not about the writing.
    is_usual = set(result.warnings) <= {*essay.document.notes, ANOTHER_TEXT}
    review = Review(criteria=essay.review.criteria, accepted=essay.review.accepted, level=essay.review.level)
    return Entry(essay.document.id, figures._replace(is_usual=is_usual), review, bool(essay.record.warnings))


def _mark(rubric: Rubric, criterion: Criterion, value: float) -> CriterionMark:
    band = criterion.band_of(value)
    written = rubric.written(criterion, value)
    descriptor = band.descriptor or ("" if band.label == written else band.label)
    return CriterionMark(value, value, value, False, written, float(criterion.highest), descriptor, criterion.key)
