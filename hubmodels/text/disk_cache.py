"""Tables that take a second to work out from word lists, kept on disk between runs."""

import hashlib
import json
from collections.abc import Callable
from contextlib import suppress
from functools import cache, wraps
from importlib.metadata import version
from pathlib import Path
from typing import TypeVar

from hubmodels import __version__
from hubmodels.core.downloads import cache_folder

Table = TypeVar("Table")
_SOURCES = ("errant", "wordfreq")


def disk_cached(compute: Callable[[], Table]) -> Callable[[], Table]:
    """Cache a function's JSON result on disk, until its module or the word lists change."""

    @cache
    @wraps(compute)
    def table() -> Table:
        code = Path(compute.__code__.co_filename), Path(__file__).with_name("lexicon.py")
        key = hashlib.sha256(repr([*map(Path.read_bytes, code), *map(version, _SOURCES)]).encode()).hexdigest()
        # Two installed versions would otherwise replace each other's at every start.
        path = cache_folder() / "tables" / __version__ / f"{compute.__module__}.{compute.__name__}.json"
        with suppress(OSError, ValueError, KeyError):  # It is absent, half written, or out of date.
            return json.loads(path.read_bytes())[key]
        found = compute()
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps({key: found}), "utf-8")
        return found

    return table
