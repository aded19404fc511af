"""Texts to the repairs of their unknown words."""

from dataclasses import dataclass
from functools import cached_property

from hubmodels.models.predictor import Predictor, Reading
from hubmodels.models.word_repair.repairing import WordRepairer
from hubmodels.text.edits import Repair, apply_edits


@dataclass(frozen=True)
class Repaired:
    repaired: str
    repairs: list[Repair]


class WordRepairPredictor(Predictor[Repaired]):
    result = Repaired
    needs_english = False

    @cached_property
    def repairer(self) -> WordRepairer:
        return WordRepairer(self.model, self.processor)

    @property
    def bases(self) -> list[str]:
        masked_model = self.model.config.masked_model
        return [masked_model] if masked_model else []

    def _predict_one(self, reading: Reading) -> Repaired:
        repairs = self.repairer(reading.text)
        return Repaired(apply_edits(reading.text, repairs), repairs)
