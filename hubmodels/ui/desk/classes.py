"""Calls of the first screen and the list of students: what is kept, and being rid of it."""

from dataclasses import asdict
from datetime import date

from hubmodels.classroom.intake import deleting, roster
from hubmodels.classroom.storage import backups, scorers
from hubmodels.core.errors import InputError
from hubmodels.ui.desk.access import Desk
from hubmodels.ui.desk.calls import Download, Id, Json, Text, call
from hubmodels.ui.desk.class_table import LAST_ROWS


@call
def revision(desk: Desk) -> int:
    return desk.store.revision


@call
def classes(desk: Desk) -> Json:
    store = desk.store
    found = [
        {
            **asdict(school_class),
            "students": len(store.students(school_class.id)),
            "to_confirm": roster.count_to_confirm(store, school_class.id),
            "assignments": [
                {"id": found.id, "title": found.title, "created": found.created, **store.counts(found.id)}
                for found in reversed(store.assignments(school_class.id))
            ],
        }
        for school_class in store.classes()
    ]
    path = store.path and str(store.path)
    return {"classes": found, "path": path, "scorers": saved_scorers(desk), "can_fit": not desk.marker.assessor.limits}


@call
def rename_class(desk: Desk, class_id: Id, name: Text) -> None:
    desk.store.rename_class(class_id, name)


@call
def delete_class(desk: Desk, class_id: Id) -> None:
    desk.store.delete_class(class_id)


@call
def backup(desk: Desk) -> Download:
    return Download(f"classes {date.today()}.sqlite", desk.store.backup())


@call
def automatic_backups(desk: Desk) -> list[str]:
    """Their names, newest first."""
    return [path.stem for path in backups.listed(desk.store.path)] if desk.store.path else []


@call
def restore_automatic_backup(desk: Desk, name: Text) -> None:
    paths = backups.listed(desk.store.path) if desk.store.path else []
    chosen = next((path for path in paths if path.stem == name), None)
    if chosen is None:
        raise InputError("That backup is no longer there.")
    restore_backup(desk, name, chosen.read_bytes())


@call
def restore_backup(desk: Desk, name: Text, content: bytes) -> None:
    if not desk.store.path:  # It can hold a scorer, which a stranger must not give to this server.
        raise InputError("A backup can be restored only where classes are kept.")
    desk.store.restore(content)
    LAST_ROWS.pop(desk.store, None)
    desk.marker.resume(desk.store)


@call
def students(desk: Desk, class_id: Id) -> Json:
    store = desk.store
    work = roster.work_by_student(store, class_id)
    names = roster.shown_names(store, class_id)
    found = [
        {
            **asdict(student),
            "shown_name": names[student.id],
            "work": [
                {**piece._asdict(), "beginning": roster.beginning(store.file(piece.essay_id).document.text)}
                for piece in work[student.id]
            ],
        }
        for student in store.students(class_id)
    ]
    return {
        "name": store.school_class(class_id).name,
        "students": found,
        "matches": [[student.id for student in group] for group in roster.likely_matches(store, class_id)],
        "shared_ids": [[student.id for student in group] for group in roster.shared_ids(store, class_id)],
    }


@call
def merge_students(desk: Desk, class_id: Id, groups: list[list[Id]]) -> None:
    roster.merge(desk.store, class_id, groups)


@call
def give_id_to(desk: Desk, student_id: Id) -> None:
    roster.give_id_to(desk.store, student_id)


@call
def keep_apart(desk: Desk, student_id: Id) -> None:
    roster.keep_apart(desk.store, student_id)


@call
def separate_essay(desk: Desk, essay_id: Id) -> None:
    roster.separate(desk.store, essay_id)


@call
def rename_student(desk: Desk, student_id: Id, name: Text) -> None:
    roster.rename_student(desk.store, student_id, name)


@call
def delete_student(desk: Desk, student_id: Id) -> None:
    deleting.delete_student(desk.store, student_id)


def saved_scorers(desk: Desk) -> list[Json]:
    return [scorer._asdict() for scorer in scorers.saved_scorers(desk.store)]


@call
def import_scorer(desk: Desk, name: Text, content: bytes) -> int:
    if not desk.store.path:  # A scorer names a base model, which a stranger must not choose for this server.
        raise InputError("A scorer can be imported only where classes are kept.")
    desk.marker.assessor_with(content)
    return scorers.save_scorer(desk.store, name.removesuffix(".zip"), content).id


@call
def export_scorer(desk: Desk, scorer_id: Id) -> Download:
    archive = scorers.archive_of(desk.store, scorer_id)
    return Download(f"{dict(scorers.saved_scorers(desk.store))[scorer_id]}.zip", archive)


@call
def delete_scorer(desk: Desk, scorer_id: Id) -> None:
    scorers.delete_scorer(desk.store, scorer_id)
