"""One run of `hubmodels assess`: the work goes into a store, is marked there, and is written out from there."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from tqdm import tqdm

from hubmodels.assessment.assessor import Assessor
from hubmodels.assessment.records import Assessment
from hubmodels.classroom.folders import own_class
from hubmodels.classroom.folders.own_class import Place
from hubmodels.classroom.grading import marks
from hubmodels.classroom.grading.graded_class import graded_class
from hubmodels.classroom.handback import exporting
from hubmodels.classroom.intake import pairing, roster, second_files, worksheets
from hubmodels.classroom.intake.arrivals import add_essays
from hubmodels.classroom.marking import planning, ticking, workers
from hubmodels.classroom.marking.workers import Models
from hubmodels.classroom.paper import owners, reading
from hubmodels.classroom.reviewing.comment_tables import comments_table, give_comments
from hubmodels.classroom.storage import scorers
from hubmodels.classroom.storage.choices import choose
from hubmodels.classroom.storage.rubrics import use_rubric
from hubmodels.classroom.storage.settings import Sources
from hubmodels.classroom.storage.store import Assignment, Store
from hubmodels.core.downloads import model_folder
from hubmodels.core.errors import InputError, ModelUnavailableError
from hubmodels.core.grading import Grading
from hubmodels.core.notices import Notice, OptionError
from hubmodels.core.scales import OUTPUTS
from hubmodels.documents import Submissions
from hubmodels.reports.class_files import write_reports
from hubmodels.reports.folder import COMMENTS, TO_MARK, OutputFolder

# In place of a checkpoint's name, this takes back the one that the class was given.
BUNDLED = "bundled"


@dataclass(frozen=True)
class Order:
    """What the command was given. `choices` are settings, and `scorer` is the zip of one to keep in the store.

    With a `place` the class is in the user's store, and otherwise in the folder's own.
    `marks` and `comments` are tables of the teacher's.
    """

    found: Submissions
    folder: OutputFolder
    choices: Mapping[str, Any] = field(default_factory=dict)
    checkpoints: Mapping[str, Any] = field(default_factory=dict)
    scorer: bytes | None = None
    place: Place | None = None
    adds: bool = False
    previous_title: str | None = None
    confirms_names: bool = False
    second_file: second_files.Answer | None = None
    removed_worksheet: str | None = None
    marks: Path | None = None
    comments: Path | None = None


def carry_out(order: Order, say: Callable[[str], None]) -> None:
    """It is tried out first, so an order that is refused changes nothing."""
    folder = order.folder
    if order.adds and not order.place:
        order = replace(order, place=own_class.kept_in(folder))
    order = _with_scorer_packed(order)
    models, assessor = _try_out(order, say)
    with folder.claimed([]):
        store = Store.open() if order.place else Store(folder.store)
        with store.transaction():
            assignment, notices = _take(store, order)
        notices += _read_pages(store, assignment, assessor, order.confirms_names)
        plan = planning.plan(store, assignment, assessor, assignment.task.effort)
        total = store.counts(assignment.id)["essays"]
        done = total - sum(map(len, plan.essay_ids.values()))
        with tqdm(desc="Assessing", total=total, initial=done, unit="essay") as progress:
            for records in workers.assess(assessor, models, plan.documents, assignment.task):
                plan.save(records)
                progress.update(sum(len(plan.essay_ids[record.id]) for record in records))
        _tick_points(store, assignment, assessor)
        store.update_assignment(assignment.id, is_marking=False)
        marking, records = exporting.marked_class(store, assignment.id, notices)
        folder.check(marking.files)  # One of them may have been opened during the wait.
        whole = exporting.with_profiles(store, assignment.id, records)
        notes = write_reports(marking, tqdm(whole, "Writing", len(records), unit="essay", leave=False), folder)
        if marking.rubric:
            notes += _write_table_to_mark(store, assignment, order)
        notes += _write_comments(records, order)
        own_class.finish(folder, store, assignment, order.place)
    for record in records:
        for warning in record.warnings:
            say(f"{record.id}: {warning}")
    for note in (*notes, *folder.notes):
        say(note)


def _read_pages(store: Store, assignment: Assignment, assessor: Assessor, confirms_names: bool) -> list[str]:
    """Returns notices for the teacher. If a reader cannot be fetched, the rest of the class is marked all the same."""
    unread = reading.unread_pages(store, assignment.id)
    try:
        for page_id in tqdm(unread, desc="Reading", unit="page", disable=not unread):
            reading.read_page(store, assessor, page_id)
    except ModelUnavailableError as error:
        return [str(error)]
    if confirms_names:
        owners.accept_proposals(store, assignment.id)
    proposals = owners.proposals(store, assignment.id).items()
    names = "; ".join(f"{store.label(essay_id)}: {proposal.name}" for essay_id, proposal in proposals)
    return [Notice(f"The top lines give these names, which are not used yet. {names}.", "match_names")] if names else []


def _tick_points(store: Store, assignment: Assignment, assessor: Assessor) -> None:
    points = ticking.points_of(store, assignment.id)
    lacking = ticking.drop_stale(store, assignment.id)
    for essay_id in tqdm(lacking, desc="Finding the task's points", unit="essay", disable=not lacking):
        ticking.look_for_points(store, essay_id, points, assessor)
    ticking.weigh_class(store, assignment.id)


def _write_table_to_mark(store: Store, assignment: Assignment, order: Order) -> list[str]:
    """Once it has a mark in it, it is the teacher's own, and no run replaces it. Returns notes for them."""
    path = order.folder.path / TO_MARK
    if order.folder.is_someone_elses(TO_MARK):
        unread = Notice(f"{path} was left as it is. Any marks in it are read only if you give it.", "marks")
        return [] if order.marks else [unread]
    table = marks.table_to_mark(store, assignment.id)
    if graded_class(store, assignment.id).has_marks:
        path.write_bytes(table)
    else:
        order.folder.write(TO_MARK, table)
    return [] if order.marks else [Notice(f"Type your marks in {path}, from the top, and run this again.", "marks")]


def _write_comments(records: Sequence[Assessment], order: Order) -> list[str]:
    """Once the teacher has edited it, no run replaces it. Returns notes for them."""
    if not order.folder.is_someone_elses(COMMENTS):
        order.folder.write(COMMENTS, comments_table(records))
    elif not order.comments:
        path = order.folder.path / COMMENTS
        return [Notice(f"{path} was left as it is. Its comments are used only if you give it.", "comments")]
    return []


def _with_scorer_packed(order: Order) -> Order:
    """A scorer's zip is kept in the store. So is a fitted folder, where the app will need it."""
    named = order.checkpoints.get("scorer", BUNDLED)
    if Path(named).is_file():
        archive = Path(named).read_bytes()
    elif named != BUNDLED and order.place and Models({"scorer": named}, None).assessor().is_fitted:
        archive = scorers.packed(model_folder(named))
    else:
        return order
    return replace(order, scorer=archive, checkpoints={**order.checkpoints, "scorer": BUNDLED})


def _try_out(order: Order, say: Callable[[str], None]) -> tuple[Models, Assessor]:
    """Says what will need the teacher, before the wait for the marks."""
    store = Store.open_if_any(None if order.place else order.folder.store)
    with store.trial():
        assignment, notices = _take(store, order)
        marking, _ = exporting.class_to_write(store, assignment.id, notices)
        archive = scorers.archive_of(store, assignment.scorer_id) if assignment.scorer_id else None
    order.folder.check(marking.files)
    models = Models(assignment.settings.part(Sources).checkpoints, archive)
    assessor = models.assessor()
    for name in models.checkpoints:
        assessor.models[name]
    assessor.compared([], assignment.task.prompt)
    scales = planning.marked_with(assessor, assignment).scales
    if "out_of" in order.choices:
        assignment.settings.part(Grading).applied(scales)
    for notice in marking.submissions.notices:
        say(notice)
    return models, assessor


def _take(store: Store, order: Order) -> tuple[Assignment, list[str]]:
    """Puts the work and the settings in the store. Returns the assignment, and notices for the teacher."""
    found = replace(order.found, notices=list(order.found.notices))
    assignment = own_class.assignment_for(store, order.folder, order.place, order.adds, found)
    _choose(store, assignment, order, found)
    if order.removed_worksheet:
        worksheets.remove_worksheet(store, assignment.id, order.removed_worksheet)
    arrivals = add_essays(store, assignment.id, found)
    if order.second_file:
        second_files.settle_all(store, [arrival.file_id for arrival in arrivals if arrival.file_id], order.second_file)
    if order.confirms_names:
        owners.accept_proposals(store, assignment.id)
        roster.confirm_names(store, assignment.class_id)
    if not store.counts(assignment.id)["essays"]:
        raise order.found.error or InputError("There are no essays in that class yet.")
    if order.marks:
        if store.assignment(assignment.id).rubric is None:
            raise OptionError("Marks are given on a rubric, and there is none.", "rubric")
        marks.give_marks(store, assignment.id, order.marks.name, order.marks.read_bytes())
    if order.comments:
        give_comments(store, assignment.id, order.comments.name, order.comments.read_bytes())
    if not (order.place or order.adds):
        own_class.take_over_results(store, assignment)
    store.update_assignment(assignment.id, is_marking=True, failure="")
    return store.assignment(assignment.id), list(found.notices)


def _choose(store: Store, assignment: Assignment, order: Order, found: Submissions) -> None:
    choices = dict(order.choices)
    if store.counts(assignment.id)["marked"]:
        had = assignment.marked_with.task
        asked = choices.get("only", assignment.task.only)
        choices["only"] = [name for name in OUTPUTS if name in asked or name in had.only]
        if len(choices["only"]) > len(asked):
            found.note(f"The class has {', '.join(had.only)} already, so it keeps them, and late work gets them too.")
        if choices.get("mode", had.mode) != had.mode:
            found.note(f"The whole class is corrected again, in {choices['mode']} mode.", "mode")
    checkpoints = {**assignment.settings.part(Sources).checkpoints, **order.checkpoints}
    choices["checkpoints"] = {kind: name for kind, name in checkpoints.items() if name not in (BUNDLED, [BUNDLED])}
    if order.previous_title:
        choices["previous_folder"] = None
        pairing.set_previous(store, assignment.id, _titled(store, assignment, order.previous_title))
    choose(store, assignment.id, **choices)
    if "scorer" in order.checkpoints:
        kept = scorers.save_scorer(store, assignment.title, order.scorer) if order.scorer else None
        store.update_assignment(assignment.id, scorer_id=kept and kept.id)
    chosen = store.assignment(assignment.id)
    if "rubric" in choices and chosen.rubric:
        use_rubric(store, assignment.id, chosen.rubric)
        found.note(chosen.rubric.in_words())
    if (order.previous_title or "previous_folder" in order.choices) and "edits" not in chosen.task.only:
        raise InputError("Drafts are compared by their corrections, so --previous needs edits in --only.")


def _titled(store: Store, assignment: Assignment, title: str) -> int:
    found = store.find_assignment(store.school_class(assignment.class_id).name, title)
    if found is None or found.id >= assignment.id:
        titles = ", ".join(other.title for other in store.assignments(assignment.class_id) if other.id < assignment.id)
        raise InputError(
            f"{title} is neither a folder nor an earlier assignment of this class, which has: {titles or 'none'}."
        )
    return found.id
