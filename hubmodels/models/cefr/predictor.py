"""Texts to CEFR levels."""

from hubmodels.core.results import Level
from hubmodels.models.cefr.processing_cefr import parse_measures
from hubmodels.models.encoder.predictor import EncoderHeadPredictor
from hubmodels.models.predictor import Reading


class CefrPredictor(EncoderHeadPredictor[Level]):
    result = Level

    def _predict_one(self, reading: Reading) -> Level:
        model, levels = self.model, self.model.config.levels
        measures = parse_measures(reading.parsed)[None] if model.config.uses_parse else None
        features = self.processor.features([reading.text], measures).to(model.device)
        states = self._encoded(reading) if model.config.uses_encoder else None
        probabilities = model(features=features, encoder_states=states).logits[0].softmax(-1)
        rounded = {level: round(p, 4) for level, p in zip(levels, probabilities.tolist(), strict=True)}
        return Level(levels[int(probabilities.argmax())], rounded)
