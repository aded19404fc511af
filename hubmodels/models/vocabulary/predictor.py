"""Texts to a vocabulary score, with no encoder."""

from dataclasses import dataclass

from hubmodels.core.scales import TRAIT_RANGE
from hubmodels.models.predictor import Predictor, Reading
from hubmodels.models.vocabulary.processing_vocabulary import read_as
from hubmodels.text.parsing import ParsedText
from hubmodels.text.profile import Profile, vocabulary_profile


@dataclass(frozen=True)
class VocabularyScore:
    score: float


class VocabularyPredictor(Predictor[VocabularyScore]):
    result = VocabularyScore
    gives_marks = True

    def profile(self, text: ParsedText) -> Profile:
        return vocabulary_profile(text, self.processor.word_lists)

    def _predict_one(self, reading: Reading) -> VocabularyScore:
        as_read = read_as(reading.text, self.model.config, self.models)
        scores = self.model(**self.processor([reading.text], [as_read]).to(self.model.device)).scores
        return VocabularyScore(round(scores.clamp(*TRAIT_RANGE).item(), 3))
