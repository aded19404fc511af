"""Brings what was settled about a first draft into the marking of the second."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from hubmodels.assessment.draft_places import Comparison, Mark, Place, advice
from hubmodels.assessment.records import Assessment
from hubmodels.rules import code_of
from hubmodels.text.edits import Edit, Flag, apply_edits, corrections, reviewed_sentences


def carried_over(earlier: Assessment, later: Assessment, rejected: Iterable[Mark] = ()) -> Assessment:
    """`later` with the marks of `earlier` whose words still stand, and without those that the teacher has overruled.

    `earlier` is as the teacher left it, and `rejected` are the marks that they took off it. No model is run.
    """
    comparison = Comparison(earlier, later)
    overruled = {again for mark in rejected if (again := _made_again(comparison, mark))}
    carried = list[Mark]()
    first_group = 1 + max((edit.group or 0 for edit in later.edits), default=0)
    for mark in earlier.errors:
        if (place := comparison.place(mark)) is None:
            continue
        again = comparison.marked_again(mark, place)
        if mark.by_teacher and place.is_as_advised:
            overruled |= {again} if again and place.start <= again.start and again.end <= place.end else set()
        elif place.kept is not None and (mark.by_teacher or not _is_superseded(comparison, later, mark, place)):
            carried.append(_moved(comparison, mark, place, first_group))
    carried = [mark for index, mark in enumerate(carried) if not _clashes(mark, carried[:index])]
    teachers = [mark for mark in carried if mark.by_teacher]
    marks = [
        mark
        for correction in corrections(later.marked_places)
        if overruled.isdisjoint(correction) and not any(_clashes(mark, teachers) for mark in correction)
        for mark in correction
    ]
    counted = [mark for mark in marks if mark in later.errors]
    carried = [mark for mark in carried if not _clashes(mark, counted)]
    return _with_marks(later, [mark for mark in marks if not _clashes(mark, carried)] + carried)


def _made_again(comparison: Comparison, rejected: Mark) -> Mark | None:
    place = comparison.place(rejected)
    if place is None or not comparison.still_stands(rejected, place):
        return None
    again = comparison.marked_again(rejected, place)
    return again if again and (advice(again) == advice(rejected) or code_of(again) == code_of(rejected)) else None


def _is_superseded(comparison: Comparison, later: Assessment, mark: Mark, place: Place) -> bool:
    """Whether a model's mark is made anew, or may have been mended by a change elsewhere in its sentence."""
    if comparison.marked_again(mark, place) in later.errors or not comparison.still_stands(mark, place):
        return True
    is_clean = any(s.state == "clean" and s.start <= place.start <= s.end for s in later.sentences)
    return is_clean and not comparison.is_in_same_sentence(place)


def _moved(comparison: Comparison, mark: Mark, place: Place, first_group: int) -> Mark:
    old = comparison.old
    new = comparison.new
    follows_word = not place.own and place.left in place.sentence and old.tokens[place.left].end == mark.start
    if follows_word or not (place.kept or place.right in place.sentence):
        shift = place.start - old.tokens[place.left].end
    else:
        index = place.own.start if place.kept else place.right
        shift = new.tokens[comparison.forward[index]].start - old.tokens[index].start
    start = max(0, mark.start + shift)
    end = min(mark.end + shift, len(new.text))
    if new.text[start:end] != old.text[mark.start : mark.end]:  # Its spaces have changed, so its fix may not fit.
        start, end = new.span(place.kept) if place.kept else (place.start, place.end)
        return Flag(start, end, mark.type, mark.explanation, mark.rule, mark.code, mark.by_teacher)
    if isinstance(mark, Edit) and mark.group is not None:
        mark = replace(mark, group=first_group + mark.group)
    return replace(mark, start=start, end=end)


def _clashes(mark: Mark, others: Iterable[Mark]) -> bool:
    span = mark.start, mark.end
    return any(span == (o.start, o.end) or (mark.start < o.end and o.start < mark.end) for o in others)


def _with_marks(record: Assessment, marks: Sequence[Mark]) -> Assessment:
    marks = sorted(marks, key=lambda mark: (mark.start, mark.end))
    edits = [mark for mark in marks if isinstance(mark, Edit)]
    if set(marks) == set(record.marked_places):
        return record
    return replace(
        record,
        edits=edits,
        flags=[mark for mark in marks if isinstance(mark, Flag)],
        corrected=apply_edits(record.text, edits),
        rounds=[],
        sentences=reviewed_sentences(record.sentences, record.marked_places, marks),
    )
