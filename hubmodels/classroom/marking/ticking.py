"""Looks for the task's points in marked essays, and keeps the ticks with their results.

It is a step of its own, so that a change in the points needs nothing else to be marked again.
"""

import json
from collections.abc import Collection, Sequence

from hubmodels.assessment.assessor import Assessor
from hubmodels.assessment.records import Assessment, TaskPoint
from hubmodels.assessment.task_points import weighed
from hubmodels.classroom.storage.choices import options_of
from hubmodels.classroom.storage.database import from_json, to_json
from hubmodels.classroom.storage.store import Store
from hubmodels.reports.class_files import is_assessed

_MARKED = "state = 'essay' AND result IS NOT NULL"


def is_current(ticks: Sequence[TaskPoint], points: Sequence[str]) -> bool:
    """Ticks from an earlier version have no evidence."""
    return [tick.point for tick in ticks if tick.evidence] == list(points) and len(ticks) == len(points)


def points_of(store: Store, assignment_id: int) -> tuple[str, ...]:
    return options_of(store, store.assignment(assignment_id)).points


def drop_stale(store: Store, assignment_id: int) -> list[int]:
    """Takes away the ticks for points that the task no longer has. Returns the essays that lack some."""
    with store.transaction():
        points = points_of(store, assignment_id)
        lacking = []
        for essay_id, ticks in _stored(store, assignment_id).items():
            kept = {tick.point: tick for tick in ticks if tick.evidence}
            wanted = [kept[point] for point in points if point in kept]
            if wanted != ticks:
                _save(store, essay_id, wanted)
            if len(wanted) < len(points):
                lacking.append(essay_id)
        return lacking


def look_for_points(store: Store, essay_id: int, points: Collection[str], assessor: Assessor) -> None:
    """Ticks one essay as if it were alone. What is known of a point already is kept."""
    result = _result(store, essay_id) if points else None
    if result is None or not is_assessed(result):
        return
    ticks = {tick.point: tick for tick in result.task_points if tick.evidence}
    if new := [point for point in points if point not in ticks]:
        ticks |= {tick.point: weighed([tick])[0] for tick in assessor.models.point_finder.find(new, result.own_text)}
    with store.transaction():
        # The essay may have been deleted, or given another text, while the models ran.
        if _result(store, essay_id) == result:
            _save(store, essay_id, [ticks[point] for point in points])


def weigh_class(store: Store, assignment_id: int) -> None:
    """Decides each tick again, against the whole class's evidence for its point."""
    with store.transaction():
        stored = _stored(store, assignment_id)
        by_point: dict[str, list[TaskPoint]] = {}
        for ticks in stored.values():
            for tick in ticks:
                by_point.setdefault(tick.point, []).append(tick)
        decided = {point: iter(weighed(ticks)) for point, ticks in by_point.items()}
        for essay_id, ticks in stored.items():
            if (now := [next(decided[tick.point]) for tick in ticks]) != ticks:
                _save(store, essay_id, now)


def _stored(store: Store, assignment_id: int) -> dict[int, list[TaskPoint]]:
    query = f"SELECT id, json_extract(result, '$.task_points') FROM essays WHERE assignment_id = ? AND {_MARKED}"
    return {row[0]: from_json(list[TaskPoint], row[1] or "[]") for row in store.rows(query, assignment_id)}


def _result(store: Store, essay_id: int) -> Assessment | None:
    rows = store.rows(f"SELECT json_set(result, '$.vocabulary', NULL) FROM essays WHERE id = ? AND {_MARKED}", essay_id)
    return Assessment.from_dict(json.loads(rows[0][0])) if rows else None


def _save(store: Store, essay_id: int, ticks: Sequence[TaskPoint]) -> None:
    statement = "UPDATE essays SET result = json_set(result, '$.task_points', json(?)) WHERE id = ?"
    store.write(statement, to_json(ticks), essay_id)
