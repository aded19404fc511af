"""A head that measures a text's range and accuracy, and then weighs them."""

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

    @property
    def output(self) -> nn.Linear:
        return self.weighing.output

    def fit_inputs(self, encoder_states: torch.Tensor | None, features: torch.Tensor) -> None:
        self.standardiser.fit(join_inputs(encoder_states, features, self.state_size))

    def inputs(self, encoder_states: torch.Tensor | None, features: torch.Tensor) -> torch.Tensor:
        """Rows of about unit length, so that further training takes small steps."""
        standard = self.standardiser(join_inputs(encoder_states, features, self.state_size))
        return standard / self.factors.in_features**0.5

    @staticmethod
    def evidence(factors: torch.Tensor, fullness: torch.Tensor) -> torch.Tensor:
        return torch.cat([factors, fullness.clamp_max(1).log().to(factors.dtype)], 1)

    def forward(
        self, encoder_states: torch.Tensor | None, features: torch.Tensor, fullness: torch.Tensor
    ) -> torch.Tensor:
        return self.weighing(self.evidence(self.factors(self.inputs(encoder_states, features)), fullness))
