"""Configuration of the scorer, which picks the parts of Nagappan, Goh and Lim's (2022) framework."""

from dataclasses import replace
from typing import Any

from ...core.scales import TRAIT_RANGE, TRAITS, Scale
from ..encoder.configuration_encoder import EncoderHeadConfig

CHOICES = {
    "block_a": ("longformer", "lstm", "hierarchical"),
    "word_level": ("convolution", "lstm"),
    "sentence_level": ("lstm", "convolution"),
    "pooling": ("attention", "mean"),
    "combiner": ("mlp", "attention", "ridge"),
    "head": ("regression", "classification"),
}
# The published width of the layer that ends the two LSTM encoders.
WORD_ENCODER_OUTPUTS = 32
_TRAIT_STEP = 0.5
# As many as `text.order` gives. An exported config cannot import that module.
_ORDER_MEASURES = 5


class ScorerConfig(EncoderHeadConfig):
    """Block B is on if `lexicon` or `entity_quantiles` is set, and block C if `key_phrases` is.

    With `order_terms`, which only older checkpoints have, the statistics begin with five measures of sentence order.
    `scales` holds the fields of a `Scale` for each trait; without it all share `score_range`.
    `scaling` is a slope and an intercept for each trait, applied last. `margins` holds the half-width
    of the interval that covers `coverage` of marks. The ridge combiner also reads the outputs of a
    frozen MLP scorer, which has `prior_traits` of them and takes the first `prior_statistics` statistics.
    """

    model_type = "hubmodels-scorer"

    traits: tuple[str, ...] | list[str] = TRAITS
    score_range: tuple[float, float] | list[float] = TRAIT_RANGE
    scales: list[dict[str, Any]] | None = None
    statistics: tuple[str, ...] | list[str] = ()
    order_terms: dict[str, list[float]] | None = None

    block_a: str = "longformer"
    word_level: str = "convolution"
    sentence_level: str = "lstm"
    pooling: str = "attention"
    word_encoder_size: int = 100
    word_vector_size: int = 300
    has_own_word_vectors: bool = False

    lexicon: tuple[str, ...] | list[str] = ()
    entity_quantiles: dict[str, list[float]] | None = None

    key_phrases: tuple[str, ...] | list[str] = ()
    phrase_vectors: bool = False

    combiner: str = "mlp"
    head: str = "regression"
    head_size: int = 128
    state_dropout: float = 0.6
    feature_dropout: float = 0.05
    prior_traits: int = 0
    prior_statistics: int = 0
    scaling: list[list[float]] | None = None
    coverage: float = 0.9
    margins: list[float] | None = None

    def __post_init__(self, **kwargs: Any) -> None:
        super().__post_init__(**kwargs)
        for name, allowed in CHOICES.items():
            if getattr(self, name) not in allowed:
                raise ValueError(f"{name} is one of {', '.join(allowed)}, not {getattr(self, name)!r}.")
        if self.combiner == "ridge" and (self.block_a, self.head) != ("longformer", "regression"):
            raise ValueError("The ridge combiner needs the Longformer and the regression head.")

    @property
    def trait_scales(self) -> list[Scale]:
        if self.scales:
            return [replace(Scale(**scale), is_fitted=True) for scale in self.scales]
        return [Scale(self.score_range[0], self.score_range[1], _TRAIT_STEP)] * len(self.traits)

    @property
    def uses_encoder(self) -> bool:
        return self.block_a == "longformer"

    @property
    def num_statistics(self) -> int:
        return len(self.statistics) + (_ORDER_MEASURES if self.order_terms else 0)

    @property
    def input_sizes(self) -> list[int]:
        """The widths of the text, numerical, categorical and key-phrase inputs of the combiner."""
        return [
            self.state_size if self.block_a == "longformer" else WORD_ENCODER_OUTPUTS,
            self.num_statistics + len(self.entity_quantiles or ()),
            len(self.lexicon),
            len(self.key_phrases) * 2 * (self.word_vector_size if self.phrase_vectors else 1),
        ]
