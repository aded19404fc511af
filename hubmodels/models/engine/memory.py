"""A network's latest results, so that a text that is checked again costs only its changes."""

from collections.abc import Callable, Hashable, Sequence
from threading import Lock
from typing import Generic, TypeVar

from cachetools import LRUCache

Key = TypeVar("Key", bound=Hashable)
Result = TypeVar("Result")


class Memory(Generic[Key, Result]):
    def __init__(self, size: int) -> None:
        self._remembered: LRUCache[Key, Result] = LRUCache(size)
        self._lock = Lock()

    def results(self, keys: Sequence[Key], work: Callable[[list[Key]], Sequence[Result]]) -> list[Result]:
        """One for each key. `work` is given those that are new, all at once."""
        with self._lock:
            found = {key: self._remembered[key] for key in keys if key in self._remembered}
        if new := [key for key in dict.fromkeys(keys) if key not in found]:
            found.update(zip(new, work(new), strict=True))
        with self._lock:
            self._remembered.update(found)
        return [found[key] for key in keys]
