"""The result for one text. `to_dict` gives a line of results.jsonl."""

from dataclasses import asdict, dataclass, field
from typing import Any

from hubmodels.text.edits import Edit, Flag, Round

RESULTS_FORMAT = 1


@dataclass(frozen=True)
class Level:
    level: str
    probabilities: dict[str, float]


@dataclass(frozen=True)
class Score:
    """`low` to `high` holds a human marker's score for about nine essays in ten."""

    value: float
    low: float
    high: float


@dataclass
class Assessment:
    """`cefr` and `scores` are None if they were not asked for, or if a warning says why not."""

    id: str
    text: str
    cefr: Level | None = None
    scores: dict[str, Score] | None = None
    corrected: str = ""
    edits: list[Edit] = field(default_factory=list)
    flags: list[Flag] = field(default_factory=list)
    rounds: list[Round] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def to_dict(self) -> dict[str, Any]:
        return {"format": RESULTS_FORMAT, **asdict(self)}
