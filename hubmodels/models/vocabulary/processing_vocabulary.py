"""Essays as counts of words and their pairs, and as measures of their vocabulary."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any

import torch
from torch.nn.utils.rnn import pad_sequence
from transformers import BatchFeature
from transformers.utils import cached_file

from hubmodels.core.downloads import BUNDLED
from hubmodels.models.base import ListProcessor
from hubmodels.models.predictor import Predictors
from hubmodels.models.vocabulary.configuration_vocabulary import VocabularyConfig
from hubmodels.models.vocabulary.word_measures import WORD_MEASURES, PairCounts, word_measures, words_and_marks
from hubmodels.text.edits import Repair, apply_edits
from hubmodels.text.lexicon import american
from hubmodels.text.normalise import plain
from hubmodels.text.profile import WordLists
from hubmodels.text.statistics import statistics_table, text_statistics

_LISTS_FILE = "word_lists.json"
_PAIRS_FILE = "word_pairs.json"
_LEAST_CONFIDENCE = 0.5


def read_as(text: str, config: VocabularyConfig, models: Predictors) -> str:
    """The text that the model scores. A guess would earn credit, so an unknown word is respelt or else left out."""
    found = models["word_repair"].repairer.spellings(text) if config.repairs_words else []
    repairs = [spellings.repair for spellings in found]
    return apply_edits(
        text, [repair if _is_respelling(repair) else replace(repair, replacement="") for repair in repairs]
    )


def _is_respelling(repair: Repair) -> bool:
    return repair.kind == "misspelt" and (repair.confidence or 0.0) >= _LEAST_CONFIDENCE


def count_terms(text: str, config: VocabularyConfig) -> Counter[str]:
    """Words as each approach cuts them. Character n-grams begin with "#" to stay apart."""
    text = plain(text).lower()
    words = re.findall(r"\b\w\w+\b", text) if config.weighting == "corpus" else re.sub(r"[^\w ]", "", text).split()
    counts = Counter(words)
    if config.word_pairs:
        counts.update(map(" ".join, pairwise(words_and_marks(text))))
    for size in config.character_ngrams:
        counts.update("#" + text[start : start + size] for start in range(len(text) - size + 1))
    return counts


class VocabularyProcessor(ListProcessor):
    config_class = VocabularyConfig
    list_file = "terms.json"

    @cached_property
    def _bundled_models(self) -> Predictors:
        return Predictors()

    @cached_property
    def word_lists(self) -> WordLists:
        """For the vocabulary profile, and the measures of level."""
        lists = self._own_or_bundled(_LISTS_FILE)
        # A saved list may hold a British spelling that `american` has since learnt.
        levels = {american(word): level for word, level in lists["levels"].items()}
        return WordLists(levels, frozenset(map(american, lists["academic"])))

    @cached_property
    def pair_counts(self) -> PairCounts:
        return self._own_or_bundled(_PAIRS_FILE)

    def _own_or_bundled(self, file: str) -> Any:
        """A model that was trained without this file uses the bundled one's."""
        name = self.config.name_or_path
        own = name and cached_file(name, file, _raise_exceptions_for_missing_entries=False)
        return json.loads(Path(own or BUNDLED / "vocabulary" / file).read_bytes())

    def save_pretrained(self, save_directory: str | Path) -> None:
        lists = {"levels": self.word_lists.levels, "academic": sorted(self.word_lists.academic)}
        pairs = json.dumps(self.pair_counts, separators=(",", ":"))
        super().save_pretrained(save_directory)
        Path(save_directory, _PAIRS_FILE).write_text(pairs, "utf-8")
        Path(save_directory, _LISTS_FILE).write_text(json.dumps(lists), "utf-8")

    def __call__(self, texts: str | Sequence[str], as_read: Sequence[str] | None = None) -> BatchFeature:
        """`as_read` saves working out `read_as` again."""
        texts = [texts] if isinstance(texts, str) else texts
        as_read = [read_as(text, self.config, self._bundled_models) for text in texts] if as_read is None else as_read
        rows = []
        for text in as_read:
            counts = count_terms(text, self.config)
            known = [(self.word_ids[term], count) for term, count in counts.items() if term in self.word_ids]
            rows.append(torch.tensor(known or [(0, 0)]))
        padded = pad_sequence(rows, batch_first=True)
        return BatchFeature(
            {
                "input_ids": padded[..., 0],
                "counts": padded[..., 1].float(),
                "features": torch.tensor(list(map(self._features, as_read))),
                "faults": torch.tensor(statistics_table(texts, self.config.faults)),
            }
        )

    def _features(self, text: str) -> list[float]:
        names = self.config.statistics
        measures = text_statistics(text) if names else {}
        if not set(names).isdisjoint(WORD_MEASURES):
            measures |= word_measures(text, self.word_lists, self.pair_counts)
        return [measures[name] for name in names]
