"""What only the teacher can settle about an assignment, in words."""

from collections.abc import Sequence

from hubmodels.assessment.redrafts import is_redraft
from hubmodels.classroom.intake import pairing, roster
from hubmodels.classroom.intake.second_files import essay_beside
from hubmodels.classroom.storage.store import Assignment, File, Store, Student
from hubmodels.core.notices import Notice, listed


def open_questions(store: Store, assignment: Assignment) -> list[str]:
    waiting = [file for file in store.files(assignment.id) if file.state == "waiting"]
    return [
        *(Notice(second_file_question(store, file), "second_file") for file in waiting),
        *on_shared_ids(store, assignment),
    ]


def on_shared_ids(store: Store, assignment: Assignment) -> list[str]:
    present = {file.student_id for file in store.files(assignment.id)}
    groups = roster.shared_ids(store, assignment.class_id)
    return [shared_id_question(group) for group in groups if any(student.id in present for student in group)]


def shared_id_question(students: Sequence[Student]) -> str:
    names = " and ".join(student.name for student in students)
    return f"{names} have the same id, {students[0].school_id}. That alone does not make them one person."


def second_file_question(store: Store, file: File) -> str:
    document = file.document
    essay = essay_beside(store, file) or file
    name = store.label(essay.id) or document.id
    if document.problem:
        return f"{name} handed in another file, which is not marked. {document.problem}"
    if document.pages:
        return f"{name} also handed in a picture, which is not read unless you say that it is their work."
    if file.digest == essay.digest:
        return f"{document.id} is not marked yet: it has the same text as the essay of {name}. Is it another student’s?"
    return f"{name} handed in another text, which is not marked yet: “{roster.beginning(document.text)}”."


def on_drafts(store: Store, assignment: Assignment) -> list[str]:
    """Who has no first draft, or one that is unlike their essay."""
    if assignment.previous_id is None:
        return []
    firsts = pairing.first_drafts(store, assignment)
    labels = store.labels(assignment.id)
    essays = [file for file in store.files(assignment.id) if file.id in labels and file.is_readable]
    unpaired = [labels[file.id] for file in essays if file.id not in firsts]
    paired = (file for file in essays if file.id in firsts)
    unlike = [labels[file.id] for file in paired if not is_redraft(firsts[file.id].document.text, file.document.text)]
    causes = {
        "no earlier draft is surely theirs, so this is marked as a first draft.": unpaired,
        "the essay has little in common with their earlier draft.": unlike,
    }
    return [f"{listed(who, len(who))}: {cause}" for cause, who in causes.items() if who]
