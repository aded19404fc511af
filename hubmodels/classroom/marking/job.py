"""A class, from the essays that were read to the files that go back."""

from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import ExitStack
from dataclasses import replace
from typing import Any, NamedTuple

from hubmodels.assessment.assessor import Assessor
from hubmodels.assessment.checkpoints import Checkpoints
from hubmodels.assessment.records import Assessment
from hubmodels.classroom.handback import exporting
from hubmodels.classroom.intake import roster
from hubmodels.classroom.intake import uploads as intake
from hubmodels.classroom.marking.resuming import assess_own_share, assess_resumably
from hubmodels.classroom.storage import scorers
from hubmodels.classroom.storage.database import to_json
from hubmodels.classroom.storage.sheet_choices import choose
from hubmodels.classroom.storage.store import Assignment, MarkedWith, Store, Task
from hubmodels.core.downloads import model_folder
from hubmodels.core.errors import InputError
from hubmodels.core.grading import Grading
from hubmodels.core.scales import TRAIT_SCALES
from hubmodels.core.sharding import join_processes, processes
from hubmodels.documents import Document, Submissions
from hubmodels.reports.class_files import Marking, write_reports
from hubmodels.reports.folder import OutputFolder
from hubmodels.reports.options import SheetOptions

# Takes the records and their number, and passes them on while it shows progress.
Watcher = Callable[[Iterable[Assessment], int], Iterable[Assessment]]


class Place(NamedTuple):
    """Where in the user's store a class goes. With `confirms_names`, a name that one student has is that student."""

    class_name: str
    title: str
    confirms_names: bool = False
    previous_title: str | None = None


class Handback(NamedTuple):
    """`choices` are fields of `SheetOptions`. `earlier` gives last drafts, by the documents' ids."""

    grading: Grading
    choices: Mapping[str, Any]
    earlier: Mapping[str, Assessment]


def marking_by(
    assessor: Assessor, submissions: Submissions, only: Collection[str], grading: Grading | None = None
) -> Marking:
    grading = grading or Grading()
    if "scores" not in only:
        return Marking(submissions, only, TRAIT_SCALES)
    return Marking(submissions, only, grading.applied(assessor.scales), grading)


def mark_to_folder(
    assessor: Assessor, submissions: Submissions, task: Task, folder: OutputFolder, watched: Watcher, handback: Handback
) -> list[str] | None:
    """Returns notes on the worksheets or, in any process but the first of several, None."""
    is_main_process = join_processes()
    marking = marking_by(assessor, submissions, task.only, handback.grading)
    marking = replace(marking, options=SheetOptions(**handback.choices), earlier=handback.earlier)
    job = task.only, task.mode, folder.workings / "essays"
    documents = assessor.compared(submissions.documents, task.prompt)
    with ExitStack() as claim:
        if is_main_process:
            claim.enter_context(folder.claimed(marking.files))
        assess_own_share(assessor, documents, *job)
        if not is_main_process:
            return None
        return write_reports(marking, watched(assess_resumably(assessor, documents, *job), len(documents)), folder)


def mark_to_store(
    assessor: Assessor,
    submissions: Submissions,
    task: Task,
    folder: OutputFolder,
    watched: Watcher,
    handback: Handback,
    place: Place,
) -> list[str] | None:
    """As `mark_to_folder`. The folder gets the whole assignment: earlier essays too, and the teacher's changes."""
    is_main_process, cache = join_processes(), folder.workings / "essays"
    shared = assessor.compared(submissions.documents, task.prompt) if processes().num_processes > 1 else []
    if not is_main_process:
        assess_own_share(assessor, shared, task.only, task.mode, cache)
        return None
    store, grading = Store.open(), handback.grading
    with store.transaction():
        assignment = store.assignment_named(place.class_name, place.title)
        intake.add_essays(store, assignment.id, submissions)
        if place.confirms_names:
            roster.confirm_names(store, assignment.class_id)
        # Late work is marked as the class was, unless the command says otherwise.
        changes = {name: value for name, value in vars(task).items() if value != getattr(Task(), name)}
        store.update_assignment(assignment.id, task=replace(assignment.task, **changes), is_marking=True, failure="")
        if grading != Grading():
            store.update_settings(assignment.id, grading=grading)
        if place.previous_title:
            store.update_assignment(assignment.id, previous_id=_first_drafts(store, assignment, place.previous_title))
        if handback.choices:
            choose(store, assignment.id, **handback.choices)
    marker = _with_kept_scorer(store, assignment, assessor)
    marking_by(marker, submissions, task.only, grading)  # A grading that does not fit is refused before the wait.
    assignment = store.assignment(assignment.id)
    documents = unmarked(store, assignment, marker)
    with folder.claimed(exporting.marked_class(store, assignment.id)[0].files):
        assess_own_share(assessor, shared, task.only, task.mode, cache)
        records = assess_resumably(marker, list(documents.values()), assignment.task.only, assignment.task.mode, cache)
        for essay_id, record in zip(documents, watched(records, len(documents)), strict=True):
            save_results(store, {essay_id: record})
        store.update_assignment(assignment.id, is_marking=False)
        marking, reviewed = exporting.marked_class(store, assignment.id)
        return write_reports(replace(marking, earlier=handback.earlier or marking.earlier), reviewed, folder)


def _first_drafts(store: Store, assignment: Assignment, title: str) -> int:
    earlier = [found for found in store.assignments(assignment.class_id) if found.id < assignment.id]
    for found in earlier:
        if found.title.casefold() == title.strip().casefold():
            return found.id
    titles = ", ".join(found.title for found in earlier) or "none"
    raise InputError(f"{title} is neither a folder nor an earlier assignment of this class, which has: {titles}.")


def _with_kept_scorer(store: Store, assignment: Assignment, assessor: Assessor) -> Assessor:
    """A fitted scorer that the command names is kept for the app. If it names none, the assignment's is used."""
    named = assessor.models.checkpoints.scorer
    if named == Checkpoints().scorer:
        kept = assignment.scorer_id and scorers.archive_of(store, assignment.scorer_id)
        return scorers.with_archive(assessor, kept) if kept else assessor
    archive = scorers.packed(model_folder(named)) if assessor.is_fitted else None
    store.update_assignment(
        assignment.id, scorer_id=archive and scorers.save_scorer(store, assignment.title, archive).id
    )
    return assessor


def unmarked(store: Store, assignment: Assignment, assessor: Assessor) -> dict[int, Document]:
    """Compares the class afresh, and gives what is left to assess, by essay.

    A class is marked in one way throughout, so results from other models or options are dropped. Reviews stay.
    """
    task, essays = assignment.task, store.essays(assignment.id, has_profiles=False)
    compared = assessor.compared([essay.document for essay in essays], task.prompt)
    marking = marking_by(assessor, Submissions(), task.only)
    fingerprint = assessor.models.checkpoints.fingerprint(task.only)
    marked_with = MarkedWith(task, assignment.scorer_id, fingerprint, dict(marking.scales))
    is_stale = (task, fingerprint) != (assignment.marked_with.task, assignment.marked_with.fingerprint)
    with store.transaction():
        if is_stale:
            store.write("UPDATE essays SET result = NULL WHERE assignment_id = ?", assignment.id)
        store.update_assignment(assignment.id, marked_with=marked_with)
        for essay, document in zip(essays, compared, strict=True):
            notes = [note for note in document.notes if note not in essay.document.notes]
            store.write("UPDATE essays SET notes = ? WHERE id = ?", to_json(notes), essay.id)
    return {
        essay.id: replace(document, notes=())
        for essay, document in zip(essays, compared, strict=True)
        # More essays can show that some of an earlier one's text is the task's.
        if is_stale or not essay.is_marked or list(document.set_aside) != essay.result.set_aside
    }


def save_results(store: Store, records: Mapping[int, Assessment]) -> None:
    with store.transaction():
        for essay_id, record in records.items():
            store.write("UPDATE essays SET result = ? WHERE id = ?", to_json(record.to_dict()), essay_id)
