"""Configuration of the trait scorer."""

from ...scales import TRAIT_RANGE, TRAITS
from ..encoder.configuration_encoder import EncoderHeadConfig


class ScorerConfig(EncoderHeadConfig):
    """`margins` holds, per trait, the half-width of the interval that covers `coverage` of marks."""

    model_type = "hubmodels-scorer"

    traits: tuple[str, ...] | list[str] = TRAITS
    score_range: tuple[float, float] | list[float] = TRAIT_RANGE
    statistics: tuple[str, ...] | list[str] = ()
    head_size: int = 128
    state_dropout: float = 0.6
    feature_dropout: float = 0.05
    coverage: float = 0.9
    margins: list[float] | None = None
