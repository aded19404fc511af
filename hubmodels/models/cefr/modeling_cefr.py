"""The CEFR classifier."""

from dataclasses import dataclass

import torch
from torch import nn
from torch.nn import functional
from transformers.utils import ModelOutput

from ..encoder.head import EssayHead
from ..encoder.modeling_encoder import EncoderHeadModel
from .configuration_cefr import CefrConfig
from .factor_head import FactorHead
from .linear_head import LinearHead

# The ordinal head's unit is one level; this sets how sharply it starts out.
_LOGITS_PER_LEVEL = 2.0
# Less than 1, since the markers' own disagreement does not grow as a text shrinks.
_SPREAD_POWER = 0.5


@dataclass
class CefrOutput(ModelOutput):
    """`logits` are calibrated log-probabilities, one for each of `config.levels`."""

    loss: torch.Tensor | None = None
    logits: torch.Tensor | None = None


def _new_head(config: CefrConfig) -> LinearHead | FactorHead | EssayHead:
    states = config.state_size if config.uses_encoder else 0
    if config.is_linear:
        return LinearHead(states, config.num_features)
    if config.uses_factors:
        return FactorHead(states, config.num_features, config.head_size)
    outputs = 1 if config.is_ordinal else len(config.levels)
    dropouts = config.state_dropout, config.feature_dropout
    return EssayHead(states, config.num_features, config.head_size, outputs, *dropouts)


class CefrModel(EncoderHeadModel):
    config_class = CefrConfig
    config: CefrConfig

    def __init__(self, config: CefrConfig) -> None:
        super().__init__(config)
        self.head = _new_head(config)
        if config.is_ordinal and config.link == "cumulative":
            self.log_gaps = nn.Parameter(torch.zeros(len(config.levels) - 1))
        self.post_init()

    def forward(
        self,
        input_ids: torch.Tensor | None = None,
        attention_mask: torch.Tensor | None = None,
        *,
        features: torch.Tensor,
        encoder_states: torch.Tensor | None = None,
        labels: torch.Tensor | None = None,
    ) -> CefrOutput:
        states = self._states(input_ids, attention_mask, encoder_states) if self.config.uses_encoder else None
        temperature = features.new_full((len(features), 1), self.config.temperature).float()
        fullness = torch.ones_like(temperature)
        if self.config.full_words:
            features, fullness = features[:, :-1], features[:, -1:].float().clamp_min(1) / self.config.full_words
            temperature /= fullness.clamp_max(1) ** _SPREAD_POWER
        inputs = (states, features, fullness) if self.config.uses_factors else (states, features)
        outputs = self.head(*inputs).float()
        if not self.config.is_ordinal:
            logits = (outputs / temperature).log_softmax(-1)
        elif self.config.link == "cumulative":
            logits = self._cumulative_link(outputs, temperature)
        else:
            outputs = torch.where(outputs > 0, outputs * self.config.upper_stretch, outputs)
            places = torch.arange(len(self.config.levels), device=outputs.device) - (len(self.config.levels) - 1) / 2
            logits = (-(outputs - places).square() / (2 * temperature)).log_softmax(-1)
        return CefrOutput(None if labels is None else functional.nll_loss(logits, labels), logits)

    def _cumulative_link(self, proficiency: torch.Tensor, temperature: torch.Tensor) -> torch.Tensor:
        """Levels are neighbouring stretches of one scale, between learnt cut points."""
        cuts = self.log_gaps.exp().cumsum(0) - len(self.config.levels) / 2
        at_most = ((cuts - proficiency) * _LOGITS_PER_LEVEL / temperature).sigmoid()
        edges = torch.zeros_like(proficiency), torch.ones_like(proficiency)
        return at_most.diff(dim=1, prepend=edges[0], append=edges[1]).clamp_min(1e-7).log()
