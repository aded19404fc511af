"""Keeps each essay's result on disk, so that a run that was stopped need not start again."""

import hashlib
import json
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from hubmodels import __version__
from hubmodels.assessment.assessor import Assessor
from hubmodels.assessment.records import Assessment
from hubmodels.documents import Document


def assess_resumably(
    assessor: Assessor, documents: Sequence[Document], only: Collection[str], mode: str, store: Path
) -> Iterator[Assessment]:
    """As `Assessor.assess`. A result is reused only for the same text, options, models and version."""
    setting = [__version__, assessor.models.checkpoints.fingerprint(only), sorted(set(only)), mode]
    store.mkdir(parents=True, exist_ok=True)
    paths = [store / hashlib.sha256(json.dumps([*setting, d.text, d.problem]).encode()).hexdigest() for d in documents]
    missing = {path: d for path, d in zip(paths, documents, strict=True) if _stored(path) is None}
    fresh = assessor.assess((replace(document, notes=()) for document in missing.values()), only, mode)
    unread = set(missing)
    for path, document in zip(paths, documents, strict=True):
        record = None if path in unread else _stored(path)
        if record is None:
            record = next(fresh)
            path.write_text(json.dumps(record.to_dict()), "utf-8")
            unread.discard(path)
        yield replace(record, id=document.id, name=document.name, warnings=[*record.warnings, *document.notes])
    for stale in set(store.iterdir()) - set(paths):
        stale.unlink()


def _stored(path: Path) -> Assessment | None:
    try:
        return Assessment.from_dict(json.loads(path.read_bytes()))
    except (FileNotFoundError, ValueError):  # A kill can leave half a file.
        return None
