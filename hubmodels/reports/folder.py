"""An output folder that replaces only its own files, keeps those, and survives a kill at any moment."""

import hashlib
import json
import shutil
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from hubmodels.core.errors import InputError
from hubmodels.core.notices import Notice
from hubmodels.documents.sources import OUTPUT_MARK

TO_MARK = "to-mark.csv"
COMMENTS = "comments.csv"
_LEDGER_FORMAT = 1


class Folder:
    """Where the writers put their files. This one is in memory."""

    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}

    def write(self, name: str, content: bytes) -> None:
        self.files[name] = content

    def read(self, name: str) -> bytes:
        return self.files[name]


class OutputFolder(Folder):
    """A ledger gets each file's name and hash before the file takes its place, so no file of ours is ever unlisted.

    `notes` say where an earlier run's files were kept.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.workings = path / OUTPUT_MARK
        self.store = self.workings / "class.sqlite"
        self.notes: list[Notice] = []
        self._ledger = self.workings / "written.jsonl"
        self._earlier: dict[str, set[str]] = {}
        self._written: dict[str, str] = {}
        self._read_ledger()

    @property
    def earlier_files(self) -> list[Path]:
        return [self.path / name for name in self._earlier]

    @contextmanager
    def claimed(self, names: Collection[str]) -> Iterator[None]:
        """Refuses at once if any of `names` is someone else's. On success, clears what an earlier run left over."""
        self.check(names)
        self.workings.mkdir(parents=True, exist_ok=True)
        try:
            with FileLock(self.workings / "lock", timeout=0):
                yield
                self._tidy()
        except Timeout as error:
            raise InputError(
                f"Another run is writing to {self.path}. Wait for it, or choose another folder."
            ) from error

    def check(self, names: Collection[str]) -> None:
        """Refuses to replace a file that is someone else's, or that is open in a program which locks it."""
        for name in names:
            path = self.path / name
            with _unless_locked(path):
                if self.is_someone_elses(name):
                    cause = (
                        "has been changed since it was written" if name in self._earlier else "is not from hubmodels"
                    )
                    raise InputError(
                        f"The results would replace {path}, which {cause}. Move it, or choose another folder."
                    )
                if path.exists():
                    path.open("r+b").close()

    def is_someone_elses(self, name: str) -> bool:
        """Whether there is such a file, which we did not write or which has been changed since."""
        path = self.path / name
        with _unless_locked(path):
            return (path.exists() or path.is_symlink()) and not self._is_ours(name)

    def write(self, name: str, content: bytes) -> None:
        self.check([name])
        path = self.path / name
        self._written[name] = hashlib.sha256(content).hexdigest()
        if path.exists() and _digest(path) != self._written[name]:
            self._keep_earlier()
        draft = self.workings / "draft"
        draft.write_bytes(content)
        with self._ledger.open("a", encoding="utf-8") as ledger:
            ledger.write("\n" + _entry(name, self._written[name]))
        path.parent.mkdir(exist_ok=True)
        with _unless_locked(path):
            draft.replace(path)

    def read(self, name: str) -> bytes:
        return (self.path / name).read_bytes()

    def retire(self, *names: str) -> None:
        """Removes these from its workings, after a copy of any file is kept with the earlier results."""
        for path in (self.workings / name for name in names):
            if path.is_dir():
                shutil.rmtree(path)
            elif path.exists():
                self._keep_earlier()
                path.unlink()

    def _is_ours(self, name: str) -> bool:
        path = self.path / name
        return path.is_file() and _digest(path) in self._earlier.get(name, ())

    def _read_ledger(self) -> None:
        for line in self._ledger.read_bytes().splitlines() if self._ledger.is_file() else ():
            with suppress(ValueError):  # A kill can leave half a line.
                entry = json.loads(line)
                self._earlier.setdefault(entry["name"], set()).add(entry["sha256"])

    def _is_inside(self, name: str) -> bool:
        return (self.path / name).resolve().is_relative_to(self.path.resolve())

    def _keep_earlier(self) -> None:
        """Copies the last run's files, all together, before the first of them is changed or removed."""
        if self.notes:
            return
        shelf = self.workings / "earlier"
        shutil.rmtree(draft := shelf / "unfinished", ignore_errors=True)
        names = [name for name in self._earlier if self._is_inside(name) and self._is_ours(name)]
        for file in (*(self.path / name for name in names), *self.workings.glob("*.*")):
            if file.is_file():
                copy = draft / file.resolve().relative_to(self.path.resolve())
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy2(file, copy)
        number = 1 + max((int(kept.name) for kept in shelf.iterdir() if kept.name.isdecimal()), default=0)
        kept = draft.rename(shelf / str(number))
        self.notes.append(Notice(f"The results that were in this folder before are kept in {kept}"))

    def _tidy(self) -> None:
        for name in self._earlier.keys() - self._written.keys():
            path = self.path / name
            is_respelt = any(_is_same(path, self.path / new) for new in self._written if new.lower() == name.lower())
            if self._is_inside(name) and not is_respelt and self._is_ours(name):
                self._keep_earlier()
                with _unless_locked(path):
                    path.unlink()
        draft = self.workings / "draft"
        draft.write_text("\n".join(_entry(*item) for item in self._written.items()), "utf-8")
        draft.replace(self._ledger)


@contextmanager
def _unless_locked(path: Path) -> Iterator[None]:
    try:
        yield
    except PermissionError as error:
        raise InputError(
            f"{path} is open in another program, such as Excel, or is read-only. Close it, and run the same command "
            "again. Essays that have been marked are not marked again."
        ) from error


def _is_same(first: Path, second: Path) -> bool:
    return first.exists() and first.samefile(second)


def _entry(name: str, digest: str) -> str:
    return json.dumps({"format": _LEDGER_FORMAT, "name": name, "sha256": digest})


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
