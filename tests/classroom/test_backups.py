import shutil
import sqlite3
import stat
import sys

import pytest

from hubmodels.classroom.storage import backups
from hubmodels.classroom.storage.formats import FORMAT
from hubmodels.classroom.storage.store import Store
from hubmodels.cli import main
from hubmodels.core.errors import HubmodelsError

ANA = ("Ana", "He like tennis. " * 500)


def names(store):
    return [found.name for found in store.classes()]


def foreign():
    (other := sqlite3.connect(":memory:")).execute("CREATE TABLE recipes (name)")
    return other.serialize()


BAD_FILES = pytest.mark.parametrize(
    "spoil",
    [
        lambda good: good[: len(good) // 2],
        lambda good: good[:-4096],
        lambda _: b"",
        lambda _: b"text" * 99,
        lambda _: foreign(),
    ],
    ids=["cut", "cut at the end", "empty", "text", "foreign"],
)


@BAD_FILES
def test_a_bad_file_is_refused_left_alone_and_can_be_replaced_by_a_backup(store, add, spoil, capsys):
    add(ANA)
    Store.open()
    store.path.write_bytes(bad := spoil(store.backup()))
    with pytest.raises(HubmodelsError, match="hubmodels restore"):
        Store.open()
    assert store.path.read_bytes() == bad
    assert main(["restore"]) == 0
    assert main(["restore", capsys.readouterr().out.splitlines()[0]]) == 0
    assert names(Store.open()) == ["9B"]
    assert [path.read_bytes() for path in backups.folder_of(store.path).glob("*.damaged")] == [bad]


@BAD_FILES
def test_a_bad_backup_changes_nothing(store, add, spoil):
    add(ANA)
    with pytest.raises(HubmodelsError, match="not a whole backup"):
        store.restore(spoil(before := store.backup()))
    assert store.backup() == before


def test_a_newer_file_is_refused(store):
    sqlite3.connect(store.path).execute(f"PRAGMA user_version = {FORMAT + 1}")
    with pytest.raises(HubmodelsError, match="newer hubmodels"):
        Store.open()


def test_restoring_keeps_what_was_there_and_never_gives_out_an_id_again(store, add):
    add(ANA)
    backup, essays = store.backup(), store.essays(1)
    later, revision = add(ANA, class_name="10A"), store.revision
    store.restore(backup)
    assert (names(Store.open()), store.essays(1), store.revision > revision) == (["9B"], essays, True)
    assert add(ANA, class_name="7C") > later
    (kept,) = (path for path in backups.listed(store.path) if "before restoring" in path.name)
    assert names(Store(kept)) == ["10A", "9B"]
    assert sys.platform == "win32" or {stat.S_IMODE(path.stat().st_mode) for path in (store.path, kept)} == {0o600}


def test_restoring_after_a_crash_does_not_replay_the_journal(store, add, tmp_path, monkeypatch):
    add(ANA)
    add(ANA, class_name="10A")
    (tmp_path / "backup").write_bytes(store.backup())
    store.delete_class(2)
    writer = sqlite3.connect(store.path, isolation_level=None)
    writer.executescript("PRAGMA cache_size = 1; BEGIN; UPDATE essays SET result = zeroblob(999999)")
    crashed = shutil.copytree(store.path.parent, tmp_path / "crashed")
    assert (crashed / "classes.sqlite-journal").stat().st_size
    monkeypatch.setenv("HUBMODELS_HOME", str(crashed))
    assert main(["restore", str(tmp_path / "backup")]) == 0
    assert names(Store.open()) == ["10A", "9B"]


def test_one_backup_is_made_each_day_and_the_last_five_are_kept(store, add):
    add(ANA)
    backups.folder_of(store.path).mkdir()
    for day in range(1, 7):
        (backups.folder_of(store.path) / f"2020-01-0{day} 20.00.00 daily.sqlite").touch()
    Store.open()
    add(ANA, class_name="10A")
    Store.open()
    today, *others = backups.listed(store.path)
    assert (names(Store(today)), [path.name[9] for path in others]) == (["9B"], ["6", "5", "4", "3"])
