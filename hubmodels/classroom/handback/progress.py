"""Follows each student through a term, in the store or across output folders."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from hubmodels.assessment.progress import Work
from hubmodels.assessment.records import Assessment
from hubmodels.classroom.folders.results import add_as_they_are, document_of, read_results
from hubmodels.classroom.grading.graded_class import graded_class
from hubmodels.classroom.intake import questions, roster
from hubmodels.classroom.storage.store import Assignment, Store
from hubmodels.core.errors import InputError
from hubmodels.core.notices import listed
from hubmodels.reports.class_files import is_assessed
from hubmodels.reports.progress_page import ProgressReport
from hubmodels.text.screening import is_too_short


def stored_progress(store: Store, class_id: int) -> tuple[ProgressReport, list[str]]:
    """Of each score, only those from the scorer that gave the latest are compared."""
    assignments = store.assignments(class_id)
    firsts = [assignment for assignment in assignments if assignment.previous_id is None]
    latest = {trait: assignment for assignment in firsts for trait in assignment.scales}
    term = []
    for assignment in firsts:
        graded = graded_class(store, assignment.id)
        marked = (essay for essay in store.essays(assignment.id, has_profiles=False) if essay.is_marked)
        essays = [(essay.student_id, graded.record(essay)) for essay in marked]
        traits = [
            trait for trait in assignment.scales if _scorer_of(assignment, trait) == _scorer_of(latest[trait], trait)
        ]
        term.append(_work(assignment.title, essays, traits))
    redrafts = [assignment.title for assignment in assignments if assignment.previous_id is not None]
    return _report(store, class_id, term, redrafts, "confirm their names on the class’s page in the app")


def _scorer_of(assignment: Assignment, trait: str) -> object:
    return assignment.scales[trait], assignment.marked_with.scorer_id, assignment.marked_with.scorer


def folders_progress(folders: Sequence[Path], *, confirms_names: bool) -> tuple[ProgressReport, list[str]]:
    """The folders are in the order that the essays were written."""
    if len({folder.resolve() for folder in folders}) < max(2, len(folders)):
        raise InputError("Give two or more different folders that “hubmodels assess” wrote, the oldest first.")
    runs = {folder: list(filter(is_assessed, read_results(folder))) for folder in folders}
    redrafts = [folder for folder, records in runs.items() if 2 * sum(bool(r.revision) for r in records) > len(records)]
    runs = {folder: records for folder, records in runs.items() if folder not in redrafts}
    _check_one_scorer(runs)
    store = Store(None)
    class_id = store.assignment_named("Class", "0").class_id
    rows = [
        add_as_they_are(store, store.assignment_named("Class", str(number)).id, list(map(document_of, records)))
        for number, records in enumerate(runs.values())
    ]
    if confirms_names:
        roster.confirm_names(store, class_id)
    term = []
    for (folder, records), own_rows in zip(runs.items(), rows, strict=True):
        essays = [(store.file(row).student_id, record) for row, record in zip(own_rows, records, strict=True) if row]
        term.append(_work(_title(folder), essays, [trait for record in records for trait in record.scores or ()]))
    confirming = "confirm with --match-names that each name is one person"
    return _report(store, class_id, term, list(map(_title, redrafts)), confirming)


def _check_one_scorer(runs: dict[Path, list[Assessment]]) -> None:
    """Results from before scorers were recorded can be told apart only by what they scored."""
    scored = [(folder, record) for folder, records in runs.items() for record in records if record.scores]
    by_traits = {tuple(record.scores or ()): folder for folder, record in scored}
    by_scorer = {record.scorer: folder for folder, record in scored if record.scorer}
    for kinds in (by_traits.values(), by_scorer.values()):
        if len(folders := list(dict.fromkeys(kinds))) > 1:
            raise InputError(
                f"{folders[0]} and {folders[1]} were marked by different scorers, so their scores cannot be compared. "
                "Mark one of them again with the other’s scorer."
            )


def _report(
    store: Store, class_id: int, term: Sequence[Work], redrafts: Sequence[str], confirming: str
) -> tuple[ProgressReport, list[str]]:
    likely = roster.likely_matches(store, class_id)
    work = roster.work_by_student(store, class_id)
    unsettled = [
        group
        for group in roster.same_names(store, class_id)
        if group not in likely and any(len(work[student.id]) == 1 for student in group)
    ]
    names = {str(student_id): name for student_id, name in roster.shown_names(store, class_id).items()}
    too_short = [
        f"{names[student]} in {task.title}"
        for task in term
        for student, record in task.essays.items()
        if is_too_short(record.own_text)
    ]
    causes = {
        "These texts are too short to show progress": too_short,
        "Second drafts were written with the corrections, so they are left out": redrafts,
        "These names belong to more than one student, so not all their work is followed": [
            g[0].name for g in unsettled
        ],
        f"Not followed until you {confirming}": [group[0].name for group in likely],
    }
    notes = [f"{cause}: {listed(who, len(who))}." for cause, who in causes.items() if who]
    notes += map(questions.shared_id_question, roster.shared_ids(store, class_id))
    return ProgressReport([work for work in term if work.essays], names), notes


def _title(folder: Path) -> str:
    return (folder.resolve().parent if folder.is_file() else folder.resolve()).name


def _work(title: str, essays: Iterable[tuple[int, Assessment]], traits: Sequence[str]) -> Work:
    """Of a student's several essays, the longest counts."""
    assessed = ((str(student_id), record) for student_id, record in essays if is_assessed(record))
    return Work(title, dict(sorted(assessed, key=lambda pair: len(pair[1].own_text))), traits)
