"""An assignment as the teacher has left it, for the writers."""

import tempfile
from collections import Counter
from pathlib import Path

from hubmodels.assessment.records import Assessment
from hubmodels.classroom.storage.sheet_choices import options_of
from hubmodels.classroom.storage.store import Assignment, Essay, Store
from hubmodels.documents import Submissions
from hubmodels.documents.sources import OUTPUT_MARK
from hubmodels.reports.class_files import Marking, write_reports
from hubmodels.reports.folder import OutputFolder


def marked_class(store: Store, assignment_id: int) -> tuple[Marking, list[Assessment]]:
    assignment, essays = store.assignment(assignment_id), store.essays(assignment_id)
    submissions = Submissions(documents=[e.document for e in essays], worksheets=store.worksheets(assignment_id))
    options = options_of(store, assignment)
    only, earlier = assignment.marked_with.task.only, _last_drafts(store, assignment, essays)
    marking = Marking(submissions, only, assignment.scales, assignment.grading, options, earlier)
    return marking, [essay.record for essay in essays]


def _last_drafts(store: Store, assignment: Assignment, essays: list[Essay]) -> dict[str, Assessment]:
    """By document id. An id that two essays have is left out, so that nobody is shown another's draft."""
    earlier = store.essays(assignment.previous_id, has_profiles=False) if assignment.previous_id else []
    drafts = {essay.student_id: essay for essay in earlier if essay.is_marked and not essay.document.problem}
    uses = Counter(essay.document.id for essay in essays)
    paired = (essay for essay in essays if essay.student_id in drafts and uses[essay.document.id] == 1)
    return {essay.document.id: drafts[essay.student_id].record for essay in paired}


def exported(store: Store, assignment_id: int) -> tuple[dict[str, bytes], list[str]]:
    """The files that `hubmodels assess` would write, and the notes on them."""
    with tempfile.TemporaryDirectory() as scratch:
        with (folder := OutputFolder(Path(scratch))).claimed([]):
            notes = write_reports(*marked_class(store, assignment_id), folder)
        paths = (path for path in sorted(folder.path.rglob("*")) if path.is_file() and OUTPUT_MARK not in path.parts)
        return {path.relative_to(scratch).as_posix(): path.read_bytes() for path in paths}, notes


def export_name(store: Store, assignment: Assignment) -> str:
    return f"{store.school_class(assignment.class_id).name} - {assignment.title}"
