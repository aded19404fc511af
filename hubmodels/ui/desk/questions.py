"""Calls on what only the teacher can settle about an assignment: second files, shared text and unpaired drafts."""

from hubmodels.assessment.templates import shared_passages
from hubmodels.classroom.intake import pairing, roster, second_files
from hubmodels.classroom.intake.questions import second_file_question
from hubmodels.classroom.storage.choices import choose
from hubmodels.classroom.storage.store import File
from hubmodels.ui.desk.access import Desk
from hubmodels.ui.desk.calls import Id, Json, Text, call


@call
def second_files_of(desk: Desk, assignment_id: Id) -> list[Json]:
    """Those that wait for the teacher, and those that were set aside and can still be brought back."""
    return [
        {
            "id": file.id,
            "is_waiting": file.state == "waiting",
            "question": second_file_question(desk.store, file),
            "file": file.document.id,
            "text": file.document.text,
            "is_readable": file.is_readable,
        }
        for file in desk.store.files(assignment_id)
        if file.state in ("waiting", "aside")
    ]


@call
def settle_second_file(desk: Desk, file_id: Id, answer: second_files.Answer) -> None:
    assignment_id = desk.store.file(file_id).assignment_id
    second_files.settle(desk.store, file_id, answer)
    if answer != "ignore":
        desk.marker.start(desk.store, assignment_id)


@call
def shared_text(desk: Desk, assignment_id: Id) -> list[Json]:
    """What most of the class has word for word, and the task lacks."""
    documents = [file.document for file in desk.store.files(assignment_id) if file.state == "essay"]
    passages = shared_passages(documents, desk.store.assignment(assignment_id).task.prompt)
    return [{"text": passage.text, "essays": passage.essays} for passage in passages]


@call
def add_to_task(desk: Desk, assignment_id: Id, text: Text) -> None:
    with desk.store.transaction():
        prompt = desk.store.assignment(assignment_id).task.prompt or ""
        if text not in prompt:
            choose(desk.store, assignment_id, prompt=f"{prompt}\n\n{text}".strip())
    desk.marker.start(desk.store, assignment_id)


@call
def unpaired(desk: Desk, assignment_id: Id) -> Json:
    """The essays that have no first draft, and the first drafts that no essay has."""
    store = desk.store
    essays, first_drafts = pairing.unpaired(store, store.assignment(assignment_id))

    def shown(file: File) -> Json:
        beginning = roster.beginning(file.document.text)
        return {"student_id": file.student_id, "label": store.label(file.id), "beginning": beginning}

    return {"essays": list(map(shown, essays)), "first_drafts": list(map(shown, first_drafts))}
