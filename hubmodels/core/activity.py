"""What a first run is waiting for, in words that the app can show."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from tqdm.auto import tqdm

_under_way: dict[object, str] = {}


def current_activity() -> str:
    """The latest that has not ended, or nothing."""
    return next(reversed([*_under_way.values()]), "")


@contextmanager
def activity(what: str) -> Iterator[type[tqdm]]:
    """Gives a class of progress bar, for bytes, whose counts are shown after `what`."""
    key = object()

    class Bar(tqdm):
        def __init__(self, *args: Any, **kwargs: Any) -> None:
            super().__init__(*args, **kwargs)
            self._done = kwargs.get("initial", 0)  # A bar that is not drawn does not count.

        def update(self, n: float | None = 1) -> bool | None:
            self._done += n or 0
            if key in _under_way and (self.total or 0) >= 1e6:
                _under_way[key] = f"{what}: {self._done / 1e6:,.0f} of {self.total / 1e6:,.0f} MB."
            return super().update(n)

    _under_way[key] = f"{what}."
    try:
        yield Bar
    finally:
        del _under_way[key]
