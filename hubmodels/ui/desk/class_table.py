"""The class's table on the review screen."""

from collections import Counter
from contextlib import suppress
from statistics import fmean
from weakref import WeakKeyDictionary

from hubmodels.assessment.records import Assessment, CriterionMark, RubricGrade, Source, shown_mark
from hubmodels.classroom.grading.graded_class import GradedClass, graded_class
from hubmodels.classroom.storage.database import GoneError
from hubmodels.classroom.storage.store import Essay, Store
from hubmodels.reports.class_files import is_assessed
from hubmodels.reports.gradebook import doubts
from hubmodels.rubric.rubrics import Rubric
from hubmodels.text.counting import count_words
from hubmodels.text.edits import corrections
from hubmodels.ui.desk.access import Desk
from hubmodels.ui.desk.calls import Id, Json, call

_MEAN = "Mean score"
_TOTAL = "Total"
# The table is asked for after every change, and most change one row.
LAST_ROWS: WeakKeyDictionary[Store, tuple[object, dict[object, Json]]] = WeakKeyDictionary()


@call
def class_table(desk: Desk, assignment_id: Id) -> Json:
    """With a rubric, `useful` lists the essays that the teacher has not marked, most useful first."""
    graded = graded_class(desk.store, assignment_id)
    scales = graded.assignment.scales
    first, *others = scales.values()
    has_mean = bool(others) and not first.labels and all(scale == first for scale in others)
    rows = _rows(desk.store, graded, has_mean)
    sharing = Counter(row["name"] for row in rows)
    rows = [row | {"name": row["label"]} if sharing[row["name"]] > 1 else row for row in rows]
    if graded.rubric is None:
        return {"scores": [_MEAN, *scales] if has_mean else list(scales), "rows": rows, "useful": None}
    names = [criterion.name for criterion in graded.criteria]
    return {
        "scores": [_TOTAL, *names] if len(names) > 1 else [_TOTAL],
        "rows": [row | {"scores": _marks(graded, graded.rubric, row["id"])} for row in rows],
        "useful": graded.order,
    }


def _rows(store: Store, graded: GradedClass, has_mean: bool) -> list[Json]:
    assignment = graded.assignment
    waiting = [row["id"] for row in store.rows("SELECT id FROM essays WHERE state = 'waiting'")]
    basis = assignment, store.labels(assignment.id), waiting, graded.level_shift
    last_basis, known = LAST_ROWS.get(store, (None, {}))
    if basis != last_basis:
        known = {}
    rows: dict[object, Json] = {}
    for essay_id, changes in store.change_counts(assignment.id).items():
        # A ticked essay's tick goes stale when its first suggestions come.
        state = essay_id, changes, len(graded.marks(essay_id))
        with suppress(GoneError):
            rows[state] = known.get(state) or _row(graded, store.essay(essay_id), has_mean)
    LAST_ROWS[store] = basis, rows
    return list(rows.values())


def _row(graded: GradedClass, essay: Essay, has_mean: bool) -> Json:
    record = graded.record(essay)
    words = count_words(record.own_text)
    shown = record.shown_scores
    scores = {
        trait: {"value": score.value, "shown": shown_mark(score), "source": _source(record, trait)}
        for trait, score in shown.items()
    }
    if has_mean and len(shown) == len(essay.assignment.scales):
        mean = fmean(score.value for score in shown.values())
        scores[_MEAN] = {"value": mean, "shown": f"{mean:.1f}", "source": _source(record, *shown)}
    # A zero beside a refusal would read as a flawless essay.
    is_counted = words and is_assessed(essay.result) and "edits" in essay.assignment.marked_with.task.only
    return {
        "id": essay.id,
        "name": record.name or record.id,
        "label": record.id,
        "is_marked": essay.is_marked,
        "level": record.shown_level,
        "level_source": _source(record, "cefr"),
        "scores": scores,
        "errors": 100 * len(corrections(record.errors)) / words if is_counted else None,
        "warnings": doubts(record) if essay.is_marked and not record.is_accepted else [],
        "tick": tick_of(essay, record),
    }


def _source(record: Assessment, *names: str) -> Source:
    if set(names) <= set(record.overruled):
        return "teacher"
    return "accepted" if record.is_accepted else "suggestion"


def _marks(graded: GradedClass, rubric: Rubric, essay_id: int) -> Json:
    def cell(mark: CriterionMark) -> Json:
        source = "teacher" if mark.by_teacher else "accepted" if mark.is_accepted else "suggestion"
        return {"value": mark.value, "shown": mark.mark, "source": source}

    cells = {name: cell(mark) for name, mark in graded.marks(essay_id).items()}
    if grade := graded.grade(essay_id):
        shown = _bare(rubric, grade.total)
        cells[_TOTAL] = {"value": grade.total, "shown": shown, "source": grade.source, "range": range_of(rubric, grade)}
    return cells


def _bare(rubric: Rubric, total: float) -> str:
    return rubric.written_total(total).partition(" / ")[0]


def range_of(rubric: Rubric, grade: RubricGrade) -> str:
    return f"{_bare(rubric, grade.low)}–{_bare(rubric, grade.high)}" if grade.low < grade.high else ""


def tick_of(essay: Essay, record: Assessment) -> str:
    """A tick is stale once the essay has a suggestion or a warning that the teacher has not accepted."""
    if not essay.review.is_done:
        return ""
    return "done" if record.is_accepted else "stale"
