"""Configuration of the CEFR classifier."""

from ...core.scales import CEFR_LEVELS
from ..encoder.configuration_encoder import EncoderHeadConfig


class CefrConfig(EncoderHeadConfig):
    """An MLP on a document vector, verb patterns and sentence length, as published, or more.

    `pattern_scaling` is "squared" (counts, as published) or "rate" (the root of each pattern's share
    of the verbs, which does not grow with length). `temperature` calibrates the probabilities. In a text
    of under `full_words` words it rises, so that less evidence gives a wider spread.

    The ordinal head places a text on one scale. Its `link` to the levels is "cumulative", by learnt cut points,
    or "nearest", by the distance to each level. Under that one, a wider spread never changes the likeliest level,
    and places above the middle of the scale are multiplied by `upper_stretch`.

    With `is_linear`, the head is one weighted sum. Without `uses_parse` it has none of the three published inputs, and
    needs no spaCy. `uses_factors` marks the `FactorHead` of checkpoints that were saved with one.
    """

    model_type = "hubmodels-cefr"

    levels: tuple[str, ...] | list[str] = CEFR_LEVELS
    vector_size: int = 300
    num_patterns: int = 31
    pattern_scaling: str = "rate"
    statistics: tuple[str, ...] | list[str] = ()
    uses_encoder: bool = True
    uses_parse: bool = True
    is_ordinal: bool = True
    is_linear: bool = False
    uses_factors: bool = False
    link: str = "cumulative"
    upper_stretch: float = 1.0
    head_size: int = 128
    state_dropout: float = 0.5
    feature_dropout: float = 0.5
    temperature: float = 1.0
    full_words: int | None = None

    @classmethod
    def published(cls) -> "CefrConfig":
        return cls(pattern_scaling="squared", uses_encoder=False, is_ordinal=False, head_size=100, feature_dropout=0.0)

    @property
    def num_features(self) -> int:
        parsed = self.vector_size + self.num_patterns + 1 if self.uses_parse else 0
        return parsed + len(self.statistics)
