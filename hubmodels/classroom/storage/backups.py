"""Copies of a store that are kept without being asked for, in a folder beside it."""

import shutil
import sqlite3
from datetime import date, datetime
from pathlib import Path

from hubmodels.classroom.storage import formats

_KEPT_OF_EACH_KIND = 5
_DAILY = "daily"


def folder_of(store: Path) -> Path:
    return store.with_name("backups")


def listed(store: Path) -> list[Path]:
    """Newest first."""
    return sorted(folder_of(store).glob("*.sqlite"), reverse=True)


def keep(connection: sqlite3.Connection, store: Path, kind: str) -> None:
    formats.save(connection, folder_of(store) / f"{_now()} {kind}.sqlite")
    same_kind = [path for path in listed(store) if path.stem.endswith(kind)]
    for path in same_kind[_KEPT_OF_EACH_KIND:]:
        path.unlink()


def keep_daily(connection: sqlite3.Connection, store: Path) -> None:
    if not any(folder_of(store).glob(f"{date.today()} * {_DAILY}.sqlite")):
        keep(connection, store, _DAILY)


def keep_damaged(store: Path) -> None:
    """Moves it away with its journal, which SQLite would otherwise replay onto the next file of that name."""
    folder_of(store).mkdir(mode=0o700, exist_ok=True)
    for path in list(store.parent.glob(f"{store.name}*")):
        path.replace(folder_of(store) / f"{_now()} {path.name}.damaged")


def remove_all(store: Path) -> None:
    if folder_of(store).exists():
        shutil.rmtree(folder_of(store))


def _now() -> str:
    return f"{datetime.now():%Y-%m-%d %H.%M.%S}"
