"""The small network that turns encoder states and plain features into predictions."""

import torch
from torch import nn
from torch.nn import functional

from ..base import Standardiser


def join_inputs(encoder_states: torch.Tensor | None, features: torch.Tensor, state_size: int) -> torch.Tensor:
    """The means of as many runs of neighbouring layers as fill `state_size`, and then the features."""
    if encoder_states is None:
        return features
    groups = encoder_states.tensor_split(state_size // encoder_states.shape[-1], 1)
    return torch.cat([*(layers.mean(1) for layers in groups), features], 1)


class EssayHead(nn.Module):
    """One hidden layer on standardised inputs.

    There are more inputs than training essays. Heavy dropout on the encoder's states acts as
    a ridge penalty; the few plain features need less.
    """

    def __init__(
        self, states: int, features: int, hidden: int, outputs: int, state_dropout: float, feature_dropout: float
    ) -> None:
        super().__init__()
        self.standardiser = Standardiser(states + features)
        self.sizes = [states, features]
        self.dropouts = state_dropout, feature_dropout
        self.hidden = nn.Linear(states + features, hidden)
        self.output = nn.Linear(hidden, outputs)

    def fit_inputs(self, encoder_states: torch.Tensor | None, features: torch.Tensor) -> None:
        self.standardiser.fit(join_inputs(encoder_states, features, self.sizes[0]))

    def forward(self, encoder_states: torch.Tensor | None, features: torch.Tensor) -> torch.Tensor:
        parts = self.standardiser(join_inputs(encoder_states, features, self.sizes[0])).split(self.sizes, 1)
        kept = [functional.dropout(part, p, self.training) for part, p in zip(parts, self.dropouts, strict=True)]
        return self.output(functional.relu(self.hidden(torch.cat(kept, 1))))
