"""A head that measures a text's range and accuracy, and then weighs them.

No recipe makes one, but users hold checkpoints that have it.
"""

import torch
from torch import nn
from torch.nn import functional

from ..base import Standardiser
from ..encoder.head import join_inputs


class RisingNetwork(nn.Module):
    """One hidden layer with no negative weight, so that more of an input never lowers the output."""

    def __init__(self, inputs: int, hidden: int) -> None:
        super().__init__()
        self.hidden = nn.Linear(inputs, hidden)
        self.output = nn.Linear(hidden, 1)

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        hidden = functional.linear(inputs, self.hidden.weight.abs(), self.hidden.bias).tanh()
        return functional.linear(hidden, self.output.weight.abs(), self.output.bias)


class FactorHead(nn.Module):
    """`fullness` is a text's length as a share of the words that are enough to judge it by. More add nothing."""

    def __init__(self, states: int, features: int, hidden: int) -> None:
        super().__init__()
        self.standardiser = Standardiser(states + features)
        self.state_size = states
        self.factors = nn.Linear(states + features, 2)
        self.weighing = RisingNetwork(3, hidden)

    def forward(
        self, encoder_states: torch.Tensor | None, features: torch.Tensor, fullness: torch.Tensor
    ) -> torch.Tensor:
        standard = self.standardiser(join_inputs(encoder_states, features, self.state_size))
        factors = self.factors(standard / self.factors.in_features**0.5)
        return self.weighing(torch.cat([factors, fullness.clamp_max(1).log().to(factors.dtype)], 1))
