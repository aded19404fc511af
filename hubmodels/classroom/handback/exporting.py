"""An assignment as the teacher has left it, for the writers."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from hubmodels.assessment.letters import is_letter_task
from hubmodels.assessment.misreadings import TOO_DOUBTFUL
from hubmodels.assessment.records import Assessment
from hubmodels.classroom.grading.advice import notes_on_grades
from hubmodels.classroom.grading.graded_class import graded_class
from hubmodels.classroom.handback.drafts import following, last_drafts
from hubmodels.classroom.handback.finishing import finished
from hubmodels.classroom.intake.questions import open_questions
from hubmodels.classroom.storage.choices import options_of
from hubmodels.classroom.storage.database import from_json
from hubmodels.classroom.storage.store import Assignment, Essay, Store
from hubmodels.core.notices import Notice
from hubmodels.documents import Submissions
from hubmodels.reports.class_files import Marking, write_reports
from hubmodels.reports.folder import Folder
from hubmodels.text.profile import Profile


def class_to_write(
    store: Store, assignment_id: int, notices: Sequence[str] = ()
) -> tuple[Marking, dict[int, Assessment]]:
    """All that the writers need but the records, and each essay's last draft. It runs no model."""
    return _to_write(store, store.assignment(assignment_id), store.essays(assignment_id, has_profiles=False), notices)


def _to_write(
    store: Store, assignment: Assignment, essays: Sequence[Essay], notices: Sequence[str]
) -> tuple[Marking, dict[int, Assessment]]:
    drafts, notes = last_drafts(store, assignment)
    said = [*notices, *open_questions(store, assignment), *notes]
    submissions = Submissions(
        documents=[essay.document for essay in essays],
        worksheets=store.worksheets(assignment.id),
        notices=[note if isinstance(note, Notice) else Notice(note) for note in said],
    )
    return _marking(store, assignment, submissions), drafts


def _marking(store: Store, assignment: Assignment, submissions: Submissions) -> Marking:
    options = options_of(store, assignment)
    if options.is_letter is None:
        options = replace(options, is_letter=is_letter_task(assignment.task.prompt, store.texts(assignment.id)))
    only = assignment.marked_with.task.only
    return Marking(submissions, only, assignment.scales, assignment.grading, options, assignment.rubric)


def marked_class(store: Store, assignment_id: int, notices: Sequence[str] = ()) -> tuple[Marking, list[Assessment]]:
    """The records are finished, and in the order of the store's essays. They lack their vocabulary profiles."""
    with store.snapshot():
        graded = graded_class(store, assignment_id)  # First, so that its copy of the class is gone before ours is read.
        essays = store.essays(assignment_id, has_profiles=False)
        marking, drafts = _to_write(store, store.assignment(assignment_id), essays, notices)
        essays = [following(essay, drafts.get(essay.id)) for essay in essays]
    records = [
        finished(marking, graded.record(essay), drafts.get(essay.id), place) for place, essay in enumerate(essays)
    ]
    marking.submissions.notices += notes_on_grades(graded, records)
    return marking, records


def with_profiles(store: Store, assignment_id: int, records: Iterable[Assessment]) -> Iterator[Assessment]:
    """One at a time, since a profile is most of a record's size and only results.jsonl has it."""
    essay_ids = {label: essay_id for essay_id, label in store.labels(assignment_id).items()}
    query = "SELECT json_extract(result, '$.vocabulary') FROM essays WHERE id = ? AND result IS NOT NULL"
    for record in records:
        rows = [] if TOO_DOUBTFUL in record.warnings else store.rows(query, essay_ids.get(record.id))
        yield replace(record, vocabulary=from_json(Profile, rows[0][0])) if rows and rows[0][0] else record


def finished_essay(store: Store, essay_id: int) -> tuple[Marking, Assessment]:
    essay = store.essay(essay_id)
    marking, drafts = class_to_write(store, essay.assignment.id)
    essay = following(essay, drafts.get(essay_id))
    return marking, finished(marking, graded_class(store, essay.assignment.id).record(essay), drafts.get(essay_id))


def with_draft_comment(store: Store, essay: Essay) -> Assessment:
    """The essay's finished record, but for its revision. It does not read the whole class, so it is quick."""
    assignment = essay.assignment
    place = list(store.change_counts(assignment.id)).index(essay.id)
    record = graded_class(store, assignment.id).record(essay)
    return finished(_marking(store, assignment, Submissions()), record, place=place)


def exported(
    store: Store, assignment_id: int, on_progress: Callable[[int], None] = lambda written: None
) -> tuple[dict[str, bytes], list[str]]:
    """The files that `hubmodels assess` would write, and the notes on them."""
    marking, records = marked_class(store, assignment_id)

    def counted() -> Iterator[Assessment]:
        for written, record in enumerate(with_profiles(store, assignment_id, records)):
            on_progress(written)
            yield record

    folder = Folder()
    notes = write_reports(marking, counted(), folder)
    return dict(sorted(folder.files.items())), notes


def export_name(store: Store, assignment: Assignment) -> str:
    return f"{store.school_class(assignment.class_id).name} - {assignment.title}"
