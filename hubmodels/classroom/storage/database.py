"""The SQLite file: where it is, its format, and transactions on it."""

import json
import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from platformdirs import user_data_path
from pydantic import TypeAdapter

from hubmodels.core.errors import HubmodelsError, InputError

FORMAT = 1
FILE_NAME = "classes.sqlite"
MAX_NAME = 100
_PATIENCE_SECONDS = 30
_adapter = cache(TypeAdapter)


class GoneError(InputError):
    """Something that has been deleted, perhaps from another page."""


def default_path() -> Path:
    home = os.environ.get("HUBMODELS_HOME")
    return (Path(home).expanduser().absolute() if home else user_data_path("hubmodels", appauthor=False)) / FILE_NAME


def to_json(value: object) -> str:
    return json.dumps(value, default=asdict)


def from_json(kind: Any, text: str) -> Any:
    return _adapter(kind).validate_python(json.loads(text))


def checked_name(name: str, what: str) -> str:
    name = " ".join(name.encode("utf-8", "replace").decode().split())
    if not name:
        raise InputError(f"Give the {what} a name.")
    if len(name) > MAX_NAME:
        raise InputError(f"The {what}’s name has {len(name)} characters. The limit is {MAX_NAME}.")
    return name


class Database:
    """With no `path`, it is in memory only. Threads may share one, and processes may share its file."""

    def __init__(self, path: Path | None) -> None:
        self.path, self._lock = path, threading.RLock()
        if path:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            path.touch(mode=0o600)
        self._connection = sqlite3.connect(
            path or ":memory:", _PATIENCE_SECONDS, isolation_level=None, check_same_thread=False
        )
        self._connection.row_factory = sqlite3.Row
        try:
            self._prepare()
        except sqlite3.DatabaseError as error:
            raise HubmodelsError(f"Could not open {path}: {error}. Put a backup in its place, or move it.") from error

    def limit(self, size: int) -> None:
        """Past `size` bytes, a change is refused."""
        self.rows(f"PRAGMA max_page_count = {size // self.row('PRAGMA page_size')[0]}")

    def _prepare(self) -> None:
        # What is deleted is overwritten, and the file gives its space back.
        self._connection.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
        (found,) = self.row("PRAGMA user_version")
        if found > FORMAT:
            raise HubmodelsError(f"{self.path} was written by a newer hubmodels. Upgrade to open it.")
        if not found:
            schema = (files("hubmodels.classroom.storage") / "schema.sql").read_text("utf-8")
            self._connection.executescript(
                f"PRAGMA auto_vacuum = FULL; BEGIN IMMEDIATE; {schema} PRAGMA user_version = {FORMAT}; COMMIT"
            )

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All is saved when the outermost one ends, or nothing is."""
        with self._lock:
            if self._connection.in_transaction:
                yield
                return
            try:
                with self._connection:
                    self._connection.execute("BEGIN IMMEDIATE")
                    yield
                    self._connection.execute("UPDATE revision SET number = number + 1")
            except sqlite3.OperationalError as error:
                raise HubmodelsError(f"The change could not be saved: {error}.") from error

    def write(self, statement: str, *values: object) -> int:
        """Returns the id of the row that it inserts, if it inserts one."""
        with self.transaction():
            return self._connection.execute(statement, values).lastrowid or 0

    def rows(self, query: str, *values: object) -> list[sqlite3.Row]:
        with self._lock:
            return self._connection.execute(query, values).fetchall()

    def row(self, query: str, *values: object) -> sqlite3.Row:
        for row in self.rows(query, *values):
            return row
        raise GoneError("That has been deleted.")

    @property
    def revision(self) -> int:
        return self.row("SELECT number FROM revision")[0]

    def backup(self) -> bytes:
        """A whole copy of the file, which opens in its place."""
        with self._lock:
            return self._connection.serialize()
