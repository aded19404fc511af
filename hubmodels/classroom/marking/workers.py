"""Under `accelerate launch`, every process assesses a share, and hands its records to the first, which alone writes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from accelerate.utils import broadcast_object_list

from hubmodels.assessment.api import shared_assessor
from hubmodels.assessment.assessor import Assessor, batches
from hubmodels.assessment.checkpoints import Checkpoints
from hubmodels.assessment.records import Assessment
from hubmodels.classroom.storage import scorers
from hubmodels.classroom.storage.settings import Task
from hubmodels.core.sharding import in_shards, processes
from hubmodels.documents import Document

# Each process assesses this many between one saving and the next.
_ESSAYS_PER_ROUND = 16


@dataclass(frozen=True)
class Models:
    """The checkpoints that are not the bundled ones, and the zip of a scorer that is kept in the store."""

    checkpoints: Mapping[str, str | list[str]]
    scorer: bytes | None

    def assessor(self) -> Assessor:
        assessor = shared_assessor(Checkpoints(**self.checkpoints))
        return scorers.with_archive(assessor, self.scorer) if self.scorer else assessor


def assess(assessor: Assessor, models: Models, documents: Sequence[Document], task: Task) -> Iterator[list[Assessment]]:
    """In the first process. Each list of records was finished all at once."""
    if processes().num_processes == 1:
        yield from assessor.assess_batches(batches(documents), task.only, task.mode, task.effort)
    else:
        broadcast_object_list([models, documents, task])
        yield from _in_rounds(assessor, documents, task)


def serve() -> None:
    """In the other processes."""
    models, documents, task = broadcast_object_list([None, None, None])
    for _ in _in_rounds(models.assessor(), documents, task):
        pass


def _in_rounds(assessor: Assessor, documents: Sequence[Document], task: Task) -> Iterator[list[Assessment]]:
    size = _ESSAYS_PER_ROUND * processes().num_processes
    for start in range(0, len(documents), size):
        yield in_shards(
            lambda share: list(assessor.assess(share, task.only, task.mode, task.effort)),
            documents[start : start + size],
        )
    processes().wait_for_everyone()
    processes().destroy_process_group()
