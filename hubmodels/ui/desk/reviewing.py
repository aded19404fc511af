"""Calls of the review screen. A change names its essay, and does the same if it arrives twice."""

from dataclasses import replace
from typing import Literal

from hubmodels.assessment.grades import as_number, grade_of, to_accept
from hubmodels.assessment.level_evidence import level_evidence
from hubmodels.assessment.records import Assessment, shown_mark
from hubmodels.classroom.grading.graded_class import graded_class
from hubmodels.classroom.intake import deleting
from hubmodels.classroom.reviewing import history
from hubmodels.classroom.reviewing.history import change_review
from hubmodels.classroom.reviewing.review import Mark, Review, key_of, rewrite_key, rule_of
from hubmodels.classroom.storage.store import Essay, Store
from hubmodels.core.errors import InputError
from hubmodels.core.scales import CEFR_LEVELS, Scale, weak_notice
from hubmodels.reports.feedback import quoted
from hubmodels.reports.gradebook import doubts
from hubmodels.reports.worksheet import target_of
from hubmodels.rules import CODES, code_of, title_of
from hubmodels.text.counting import count_words
from hubmodels.text.edits import Edit
from hubmodels.ui.desk.access import Desk
from hubmodels.ui.desk.calls import Id, Json, Text, call
from hubmodels.ui.desk.class_table import range_of, tick_of


@call
def essay(desk: Desk, essay_id: Id) -> Json:
    found = desk.store.essay(essay_id)
    graded = graded_class(desk.store, found.assignment.id)
    record = graded.record(found)
    result = found.result
    scales = found.assignment.scales
    suggested = result if found.review.level else record
    return {
        "id": found.id,
        "name": record.name or record.id,
        "label": record.id,
        "text": record.text,
        "words": count_words(record.own_text),
        "set_aside": [{"start": start, "end": end} for start, end in record.set_aside],
        "unfinished": [sentence for sentence in record.sentences if sentence.state == "unfinished"],
        "rewrites": _rewrites(found),
        "warnings": doubts(record),
        "marks": [_mark(found, *item) for item in found.review.marks(result, found.assignment.rejected_rules)],
        "comments": record.comments,
        "end_comment": record.end_comment,
        "own_level": found.review.level,
        "model_level": suggested.shown_level,
        "spread": dict.fromkeys(CEFR_LEVELS)
        | (suggested.cefr.probabilities if suggested.cefr and suggested.shown_level else {}),
        "evidence": level_evidence(record) if record.shown_level else {},
        "scores": [_score(found, trait, scale) for trait, scale in scales.items()],
        "weak_notice": weak_notice(scales),
        "key_phrases": record.key_phrases,
        "criteria": graded.marks(essay_id),
        "grade": _grade(desk.store, found, record),
        "to_accept": to_accept(record),
        "tick": tick_of(found, record),
    }


def _grade(store: Store, essay: Essay, record: Assessment) -> Json:
    """On the rubric or, with none, as the worksheet would have it or as a percentage."""
    assignment = essay.assignment
    target = target_of(store.worksheets(assignment.id), essay.document)
    grade = grade_of(record, assignment.scales, assignment.grading, target or "100")
    written = grade.written
    if written and not isinstance(target, list):
        written = f"{as_number(written):g}" + (f" / {as_number(target):g}" if target else "%")
    if assignment.rubric and record.grade:
        shown = record.grade.shown
        note = ""
        if target and written != shown:
            note = f"In the worksheet, this is {written}." if written else grade.obstacle or ""
        likely = range_of(assignment.rubric, record.grade)
        return {"shown": shown, "source": grade.source, "range": likely, "note": note}
    note = "" if assignment.rubric else grade.obstacle or ""
    if grade.obstacle and written and not grade.obstacle.option:
        note = "It goes in a worksheet once you accept it with Done."
    return {"shown": written, "source": grade.source, "range": "", "note": note}


def _rewrites(found: Essay) -> list[Json]:
    """Those that are on offer, and those that the teacher has dropped."""
    return [
        {
            "key": rewrite_key(offered),
            "written": quoted(found.result.text, offered.start, offered.end),
            "text": offered.rewrite,
            "is_kept": bool(reviewed.rewrite),
        }
        for offered, reviewed in zip(found.result.sentences, found.record.sentences, strict=True)
        if reviewed.rewrite or not found.review.keeps_rewrite(offered)
    ]


def _mark(essay: Essay, mark: Mark, is_kept: bool) -> Json:
    rule = rule_of(mark)
    return {
        "key": key_of(mark),
        "start": mark.start,
        "end": mark.end,
        "replacement": mark.replacement if isinstance(mark, Edit) else None,
        "group": mark.group if isinstance(mark, Edit) else None,
        "confidence": mark.confidence,
        "reason": mark.explanation,
        "code": code_of(mark),
        "title": title_of(mark),
        "rule": rule,
        "is_kept": is_kept,
        "by_teacher": mark.by_teacher,
        "is_own": mark in essay.review.own_marks,
        "is_off_in_essay": rule in essay.review.rejected_rules,
        "is_off_in_class": rule in essay.assignment.rejected_rules,
    }


def _score(essay: Essay, trait: str, scale: Scale) -> Json:
    def share(value: float) -> float:
        return min(1, max(0, (value - scale.ends[0]) / (scale.ends[1] - scale.ends[0])))

    final = essay.record.shown_scores.get(trait)
    model = essay.result.shown_scores.get(trait)
    own = essay.review.scores.get(trait, "")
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
    change_review(desk.store, essay_id, label, lambda found: found.review.with_verdict(found.result, key, is_kept))


@call
def judge_rewrite(desk: Desk, essay_id: Id, key: Text, is_kept: bool) -> None:
    label = "keeping a rewrite" if is_kept else "dropping a rewrite"
    change_review(desk.store, essay_id, label, lambda found: found.review.with_rewrite(found.result, key, is_kept))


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
def set_done(
    desk: Desk, essay_id: Id, is_done: bool, accepted: list[Text], ticks: dict[Text, bool] | None = None
) -> None:
    """`accepted` and `ticks` are the essay's `to_accept` and points as the page had them: nothing unseen counts."""
    label = "ticking an essay" if is_done else "unticking an essay"
    seen = tuple(accepted) if is_done else ()

    def changed(found: Essay) -> Review:
        review = found.review.with_ticks(found.result, ticks) if is_done and ticks else found.review
        return replace(review, is_done=is_done, accepted=seen)

    change_review(desk.store, essay_id, label, changed)


@call
def undo_and_redo(desk: Desk, assignment_id: Id) -> Json:
    last = history.last_change(desk.store, assignment_id)
    following = history.next_change(desk.store, assignment_id)
    return {"undo": last and last._asdict(), "redo": following and following._asdict()}


@call
def undo(desk: Desk, assignment_id: Id, change_id: Id) -> None:
    history.undo(desk.store, assignment_id, change_id)


@call
def redo(desk: Desk, assignment_id: Id, change_id: Id) -> None:
    history.redo(desk.store, assignment_id, change_id)


@call
def delete_essay(desk: Desk, essay_id: Id) -> None:
    deleting.delete_essay(desk.store, essay_id)


@call
def save_comment(desk: Desk, text: Text) -> None:
    desk.store.save_comment(text)


@call
def forget_comment(desk: Desk, text: Text) -> None:
    desk.store.forget_comment(text)
