"""The head that places a text on the scale of levels by one weighted sum."""

import torch
from torch import nn

from ..base import Standardiser
from ..encoder.head import join_inputs


class LinearHead(nn.Module):
    def __init__(self, states: int, features: int) -> None:
        super().__init__()
        self.state_size = states
        self.standardiser = Standardiser(states + features)
        self.output = nn.Linear(states + features, 1)

    def fit_inputs(self, encoder_states: torch.Tensor | None, features: torch.Tensor) -> None:
        self.standardiser.fit(join_inputs(encoder_states, features, self.state_size))

    def inputs(self, encoder_states: torch.Tensor | None, features: torch.Tensor) -> torch.Tensor:
        """Rows of about unit length, so that one ridge penalty suits an encoder of any width."""
        standard = self.standardiser(join_inputs(encoder_states, features, self.state_size))
        return standard / self.output.in_features**0.5

    def forward(self, encoder_states: torch.Tensor | None, features: torch.Tensor) -> torch.Tensor:
        return self.output(self.inputs(encoder_states, features))
