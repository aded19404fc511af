"""Messages that an option can answer. None names a flag: the command adds its own, and the app points to a control."""

from collections.abc import Sequence
from typing import Self

from hubmodels.core.errors import InputError

_NAMED = 10
_QUOTED_CHARACTERS = 60


class Notice(str):
    """A sentence for the teacher. `option` is the field of `ReadingOptions` or `Grading` that would change it."""

    option: str | None

    def __new__(cls, text: str, option: str | None = None) -> Self:
        notice = super().__new__(cls, text)
        notice.option = option
        return notice


class OptionError(InputError):
    """Input that can be used once `option` is given, or given otherwise."""

    def __init__(self, message: str, option: str) -> None:
        super().__init__(message)
        self.option = option


def listed(names: Sequence[object], most: int = _NAMED) -> str:
    shown = ", ".join(map(str, names[:most]))
    return f"{shown} and {len(names) - most} more" if len(names) > most else shown


def named_rows(numbers: Sequence[int | None]) -> str:
    return f"row{'s' * (len(numbers) > 1)} {listed(numbers)}"


def excerpt(text: str) -> str:
    flat = " ".join(text.split())
    return flat if len(flat) <= _QUOTED_CHARACTERS else f"{flat[:_QUOTED_CHARACTERS].rstrip()}…"
