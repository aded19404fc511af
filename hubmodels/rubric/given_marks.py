"""Reads the marks that a teacher has typed into a table: an essay's id in each row, and a column for each criterion."""

import re
from collections.abc import Collection, Sequence
from decimal import Decimal
from pathlib import PurePath

from hubmodels.core.errors import InputError
from hubmodels.core.notices import excerpt, listed
from hubmodels.documents import Document, read_tables
from hubmodels.documents.columns import ID_NAMES, find_column
from hubmodels.documents.headers import MAX_TITLE_ROWS, Row
from hubmodels.rubric.marks import is_unmarked
from hubmodels.rubric.rubrics import Criterion, Rubric, plain_name
from hubmodels.rubric.tables import without_weight


def read_marks(file_name: str, content: bytes, rubric: Rubric, essays: Sequence[Document]) -> dict[int, dict[str, str]]:
    """By an essay's place in `essays`, its marks under each criterion's key. Any fault refuses the whole table."""
    tables = [found for tab in read_tables(file_name, content) if (found := _from_header(tab.rows, rubric))]
    marks: dict[int, dict[str, str]] = {}
    try:
        if not tables:
            names = ", ".join(criterion.name for criterion in rubric.criteria)
            raise InputError(f"It needs a header with id and the rubric’s criteria: {names}.")
        for header, *rows in tables:
            _read_rows(header, rows, rubric, essays, marks)
    except InputError as error:
        raise InputError(f"Could not use the marks in {PurePath(file_name).name}. {error}") from error
    return marks


def _criterion(rubric: Rubric, heading: str) -> Criterion | None:
    name = heading.strip().removeprefix("'")
    return rubric.named(name) or rubric.named(without_weight(name))


def _from_header(rows: Sequence[Row], rubric: Rubric) -> Sequence[Row]:
    for place, row in enumerate(rows[:MAX_TITLE_ROWS]):
        filled = [cell for cell in row.cells if cell.strip()]
        if len(filled) > 1 and any(_criterion(rubric, cell) for cell in filled):
            return rows[place:]
    return []


def _read_rows(
    header: Row, rows: Sequence[Row], rubric: Rubric, essays: Sequence[Document], marks: dict[int, dict[str, str]]
) -> None:
    columns = {place: found for place, cell in enumerate(header.cells) if (found := _criterion(rubric, cell))}
    others = [cell for place, cell in enumerate(header.cells) if place not in columns and cell.strip()]
    id_heading = find_column(others, ["id", *ID_NAMES]) or next(iter(others), None)
    if id_heading is None:
        raise InputError("It has no column of ids.")
    lacking = [criterion.name for criterion in rubric.criteria if criterion not in columns.values()]
    strange = [cell for cell in others if cell != id_heading and not find_column([cell], ID_NAMES)]
    if lacking and strange:
        raise InputError(f"It has no column for {listed(lacking)}, and the rubric has no {listed(strange)}.")
    id_column = header.cells.index(id_heading)
    tables = [(row.number, dict(enumerate(cell.strip() for cell in row.cells))) for row in rows]
    owners = Owners(essays, {cells.get(id_column, "") for _, cells in tables})
    for number, cells in tables:
        typed = {place: cells[place] for place in columns if _is_given(cells.get(place, ""), columns[place])}
        if not typed or cells.get(id_column) == id_heading.strip():
            continue
        try:
            if any(cell for place, cell in cells.items() if place >= len(header.cells)):
                raise InputError("It has more cells than the header. Write a half point as 3.5.")
            own = marks.setdefault(owners.place_of(cells.get(id_column, "")), {})
            for place, cell in typed.items():
                mark = rubric.checked(columns[place], cell)
                if own.setdefault(columns[place].key, mark) != mark:
                    raise InputError(f"This essay has two different marks for {columns[place].name}.")
        except InputError as error:
            raise InputError(f"Row {number}: {error}") from error


def _is_given(cell: str, criterion: Criterion) -> bool:
    return not is_unmarked(cell, [band.label for band in criterion.bands if band.label])


class Owners:
    """Finds an essay by its id, also as a spreadsheet leaves that, or by a name that only one student has."""

    def __init__(self, essays: Sequence[Document], written_ids: Collection[str]) -> None:
        self._essays = essays
        self._written_ids = written_ids
        self._by_id: dict[object, list[int]] = {}
        self._by_name: dict[object, list[int]] = {}
        for place, essay in enumerate(essays):
            self._by_id.setdefault(_loosely(essay.id), []).append(place)
            self._by_name.setdefault(_loosely(essay.name), []).append(place)

    def place_of(self, written: str) -> int:
        if not written:
            raise InputError("It has no id.")
        places = self._by_id.get(_loosely(written)) or self._by_name.get(_loosely(written), [])
        ids = [self._essays[place].id for place in places]
        # Where the class has both 007 and 7, a 7 is only sure in a table that has kept its zeros.
        if written in ids and all(len(other) <= len(written) or other in self._written_ids for other in ids):
            return places[ids.index(written)]
        if len(places) > 1:
            raise InputError(f"“{excerpt(written)}” could be {listed(ids)}. Write the ids in full, as text.")
        if not places:
            raise InputError(f"No essay has the id “{excerpt(written)}”. The ids are like {self._essays[0].id}.")
        return places[0]


def _loosely(name: str) -> object:
    """The same for "007" and "7", in any letter case, and with the apostrophe that keeps a cell as text."""
    name = plain_name(name).removeprefix("'")
    return Decimal(name.replace(",", ".")) if re.fullmatch(r"\d+([.,]\d+)?", name) else name
