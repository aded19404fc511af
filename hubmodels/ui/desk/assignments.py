"""Calls on one assignment: what it is, its marking and its export."""

from functools import partial
from weakref import WeakKeyDictionary

from hubmodels.classroom.handback import exporting
from hubmodels.classroom.intake import roster
from hubmodels.classroom.intake import uploads as intake
from hubmodels.classroom.intake.worksheets import name_of
from hubmodels.classroom.storage import pages
from hubmodels.classroom.storage.choices import choose, options_of
from hubmodels.classroom.storage.store import Store
from hubmodels.core.activity import current_activity
from hubmodels.core.errors import InputError
from hubmodels.core.scales import CAREFUL_NOTICE, OUTPUTS
from hubmodels.documents import ReadingOptions
from hubmodels.reports.word_packages import zipped
from hubmodels.ui.desk.access import Desk
from hubmodels.ui.desk.calls import Download, Id, Json, Text, call
from hubmodels.ui.desk.classes import saved_scorers

# For each assignment that is being exported, how many essays are written.
_EXPORTS: WeakKeyDictionary[Store, dict[int, int]] = WeakKeyDictionary()


@call
def new_assignment(desk: Desk, class_name: Text, title: Text) -> int:
    """It gets the effort that the teacher chose last, in any class."""
    store = desk.store
    with store.transaction():
        known = store.find_assignment(class_name, title)
        earlier = [found for school_class in store.classes() for found in store.assignments(school_class.id)]
        made = store.assignment_named(class_name, title)
        if earlier and not known and max(earlier, key=lambda found: found.id).task.effort == "careful":
            choose(store, made.id, effort="careful")
    return made.id


@call
def assignment(desk: Desk, assignment_id: Id) -> Json:
    store = desk.store
    found = store.assignment(assignment_id)
    options = options_of(store, found)
    return {
        "id": found.id,
        "title": found.title,
        "class_id": found.class_id,
        "class_name": store.school_class(found.class_id).name,
        "prompt": found.task.prompt or "",
        "points": "\n".join(options.points),
        "words": f"{options.fewest_words or ''}-{options.most_words or ''}".removeprefix("-"),
        "is_formal": options.is_formal,
        "is_letter": options.is_letter,
        "mode": found.task.mode,
        "effort": found.task.effort,
        "effort_notice": CAREFUL_NOTICE,
        "lacks": [output for output in OUTPUTS if output not in found.task.only],
        "scorer_id": found.scorer_id,
        "scorers": saved_scorers(desk),
        "previous_id": found.previous_id,
        "earlier": [{"id": a.id, "title": a.title} for a in store.assignments(found.class_id) if a.id < found.id],
        "uploads": [upload._asdict() for upload in intake.uploads(store, found.id)],
        "reading": found.settings.given_for(ReadingOptions),
        "worksheets": [{"name": name_of(sheet), "system": sheet.system} for sheet in store.worksheets(found.id)],
        "is_marking": found.is_marking and desk.marker.has(store, found.id),
        "activity": current_activity(),
        "is_outdated": (found.task, found.scorer_id) != (found.marked_with.task, found.marked_with.scorer_id),
        "failure": found.failure,
        "to_confirm": roster.count_to_confirm(store, found.class_id),
        "has_pages": pages.has_pages(store, found.id),
        "is_kept": bool(store.path),
        **store.counts(found.id),
    }


@call
def rename_assignment(desk: Desk, assignment_id: Id, name: Text) -> None:
    desk.store.rename_assignment(assignment_id, name)


@call
def delete_assignment(desk: Desk, assignment_id: Id) -> None:
    desk.store.delete_assignment(assignment_id)


@call
def stop_marking(desk: Desk, assignment_id: Id) -> None:
    desk.marker.stop(desk.store, assignment_id)


@call
def export(desk: Desk, assignment_id: Id) -> Download:
    found = desk.store.assignment(assignment_id)
    counts = desk.store.counts(assignment_id)
    if not counts["essays"]:
        raise InputError("Add the essays first.")
    progress = _EXPORTS.setdefault(desk.store, {})
    try:
        files, notes = exporting.exported(desk.store, assignment_id, partial(progress.__setitem__, assignment_id))
    finally:
        progress.pop(assignment_id, None)
    if waiting := counts["essays"] - counts["marked"]:
        notes.insert(0, f"Not marked yet, and so exported without marks: {waiting} of {counts['essays']} essays.")
    return Download(f"{exporting.export_name(desk.store, found)}.zip", zipped(files), notes)


@call
def essays_exported(desk: Desk, assignment_id: Id) -> int:
    return _EXPORTS.get(desk.store, {}).get(assignment_id, 0)
