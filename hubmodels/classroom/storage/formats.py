"""Making a store's file, checking one before it is used, and upgrading an older one."""

import sqlite3
import tempfile
from importlib.resources import files
from pathlib import Path

from hubmodels.classroom.storage.migrations import from_format_1
from hubmodels.core.errors import HubmodelsError

FORMAT = 2
_TABLES = {"classes", "students", "scorers", "assignments", "uploads", "essays", "history", "comment_bank", "revision"}
_PATIENCE_SECONDS = 30
_PRIVATE_FOLDER = 0o700


class DamagedError(HubmodelsError):
    """A file that is cut short, empty, or another program's."""


def new() -> sqlite3.Connection:
    """An empty store, in memory."""
    connection = _connect(":memory:")
    schema = (files(__package__) / "schema.sql").read_text("utf-8")
    connection.executescript(f"PRAGMA auto_vacuum = FULL; {schema} PRAGMA user_version = {FORMAT}")
    return connection


def opened(path: Path) -> sqlite3.Connection:
    """Nothing is written to a file that fails its check."""
    try:
        if not path.stat().st_size:  # SQLite would take it for a new one.
            raise sqlite3.DatabaseError("it is empty")
        return _checked(_connect(path), str(path))
    except sqlite3.OperationalError as error:
        raise HubmodelsError(f"Could not open {path}: {error}.") from error
    except sqlite3.DatabaseError as error:
        raise DamagedError(f"Could not open {path}: {error}. It has been left as it is.") from error


def loaded(backup: bytes) -> sqlite3.Connection:
    """A backup, in memory and in today's format."""
    connection = _connect(":memory:")
    try:
        if not backup:
            raise sqlite3.DatabaseError("it is empty")
        connection.deserialize(backup)
        _checked(connection, "That backup")
    except sqlite3.DatabaseError as error:
        raise HubmodelsError(f"That is not a whole backup: {error}. Nothing has been changed.") from error
    upgrade(connection)
    return connection


def save(connection: sqlite3.Connection, path: Path) -> None:
    """The file appears whole or not at all, and only its owner can read it."""
    path.parent.mkdir(mode=_PRIVATE_FOLDER, parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=path.parent, suffix=".partial", delete=False) as draft:
        draft.write(connection.serialize())
    Path(draft.name).replace(path)


def is_outdated(connection: sqlite3.Connection) -> bool:
    return _format_of(connection) < FORMAT


def upgrade(connection: sqlite3.Connection) -> None:
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        if _format_of(connection) == 1:
            from_format_1(connection)
            connection.execute(f"PRAGMA user_version = {FORMAT}")


def _connect(path: Path | str) -> sqlite3.Connection:
    connection = sqlite3.connect(path, _PATIENCE_SECONDS, isolation_level=None, check_same_thread=False)
    connection.row_factory = sqlite3.Row
    # What is deleted is overwritten.
    connection.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
    return connection


def _format_of(connection: sqlite3.Connection) -> int:
    return connection.execute("PRAGMA user_version").fetchone()[0]


def _checked(connection: sqlite3.Connection, name: str) -> sqlite3.Connection:
    try:
        tables = {table for (table,) in connection.execute("SELECT name FROM sqlite_master")}
        if not tables >= _TABLES or _format_of(connection) < 1:
            raise sqlite3.DatabaseError("it is not a file of hubmodels' classes")
        if _format_of(connection) > FORMAT:
            raise HubmodelsError(f"{name} was written by a newer hubmodels. Upgrade to open it.")
        if connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise sqlite3.DatabaseError("part of it is damaged")
    except (sqlite3.DatabaseError, HubmodelsError):
        connection.close()  # Windows cannot move a file that is open.
        raise
    return connection
