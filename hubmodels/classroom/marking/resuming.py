"""Keeps each essay's result on disk, so that a run that was stopped need not start again."""

import hashlib
import json
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path

from tqdm import tqdm

from hubmodels import __version__
from hubmodels.assessment.assessor import Assessor, batches
from hubmodels.assessment.records import Assessment
from hubmodels.core.sharding import own_share, processes
from hubmodels.documents import Document


def assess_resumably(
    assessor: Assessor, documents: Sequence[Document], only: Collection[str], mode: str, store: Path
) -> Iterator[Assessment]:
    """As `Assessor.assess`. A result is reused only for the same text, options, models and version."""
    keys, paths, missing = _plan(assessor, documents, only, mode, store)
    assessed, sizes = iter(assessor.assess(missing, only, mode)), map(len, batches(missing))
    for key, document in zip(keys, documents, strict=True):
        if key not in paths:
            # A batch is finished all at once, so all of it is saved before any is written up.
            paths |= {record.id: _keep(store, record) for record in islice(assessed, next(sizes))}
        record = _read(paths[key])
        yield replace(record, id=document.id, name=document.name, warnings=[*record.warnings, *document.notes])
    for stale in (path for path in list(store.glob("*/*")) if paths.get(path.name) != path):
        stale.unlink()
    for folder in list(store.glob("*")):
        if not any(folder.iterdir()):
            folder.rmdir()


def assess_own_share(
    assessor: Assessor, documents: Sequence[Document], only: Collection[str], mode: str, store: Path
) -> None:
    """Under `accelerate launch`, the processes fill the store between them, and return when it is full."""
    group = processes()
    if group.num_processes > 1:
        group.wait_for_everyone()  # The first has claimed the folder.
        _, _, missing = _plan(assessor, documents, only, mode, store)
        group.wait_for_everyone()  # All have seen the same store.
        own = own_share(missing)
        records = assessor.assess(own, only, mode)
        for record in tqdm(records, "Assessing", len(own), unit="essay", disable=not group.is_main_process):
            _keep(store, record)
        group.wait_for_everyone()
        group.destroy_process_group()


def _plan(
    assessor: Assessor, documents: Sequence[Document], only: Collection[str], mode: str, store: Path
) -> tuple[list[str], dict[str, Path], list[Document]]:
    """Each document's key, the files of those that are done, and the documents that are not."""
    setting = [__version__, assessor.models.checkpoints.fingerprint(only), sorted(set(only)), mode]
    keys = [
        hashlib.sha256(json.dumps([*setting, d.text, d.problem, *d.set_aside]).encode()).hexdigest() for d in documents
    ]
    paths = _kept(store, set(keys))
    missing = {
        key: Document(key, d.text, d.problem, set_aside=d.set_aside)
        for key, d in zip(keys, documents, strict=True)
        if key not in paths
    }
    return keys, paths, list(missing.values())


def _kept(store: Path, keys: Collection[str]) -> dict[str, Path]:
    paths = {}
    for path in (path for path in store.glob("*/*") if path.name in keys):
        with suppress(ValueError):  # A power cut can leave half a file.
            paths[_read(path).id] = path
    return paths


def _keep(store: Path, record: Assessment) -> Path:
    path = store / "results" / record.id
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(record.to_dict()), "utf-8")
    return path


def _read(path: Path) -> Assessment:
    return Assessment.from_dict(json.loads(path.read_bytes()))
