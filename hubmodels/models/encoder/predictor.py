"""What the predictors of the heads on the essay encoder share."""

from collections.abc import Callable, Sequence

import torch

from hubmodels.models.encoder.processing_encoder import is_rounded, start_encoding
from hubmodels.models.predictor import Predictor, Reading, Result


class EncoderHeadPredictor(Predictor[Result]):
    gives_marks = True

    @property
    def bases(self) -> list[str]:
        config = self.model.config
        return [config.base_model] if config.uses_encoder and not config.includes_encoder else []

    def start(self, readings: Sequence[Reading]) -> None:
        for reading in readings if self.model.config.uses_encoder else ():
            self._encoding(reading)

    def _encoding(self, reading: Reading) -> Callable[[], torch.Tensor]:
        key = (self.model.config.encoder_identity, is_rounded(self.model), self.processor.readable(reading.text))
        if key not in reading.started:
            reading.started[key] = start_encoding(self.model, self.processor, reading.text)
        return reading.started[key]

    def _encoded(self, reading: Reading) -> torch.Tensor:
        return self._encoding(reading)()
