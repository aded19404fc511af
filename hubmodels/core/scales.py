"""The scales that results are given on, and the choices that ask for them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

CEFR_LEVELS = ("A1", "A2", "B1", "B2", "C1", "C2")
TRAITS = ("cohesion", "syntax", "vocabulary", "phraseology", "grammar", "conventions")
TRAIT_RANGE = (1.0, 5.0)
OUTPUTS = ("cefr", "scores", "edits")
MODES = ("minimal", "fluent")
# For each effort, the kind of model that corrects.
EFFORTS = {"quick": "corrector", "careful": "careful"}
CAREFUL_NOTICE = "Careful correction downloads 3 GB the first time, and takes about twice as long as quick."
# Letter grades, from worst to best.
LETTERS, SUFFIXES = tuple("UGFEDCBA"), ("-", "", "+", "*")
_LADDERS = [[base + suffix for base in bases for suffix in SUFFIXES] for bases in (LETTERS, CEFR_LEVELS)]


@dataclass(frozen=True)
class Scale:
    """The marks that a scorer can give. Grades, in `labels` from worst to best, are numbered from 0.

    A fitted scale spans only the marks that were seen. The teacher's own may be wider, and ends at `out_of`
    if that is known. A weak scorer agreed with the teacher too seldom to be used.
    """

    lowest: float
    highest: float
    step: float = 1.0
    labels: Sequence[str] = ()
    is_fitted: bool = False
    out_of: float | None = None
    is_percent: bool = False
    is_weak: bool = False

    @property
    def size(self) -> int:
        return round((self.highest - self.lowest) / self.step) + 1

    @property
    def total(self) -> float | None:
        """Full marks, where the marks are numbers and that is known."""
        return None if self.labels else self.out_of if self.is_fitted else self.highest

    @property
    def ends(self) -> tuple[float, float]:
        """The lowest and highest marks that are known to exist."""
        if self.labels or not self.is_fitted:
            return self.lowest, self.highest
        return min(0.0, self.lowest), self.out_of or self.highest

    @property
    def grades(self) -> Sequence[str]:
        """Those that the teacher may give, from worst to best."""
        ladders = (
            ladder for ladder in _LADDERS if self.labels and [g for g in ladder if g in self.labels] == [*self.labels]
        )
        return next(ladders, self.labels) if self.is_fitted else self.labels

    def nearest(self, value: float) -> float:
        place = min(self.size - 1, max(0, round((value - self.lowest) / self.step)))
        return round(self.lowest + place * self.step, 6)

    def mark(self, value: float) -> str:
        """The nearest mark, as the marker would write it."""
        return self.labels[int(self.nearest(value))] if self.labels else self.written(self.nearest(value))

    def written(self, number: float) -> str:
        return f"{number:zg}" + "%" * self.is_percent

    def with_total(self, mark: str) -> str:
        return f"{mark} / {self.total:g}" if self.total and not self.is_percent else mark


TRAIT_SCALES = dict.fromkeys(TRAITS, Scale(*TRAIT_RANGE, step=0.5))


def weak_notice(scales: Mapping[str, Scale]) -> str | None:
    """To stand beside the marks, wherever they are shown."""
    if weak := [trait for trait, scale in scales.items() if scale.is_weak]:
        return (
            f"The scorer is too weak to use for {', '.join(weak)}: it agreed with the teacher's own marks too seldom."
        )
    return None
