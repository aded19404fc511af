"""Calls of the review screen. A change names its essay, and does the same if it arrives twice."""

from contextlib import suppress
from dataclasses import asdict, replace
from statistics import fmean
from typing import Literal
from weakref import WeakKeyDictionary

from hubmodels.assessment.level_evidence import level_evidence
from hubmodels.assessment.records import Assessment, Score, shown_mark
from hubmodels.classroom.intake import deleting
from hubmodels.classroom.reviewing import history
from hubmodels.classroom.reviewing.history import change_review
from hubmodels.classroom.reviewing.review import Mark, key_of, rule_of
from hubmodels.classroom.storage.database import GoneError
from hubmodels.classroom.storage.store import Essay, Store
from hubmodels.core.errors import InputError
from hubmodels.core.scales import CEFR_LEVELS, Scale, weak_notice
from hubmodels.reports.class_files import is_assessed
from hubmodels.reports.gradebook import doubts
from hubmodels.rules import CODES, code_of, title_of
from hubmodels.text.edits import Edit
from hubmodels.ui.desk.access import Desk
from hubmodels.ui.desk.calls import Id, Json, Text, call

_MEAN = "Mean score"
# The table is asked for after every change, and most change one row.
_LAST_ROWS: WeakKeyDictionary[Store, dict[tuple[int, int, str], Json]] = WeakKeyDictionary()


@call
def class_table(desk: Desk, assignment_id: Id) -> Json:
    store, assignment = desk.store, desk.store.assignment(assignment_id)
    first, *others = assignment.scales.values()
    has_mean = bool(others) and not first.labels and all(scale == first for scale in others)
    known, rows = _LAST_ROWS.get(store, {}), {}
    shared = repr((assignment.rejected_rules, assignment.scales, assignment.marked_with.task.only))
    for essay_id, changes in store.change_counts(assignment_id).items():
        key = essay_id, changes, shared
        with suppress(GoneError):
            rows[key] = known.get(key) or _row(store.essay(essay_id), has_mean)
    _LAST_ROWS[store] = rows
    return {"scores": [_MEAN] * has_mean + list(assignment.scales), "rows": list(rows.values())}


def _row(essay: Essay, has_mean: bool) -> Json:
    record, words = essay.record, len(essay.record.own_text.split())
    scores = {trait: {"value": s.value, "shown": shown_mark(s)} for trait, s in (record.scores or {}).items()}
    if record.scores and has_mean:
        mean = fmean(score.value for score in record.scores.values())
        scores[_MEAN] = {"value": mean, "shown": f"{mean:.1f}"}
    # A zero beside a refusal would read as a flawless essay.
    is_counted = words and is_assessed(essay.result) and "edits" in essay.assignment.marked_with.task.only
    return {
        "id": essay.id,
        "name": record.name or record.id,
        "label": record.id,
        "is_marked": essay.is_marked,
        "level": record.cefr and record.cefr.level,
        "scores": scores,
        "errors": 100 * len(record.errors) / words if is_counted else None,
        "warnings": doubts(record) if essay.is_marked else [],
        "is_done": essay.review.is_done,
    }


@call
def essay(desk: Desk, essay_id: Id) -> Json:
    found = desk.store.essay(essay_id)
    record, result, review, assignment = found.record, found.result, found.review, found.assignment
    return {
        "id": found.id,
        "name": record.name or record.id,
        "label": record.id,
        "text": record.text,
        "words": len(record.own_text.split()),
        "set_aside": [{"start": start, "end": end} for start, end in record.set_aside],
        "warnings": doubts(record),
        "marks": [_mark(found, *item) for item in review.marks(result, assignment.rejected_rules)],
        "comments": list(map(asdict, record.comments)),
        "end_comment": record.end_comment,
        "level": record.cefr and record.cefr.level,
        "model_level": result.cefr and result.cefr.level,
        "spread": dict.fromkeys(CEFR_LEVELS) | (result.cefr.probabilities if result.cefr else {}),
        "evidence": level_evidence(record),
        "scores": [_score(found, trait, scale) for trait, scale in assignment.scales.items()],
        "weak_notice": weak_notice(assignment.scales),
        "key_phrases": record.key_phrases,
        "is_done": review.is_done,
    }


def _mark(essay: Essay, mark: Mark, is_kept: bool) -> Json:
    rule = rule_of(mark)
    return {
        "key": key_of(mark),
        "start": mark.start,
        "end": mark.end,
        "replacement": mark.replacement if isinstance(mark, Edit) else None,
        "confidence": mark.confidence,
        "reason": mark.explanation,
        "code": code_of(mark),
        "title": title_of(mark),
        "rule": rule,
        "is_kept": is_kept,
        "is_own": mark.by_teacher,
        "is_off_in_essay": rule in essay.review.rejected_rules,
        "is_off_in_class": rule in essay.assignment.rejected_rules,
    }


def _score(essay: Essay, trait: str, scale: Scale) -> Json:
    def score_in(record: Assessment) -> Score | None:
        return (record.scores or {}).get(trait)

    def share(value: float) -> float:
        return min(1, max(0, (value - scale.ends[0]) / (scale.ends[1] - scale.ends[0])))

    final, model, own = score_in(essay.record), score_in(essay.result), essay.review.scores.get(trait, "")
    band = None
    if model:
        low, high = (scale.mark(n) if model.mark else f"{n:.1f}" for n in (model.low, model.high))
        band = {"low": share(model.low), "high": share(model.high), "mark": shown_mark(model), "range": [low, high]}
    return {
        "trait": trait,
        "shown": shown_mark(final) if final and (trait in essay.record.overruled or not own) else own,
        "at": final and share(final.value),
        "model": band,
        "is_own": bool(own),
        "total": scale.total,
    }


@call
def choices(desk: Desk) -> Json:
    return {"codes": CODES, "comments": desk.store.saved_comments()}


@call
def judge_mark(desk: Desk, essay_id: Id, key: Text, is_kept: bool) -> None:
    label = "keeping a mark" if is_kept else "rejecting a mark"
    change_review(desk.store, essay_id, label, lambda found: found.review.with_verdict(key, is_kept))


@call
def judge_rule(desk: Desk, essay_id: Id, rule: Text, is_kept: bool, scope: Literal["essay", "class"]) -> None:
    label = f"{'keeping' if is_kept else 'rejecting'} a rule for the {scope}"
    if scope == "class":
        history.change_class_rule(desk.store, desk.store.essay(essay_id).assignment.id, label, rule, is_kept)
    else:
        change_review(desk.store, essay_id, label, lambda found: found.review.with_rule(found.result, rule, is_kept))


@call
def write_mark(desk: Desk, essay_id: Id, start: int, end: int, replacement: Text, reason: Text, code: str) -> None:
    mark = start, end, replacement, reason.strip(), code
    change_review(desk.store, essay_id, "a correction", lambda found: found.review.with_mark(found.result, *mark))


@call
def remove_mark(desk: Desk, essay_id: Id, key: Text) -> None:
    change_review(desk.store, essay_id, "removing a correction", lambda found: found.review.without_mark(key))


@call
def write_comment(desk: Desk, essay_id: Id, start: int, end: int, text: Text) -> None:
    label = "a comment" if text.strip() else "removing a comment"
    change_review(desk.store, essay_id, label, lambda e: e.review.with_comment(e.result.text, start, end, text))


@call
def write_end_comment(desk: Desk, essay_id: Id, text: Text) -> None:
    change_review(desk.store, essay_id, history.END_COMMENT, lambda found: replace(found.review, end_comment=text))


@call
def set_level(desk: Desk, essay_id: Id, level: str) -> None:
    """A blank `level` gives it back to the model."""
    if level not in ("", *CEFR_LEVELS):
        raise InputError(f"The level is one of {', '.join(CEFR_LEVELS)}.")
    change_review(desk.store, essay_id, "the level", lambda found: replace(found.review, level=level))


@call
def set_score(desk: Desk, essay_id: Id, trait: Text, mark: Text) -> None:
    change_review(desk.store, essay_id, "a score", lambda e: e.review.with_score(trait, mark, e.assignment.scales))


@call
def set_done(desk: Desk, essay_id: Id, is_done: bool) -> None:
    label = "ticking an essay" if is_done else "unticking an essay"
    change_review(desk.store, essay_id, label, lambda found: replace(found.review, is_done=is_done))


@call
def undo(desk: Desk, assignment_id: Id, change_id: Id) -> Json | None:
    undone = history.undo(desk.store, assignment_id, change_id)
    return undone and undone._asdict()


@call
def last_change(desk: Desk, assignment_id: Id) -> int | None:
    last = history.last_change(desk.store, assignment_id)
    return last and last.id


@call
def delete_essay(desk: Desk, essay_id: Id) -> None:
    deleting.delete_essay(desk.store, essay_id)


@call
def save_comment(desk: Desk, text: Text) -> None:
    desk.store.save_comment(text)


@call
def forget_comment(desk: Desk, text: Text) -> None:
    desk.store.forget_comment(text)
