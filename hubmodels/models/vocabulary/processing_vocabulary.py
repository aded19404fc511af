"""Essays as counts of words and character n-grams."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

import torch
from torch.nn.utils.rnn import pad_sequence
from transformers import BatchFeature
from transformers.utils import cached_file

from hubmodels.models.base import Processor, hub_options
from hubmodels.models.vocabulary.configuration_vocabulary import VocabularyConfig
from hubmodels.text.normalise import plain
from hubmodels.text.statistics import statistics_table

_TERMS_FILE = "terms.json"


def count_terms(text: str, config: VocabularyConfig) -> Counter[str]:
    """Words as each approach cuts them. Character n-grams begin with "#" to stay apart."""
    text = plain(text).lower()
    words = re.findall(r"\b\w\w+\b", text) if config.weighting == "corpus" else re.sub(r"[^\w ]", "", text).split()
    counts = Counter(words)
    for size in config.character_ngrams:
        counts.update("#" + text[start : start + size] for start in range(len(text) - size + 1))
    return counts


class VocabularyProcessor(Processor):
    config_class = VocabularyConfig

    def __init__(self, config: VocabularyConfig, terms: Sequence[str] = ()) -> None:
        super().__init__(config)
        self.term_ids = {term: index for index, term in enumerate(terms)}

    @classmethod
    def from_pretrained(cls, pretrained_model_name_or_path: str | Path, **kwargs: Any) -> Self:
        config = super().from_pretrained(pretrained_model_name_or_path, **kwargs).config
        terms_file = cached_file(pretrained_model_name_or_path, _TERMS_FILE, **hub_options(kwargs))
        return cls(config, json.loads(Path(str(terms_file)).read_bytes()))

    def save_pretrained(self, save_directory: str | Path) -> None:
        super().save_pretrained(save_directory)
        Path(save_directory, _TERMS_FILE).write_text(json.dumps(list(self.term_ids)), "utf-8")

    def __call__(self, texts: str | Sequence[str]) -> BatchFeature:
        texts = [texts] if isinstance(texts, str) else texts
        rows = []
        for text in texts:
            counts = count_terms(text, self.config)
            known = [(self.term_ids[term], count) for term, count in counts.items() if term in self.term_ids]
            rows.append(torch.tensor(known or [(0, 0)]))
        padded = pad_sequence(rows, batch_first=True)
        features = torch.tensor(statistics_table(texts, self.config.statistics))
        return BatchFeature({"input_ids": padded[..., 0], "counts": padded[..., 1].float(), "features": features})
