"""Moodle's grading worksheet and Canvas's gradebook: tables to fill in, not to mark."""

import re
from collections.abc import Sequence
from dataclasses import replace

from hubmodels.core.errors import InputError
from hubmodels.core.notices import OptionError
from hubmodels.documents.columns import ADDRESS, find_column, key, named_column
from hubmodels.documents.headers import Row, find_header
from hubmodels.documents.layouts import CANVAS, MOODLE
from hubmodels.documents.records import Account, ReadingOptions
from hubmodels.documents.rosters import Slot, Worksheet

_PARTICIPANT = re.compile(r"([^\W\d][^\d]*)(\d+)")
_ASSIGNMENT = re.compile(r".+ \(\d+\)")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
_DATE_OR_DASH = re.compile(r"-|(?=.*\d{4}).{8,70}")
_BRACKET = re.compile("[(（]")
_CANVAS_STARTS = (["student", "id"], ["lastname", "firstname", "id"])
_MOODLE_MIN_COLUMNS = 6
_SENTENCE_WORDS, _ESSAY_WORDS = 4, 20


def as_worksheet(rows: Sequence[Row], grade_column: str | None, account: Account) -> Worksheet | None:
    table = find_header(rows, ReadingOptions())
    if not (table.head and table.rows):
        return None
    header, *body = (
        (row.written or row.cells) + [""] * (len(table.header) - len(row.cells)) for row in (table.head, *table.rows)
    )
    names = table.header
    cells = [[cell.strip() for cell in row] for row in body]
    start = next((start for start in _CANVAS_STARTS if list(map(key, names[: len(start)])) == start), None)
    if start and any(key(row[0]) == "pointspossible" for row in cells):
        found = _canvas(names, cells, len(start) - 1, grade_column, account)
    elif limit := _moodle_limit(names, cells):
        found = _moodle(names, cells, limit, grade_column)
    else:
        return None
    return replace(found, header=header, rows=body)


def _canvas(names: list[str], rows: list[list[str]], identity: int, given: str | None, account: Account) -> Worksheet:
    assignments = [name for name in names if _ASSIGNMENT.fullmatch(name)]
    account.offer("grade_column", zip(assignments, assignments, strict=True))
    chosen = [name for name in assignments if not given or key(given) in (key(name), key(name.rpartition(" (")[0]))]
    if len(chosen) != 1:
        cause = f"Choose which column of this Canvas gradebook to fill in: {', '.join(assignments)}."
        raise OptionError(cause, "grade_column")
    account.choose(grade_column=chosen[0])
    column = names.index(chosen[0])
    points = next(row[column] for row in rows if key(row[0]) == "pointspossible")
    if not _NUMBER.fullmatch(points):
        raise InputError(f"This Canvas gradebook gives no Points Possible for {chosen[0]}.")
    slots = [
        Slot(row[identity], " ".join(reversed(row[:identity])).strip(), place, points, student_id=row[identity])
        for place, row in enumerate(rows)
        if row[identity]
    ]
    return Worksheet(CANVAS, names, rows, column, slots)


def _moodle_limit(names: Sequence[str], rows: Sequence[Sequence[str]]) -> int | None:
    """The column of the highest grade, if this is Moodle's worksheet.

    In any language, it numbers participants first. After the grade come its limit, which is the same in every row,
    whether it can be changed, and two dates. What students or teachers wrote comes only after the first of those.
    """
    named = find_column(names, ["maximum grade", "scale"])
    if named and find_column(names, ["identifier"]) and find_column(names, ["grade", "status"]):
        return names.index(named)
    participants = [_PARTICIPANT.fullmatch(row[0]) for row in rows]
    prefixes = {found and found[1] for found in participants}
    if len(names) < _MOODLE_MIN_COLUMNS or len(prefixes) > 1 or not all(participants):
        return None
    columns = [[row[place] for row in rows] for place in range(len(names))]
    limits = [
        place
        for place, cells in enumerate(columns[3:-1], 3)
        if len(set(cells)) == 1 and (_NUMBER.fullmatch(cells[0]) or "\n" in cells[0])
    ]
    if not limits:
        return None
    # The last, since a whole class can have one grade too.
    limit = limits[-1]
    dates = [place for place in range(limit + 1, len(names)) if all(map(_DATE_OR_DASH.fullmatch, columns[place]))]
    written = [
        place
        for place, cells in enumerate(columns)
        if place not in (limit, *dates) and 2 * sum(map(_is_writing, cells)) >= len(cells)
    ]
    if written and (len(dates) < 2 or written[0] < dates[0]):
        return None
    # A marking workflow adds one column before the dates.
    is_followed = (
        dates[0] - limit <= 3 if dates else len(set(columns[limit + 1])) <= 2 and all(map(_is_word, columns[limit + 1]))
    )
    return limit if is_followed else None


def _is_writing(cell: str) -> bool:
    words = len(cell.split(maxsplit=_ESSAY_WORDS))
    return words >= _ESSAY_WORDS or (words >= _SENTENCE_WORDS and cell.endswith((".", "!", "?")))


def _is_word(cell: str) -> bool:
    return len(cell.split()) == 1 and cell[0].isalpha() and not any(map(str.isdigit, cell))


def _moodle(names: list[str], rows: list[list[str]], limit: int, given: str | None) -> Worksheet:
    def place_of(name: str) -> int | None:
        return names.index(found) if (found := find_column(names, [name])) else None

    grade = names.index(named_column(names, given, "grade_column")) if given else place_of("grade") or limit - 1
    is_english = place_of("identifier") is not None
    identity = place_of("identifier") or 0
    lock = place_of("grade can be changed")
    # With blind marking there are no names, and the status comes second.
    is_blind = len({row[1] for row in rows}) <= len(rows) // 4
    name = place_of("full name") if is_english else None if is_blind else 1
    groups = [place_of("group")] if is_english else list(range(2, grade))
    slots = [
        Slot(
            found[2],
            found[0] if name is None else row[name],
            place,
            _moodle_scale(row[limit], found[0]),
            blind_name=found[1].strip(),
            groups=[row[column] for column in groups if column is not None and row[column]],
            student_id=next((cell.casefold() for cell in row[:grade] if ADDRESS.fullmatch(cell)), ""),
            is_locked=lock is not None and key(row[lock]) == "no",
        )
        for place, row in enumerate(rows)
        if (found := _PARTICIPANT.fullmatch(row[identity]))
    ]
    text = place_of("online text")
    feedback = place_of("feedback comments")
    # In other languages too, the two dates are headed "... (submission)" and "... (grade)".
    dates = [place for place in range(limit + 1, len(names)) if _BRACKET.search(names[place])]
    if not is_english and len(dates) == 2:
        text = dates[0] + 1 if dates[1] - dates[0] == 2 else None
        feedback = dates[1] + 1 if len(names) - dates[1] == 2 else None
    return Worksheet(MOODLE, names, rows, grade, slots, text, feedback)


def _moodle_scale(cell: str, participant: str) -> str | list[str]:
    if _NUMBER.fullmatch(cell):
        return cell
    if len(grades := cell.splitlines()) < 2:
        raise InputError(f"This Moodle worksheet gives '{cell}' as the highest grade of {participant}, not a number.")
    # Moodle exports a scale with the spaces that were typed, but imports only grades that have none.
    return [grade.strip() for grade in grades]
