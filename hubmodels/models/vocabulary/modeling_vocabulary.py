"""The vocabulary scorer: TF-IDF into a multilayer perceptron."""

from dataclasses import dataclass
from itertools import pairwise

import torch
from torch import nn
from torch.nn import functional
from transformers import initialization
from transformers.utils import ModelOutput

from ..base import Standardiser, StrictModel
from .configuration_vocabulary import VocabularyConfig


@dataclass
class VocabularyOutput(ModelOutput):
    loss: torch.Tensor | None = None
    scores: torch.Tensor | None = None


class VocabularyModel(StrictModel):
    config_class = VocabularyConfig
    config: VocabularyConfig
    idf: torch.Tensor

    def __init__(self, config: VocabularyConfig) -> None:
        super().__init__(config)
        widths = [*config.hidden_sizes, 1]
        self.register_buffer("idf", torch.ones(config.num_terms))
        # A dense layer on a sparse vector is a weighted sum of a few of its rows.
        self.terms = nn.EmbeddingBag(config.num_terms, widths[0], mode="sum")
        self.terms_bias = nn.Parameter(torch.zeros(widths[0]))
        if config.statistics:
            self.standardiser = Standardiser(len(config.statistics))
            self.statistics = nn.Linear(len(config.statistics), widths[0], bias=False)
        if config.faults:
            self.log_penalties = nn.Parameter(torch.zeros(len(config.faults)))
        self.layers = nn.ModuleList(nn.Linear(*pair) for pair in pairwise(widths))
        self.post_init()

    def _init_weights(self, module: nn.Module) -> None:
        """Keras's defaults, as in the source."""
        if isinstance(module, nn.Linear | nn.EmbeddingBag):
            initialization.xavier_uniform_(module.weight)
        if isinstance(module, nn.Linear) and module.bias is not None:
            initialization.zeros_(module.bias)

    def forward(
        self,
        input_ids: torch.Tensor,
        counts: torch.Tensor,
        features: torch.Tensor | None = None,
        faults: torch.Tensor | None = None,
        labels: torch.Tensor | None = None,
    ) -> VocabularyOutput:
        """`input_ids` lists each essay's distinct terms and `counts` their counts, 0 for padding."""
        is_present = counts > 0
        frequencies = (1 + counts.clamp_min(1).log()) * is_present if self.config.log_counts else counts
        weights = functional.normalize(frequencies * self.idf[input_ids], dim=1)
        weights = functional.dropout(weights, self.config.term_dropout, self.training)
        hidden = self.terms(input_ids, per_sample_weights=weights) + self.terms_bias
        if self.config.statistics:
            hidden = hidden + self.statistics(self.standardiser(features))
        for layer in self.layers:
            dropout = 0.0 if layer is self.layers[-1] else self.config.dropout
            hidden = layer(functional.dropout(hidden.relu(), dropout, self.training))
        scores = hidden[:, 0]
        if self.config.faults:
            if faults is None:
                raise ValueError("This model needs `faults`, which its processor returns.")
            # Past the layers, where a fault can only lower the score.
            scores = scores - faults @ self.log_penalties.exp()
        scores = scores.relu()
        return VocabularyOutput(None if labels is None else functional.mse_loss(scores, labels), scores)
