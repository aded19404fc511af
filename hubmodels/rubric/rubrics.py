"""A teacher's rubric: criteria with bands and descriptors, and a way to total them."""

import math
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from hubmodels.assessment.records import TOTAL
from hubmodels.core.errors import InputError

Informant = Literal["language", "organisation", "task", "overall", "teacher"]
Totalling = Literal["sum", "mean", "percent", "letter"]
INFORMANTS: dict[Informant, str] = {
    "language": "the language",
    "organisation": "the organisation",
    "task": "the task’s points",
    "overall": "the whole essay",
    "teacher": "only you",
}
MAX_CRITERIA = 20
MAX_POINTS = 1000
_MAX_NAME = 100
_MAX_DESCRIPTOR = 2000
# The first that a criterion's name matches is taken.
_NAMES: dict[Informant, str] = {
    "teacher": r"effort|handwrit|neat|presentation|particip|punctual|deadline|on time|attend|oral\b|process|cit(at|ing)"
    r"|referenc|plagiar|peer|font\b|formatting|teacher|only you",
    "task": r"content|task|relevan|prompt|fulfil|complet|coverage|idea|topic|inhalt|conten|tarea|adherence",
    "organisation": r"organi[sz]|coheren|cohesi|paragraph|linking|transition|layout|(?<!sentence )structure\b|aufbau",
    "language": r"langu|lengua|sprach|gramm|gramát|vocab|lexi|word|spell|punctuat|syntax|sentence|accura|mechanic"
    r"|convention|usage|phrase|fluen|english|range",
}
_MARK = re.compile(r"(\d{1,6}(?:\.\d+)?|\.\d+) *(?:/ *(\d+(?:\.\d+)?)|(%))?")


def informant_of(name: str) -> Informant:
    """A guess at what should inform a criterion with this name."""
    return next((kind for kind, pattern in _NAMES.items() if re.search(rf"\b(?:{pattern})", name.lower())), "overall")


@dataclass(frozen=True)
class Band:
    """The marks from `low` to `high`, which are the same unless the band is a range. `label` is as in "Good"."""

    low: float
    high: float
    descriptor: str = ""
    label: str = ""


@dataclass(frozen=True)
class Criterion:
    """`bands` run from worst to best. Marks are kept under `key`, which a criterion keeps when it is renamed."""

    name: str
    bands: tuple[Band, ...]
    weight: float = 1.0
    informed_by: Informant = "overall"
    key: str = ""

    def __post_init__(self) -> None:
        if not self.name.strip() or len(self.name) > _MAX_NAME:
            raise InputError(f"Each criterion needs a name, of up to {_MAX_NAME} characters.")
        if not 0 < self.weight <= MAX_POINTS:
            raise InputError(f"The weight of {self.name} must be over 0, and at most {MAX_POINTS:,}.")
        if not all(0 <= band.low <= band.high <= MAX_POINTS for band in self.bands):
            raise InputError(f"The points for {self.name} must be from 0 to {MAX_POINTS:,}.")
        for below, above in pairwise(self.bands):
            if below.low >= above.low or below.high > above.low:
                raise InputError(f"Two bands of {self.name} overlap at {above.low:g}, or are out of order.")
        if not self.bands or self.lowest == self.highest:
            raise InputError(f"{self.name} needs at least two possible marks.")
        if any(len(band.descriptor) > _MAX_DESCRIPTOR for band in self.bands):
            raise InputError(f"A descriptor of {self.name} is over the limit of {_MAX_DESCRIPTOR:,} characters.")
        if plain_name(self.name) == plain_name(TOTAL):
            raise InputError("The total is worked out for you, so no criterion can have that name.")
        object.__setattr__(self, "key", self.key or plain_name(self.name))

    @property
    def lowest(self) -> float:
        return self.bands[0].low

    @property
    def highest(self) -> float:
        return self.bands[-1].high

    @property
    def marks(self) -> list[float]:
        """Those that the bands name, with the whole numbers inside a range."""
        ends = {end for band in self.bands for end in (band.low, band.high)}
        inside = {float(mark) for band in self.bands for mark in range(math.ceil(band.low), math.ceil(band.high))}
        return sorted(ends | inside)

    def marks_like(self, given: Sequence[float]) -> list[float]:
        """The marks to suggest to a teacher who has `given` these: between the bands only if they go there too."""
        between = set(given) - set(self.marks)
        if not between:
            return self.marks
        parts = 1 if all(mark.is_integer() for mark in between) else 2
        steps = range(math.ceil(self.lowest * parts), math.floor(self.highest * parts) + 1)
        return sorted({*self.marks, *(step / parts for step in steps)})

    def band_of(self, value: float) -> Band:
        return next(band for band in reversed(self.bands) if band.low <= value)


@dataclass(frozen=True)
class Rubric:
    """Its total is the weighted "sum" of the marks, their "mean" to the nearest half, a "percent", or a "letter".

    With letters, every criterion has the same labelled bands, and their points only put them in order.
    """

    name: str
    criteria: tuple[Criterion, ...]
    totalling: Totalling = "sum"

    def __post_init__(self) -> None:
        if not self.name.strip() or len(self.name) > _MAX_NAME:
            raise InputError(f"The rubric needs a name, of up to {_MAX_NAME} characters.")
        if not 0 < len(self.criteria) <= MAX_CRITERIA:
            raise InputError(f"A rubric has from 1 to {MAX_CRITERIA} criteria, and this has {len(self.criteria)}.")
        for place, criterion in enumerate(self.criteria):
            for other in self.criteria[:place]:
                if other.key == criterion.key or plain_name(other.name) == plain_name(criterion.name):
                    raise InputError(f"The rubric has {criterion.name} twice. Give each criterion its own name.")
        if self.totalling == "letter":
            ladders = {tuple((band.low, band.high, band.label) for band in found.bands) for found in self.criteria}
            if len(ladders) > 1 or not all(label and low == high for low, high, label in ladders.pop()):
                raise InputError("To total as a letter, every criterion needs the same bands, each with its letter.")

    @property
    def out_of(self) -> float:
        return self.total([criterion.highest for criterion in self.criteria])

    @property
    def letters(self) -> tuple[str, ...]:
        """From worst to best, if the total is a letter."""
        return tuple(band.label for band in self.criteria[0].bands) if self.totalling == "letter" else ()

    def total(self, values: Sequence[float]) -> float:
        """Of a mark for each criterion, in order."""
        pairs = list(zip(self.criteria, values, strict=True))
        weights = sum(criterion.weight for criterion in self.criteria)
        weighted = sum(criterion.weight * value for criterion, value in pairs)
        if self.totalling == "sum":
            return round(weighted, 2)
        if self.totalling == "percent":
            return round(100 * sum(found.weight * value / found.highest for found, value in pairs) / weights, 1)
        mean = round(weighted / weights, 6)
        if self.totalling == "mean":
            return math.floor(2 * mean + 0.5) / 2
        return min(reversed(self.criteria[0].marks), key=lambda mark: abs(mark - mean))

    def written(self, criterion: Criterion, value: float) -> str:
        return criterion.band_of(value).label if self.totalling == "letter" else f"{value:g}"

    def written_total(self, total: float) -> str:
        if self.totalling == "letter":
            return self.written(self.criteria[0], total)
        return f"{total:g}%" if self.totalling == "percent" else f"{total:g} / {self.out_of:g}"

    def named(self, name: str) -> Criterion | None:
        return next((criterion for criterion in self.criteria if plain_name(criterion.name) == plain_name(name)), None)

    def value_of(self, criterion: Criterion, typed: str) -> float | None:
        """What a teacher means by "4", "3,5", "3½", "4/5" or "Good". None if the criterion has no such mark."""
        for band in criterion.bands:
            if band.label and band.low == band.high and plain_name(band.label) == plain_name(typed):
                return float(band.low)
        found = _MARK.fullmatch(re.sub(" ?½", ".5", typed.strip().replace(",", ".")))
        if not found or self.totalling == "letter":
            return None
        value = float(found[1])
        out_of = 100 if found[3] else float(found[2] or criterion.highest)
        is_on_scale = value in criterion.marks or (2 * value).is_integer()
        is_in_range = criterion.lowest <= value <= criterion.highest
        return value if is_on_scale and is_in_range and out_of == criterion.highest else None

    def checked(self, criterion: Criterion, typed: str) -> str:
        """A typed mark as it is kept. It says what it is out of, so that it counts only on a scale that it fits."""
        value = self.value_of(criterion, typed)
        if value is None:
            worst, best = (self.written(criterion, end) for end in (criterion.lowest, criterion.highest))
            steps = "" if self.totalling == "letter" else ", in whole or half points"
            raise InputError(
                f"“{typed.strip()}” is not a mark for {criterion.name}, which goes from {worst} to {best}{steps}."
            )
        return self.written(criterion, value) if self.totalling == "letter" else f"{value:g}/{criterion.highest:g}"

    def in_words(self) -> str:
        """How it was understood, for the teacher to check."""
        parts = []
        for criterion in self.criteria:
            span = " to ".join(self.written(criterion, end) for end in (criterion.lowest, criterion.highest))
            weight = "" if criterion.weight == 1 else f", weight {criterion.weight:g}"
            parts.append(f"{criterion.name} ({span}{weight}, from {INFORMANTS[criterion.informed_by]})")
        return f"The rubric “{self.name}” has {'; '.join(parts)}. The best total is {self.written_total(self.out_of)}."


def plain_name(name: str) -> str:
    """The same however its accents, dashes, spaces and capitals were typed."""
    return " ".join(re.sub("[−–]", "-", unicodedata.normalize("NFKC", name)).casefold().split())
