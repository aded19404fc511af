"""Which column of a table holds the essay, and which says whose it is."""

import re
from collections.abc import Mapping, Sequence
from statistics import fmean

from hubmodels.errors import InputError

TEXT_NAMES = ("text", "full text", "essay", "essay text", "online text", "response", "answer", "writing", "content")
ID_NAMES = (
    *("id", "text id", "essay id", "student id", "identifier", "student number", "student", "name", "student name"),
    *("full name", "pupil", "learner", "candidate", "author", "writer", "username", "email", "email address"),
)
_MIN_ESSAY_WORDS = 4
_CLEAR_LEAD = 2.5

Row = Mapping[str, str]


def key(name: str) -> str:
    """Headers match whatever their case, spaces and underscores."""
    return re.sub(r"[\s_\ufeff-]+", "", name).casefold()


def _find(names: Sequence[str], wanted: Sequence[str]) -> str | None:
    return next((name for option in wanted for name in names if key(name) == key(option)), None)


def _named(names: Sequence[str], given: str) -> str:
    found = given if given in names else _find(names, [given])
    if found is None:
        raise InputError(f"It has no column '{given}'. Its columns are: {', '.join(names)}.")
    return found


def text_column(names: Sequence[str], rows: Sequence[Row], given: str | None) -> str:
    """The one column with an essay's name or, failing that, the one with clearly the most words."""
    if given:
        return _named(names, given)
    known = [name for name in names if key(name) in map(key, TEXT_NAMES)]
    if len(known) == 1:
        return known[0]
    if len({key(name) for name in known}) == len(known) and (plain := _find(known, TEXT_NAMES[:1])):
        return plain
    words = sorted((fmean(len(row.get(name, "").split()) for row in rows), name) for name in known or names)
    runner_up = words[-2][0] if len(words) > 1 else 0.0
    if not words or words[-1][0] < max(_MIN_ESSAY_WORDS, _CLEAR_LEAD * runner_up):
        raise InputError(f"It is not clear which column holds the essays. Give --text-column: {', '.join(names)}.")
    return words[-1][1]


def id_column(names: Sequence[str], given: str | None) -> str | None:
    return _named(names, given) if given else _find(names, ID_NAMES)
