"""Temporary folders that hold users' files. One that a killed process left behind is removed by the next."""

import shutil
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from hubmodels.core.errors import InputError

_PREFIX = "hubmodels-files-"
_LOCK, _FILES = "lock", "files"


@contextmanager
def on_disk(files: Mapping[str, bytes]) -> Iterator[Path]:
    """A folder for the readers that take paths. Their messages then name a file, and not that folder."""
    with tempfile.TemporaryDirectory(prefix=_PREFIX) as scratch, FileLock(Path(scratch, _LOCK)):
        folder = Path(scratch, _FILES)
        folder.mkdir()
        for name, content in files.items():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_bytes(content)
        try:
            yield folder
        except InputError as error:
            message = str(error).replace(f"{folder / '_'}"[:-1], "").replace(str(folder), "what you uploaded")
            error.args = (message, *error.args[1:])
            raise


def remove_abandoned() -> None:
    for folder in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*/{_FILES}"):
        # It is in use if its lock is held, and another user's if that cannot be opened.
        with suppress(Timeout, OSError):
            with FileLock(folder.with_name(_LOCK), timeout=0):
                shutil.rmtree(folder)
            shutil.rmtree(folder.parent)
