"""A dictionary from any source, and the questions that users ask of it."""

import hashlib
import logging
import math
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Self

import torch

from hubmodels import __version__
from hubmodels.core.activity import activity
from hubmodels.core.downloads import BUNDLED, cache_folder
from hubmodels.core.errors import InputError, ModelUnavailableError
from hubmodels.core.registry import Kind
from hubmodels.documents.dictionaries.formats import is_wordnet, read_senses
from hubmodels.documents.dictionaries.senses import Sense
from hubmodels.documents.dictionaries.wordnet import wordnet_folder
from hubmodels.models.base import quietly
from hubmodels.models.dictionary.building import build_dictionary, with_concepts
from hubmodels.models.dictionary.configuration_dictionary import MEASURES, DictionaryConfig
from hubmodels.models.dictionary.modeling_dictionary import DictionaryModel
from hubmodels.models.dictionary.processing_dictionary import DictionaryProcessor
from hubmodels.models.predictor import Chosen, Predictor
from hubmodels.text.lexicon import is_ordinary_word

log = logging.getLogger(__name__)
_SHORTLIST = 500


@dataclass(frozen=True)
class Similarity:
    """Without a `score`, `unknown` gives near spellings for each word that the dictionary lacks.

    If that is empty too, the published measure found no noun in one of the entries.
    """

    score: float | None
    unknown: dict[str, list[str]] = field(default_factory=dict)

    def __str__(self) -> str:
        if self.score is not None:
            return f"{self.score:.4f}"
        words = [f"{word} (near: {', '.join(near)})" if near else word for word, near in self.unknown.items()]
        return f"unknown: {'; '.join(words) or 'an entry has no noun'}"


class Dictionary(Predictor[Similarity]):
    result = Similarity
    model: DictionaryModel
    processor: DictionaryProcessor

    @classmethod
    def load(cls, kind: Kind, chosen: Chosen) -> Self:
        return cls.open(chosen[kind.name])

    @classmethod
    def open(cls, source: str | Path = "quechua", *, reverse: bool = False) -> Self:
        """`source` is "quechua", "wordnet", a dictionary's file, WordNet's folder, or a checkpoint."""
        path = Path(source)
        name = str(source).lower()
        if name in ("quechua", "wordnet") and not path.exists():
            path = wordnet_folder() if name == "wordnet" else BUNDLED / "dictionary"
        if path.is_file():
            return cls.from_senses(read_senses(path, reverse=reverse))
        if reverse:
            raise InputError("Only a bilingual dictionary's file can be reversed.")
        if is_wordnet(path):
            english = _wordnet(path.resolve())
            return cls(english.model, english.processor)
        if not (path / "config.json").exists() and (path.exists() or path.suffix or len(path.parts) != 2):
            raise InputError(f"There is no dictionary at {source}.")
        name = path.as_posix()
        return cls(DictionaryModel.from_pretrained(name), DictionaryProcessor.from_pretrained(name))

    @classmethod
    def from_senses(cls, senses: Sequence[Sense]) -> Self:
        """A bilingual dictionary. If its translations are English, they lead on into WordNet."""
        built = build_dictionary(senses, DictionaryConfig())
        terms = [term for term in built[1].terms if " " not in term]
        if 2 * sum(map(is_ordinary_word, terms)) > len(terms):
            try:
                english = _wordnet(wordnet_folder())
            except ModelUnavailableError as error:
                log.warning("%s\nWithout it, only words whose translations meet will score above 0.", error)
            else:
                built = with_concepts(built, (english.model, english.processor))
        return cls(*built)

    def predict(self, texts: Sequence[Sequence[str]], measure: str | None = None) -> list[Similarity]:  # type: ignore[override]
        """Its texts are pairs of words."""
        return [self.similarity(first, second, measure) for first, second in texts]

    def similarity(self, first: str, second: str, measure: str | None = None) -> Similarity:
        if measure not in (None, *MEASURES):
            raise InputError(f"The measure is {' or '.join(MEASURES)}, not {measure!r}.")
        ids = [self.processor.find(word) for word in (first, second)]
        if None in ids:
            missing = [word for word, found in zip((first, second), ids, strict=True) if found is None]
            return Similarity(None, {word: self.processor.near_spellings(word) for word in missing})
        score = self.model(torch.tensor([ids]), measure).scores.item()
        return Similarity(None if math.isnan(score) else score)

    def entry(self, word: str) -> list[str]:
        """The terms of a word's entry, weightiest first."""
        terms, weights = self.model.entry(self.processor.headword_id(word))
        return [self.processor.terms[term] for term in terms[weights.argsort(descending=True, stable=True)].tolist()]

    @torch.inference_mode()
    def neighbours(self, word: str, count: int = 10, measure: str | None = None) -> list[tuple[str, float]]:
        """The best of the few hundred headwords whose own entries match most."""
        model = self.model
        own = self.processor.headword_id(word)
        meaning = model.spread(model.meaning(own, measure)).nan_to_num()
        matches = meaning.new_zeros(model.config.num_words)
        term_matches = meaning[: model.config.num_terms].clone()
        if model.config.num_concepts:
            terms = torch.repeat_interleave(model.concept_starts.diff())
            concept_matches = meaning[model.config.num_terms :][model.concept_ids.long()]
            term_matches.index_add_(0, terms, concept_matches * model.concept_weights)
        matches.index_add_(0, model.edge_words, term_matches[model.edge_terms] * model.weights.sqrt())
        shortlist = matches.topk(min(max(_SHORTLIST, count + 1), len(matches))).indices.tolist()
        scores = {other: float(model.meaning(other, measure).dot(meaning)) for other in shortlist if other != own}
        best = sorted((other for other in scores if scores[other] > 0), key=lambda other: (-scores[other], other))
        return [(self.processor.headwords[other], scores[other]) for other in best[:count]]


@lru_cache(1)
def _wordnet(folder: Path) -> Dictionary:
    """Building it takes half a minute, so it is kept on disk."""
    digest = hashlib.sha256(__version__.encode())
    for file in sorted([*folder.glob("data.*"), *folder.glob("index.*")]):
        digest.update(file.read_bytes())
    checkpoint = cache_folder() / "dictionaries" / digest.hexdigest()
    if not checkpoint.exists():
        checkpoint.parent.mkdir(parents=True, exist_ok=True)
        with (
            tempfile.TemporaryDirectory(dir=checkpoint.parent) as scratch,
            activity("Reading WordNet, which is needed only once"),
            quietly(),
        ):
            for part in build_dictionary(read_senses(folder), DictionaryConfig(is_monolingual=True)):
                part.save_pretrained(Path(scratch, "built"))
            if not checkpoint.exists():  # Another process may have finished first.
                Path(scratch, "built").rename(checkpoint)
    return Dictionary.open(checkpoint)
