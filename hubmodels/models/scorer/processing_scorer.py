"""Essays as the trait scorer's tensors."""

from collections.abc import Sequence

import torch
from transformers import BatchFeature

from hubmodels.models.encoder.processing_encoder import EncoderHeadProcessor
from hubmodels.models.scorer.configuration_scorer import ScorerConfig
from hubmodels.text.statistics import statistics_table


class ScorerProcessor(EncoderHeadProcessor):
    config_class = ScorerConfig

    def features(self, texts: Sequence[str]) -> torch.Tensor:
        return torch.tensor(statistics_table(texts, self.config.statistics))

    def __call__(self, texts: str | Sequence[str]) -> BatchFeature:
        texts = [texts] if isinstance(texts, str) else texts
        return BatchFeature({**self.windows(texts), "features": self.features(texts)})
