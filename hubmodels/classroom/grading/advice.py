"""Tells a teacher, in plain words, how far the suggestions can be trusted and what would improve them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from hubmodels.assessment.records import Assessment, Source
from hubmodels.classroom.grading.graded_class import GradedClass
from hubmodels.core.notices import Notice, listed
from hubmodels.reports.feedback import counted
from hubmodels.rubric.rubrics import Rubric
from hubmodels.rubric.suggesting import GOOD_MARKS, MIN_MARKS, clash, left_out

_MOST_LEFT_OUT = 40
_SOURCES: dict[Source, str] = {
    "teacher": "your own",
    "accepted": "suggested and accepted",
    "fitted": "suggested from your marks, and used as they are",
    "suggestion": "suggested, and on no sheet or worksheet until you mark or accept them",
}


class Disagreement(NamedTuple):
    """The first essay reads as the stronger, and has the lower total."""

    first_id: int
    second_id: int
    text: str


@dataclass(frozen=True)
class Advice:
    """`marked` counts the essays with the teacher's own marks. Suggestions start once no more are `needed`."""

    marked: int = 0
    needed: int = MIN_MARKS
    lines: Sequence[Notice] = ()
    next_id: int | None = None
    disagreement: Disagreement | None = None


def advice_on(graded: GradedClass) -> Advice:
    rubric = graded.rubric
    if rubric is None:
        return Advice(lines=_on_levels(graded))
    teaching = np.flatnonzero(graded.is_marked & graded.standing.is_usual)
    marked = int(graded.is_marked.sum())
    can_suggest = any(criterion.informed_by != "teacher" for criterion in rubric.criteria)
    is_ready = all(
        found or criterion.informed_by == "teacher"
        for criterion, found in zip(rubric.criteria, graded.suggested, strict=True)
    )
    needed = 0 if is_ready else MIN_MARKS - len(teaching)
    lines = []
    disagreement = None
    if needed and graded.order:
        lines.append(_on_too_few(graded, marked, len(teaching)))
    elif can_suggest and len(teaching) >= MIN_MARKS:
        own = _totals(rubric, graded.own[teaching])
        disagreement = _disagreement(graded, rubric, teaching, own)
        if graded.order:
            lines.append(_on_closeness(graded, rubric, teaching, own))
    if graded.order:
        lines += _on_criteria(graded)
    unsettled = (essay_id for essay_id in graded.order if not _is_settled(graded, essay_id))
    return Advice(marked, needed, [*lines, *_on_levels(graded)], next(unsettled, None), disagreement)


def notes_on_grades(graded: GradedClass, records: Sequence[Assessment]) -> list[Notice]:
    """To go with the files: the advice, and whose the grades in them are."""
    found = advice_on(graded)
    notes = list(found.lines)
    sources = Counter(record.grade.source for record in records if record.grade)
    if sources:
        parts = [f"{sources[source]} {words}" for source, words in _SOURCES.items() if sources[source]]
        if ungraded := [record.id for record in records if not record.grade]:
            parts.append(f"{len(ungraded)} still without one ({listed(ungraded)})")
        option = "uses_suggestions" if sources["fitted"] else None
        notes.append(Notice(f"Of the grades: {'; '.join(parts)}.", option))
    if found.disagreement:
        notes.append(Notice(found.disagreement.text))
    if found.next_id and not found.needed:
        notes.append(Notice(f"The most useful essay to mark next is {graded.entries[found.next_id].label}."))
    return notes


def _is_settled(graded: GradedClass, essay_id: int) -> bool:
    marks = graded.marks(essay_id).values()
    return sum(mark.by_teacher or mark.is_accepted for mark in marks) == len(graded.criteria)


def _totals(rubric: Rubric, marks: np.ndarray) -> np.ndarray:
    """What only the teacher can mark counts as full marks, so that it makes no difference."""
    is_theirs = [criterion.informed_by == "teacher" for criterion in rubric.criteria]
    filled = np.where(is_theirs, [criterion.highest for criterion in rubric.criteria], marks)
    return np.array([rubric.total(row) for row in filled.tolist()])


def _on_too_few(graded: GradedClass, marked: int, teaching: int) -> Notice:
    so_far = f"You have given every mark to {counted(marked, 'essay')}. " if graded.has_marks else ""
    if marked > teaching:
        so_far += "Those that have a warning, or are too short, say nothing about the rest. "
    first = [graded.entries[essay_id].label for essay_id in graded.order[: GOOD_MARKS - teaching]]
    return Notice(
        f"{so_far}Grades are suggested once you have marked {MIN_MARKS} essays, and {GOOD_MARKS} work better. "
        f"The most useful are {listed(first)}."
    )


def _on_closeness(graded: GradedClass, rubric: Rubric, teaching: np.ndarray, own: np.ndarray) -> Notice:
    if own.min() == own.max():
        return Notice(
            "Your marked essays all have the same total, so little can be learnt from them. "
            "Mark a stronger essay and a weaker one."
        )
    tried = np.unique(np.linspace(0, len(teaching) - 1, _MOST_LEFT_OUT).round().astype(int))
    guesses = [left_out(graded.standing, rubric.criteria, graded.own, row) for row in teaching[tried]]
    gaps = np.abs(_totals(rubric, np.array(guesses)) - own[tried])
    plain_gaps = np.abs((own.sum() - own) / (len(own) - 1) - own)[tried]
    unit = "grade" if rubric.totalling == "letter" else "point"
    text = (
        f"With each of {len(tried)} of your marked essays left out in turn, the suggested total was {gaps.mean():.1f} "
        f"{unit}s from yours on average, and {gaps.max():g} at most. "
        f"Guessing your average mark would be {plain_gaps.mean():.1f} out."
    )
    if gaps.mean() >= plain_gaps.mean():
        text += " So the suggestions do not yet follow your marking: check them, or mark more essays."
    return Notice(text)


def _on_criteria(graded: GradedClass) -> list[Notice]:
    notes = []
    on_task = [criterion.name for criterion in graded.criteria if criterion.informed_by == "task"]
    if on_task and graded.standing.is_known.any() and not graded.standing.has_points:
        cause = f"The task’s points have not been given, so what is suggested for {listed(on_task)} cannot tell"
        notes.append(Notice(f"{cause} whether an essay answers them. Give the points.", "points"))
    if theirs := [criterion.name for criterion in graded.criteria if criterion.informed_by == "teacher"]:
        notes.append(Notice(f"Only you can mark {listed(theirs)}, so an essay has no total until you do."))
    return notes


def _on_levels(graded: GradedClass) -> list[Notice]:
    if not (shift := graded.level_shift):
        return []
    way = "up" if shift > 0 else "down"
    return [Notice(f"The levels that you set have moved the others {way} by {abs(shift):g} of a level.")]


def _disagreement(graded: GradedClass, rubric: Rubric, teaching: np.ndarray, own: np.ndarray) -> Disagreement | None:
    expected = np.sum(
        [
            found.expected * criterion.weight
            for criterion, found in zip(rubric.criteria, graded.suggested, strict=True)
            if found
        ],
        axis=0,
    )
    pair = clash(expected[teaching], own, float(expected[graded.standing.is_usual].std()))
    if pair is None:
        return None
    first, second = (graded.ids[teaching[place]] for place in pair)
    stronger, weaker = graded.entries[first].label, graded.entries[second].label
    text = f"You marked {stronger} well below {weaker}, though it reads as the stronger of the two. Look at both again."
    return Disagreement(first, second, text)
