"""What the models say of a whole text."""

from dataclasses import dataclass

# A neighbouring level that is this likely, beside the likeliest, is named with it.
_CLOSE_ODDS = 0.8


@dataclass(frozen=True)
class Level:
    """`level` is the likeliest of the levels in `probabilities`, which run from lowest to highest."""

    level: str
    probabilities: dict[str, float]

    @property
    def shown_levels(self) -> list[str]:
        """The level alone or, near a boundary, the two on either side of it."""
        chances = self.probabilities
        if self.level not in chances:
            return [self.level]
        names = list(chances)
        place = names.index(self.level)
        neighbours = [name for index, name in enumerate(names) if abs(index - place) == 1]
        rival = max(neighbours, key=chances.__getitem__, default=None)
        if rival is None or chances[rival] < _CLOSE_ODDS * chances[self.level]:
            return [self.level]
        return sorted([self.level, rival], key=names.index)

    @property
    def shown(self) -> str:
        """The level as people read it: "B1" or, near a boundary, "A2/B1"."""
        return "/".join(self.shown_levels)

    @property
    def shown_probability(self) -> float:
        """The chance that an examiner would give one of the `shown_levels`."""
        return sum(self.probabilities.get(name, 0.0) for name in self.shown_levels)


@dataclass(frozen=True)
class Score:
    """`low` to `high` holds a human marker's score for about nine essays in ten.

    A scorer fitted to a teacher's marks also gives the nearest `mark`, as that teacher would write it.
    """

    value: float
    low: float
    high: float
    mark: str | None = None
