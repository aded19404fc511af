"""Moves a class's levels towards those that its teacher has set."""

import math
from collections.abc import Sequence

import numpy as np

from hubmodels.core.results import Level
from hubmodels.core.scales import CEFR_LEVELS

# In levels: how far a teacher differs from the model throughout a class, and how far on one essay.
_OFFSET_DEVIATION = 0.6
_NOISE = 0.6


def expected_level(level: Level) -> float:
    """From 0 for A1. It is NaN for a model that has other levels."""
    if not level.probabilities.keys() <= set(CEFR_LEVELS):
        return math.nan
    return sum(CEFR_LEVELS.index(name) * chance for name, chance in level.probabilities.items())


def level_shift(pairs: Sequence[tuple[str, float]]) -> float:
    """How much higher the teacher's levels are than the expected ones. The fewer pairs, the less is believed."""
    gaps = [CEFR_LEVELS.index(level) - model for level, model in pairs]
    return round(sum(gaps) / (len(gaps) + (_NOISE / _OFFSET_DEVIATION) ** 2), 2)


def moved(level: Level, shift: float) -> Level:
    """What would pass either end of the scale stays at that end."""
    names = list(level.probabilities)
    edges = np.arange(len(names) + 1)
    below = np.cumsum([0, *level.probabilities.values()])
    chances = np.diff([0, *np.interp(edges[1:-1] - shift, edges, below), below[-1]])
    return Level(names[int(chances.argmax())], dict(zip(names, chances.round(4).tolist(), strict=True)))
