"""Essays as the CEFR classifier's tensors."""

from collections import Counter
from collections.abc import Sequence

import torch
from transformers import BatchFeature

from hubmodels.models.cefr.configuration_cefr import CefrConfig
from hubmodels.models.encoder.processing_encoder import EncoderHeadProcessor
from hubmodels.text.parsing import ParsedText, parse
from hubmodels.text.statistics import statistics_table
from hubmodels.text.verb_patterns import VERB_PATTERNS, find_verb_patterns


def parse_measures(text: ParsedText) -> torch.Tensor:
    """The document vector, the count of each verb pattern, and the mean sentence length."""
    doc = text.doc
    counts = Counter(match.pattern for match in find_verb_patterns(doc))
    sentence_length = len(doc) / sum(1 for _ in doc.sents) if len(doc) else 0.0
    return torch.tensor([*doc.vector.tolist(), *(counts[name] for name in VERB_PATTERNS), sentence_length])


class CefrProcessor(EncoderHeadProcessor):
    config_class = CefrConfig

    def features(self, texts: Sequence[str], measures: torch.Tensor | None = None) -> torch.Tensor:
        """The `features` argument. `measures`, a row of `parse_measures` for each text, saves parsing them again."""
        columns = []
        if self.config.uses_parse:
            if measures is None:
                measures = torch.stack([parse_measures(parse(text)) for text in texts])
            columns.append(self._scaled(measures))
        columns.append(torch.tensor(statistics_table(texts, self.config.statistics)))
        if self.config.full_words:
            columns.append(torch.tensor([[float(len(text.split()))] for text in texts]))
        return torch.cat(columns, 1)

    def _scaled(self, measures: torch.Tensor) -> torch.Tensor:
        vectors, counts, lengths = measures.split([self.config.vector_size, len(VERB_PATTERNS), 1], 1)
        if self.config.pattern_scaling == "squared":
            patterns = counts.square()
        else:
            patterns = (counts / counts.sum(1, keepdim=True).clamp_min(1)).sqrt()
        return torch.cat([vectors, patterns, lengths], 1)

    def __call__(self, texts: str | Sequence[str]) -> BatchFeature:
        texts = [texts] if isinstance(texts, str) else texts
        windows = self.windows(texts) if self.config.uses_encoder else {}
        return BatchFeature({**windows, "features": self.features(texts)})
