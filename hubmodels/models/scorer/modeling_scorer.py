"""The trait scorer: the essay encoder with a regression head."""

from dataclasses import dataclass

import torch
from torch.nn import functional
from transformers.utils import ModelOutput

from ..encoder.head import EssayHead
from ..encoder.modeling_encoder import EncoderHeadModel
from .configuration_scorer import ScorerConfig


@dataclass
class ScorerOutput(ModelOutput):
    """Each tensor is (essays, traits). An uncalibrated model's interval is the whole scale."""

    loss: torch.Tensor | None = None
    scores: torch.Tensor | None = None
    low: torch.Tensor | None = None
    high: torch.Tensor | None = None


class ScorerModel(EncoderHeadModel):
    config_class = ScorerConfig
    config: ScorerConfig

    def __init__(self, config: ScorerConfig) -> None:
        super().__init__(config)
        self.head = EssayHead(
            config.state_size,
            len(config.statistics),
            config.head_size,
            len(config.traits),
            config.state_dropout,
            config.feature_dropout,
        )
        self.post_init()

    def forward(
        self,
        input_ids: torch.Tensor | None = None,
        attention_mask: torch.Tensor | None = None,
        *,
        features: torch.Tensor,
        encoder_states: torch.Tensor | None = None,
        labels: torch.Tensor | None = None,
    ) -> ScorerOutput:
        lowest, highest = self.config.score_range
        states = self._states(input_ids, attention_mask, encoder_states)
        scores = lowest + (highest - lowest) * self.head(states, features).sigmoid()
        margins = scores.new_tensor(self.config.margins or highest - lowest)
        return ScorerOutput(
            loss=None if labels is None else functional.mse_loss(scores, labels),
            scores=scores,
            low=(scores - margins).clamp_min(lowest),
            high=(scores + margins).clamp_max(highest),
        )
