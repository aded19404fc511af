"""What a teacher says about turning marks into grades."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from hubmodels.core.notices import OptionError
from hubmodels.core.scales import Scale


@dataclass(frozen=True)
class Grading:
    """How marks become a worksheet's grades.

    `out_of` is full marks, for a scorer that does not know them. `grade_values` says what each letter is worth:
    "90%", "18/20", "18" of the worksheet's own points, or one of the worksheet's named grades.
    With `uses_suggestions`, a rubric's suggested grades that have no warning are used without being accepted.
    """

    out_of: float | None = None
    grade_values: Mapping[str, str] = field(default_factory=dict)
    uses_weak_scorer: bool = False
    uses_suggestions: bool = False

    def needs(self, scales: Mapping[str, Scale]) -> list[str]:
        """The fields that matter for these scales."""
        matters = {
            "out_of": any(not scale.labels and scale.total is None for scale in scales.values()),
            "grade_values": any(scale.labels for scale in scales.values()),
            "uses_weak_scorer": any(scale.is_weak for scale in scales.values()),
        }
        return [name for name, is_needed in matters.items() if is_needed]

    def applied(self, scales: Mapping[str, Scale]) -> dict[str, Scale]:
        if self.out_of is None:
            return dict(scales)
        lacking = {trait: scale for trait, scale in scales.items() if not scale.labels and scale.total is None}
        for trait, scale in lacking.items():
            if not max(scale.highest, 1e-9) <= self.out_of < math.inf:
                cause = f"The marks for {trait} go up to {scale.highest:g}, so they cannot be out of {self.out_of:g}."
                raise OptionError(cause, "out_of")
        return {**scales, **{trait: replace(scale, out_of=self.out_of) for trait, scale in lacking.items()}}
