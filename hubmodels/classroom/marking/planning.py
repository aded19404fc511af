"""What is left to mark in an assignment, and saving each result as it comes."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, replace

from hubmodels.assessment.assessor import Assessor
from hubmodels.assessment.records import Assessment
from hubmodels.classroom.storage.database import to_json
from hubmodels.classroom.storage.identity import mention
from hubmodels.classroom.storage.store import Assignment, Essay, MarkedWith, Store
from hubmodels.core.downloads import model_folder
from hubmodels.documents import Document

_DIGEST_CHARACTERS = 16
# The essay may have been given another text since it was read.
_SAME_TEXT = "id = ?2 AND json_extract(document, '$.text') = json_extract(?1, '$.text')"
_SAVE = f"UPDATE essays SET result = ?1 WHERE {_SAME_TEXT}"
_SAVE_CAREFUL = f"""
    UPDATE essays SET result = json_set(?1, '$.task_points', json(json_extract(result, '$.task_points')))
    WHERE {_SAME_TEXT} AND result IS NOT NULL AND NOT coalesce(json_extract(review, '$.is_done'), 0)"""
_NO_WRITING = "No writing was found in the picture."


@dataclass(frozen=True)
class Plan:
    """Each of the `documents` is assessed once, for the `essay_ids` under its id.

    Those `only_for_care` have a good result already, from the quick effort. They keep their ticks.
    """

    store: Store
    assignment_id: int
    marked_with: MarkedWith
    documents: list[Document]
    essay_ids: dict[str, list[int]]
    only_for_care: set[int]

    def save(self, records: Iterable[Assessment]) -> None:
        """A class is marked in one way throughout, so its stale results go now, and not before. Reviews stay."""
        store = self.store
        with store.transaction():
            if store.assignment(self.assignment_id).marked_with.key != self.marked_with.key:
                store.write("UPDATE essays SET result = NULL WHERE assignment_id = ?", self.assignment_id)
            store.update_assignment(self.assignment_id, marked_with=self.marked_with)
            for record in records:
                for essay_id in self.essay_ids[record.id]:
                    statement = _SAVE_CAREFUL if essay_id in self.only_for_care else _SAVE
                    store.write(statement, to_json(record.to_dict()), essay_id)


def marked_with(assessor: Assessor, assignment: Assignment) -> MarkedWith:
    task = assignment.task
    checkpoints = assessor.models.checkpoints
    found = MarkedWith(task, assignment.scorer_id, checkpoints.fingerprint(task.only))
    if "scores" not in task.only:
        return found
    digest = hashlib.sha256()
    for path in sorted(model_folder(checkpoints.scorer).glob("*.safetensors")):
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return replace(found, scales=dict(assessor.scales), scorer=digest.hexdigest()[:_DIGEST_CHARACTERS])


def lacks_care(essay: Essay, effort: str) -> bool:
    """What the teacher has finished gets no new marks, which they would never see."""
    is_corrected = bool(essay.as_marked.sentences)
    return effort == "careful" and is_corrected and essay.as_marked.effort != effort and not essay.review.is_done


def plan(store: Store, assignment: Assignment, assessor: Assessor, effort: str) -> Plan:
    """Compares the class afresh, and finds the essays that have no result, a stale one, or one of less `effort`."""
    essays = [essay for essay in store.essays(assignment.id, has_profiles=False) if not essay.document.is_unread]
    documents = [replace(essay.document, id=mention(essay.id), notes=()) for essay in essays]
    compared = assessor.compared(documents, assignment.task.prompt)
    wanted = marked_with(assessor, assignment)
    is_stale = wanted.key != assignment.marked_with.key
    alike: dict[object, Document] = {}
    essay_ids: dict[str, list[int]] = {}
    only_for_care = set()
    with store.transaction():
        for essay, document in zip(essays, compared, strict=True):
            store.write("UPDATE essays SET notes = ? WHERE id = ?", to_json(document.notes), essay.id)
            # Another prompt can change how much of an essay is the task's.
            is_due = is_stale or not essay.is_marked or list(document.set_aside) != essay.as_marked.set_aside
            if not is_due and lacks_care(essay, effort):
                only_for_care.add(essay.id)
            if is_due or essay.id in only_for_care:
                problem = _NO_WRITING if document.pages and not document.text else document.problem
                content = Document("", document.text, problem, set_aside=document.set_aside)
                first = alike.setdefault(content, replace(content, id=str(essay.id)))
                essay_ids.setdefault(first.id, []).append(essay.id)
    found = Plan(store, assignment.id, wanted, list(alike.values()), essay_ids, only_for_care)
    if not is_stale:
        found.save([])
    return found
