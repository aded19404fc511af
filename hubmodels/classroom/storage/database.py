"""The SQLite file: where it is, and transactions on it."""

import json
import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Any

from platformdirs import user_data_path
from pydantic import TypeAdapter

from hubmodels.classroom.storage import backups, formats
from hubmodels.core.errors import HubmodelsError, InputError
from hubmodels.core.scratch import remove_abandoned

FILE_NAME = "classes.sqlite"
MAX_NAME = 100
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
        self.path = path
        self._lock = threading.RLock()
        if path and not path.exists():
            formats.save(formats.new(), path)
        self._connection = formats.opened(path) if path else formats.new()
        if path and formats.is_outdated(self._connection):
            backups.keep(self._connection, path, "before upgrading")
            formats.upgrade(self._connection)

    def limit(self, size: int) -> None:
        """Past `size` bytes, a change is refused."""
        self.rows(f"PRAGMA max_page_count = {size // self.row('PRAGMA page_size')[0]}")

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

    @contextmanager
    def trial(self) -> Iterator[None]:
        """Changes are made only to see what comes of them, and are then undone."""
        with self._lock:
            self._connection.execute("BEGIN IMMEDIATE")
            try:
                yield
            finally:
                self._connection.rollback()

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """All that is read is from one moment."""
        with self._lock:
            if self._connection.in_transaction:
                yield
                return
            with self._connection:
                self._connection.execute("BEGIN")
                yield

    @contextmanager
    def erasing(self) -> Iterator[None]:
        """A transaction that deletes for good, so the automatic backups start afresh."""
        remove_abandoned()
        if self.path:
            backups.remove_all(self.path)
        with self.transaction():
            yield
        self.keep_daily_backup()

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
        """A whole copy of the file, for `restore`."""
        with self._lock:
            return self._connection.serialize()

    def keep_daily_backup(self) -> None:
        with self._lock:
            if self.path and self.rows("SELECT id FROM classes"):
                backups.keep_daily(self._connection, self.path)

    def restore(self, backup: bytes) -> None:
        """Puts a backup in place of everything, after keeping a copy of what is there."""
        source = formats.loaded(backup)
        with self._lock:
            # A page that is still open must notice, and must not find another student's essay under an id it holds.
            source.execute("UPDATE revision SET number = ?", (self.revision + 1,))
            for table, last_id in self.rows("SELECT name, seq FROM sqlite_sequence"):
                known = source.execute("DELETE FROM sqlite_sequence WHERE name = ? RETURNING seq", (table,)).fetchone()
                source.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", (table, max([last_id, *(known or ())])))
            if self.path:
                backups.keep(self._connection, self.path, "before restoring")
            source.backup(self._connection)


def restore(path: Path, backup: bytes) -> None:
    """As `Database.restore`, even if the file at `path` is too damaged to open."""
    source = formats.loaded(backup)
    try:
        Database(path).restore(backup)
    except formats.DamagedError:
        backups.keep_damaged(path)
        formats.save(source, path)
