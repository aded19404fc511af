"""A teacher's marks, as they are written in a table, and the scale that they are on."""

import math
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path
from statistics import median_low

from hubmodels.core.errors import InputError
from hubmodels.core.notices import OptionError, named_rows
from hubmodels.core.scales import CEFR_LEVELS, LETTERS, SUFFIXES, Scale
from hubmodels.documents import Document, ReadingOptions, read_submissions
from hubmodels.documents.columns import named_column
from hubmodels.text.screening import refusal

_DECIMAL = r"\d{1,6}(?:[.,]\d+)?"
_NUMBER = re.compile(rf"(-?{_DECIMAL}|-?[.,]\d+)\s*(?:(%)|(?:/|OUT OF)\s*({_DECIMAL}))?")
_TOTAL_IN_HEADER = re.compile(rf"(?:(%)|(?:(?<!\d)/|OUT OF|MAX\W*)\s*({_DECIMAL}))\W*$")
_GRADE = re.compile(r"([ABC][12]|[A-GU])([-+*]?)")
_NO_MARK = re.compile(
    r"[-—/?.]+|#?N[/. ]*A\.?|NONE|ABS(ENT|\.)?|MISSING|ILL|SICK|EX(CUSED|EMPT)?|NOT? (SUBMI|MARK|GRADE)\w*"
)
# Many schools go from D to F.
_OPTIONAL_LETTERS = "EG"
_HUNDREDTHS = 100
_PERCENT = "%"
# On a scale this short, any mark can be far from the others.
_SHORT_SCALE = 10


@dataclass(frozen=True)
class MarkedTable:
    """The usable rows. `marks` holds a value for each under each column's name; `notes` name the rest."""

    documents: list[Document]
    marks: dict[str, list[float]]
    scales: dict[str, Scale]
    notes: list[str]


@dataclass(frozen=True)
class MarkColumn:
    """`grades` orders marks that are words, from worst to best. `out_of` is full marks.

    Where it `is_general`, it was given for several columns at once, and yields to a total that the table states.
    """

    name: str
    grades: Sequence[str] = ()
    out_of: float | None = None
    is_general: bool = False


def read_marked(path: Path, columns: Sequence[MarkColumn], options: ReadingOptions) -> MarkedTable:
    found = read_submissions([path], replace(options, other_columns=[column.name for column in columns]))
    header = list(dict.fromkeys(name for document in found.documents for name in document.cells))
    if not header or path.is_dir():
        raise InputError(f"{path.name} is not a table. Give one with a column of essays and a column of marks.")
    try:
        named = {named_column(header, column.name, "score_column"): column for column in columns}
    except InputError as error:
        raise OptionError(f"Could not read {path.name}. {error}", "score_column") from error
    usable = []
    left_out: dict[str, list[Document]] = {}
    for document in found.documents:
        blank = next((name for name in named if is_unmarked(document.cells.get(name, ""), named[name].grades)), None)
        if reason := document.problem or (blank and f"There is no mark in '{blank}'.") or refusal(document.text):
            left_out.setdefault(reason, []).append(document)
        else:
            usable.append(document)
    notes: list[str] = [f"Left out {_rows(rows)}. {why}" if rows[0].row else why for why, rows in left_out.items()]
    if not usable:
        raise InputError(" ".join([f"{path.name} has no row with an essay and a mark.", *notes]))
    marks = {}
    scales = {}
    for name, column in named.items():
        out_of = None if column.is_general and _Cells(usable, name).stated_total else column.out_of
        marks[name], scales[name] = parse_marks(usable, name, column.grades, out_of)
        if not scales[name].labels and (apart := _far_apart(marks[name])):
            odd = [document for document, mark in zip(usable, marks[name], strict=True) if mark in apart]
            notes.append(f"In '{name}', check {_rows(odd)}: '{odd[0].cells[name]}' is far from the other marks.")
    return MarkedTable(usable, marks, scales, [*found.notices, *notes])


def is_unmarked(cell: str, grades: Sequence[str]) -> bool:
    return not cell.strip() or (bool(_NO_MARK.fullmatch(_tidy(cell))) and _tidy(cell) not in map(_tidy, grades))


def scale_in_words(scale: Scale) -> str:
    if scale.labels:
        return f"the grades, from worst to best, are {', '.join(scale.labels)}"
    span = f"the marks run from {scale.mark(scale.lowest)} to {scale.mark(scale.highest)}"
    if scale.is_percent:
        return span
    return f"{span}, out of {scale.total:g}" if scale.total else f"{span}, out of an unknown total"


class _Cells:
    """One column of marks, tidied."""

    def __init__(self, documents: Sequence[Document], column: str) -> None:
        self.documents = documents
        self.column = column
        self.all = [_tidy(document.cells[column]) for document in documents]
        self.numbers = {cell: match for cell in self.all if (match := _NUMBER.fullmatch(cell))}
        self.totals = {cell: match[2] or (match[3] and _number(match[3])) for cell, match in self.numbers.items()}

    @property
    def stated_total(self) -> float | str | None:
        """What most of the cells, or else the header, say that the marks are out of: a number, or "%"."""
        if written := Counter(total for cell in self.all if (total := self.totals.get(cell))):
            return written.most_common(1)[0][0]
        headed = _TOTAL_IN_HEADER.search(_tidy(self.column))
        return (headed[1] or _number(headed[2])) if headed else None

    def refuse(self, is_odd: Callable[[str], object], fault: str, remedy: str, option: str | None = None) -> None:
        if odd := [document for document, cell in zip(self.documents, self.all, strict=True) if is_odd(cell)]:
            example = odd[0].cells[self.column]
            cause = f"In '{self.column}', the marks in {_rows(odd)} {fault}, such as '{example}'. {remedy}"
            raise OptionError(cause, option) if option else InputError(cause)


def parse_marks(
    documents: Sequence[Document], column: str, grades: Sequence[str] = (), out_of: float | None = None
) -> tuple[list[float], Scale]:
    cells = _Cells(documents, column)
    labels = [grade.strip() for grade in grades if grade.strip()] or _ladder(cells.all)
    places = {_tidy(label): float(place) for place, label in enumerate(labels)}
    if len(places) < len(labels):
        raise OptionError(f"List each grade once, from worst to best, not {', '.join(labels)}.", "grades")
    is_graded = sum(cell in places for cell in cells.all) >= max(1, sum(cell in cells.numbers for cell in cells.all))
    remedy = "Use numbers or letter grades, leave unmarked rows blank, or list your grades from worst to best."
    known = places if is_graded else cells.numbers
    cells.refuse(lambda cell: cell not in known, "are not on the scale", remedy, "grades")
    if is_graded:
        return [places[cell] for cell in cells.all], Scale(0, len(labels) - 1, 1, labels, is_fitted=True)
    values = {cell: round(_number(match[1]), 2) for cell, match in cells.numbers.items()}
    marks = [values[cell] for cell in cells.all]
    total, is_percent = _total(cells, out_of)
    if total:
        over = {cell for cell, value in values.items() if value > total}
        cells.refuse(lambda cell: cell in over, "are over full marks", f"The marks are out of {total:g}.")
    if signed := [values[cell] for cell in cells.all if cell.endswith(_PERCENT)]:
        remedy = "The others are percentages. Give these a % sign too, if that is what they are."
        least = min(signed)
        cells.refuse(lambda cell: 0 < values[cell] < least / 2, "have no % sign", remedy)
    floor = max(_SHORT_SCALE, median_low(marks))
    if not total and (typos := {mark for mark in _far_apart(marks) if mark > floor}):
        others = f"{min(marks):g} to {max(set(marks) - typos):g}"
        remedy = f"The others run from {others}. Mend these, or say what the marks are out of."
        cells.refuse(lambda cell: values[cell] in typos, "are far above the rest", remedy, "out_of")
    step = math.gcd(*(round((mark - min(marks)) * _HUNDREDTHS) for mark in marks), _HUNDREDTHS) / _HUNDREDTHS
    return marks, Scale(min(marks), max(marks), step, is_fitted=True, out_of=total, is_percent=is_percent)


def _total(cells: _Cells, out_of: float | None) -> tuple[float | None, bool]:
    """Full marks, from the table or else the teacher, and whether the marks are percentages."""
    usual = cells.stated_total or out_of
    total = 100.0 if usual == _PERCENT else float(usual) if usual else None
    found = "percentages" if usual == _PERCENT else f"out of {total:g}" if total else "numbers"
    remedy = f"The others are {found}. Put them all on one scale."
    cells.refuse(lambda cell: cells.totals[cell] not in (None, usual), "are out of different totals", remedy)
    if out_of is not None and not (out_of == total and 0 < out_of < math.inf):
        raise OptionError(f"The marks in '{cells.column}' are {found}, and cannot be out of {out_of:g}.", "out_of")
    return total, usual == _PERCENT


def _far_apart(marks: Sequence[float]) -> set[float]:
    """The fewer marks beyond a gap that doubles the mark, and that is wider than the spread of the rest."""
    ordered = sorted(mark for mark in marks if mark > 0)
    apart = set[float]()
    for place, (below, above) in enumerate(pairwise(ordered), 1):
        few, most = sorted((ordered[place:], ordered[:place]), key=len)
        if above > 2 * below and above - below > max(most[-1] - most[0], _SHORT_SCALE / 2):
            apart |= set(few)
    return apart


def _rows(documents: Sequence[Document]) -> str:
    return named_rows([document.row for document in documents])


def _number(written: str) -> float:
    return float(written.replace(",", "."))


def _tidy(cell: str) -> str:
    cell = re.sub("[−–]", "-", " ".join(cell.upper().split()))
    return re.sub(r"(?<=\w) (?=[-+*]$)", "", re.sub(" ?½", ".5", cell))


def _ladder(cells: Sequence[str]) -> list[str]:
    """Letter grades or CEFR levels, from the worst that was given to the best, with no rung missing."""
    found = [match for cell in set(cells) if (match := _GRADE.fullmatch(cell))]
    bases, suffixes = {match[1] for match in found}, {match[2] for match in found}
    letters = [letter for letter in LETTERS if letter in bases or letter not in _OPTIONAL_LETTERS]
    order = CEFR_LEVELS if len(bases & set(CEFR_LEVELS)) > len(bases) / 2 else letters
    rungs = [
        base + suffix
        for base in order
        for suffix in SUFFIXES
        if base + suffix in cells or not suffix or (suffix in suffixes - {"*"} and base not in "FGU")
    ]
    given = [place for place, rung in enumerate(rungs) if rung in cells]
    return rungs[given[0] : given[-1] + 1] if given else []
