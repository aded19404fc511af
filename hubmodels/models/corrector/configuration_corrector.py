"""Configuration of the corrector: a T5 config, and how its rewrites become edits."""

from typing import Any

from transformers import T5Config

from ..base import FORMAT_VERSION, check_format

LEFT_TO_RIGHT = "left_to_right"
RIGHT_TO_LEFT = "right_to_left"
ERROR_GENERATOR = "error_generator"


class CorrectorConfig(T5Config):
    """A small folder holds PEFT adapters for `base_model`; with `includes_base` it stands alone.

    The settings from `combiner` on are correction's; docs/correction.md describes them.
    """

    model_type = "hubmodels-corrector"

    format_version: int = FORMAT_VERSION
    base_model: str = "google/flan-t5-base"
    includes_base: bool = True
    prefix: str = "Fix grammar: "
    combiner: dict[str, Any] | None = None
    follows_quick: bool = False
    min_confidence: float = 0.5
    min_flag_confidence: float = 0.6
    min_sentence_confidence: float = 0.6
    min_doubt: float = 0.25
    language_model: str = "distilbert/distilgpt2"
    max_rounds: int = 3
    keeps_words: bool = True
    spelling_first: bool = False
    min_fluent_confidence: float = 0.3
    boldness: float = 0.0
    n_best: int = 1
    round_way: bool = False

    def __post_init__(self, **kwargs: Any) -> None:
        check_format(self.format_version)
        scales_outputs = kwargs.pop("scale_decoder_outputs", False)
        super().__post_init__(**kwargs)
        # T5Config infers both from one old flag, and would tie flan-t5's separate output layer.
        self.scale_decoder_outputs = scales_outputs
        self.tie_word_embeddings = True
