"""Configuration of the essay encoder that the CEFR and trait heads share."""

from typing import Any

from transformers import LongformerConfig
from transformers.configuration_utils import SubConfigSpec

from ..base import VersionedConfig

LONGEST_WORD = 60


class EncoderHeadConfig(VersionedConfig):
    """A head on a frozen Longformer.

    A small folder holds the head alone, and the encoder is made from `base_model` when it is first
    needed. With `includes_encoder`, the folder stands alone. The head sees the mean state of each of
    `layer_groups` runs of neighbouring layers. A string longer than `longest_word` is not read, since its
    many pieces would outweigh the essay.

    With `allows_int8`, a CPU encodes in the engine. Without it the states are exact, so the marks never move.
    """

    sub_configs_defaults = {"encoder": SubConfigSpec(config_class=LongformerConfig)}  # noqa: RUF012

    encoder: Any = None
    base_model: str = "FacebookAI/roberta-base"
    includes_encoder: bool = False
    layer_groups: int = 2
    longest_word: int | None = None
    allows_int8: bool = False

    @property
    def window_tokens(self) -> int:
        """The most tokens that one pass reads. A longer text takes several windows."""
        return self.encoder.max_position_embeddings - self.encoder.pad_token_id - 1

    @property
    def encoder_identity(self) -> str:
        """Equal for two heads whose encoders give the same states, so that one pass serves both."""
        source = self.name_or_path if self.includes_encoder else self.base_model
        shape = self.encoder
        return f"{source}:{shape.num_hidden_layers}:{shape.attention_window}:{self.window_tokens}"

    @property
    def state_size(self) -> int:
        return self.layer_groups * self.encoder.hidden_size
