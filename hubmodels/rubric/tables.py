"""Reads a rubric from a teacher's table: a row for each criterion and a column for each band, or the other way."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, zip_longest
from pathlib import PurePath

from hubmodels.core.errors import InputError
from hubmodels.core.notices import excerpt
from hubmodels.core.scales import CEFR_LEVELS, LETTERS, SUFFIXES
from hubmodels.documents import read_tables
from hubmodels.documents.headers import MAX_TITLE_ROWS
from hubmodels.rubric.rubrics import INFORMANTS, Band, Criterion, Informant, Rubric, Totalling, informant_of

Cells = Sequence[str]

_MAX_CELLS = 20_000
_MAX_NAME = 100
_MAX_LABEL_WORDS = 5
_MAX_TITLE_GAP = 3
_NUMBER = r"\d{1,6}(?:[.,]\d+)?"
_POINTS = rf"(?P<first>{_NUMBER})(?: *%? *(?:[-–—]|to) *(?P<last>{_NUMBER}))? *(?:%|(?:points?|pts?|marks?|p)\b\.?)?"
_POINTS_FIRST = re.compile(rf"[(\[]?{_POINTS}[)\]]?(?:$|[\s:=.–—-]+(?P<words>\D.*))", re.IGNORECASE | re.DOTALL)
_POINTS_LAST = re.compile(rf"(?P<words>.*?[^\d\s:=(\[–—-][-+]?)[\s:=(\[–—-]+{_POINTS}[)\]]?", re.IGNORECASE | re.DOTALL)
_NO_LABEL = re.compile(r"(band|level|score|mark|points?|grade)?", re.IGNORECASE)
_DATE = re.compile(r"\d{4}-\d\d-\d\d.*|\d\d?[-. ]+[A-Za-z]{3}\.?|[A-Za-z]{3}-\d\d?|\d\d?[./]\d\d?[./]\d{2,4}")
# Bands that have no points, from worst to best.
_LADDERS = [
    *([f"{base}{suffix}".lower() for base in bases for suffix in SUFFIXES] for bases in (LETTERS, CEFR_LEVELS)),
    (
        "very poor,fail,unacceptable,inadequate,unsatisfactory,insufficient,poor,weak,not yet,beginning,emerging,below,"
        "limited,needs work,needs improvement,developing,approaching,basic,fair,pass,adequate,average,satisfactory,"
        "meets,competent,good,proficient,merit,very good,accomplished,strong,advanced,exceeds,distinction,excellent,"
        "exemplary,outstanding"
    ).split(","),
]
_WEIGHT = re.compile(r"(criterion )?weight.*|%|factor|multiplier", re.IGNORECASE)
_WORTH = re.compile(r"max.*|out of|(total )?(points|marks)( possible| available)?", re.IGNORECASE)
_INFORMANT = re.compile(r"(informed|marked) by|based on", re.IGNORECASE)
_ASIDE = re.compile(
    r"(\w+\W?s? )?(comment|note|feedback|description|score|mark|total|grade|point|signature|no)s?\b.*|#", re.IGNORECASE
)
_WEIGHTED_NAME = re.compile(
    rf"(?P<name>.+?)[\s(\[,:–-]+(?:(?:[x×*]|weight:?) *(?P<times>{_NUMBER})|(?P<times_after>{_NUMBER}) *[x×]"
    rf"|(?P<share>{_NUMBER}) *%|(?:/|out of) *(?P<worth>{_NUMBER})|(?P<worth_after>{_NUMBER}) *(?:points|pts|marks))"
    r"[)\]]?",
    re.IGNORECASE,
)
_LETTER = re.compile(r"[^\W\d_]")
_NO_BAND = ("", "-", "–", "—", "n/a")
_SHAPE = (
    "A rubric is a table with a row for each criterion. Its header has a label, and then each band’s points, "
    "such as: Criterion, 5, 4, 3, 2, 1."
)


def read_rubric(file_name: str, content: bytes) -> Rubric:
    """The rubric in a Word file, a spreadsheet or a CSV file. It is named after the file."""
    name = " ".join(PurePath(file_name).stem.split())[:_MAX_NAME] or "Rubric"
    grids = [[row.cells for row in tab.rows] for tab in read_tables(file_name, content)]
    try:
        if sum(len(grid) * max(map(len, grid)) for grid in grids) > _MAX_CELLS:
            raise InputError(f"It has over {_MAX_CELLS:,} cells. {_SHAPE}")
        found = [rubric for grid in grids if (rubric := _rubric_in(grid, name) or _rubric_in(_turned(grid), name))]
        if not found:
            raise InputError(_SHAPE)
        return _joined(found)
    except InputError as error:
        raise InputError(f"Could not read a rubric from {PurePath(file_name).name}. {error}") from error


def without_weight(name: str) -> str:
    found = _WEIGHTED_NAME.fullmatch(name)
    return found["name"] if found else name


def _joined(rubrics: Sequence[Rubric]) -> Rubric:
    """One rubric may run over several tables, or be printed twice."""
    criteria = tuple(dict.fromkeys(criterion for rubric in rubrics for criterion in rubric.criteria))
    if len({criterion.key for criterion in criteria}) < len(criteria):
        raise InputError("It has several rubrics. Save the one that you want in a file of its own.")
    return replace(rubrics[0], criteria=criteria)


def _turned(grid: Sequence[Cells]) -> list[Cells]:
    rows = [row for row in grid if len({cell for cell in row if cell.strip()}) > 1]
    return list(zip_longest(*rows, fillvalue=""))


def _rubric_in(grid: Sequence[Cells], name: str) -> Rubric | None:
    rows = [row for row in ([" ".join(cell.split()) for cell in cells] for cells in grid) if any(row)]
    # Merged cells can give a column twice.
    columns = [column for column, _ in groupby(zip_longest(*rows, fillvalue="")) if any(column)]
    # A first column that only numbers the criteria is of no use.
    if columns and columns[0][0].lower() in ("#", "no", "no."):
        columns = columns[1:]
    table = list(zip(*columns, strict=True))
    for place, header in enumerate(table[:MAX_TITLE_ROWS]):
        body = [row for row in table[place + 1 :] if row != header]
        # The points may have a row of their own, under the bands' names.
        if body and _NO_LABEL.fullmatch(body[0][0].removesuffix("s")) and len(_with_points(body[0])) > 1:
            header = tuple(f"{words} {points}".strip() for words, points in zip(header, body.pop(0), strict=True))
        starts_with_band = _POINTS_FIRST.fullmatch(header[0]) or header[0].lower() in _LADDERS[0]
        if not (starts_with_band or _is_title(header, body)) and (rubric := _Table(header, body).rubric(name)):
            return rubric
    return None


def _is_title(row: Cells, below: Sequence[Cells]) -> bool:
    """As "Unit 3, Week 2" is, above a header of bare points."""
    labels = [band.label for band in _with_points(row).values()]
    return bool(labels) and all(labels) and any(map(_has_bare_points, below[:_MAX_TITLE_GAP]))


def _band(cell: str) -> Band | None:
    """From "4", "4-5", "Good (3 points)" or "3: Good". The words are its descriptor."""
    found = _POINTS_FIRST.fullmatch(cell) or _POINTS_LAST.fullmatch(cell)
    if not found:
        return None
    low, high = sorted(_number(found[end] or found["first"]) for end in ("first", "last"))
    words = found["words"] or ""
    return Band(low, high, words[1:-1] if words.startswith("(") and words.endswith(")") else words)


def _with_points(header: Cells) -> dict[int, Band]:
    bands = {}
    for column, cell in enumerate(header[1:], 1):
        band = None if _DATE.fullmatch(cell) else _band(cell)
        if band and len(band.descriptor.split()) <= _MAX_LABEL_WORDS and not _WORTH.fullmatch(cell):
            bands[column] = Band(
                band.low, band.high, label="" if _NO_LABEL.fullmatch(band.descriptor) else band.descriptor
            )
    return bands


def _has_bare_points(row: Cells) -> bool:
    return not _ASIDE.fullmatch(row[0]) and sum(not band.label for band in _with_points(row).values()) > 1


def _lettered(header: Cells) -> dict[int, Band]:
    """Bands that are only named, as A to D or "Excellent" to "Poor", numbered from 1."""
    names = {column: re.sub(r"^grade | (expectation|standard)s?$", "", c.lower()) for column, c in enumerate(header)}
    for ladder in _LADDERS:
        ranks = {column: ladder.index(name) for column, name in names.items() if column and name in ladder}
        if len(ranks) > 1:
            in_order = enumerate(sorted(ranks, key=ranks.__getitem__), 1)
            return {column: Band(points, points, label=header[column]) for points, column in in_order}
    return {}


def _number(written: str) -> float:
    return float(written.replace(",", "."))


class _Table:
    """A row that may be the header, and the rows under it."""

    def __init__(self, header: Cells, body: Sequence[Cells]) -> None:
        self.header = header
        self.weights = self._column(_WEIGHT)
        self.worths = self._column(_WORTH)
        self.informants = self._column(_INFORMANT)
        self.bands = _with_points(header)
        # These are for bands, whether or not their headings can be read.
        self.columns = [
            column
            for column, cell in enumerate(header[1:], 1)
            if column in self.bands
            or (cell and column not in (self.weights, self.worths, self.informants) and not _ASIDE.fullmatch(cell))
        ]
        self.rows = self._criteria_rows(body)

    def _column(self, heading: re.Pattern[str]) -> int | None:
        return next((column for column, cell in enumerate(self.header[1:], 1) if heading.fullmatch(cell)), None)

    def _criteria_rows(self, body: Sequence[Cells]) -> list[list[str]]:
        """Without totals and footnotes. A row with no name carries on the one above."""
        has_descriptors = any(map(self._is_described, body))
        rows: list[list[str]] = []
        for row in body:
            name = row[0]
            is_aside = _ASIDE.fullmatch(name) or name.endswith(":") or len(name.split()) > _MAX_LABEL_WORDS
            # In a table of bare points, the first row may well be called "Mark".
            is_only_row = not has_descriptors and not rows
            if (name and self._is_described(row)) or (_LETTER.search(name) and (is_only_row or not is_aside)):
                rows.append(list(row))
            elif rows and self._is_described(row):
                rows[-1] = [f"{above} {cell}".strip() for above, cell in zip(rows[-1], row, strict=True)]
        return rows

    def _is_described(self, row: Cells) -> bool:
        return any(row[column] != row[0] and _LETTER.search(row[column]) for column in self.columns)

    def rubric(self, name: str) -> Rubric | None:
        cells = [row[column] for row in self.rows for column in self.columns if row[column].lower() not in _NO_BAND]
        is_one_range = len(self.columns) == 1 and any(band.low <= 1 < band.high for band in self.bands.values())
        has_headed_points = len(self.bands) > 1 or is_one_range
        has_own_points = len(self.columns) > 1 and cells and all(map(_band, cells))
        totalling: Totalling = "sum"
        if not self.rows:
            return None
        if has_own_points and not has_headed_points:
            self.bands = {}
        elif not has_headed_points:
            self.bands = _lettered(self.header)
            totalling = "letter"
            if not self.bands:
                return None
        self._check_headings()
        criteria = tuple(map(self._criterion, self.rows))
        if self._has_shares(criteria) and totalling == "sum":
            totalling = "percent"
        return Rubric(name, criteria, totalling)

    def _has_shares(self, criteria: Sequence[Criterion]) -> bool:
        """Whether the weights are percentages, or add up as if they were."""
        is_share = [self._is_share(row) for row in self.rows]
        if any(is_share) and not all(is_share):
            raise InputError(f"Some criteria have a percentage, but {criteria[is_share.index(False)].name} has none.")
        return all(is_share) or (len(criteria) > 1 and round(sum(found.weight for found in criteria), 6) in (1, 100))

    def _check_headings(self) -> None:
        for column in self.columns:
            heading = self.header[column]
            if _DATE.fullmatch(heading):
                raise InputError(f"A spreadsheet has turned a band’s points into a date, “{heading}”. Write “4 to 5”.")
            if self.bands and column not in self.bands and any(row[column] for row in self.rows):
                raise InputError(f"The column “{excerpt(heading)}” has no points. Head it like “4” or “Good (3-4)”.")

    def _is_share(self, row: Cells) -> bool:
        named = _WEIGHTED_NAME.fullmatch(row[0])
        return bool((named and named["share"]) or (self.weights and row[self.weights].endswith("%")))

    def _criterion(self, row: Cells) -> Criterion:
        name = without_weight(row[0])
        if self.bands:
            bands = self._headed_bands(row)
        else:
            own = {column: band for column in self.columns if (band := _band(row[column]))}
            bands = sorted(
                (replace(band, label=self.header[column]) for column, band in own.items()), key=lambda band: band.low
            )
        criterion = Criterion(name, tuple(bands), informed_by=self._informant(row, name))
        return replace(criterion, weight=self._weight(row, criterion))

    def _headed_bands(self, row: Cells) -> list[Band]:
        """A criterion that leaves the best bands empty, where another fills them, is worth less."""
        columns = sorted(self.bands, key=lambda column: self.bands[column].low)
        filled = [place for place, column in enumerate(columns) if row[column].lower() not in _NO_BAND]
        if len(filled) > 1 and any(other[columns[-1]].lower() not in _NO_BAND for other in self.rows):
            columns = columns[: filled[-1] + 1]
        return [replace(self.bands[column], descriptor=row[column]) for column in columns]

    def _weight(self, row: Cells, criterion: Criterion) -> float:
        if self.weights and (cell := row[self.weights]):
            if not (found := re.fullmatch(rf"[x×*]? *({_NUMBER}) *[x×%]?", cell, re.IGNORECASE)):
                raise InputError(f"“{excerpt(cell)}” is not a weight for {criterion.name}. Write 2, or 40%.")
            return _number(found[1])
        if named := _WEIGHTED_NAME.fullmatch(row[0]):
            worth = named["worth"] or named["worth_after"]
            if worth:
                return _number(worth) / criterion.highest
            return _number(named["times"] or named["times_after"] or named["share"])
        if self.worths and (found := re.search(_NUMBER, row[self.worths])):
            return _number(found[0]) / criterion.highest
        return 1.0

    def _informant(self, row: Cells, name: str) -> Informant:
        if not self.informants or not (cell := row[self.informants]):
            return informant_of(name)
        informant = informant_of(cell)
        if informant == "overall" and not re.search("overall|whole", cell, re.IGNORECASE):
            raise InputError(f"{name} is informed by one of {', '.join(INFORMANTS)}, not by “{excerpt(cell)}”.")
        return informant
