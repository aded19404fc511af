"""The models and their processors. Importing this package registers them with the Auto classes."""

from transformers import AutoConfig, AutoModel, AutoModelForSeq2SeqLM, AutoProcessor

from hubmodels.models.cefr.configuration_cefr import CefrConfig
from hubmodels.models.cefr.modeling_cefr import CefrModel
from hubmodels.models.cefr.processing_cefr import CefrProcessor
from hubmodels.models.corrector.configuration_corrector import CorrectorConfig
from hubmodels.models.corrector.modeling_corrector import CorrectorModel
from hubmodels.models.corrector.processing_corrector import CorrectorProcessor
from hubmodels.models.scorer.configuration_scorer import ScorerConfig
from hubmodels.models.scorer.modeling_scorer import ScorerModel
from hubmodels.models.scorer.processing_scorer import ScorerProcessor
from hubmodels.models.vocabulary.configuration_vocabulary import VocabularyConfig
from hubmodels.models.vocabulary.modeling_vocabulary import VocabularyModel
from hubmodels.models.vocabulary.processing_vocabulary import VocabularyProcessor

__all__ = [
    "CefrConfig",
    "CefrModel",
    "CefrProcessor",
    "CorrectorConfig",
    "CorrectorModel",
    "CorrectorProcessor",
    "ScorerConfig",
    "ScorerModel",
    "ScorerProcessor",
    "VocabularyConfig",
    "VocabularyModel",
    "VocabularyProcessor",
]

for _config, _model, _processor in (
    (CefrConfig, CefrModel, CefrProcessor),
    (CorrectorConfig, CorrectorModel, CorrectorProcessor),
    (ScorerConfig, ScorerModel, ScorerProcessor),
    (VocabularyConfig, VocabularyModel, VocabularyProcessor),
):
    AutoConfig.register(_config.model_type, _config)
    AutoModel.register(_config, _model)
    AutoProcessor.register(_config, _processor)
AutoModelForSeq2SeqLM.register(CorrectorConfig, CorrectorModel)
