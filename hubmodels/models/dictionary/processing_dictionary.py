"""Pairs of words as headword ids."""

from collections.abc import Iterator, Sequence

import torch
from lemminflect import getAllLemmas
from rapidfuzz import process
from rapidfuzz.distance import OSA
from transformers import BatchFeature

from hubmodels.core.errors import InputError
from hubmodels.documents.dictionaries.senses import headword_key
from hubmodels.models.base import ListProcessor
from hubmodels.models.dictionary.configuration_dictionary import DictionaryConfig

_NEAR_SPELLINGS = 3
_MOST_SUFFIXES = 3
_SHORTEST_STEM = 3


class DictionaryProcessor(ListProcessor):
    """`words` lists the headwords and then, unless they are the same, the terms, and then any concepts."""

    config_class = DictionaryConfig
    list_file = "words.json"

    def __init__(self, config: DictionaryConfig, words: Sequence[str] = ()) -> None:
        super().__init__(config, words)
        self.headwords = self.words[: config.num_words]
        self.terms = self.headwords if config.is_monolingual else self.words[config.num_words :][: config.num_terms]
        self.concepts = self.words[len(self.words) - config.num_concepts :]
        self.word_ids = {word: index for index, word in enumerate(self.headwords)}

    def __call__(self, pairs: Sequence[Sequence[str]]) -> BatchFeature:
        ids = [[self.headword_id(first), self.headword_id(second)] for first, second in pairs]
        return BatchFeature({"input_ids": torch.tensor(ids, dtype=torch.long).view(-1, 2)})

    def find(self, word: str) -> int | None:
        """The headword as written or, failing that, the one that it is a form of."""
        return next((self.word_ids[form] for form in self._forms(headword_key(word)) if form in self.word_ids), None)

    def _forms(self, word: str) -> Iterator[str]:
        yield word
        for lemmas in getAllLemmas(word).values():
            yield from lemmas
        stems = [word]
        for _ in range(_MOST_SUFFIXES):
            stems = [stem.removesuffix(end) for stem in stems for end in self.config.suffixes if stem.endswith(end)]
            yield from (stem for stem in stems if len(stem) >= _SHORTEST_STEM)

    def headword_id(self, word: str) -> int:
        found = self.find(word)
        if found is None:
            near = ", ".join(self.near_spellings(word))
            advice = f" Near spellings: {near}." if near else ""
            raise InputError(f"“{word}” is not in the dictionary.{advice}")
        return found

    def near_spellings(self, word: str) -> list[str]:
        near = process.extract(
            headword_key(word), self.headwords, scorer=OSA.distance, score_cutoff=2, limit=_NEAR_SPELLINGS
        )
        return [match for match, _, _ in near]
