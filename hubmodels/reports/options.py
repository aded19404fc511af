"""A teacher's choices for the sheets and the lesson. The command and the app both read them from typed text here."""

import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, Self

from hubmodels.core.errors import InputError
from hubmodels.rules import CODES, RULES

STYLES = ("corrected", "coded", "underlined")
EVERYTHING = "all"
_MAX_CODE_CHARACTERS = 12
MAX_POINTS = 20
_WORD_LIMIT = re.compile(r"(\d{0,6})\s*(?:[-–]|to)\s*(\d{0,6})|(\d{1,6})")


@dataclass(frozen=True)
class SheetOptions:
    """`focus` holds codes and rule ids, or `EVERYTHING`; without one, each student gets their own three rules.

    `code_names` renames codes. `points` are what the task asks for. `left_out` holds the ids of lesson items.
    Where `is_letter` is None, the prompt and the class's texts decide it.
    """

    style: str = STYLES[0]
    focus: tuple[str, ...] = ()
    max_marks: int | None = None
    code_names: Mapping[str, str] = field(default_factory=dict)
    shows_level: bool = True
    shows_scores: bool = True
    shows_exams: bool = False
    is_formal: bool = False
    is_letter: bool | None = None
    fewest_words: int | None = None
    most_words: int | None = None
    points: tuple[str, ...] = ()
    left_out: tuple[str, ...] = ()

    def code_name(self, code: str) -> str:
        return self.code_names.get(code, code)

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_dict(cls, saved: Mapping[str, Any]) -> Self:
        fields: dict[str, Any] = {name: tuple(v) if isinstance(v, list) else v for name, v in saved.items()}
        return cls(**fields)


def read_focus(typed: str, code_names: Mapping[str, str]) -> tuple[str, ...]:
    """From "art, T, run-on", in any letter case. A code may go by the teacher's name for it."""
    known = {name.casefold(): name for name in (EVERYTHING, *RULES, *CODES)}
    known |= {name.casefold(): code for code, name in code_names.items()}
    names = _items(typed)
    if unknown := [name for name in names if name.casefold() not in known]:
        raise InputError(
            f"“{unknown[0]}” is not a code or a rule. The codes are {', '.join(CODES)}; "
            f"the manual lists the rules, such as {next(iter(RULES))}; “{EVERYTHING}” shows every mark."
        )
    return tuple(dict.fromkeys(known[name.casefold()] for name in names))


def read_code_names(typed: str) -> dict[str, str]:
    """From "Art=A, Sp=S"."""
    codes, names = {code.casefold(): code for code in CODES}, {}
    for item in _items(typed):
        code, _, name = (part.strip() for part in item.partition("="))
        if code.casefold() not in codes or not 0 < len(name) <= _MAX_CODE_CHARACTERS:
            raise InputError(
                f"“{item}” does not rename a code. Write it like Art=A, with a name of up to "
                f"{_MAX_CODE_CHARACTERS} characters. The codes are {', '.join(CODES)}."
            )
        names[codes[code.casefold()]] = name
    return names


def read_max_marks(typed: str) -> int | None:
    if not typed.strip():
        return None
    if not re.fullmatch(r"\d{1,6}", typed.strip()):
        raise InputError(f"The most marks on a sheet must be a whole number, such as 10, not “{typed}”.")
    return int(typed)


def read_word_limit(typed: str) -> tuple[int | None, int | None]:
    """The fewest and the most words, from "140-190", "250-" or "190"."""
    if not typed.strip():
        return None, None
    found = _WORD_LIMIT.fullmatch(typed.strip())
    fewest, most = (int(n) if n else None for n in (found[1], found[2] or found[3])) if found else (None, None)
    if not (fewest or most) or (fewest and most is not None and fewest > most):
        raise InputError(f"“{typed}” is not a word limit. Write 140-190, or 250- for at least, or 190 for at most.")
    return fewest, most


def read_points(typed: str) -> tuple[str, ...]:
    """One on each line, or with semicolons between. Bullets and numbers are dropped."""
    lines = typed.splitlines() if len(typed.strip().splitlines()) > 1 else typed.split(";")
    points = [point for line in lines if (point := re.sub(r"^\s*(?:[-*•–]|\d{1,2}[.)])\s+", "", line).strip())]
    if len(points) > MAX_POINTS:
        raise InputError(f"The task has {len(points)} points. The limit is {MAX_POINTS}.")
    return tuple(dict.fromkeys(points))


def _items(typed: str) -> list[str]:
    return [item.strip() for item in re.split("[,;\n]", typed) if item.strip()]
