"""A student's further file waits until the teacher says what it is. No answer loses a text or a review."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from hubmodels.classroom.intake import roster
from hubmodels.classroom.intake.names import with_owner
from hubmodels.classroom.storage import pages
from hubmodels.classroom.storage.database import to_json
from hubmodels.classroom.storage.store import File, State, Store
from hubmodels.core.errors import InputError

# It is the essay now; it goes on the essay's end; it is an essay too; it is another student's; it is not to be marked.
Answer = Literal["replace", "join", "keep", "other", "ignore"]
_NEED_TEXT = ("replace", "join")


def settle(store: Store, file_id: int, answer: Answer) -> None:
    with store.transaction():
        file = store.file(file_id)
        if file.state in ("essay", "joined"):  # It has been answered, perhaps on another page.
            return
        if answer in _NEED_TEXT and not file.is_readable:
            raise InputError(f"{file.document.id} has no text that can be marked.")
        essay = essay_beside(store, file)
        if answer == "other":
            roster.separate(store, file_id)
        elif answer == "ignore":
            _set_state(store, file, "aside")
        elif answer == "join" and essay:
            if essay.document.pages or file.document.pages:
                pages.join_pages(store, essay.id, file.id)
            else:
                joined = replace(essay.document, text=f"{essay.document.text}\n\n{file.document.text}")
                store.write("UPDATE essays SET document = ? WHERE id = ?", to_json(joined), essay.id)
            store.text_changed(essay.id, keeps_places=True)
            _set_state(store, file, "joined")
        else:
            _set_state(store, file, "essay")
            if answer == "replace" and essay:
                _set_state(store, essay, "aside")
                document = with_owner(file.document, essay.document)
                store.write("UPDATE essays SET document = ? WHERE id = ?", to_json(document), file.id)
        roster.relabel(store, store.assignment(file.assignment_id).class_id)


def settle_all(store: Store, file_ids: Sequence[int], answer: Answer) -> None:
    """One answer for the files of one delivery. A file that was set aside stays so, if it comes with its essay."""
    files = list(map(store.file, file_ids))
    with_essay = {file.student_id for file in files if file.state == "essay"}
    with_typed = {file.student_id for file in files if file.is_readable and not file.document.pages}
    for file in files:
        # A picture that comes beside a typed text is most often an illustration, so it needs an answer of its own.
        if file.document.pages and file.student_id in with_typed and answer != "ignore":
            continue
        is_asked = file.state == "waiting" or (file.state == "aside" and file.student_id not in with_essay)
        if is_asked and (file.is_readable or answer not in _NEED_TEXT):
            settle(store, file.id, answer)


def essay_beside(store: Store, file: File) -> File | None:
    """The latest essay of the same student in its assignment."""
    query = "SELECT max(id) FROM essays WHERE assignment_id = ? AND student_id = ? AND state = 'essay'"
    (essay_id,) = store.row(query, file.assignment_id, file.student_id)
    return store.file(essay_id) if essay_id else None


def _set_state(store: Store, file: File, state: State) -> None:
    store.write("UPDATE essays SET state = ? WHERE id = ?", state, file.id)
