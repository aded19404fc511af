"""Fitted scorers: kept in the store, and carried between computers as zip files."""

import io
import json
import shutil
import tempfile
import weakref
import zipfile
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from hubmodels.assessment.assessor import Assessor
from hubmodels.classroom.storage.database import checked_name
from hubmodels.classroom.storage.store import Store
from hubmodels.core.errors import InputError
from hubmodels.reports.word_packages import zipped

MAX_SCORER_BYTES = 100_000_000
_CONFIG, _WEIGHTS = "config.json", "model.safetensors"
_NOT_A_SCORER = "That is not a scorer. Choose the zip file that was saved from Your rubric."


class Scorer(NamedTuple):
    id: int
    name: str


def saved_scorers(store: Store) -> list[Scorer]:
    return [Scorer(*row) for row in store.rows("SELECT id, name FROM scorers ORDER BY name COLLATE NOCASE")]


def archive_of(store: Store, scorer_id: int) -> bytes:
    return store.row("SELECT archive FROM scorers WHERE id = ?", scorer_id)[0]


def packed(folder: Path) -> bytes:
    return _packed({path.name: path.read_bytes() for path in folder.iterdir() if _is_part(path.name)})


def save_scorer(store: Store, name: str, archive: bytes) -> Scorer:
    """None is ever replaced, since a class may have been marked with it: a name that is taken gets a number."""
    name, archive = checked_name(name, "scorer"), _packed(_files(archive))
    with store.transaction():
        for row in store.rows("SELECT id, name FROM scorers WHERE archive = ?", archive):
            return Scorer(*row)
        taken = {scorer.name for scorer in saved_scorers(store)}
        name = next(n for n in (name, *(f"{name} ({n + 2})" for n in range(len(taken)))) if n not in taken)
        return Scorer(store.write("INSERT INTO scorers (name, archive) VALUES (?, ?)", name, archive), name)


def delete_scorer(store: Store, scorer_id: int) -> None:
    with store.transaction():
        if users := [title for (title,) in store.rows("SELECT title FROM assignments WHERE scorer_id = ?", scorer_id)]:
            raise InputError(f"This scorer is in use for {', '.join(users)}. Choose another there first.")
        store.write("DELETE FROM scorers WHERE id = ?", scorer_id)


def with_archive(assessor: Assessor, archive: bytes) -> Assessor:
    """The scorer is unpacked into a folder that lasts as long as the new assessor."""
    files, folder = _files(archive), Path(tempfile.mkdtemp(prefix="hubmodels-scorer-"))
    try:
        for name, content in files.items():
            (folder / name).write_bytes(content)
        other = assessor.with_scorer(folder)
    except Exception as error:  # transformers and safetensors each have their own.
        shutil.rmtree(folder)
        raise InputError("That scorer is damaged, or its base model cannot be fetched.") from error
    weakref.finalize(other, shutil.rmtree, folder, ignore_errors=True)
    return other


def _is_part(name: str) -> bool:
    return name.endswith((".json", ".safetensors")) and name.replace("_", "").replace(".", "", 1).isalnum()


def _packed(files: dict[str, bytes]) -> bytes:
    return zipped({f"my-scorer/{name}": files[name] for name in sorted(files)})


def _files(archive: bytes) -> dict[str, bytes]:
    files = {}
    with suppress(zipfile.BadZipFile, RuntimeError, KeyError), zipfile.ZipFile(io.BytesIO(archive)) as opened:
        if sum(entry.file_size for entry in opened.infolist()) > MAX_SCORER_BYTES:
            raise InputError(f"A scorer can be at most {MAX_SCORER_BYTES // 10**6} MB.")
        paths = map(PurePosixPath, opened.namelist())
        files = {path.name: opened.read(path.as_posix()) for path in paths if _is_part(path.name)}
    with suppress(KeyError, ValueError, TypeError):
        if _WEIGHTS in files and json.loads(files[_CONFIG])["traits"]:
            return files
    raise InputError(_NOT_A_SCORER)
