"""Calls for an essay's ticks on the task's points, and for its drafted comment."""

from collections.abc import Sequence
from dataclasses import replace

from hubmodels.assessment.letters import LETTER_FAULTS
from hubmodels.classroom.handback.exporting import with_draft_comment
from hubmodels.classroom.marking.ticking import is_current, points_of
from hubmodels.classroom.reviewing.history import change_review
from hubmodels.classroom.reviewing.review import Review
from hubmodels.classroom.storage.store import Essay
from hubmodels.core.errors import InputError
from hubmodels.reports.class_files import is_assessed
from hubmodels.ui.desk.access import Desk
from hubmodels.ui.desk.calls import Id, Json, Text, call

_SHOWN = ("point", "is_answered", "start", "end", "is_sure", "is_narrow_miss", "is_seen", "by_teacher")


def catch_up(desk: Desk, assignment_id: int, essays: Sequence[Essay]) -> bool:
    """Starts the search for the task's points if these essays' ticks are for others, and says whether it has."""
    points = points_of(desk.store, assignment_id)
    results = (essay.as_marked for essay in essays)
    is_behind = any(is_assessed(result) and not is_current(result.task_points, points) for result in results)
    # A search that has failed would only fail again.
    if not is_behind or desk.store.assignment(assignment_id).failure:
        return False
    desk.marker.check_points(desk.store, assignment_id)
    return True


@call
def essay_task(desk: Desk, essay_id: Id) -> Json:
    essay = desk.store.essay(essay_id)
    record = with_draft_comment(desk.store, essay)
    return {
        "points": [{name: getattr(point, name) for name in _SHOWN} for point in record.task_points],
        "is_checking": catch_up(desk, essay.assignment.id, [essay]),
        "letter": [remark.text for remark in record.remarks if remark.kind in LETTER_FAULTS],
        "draft": record.draft_comment,
    }


@call
def set_tick(desk: Desk, essay_id: Id, point: Text, is_answered: bool) -> None:
    """An end comment that is still the draft, word for word, is drafted again."""

    def changed(essay: Essay) -> Review:
        if all(found.point != point for found in essay.result.task_points):
            raise InputError("The task no longer has that point.")
        review = essay.review.with_ticks(essay.result, {point: is_answered})
        if not review.end_comment or review.end_comment != review.accepted_draft:
            return review
        draft = with_draft_comment(desk.store, replace(essay, review=review)).draft_comment
        return replace(review, end_comment=draft, accepted_draft=draft)

    change_review(desk.store, essay_id, "a tick", changed)


@call
def see_ticks(desk: Desk, essay_id: Id, ticks: dict[Text, bool]) -> None:
    """`ticks` are as the page had them, so that nothing unseen reaches a student."""
    change_review(desk.store, essay_id, "agreeing with the ticks", lambda e: e.review.with_ticks(e.result, ticks))


@call
def accept_comment(desk: Desk, essay_id: Id, text: Text, ticks: dict[Text, bool]) -> None:
    def changed(essay: Essay) -> Review:
        is_unedited = text in (essay.review.accepted_draft, with_draft_comment(desk.store, essay).draft_comment)
        review = essay.review.with_ticks(essay.result, ticks)
        return replace(review, end_comment=text, accepted_draft=text if is_unedited else "")

    change_review(desk.store, essay_id, "accepting the drafted comment", changed)
