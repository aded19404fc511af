"""Word similarity from two layers of a dictionary, after Grunauer and Cortina (2020)."""

from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import nn
from transformers.utils import ModelOutput

from ..base import StrictModel
from .configuration_dictionary import DictionaryConfig

# Matches between the layers then count 1, 0.5, 0.5 and 0.25, which sum to the paper's 2.25.
PUBLISHED_SECOND_LAYER = 0.5


@dataclass
class DictionaryOutput(ModelOutput):
    """A score is NaN where the measure has nothing to go on: under the published one, a word with no noun."""

    scores: torch.Tensor | None = None


class Meaning(NamedTuple):
    """A sparse vector over the terms, and then the concepts. A term that is listed twice has the sum of its weights."""

    terms: torch.Tensor
    weights: torch.Tensor

    def dot(self, spread: torch.Tensor) -> torch.Tensor:
        return spread.take(self.terms).dot(self.weights)


class DictionaryModel(StrictModel):
    """Edges are in order of headword; `word_starts` cuts them by headword, and `term_starts` cuts `by_term`.

    `concept_starts` cuts `concept_ids` and `concept_weights` by term.
    """

    config_class = DictionaryConfig
    config: DictionaryConfig
    edge_words: torch.Tensor
    edge_terms: torch.Tensor
    word_starts: torch.Tensor
    term_starts: torch.Tensor
    by_term: torch.Tensor
    is_noun: torch.Tensor
    vectors: torch.Tensor
    concept_starts: torch.Tensor
    concept_ids: torch.Tensor
    concept_weights: torch.Tensor

    def __init__(self, config: DictionaryConfig) -> None:
        super().__init__(config)
        sizes = dict.fromkeys(("edge_words", "edge_terms", "by_term"), config.num_edges)
        for name, size in (sizes | {"word_starts": config.num_words + 1, "term_starts": config.num_terms + 1}).items():
            self.register_buffer(name, torch.zeros(size, dtype=torch.int32))
        self.register_buffer("is_noun", torch.zeros(config.num_edges, dtype=torch.bool))
        self.register_buffer("vectors", torch.zeros(config.num_words, config.vector_size))
        if config.num_concepts:
            self.register_buffer("concept_starts", torch.zeros(config.num_terms + 1, dtype=torch.int32))
            id_type = torch.int16 if config.num_concepts <= torch.iinfo(torch.int16).max else torch.int32
            self.register_buffer("concept_ids", torch.zeros(config.num_concept_edges, dtype=id_type))
            self.register_buffer("concept_weights", torch.zeros(config.num_concept_edges))
        self.weights = nn.Parameter(torch.zeros(config.num_edges), requires_grad=False)
        self.post_init()

    @torch.inference_mode()
    def forward(self, input_ids: torch.Tensor, measure: str | None = None) -> DictionaryOutput:
        """`input_ids` is (pairs, 2), of headwords."""
        scores = [
            self.meaning(first, measure).dot(self.spread(self.meaning(second, measure)))
            for first, second in input_ids.tolist()
        ]
        return DictionaryOutput(torch.stack(scores) if scores else self.weights.new_zeros(0))

    def spread(self, meaning: Meaning) -> torch.Tensor:
        """One number for each term and concept of the dictionary."""
        size = self.config.num_terms + self.config.num_concepts
        return self.weights.new_zeros(size).scatter_add_(0, meaning.terms, meaning.weights)

    def entry(self, word: int) -> Meaning:
        """The first layer."""
        edges = self._edges(word)
        return Meaning(self.edge_terms[edges].long(), self.weights[edges])

    def _edges(self, word: int) -> slice:
        return slice(*self.word_starts[word : word + 2].tolist())

    def meaning(self, word: int, measure: str | None = None) -> Meaning:
        """Either measure is the dot product of two of these."""
        first = self.entry(word)
        if (measure or self.config.measure) == "published":
            return self._published(first, self.is_noun[self._edges(word)])
        second = self._second_layer(first, only_nouns=False)
        own = self._mixed((1.0, self._unit(first)), (self.config.second_layer, self._unit(second)))
        if not self.config.num_concepts:
            return own
        share = self.config.concept_share
        return self._mixed(((1 - share) ** 0.5, own), (share**0.5, self._unit(self.concepts(first))))

    def concepts(self, terms: Meaning) -> Meaning:
        """What WordNet says of these terms."""
        places, origins = _ranges(self.concept_starts, terms.terms)
        weights = terms.weights.take(origins) * self.concept_weights.take(places)
        return Meaning(self.concept_ids.take(places).long() + self.config.num_terms, weights)

    def _unit(self, meaning: Meaning) -> Meaning:
        return Meaning(meaning.terms, meaning.weights / meaning.dot(self.spread(meaning)).sqrt())

    def _mixed(self, *parts: tuple[float, Meaning]) -> Meaning:
        terms = torch.cat([part.terms for _, part in parts])
        return self._unit(Meaning(terms, torch.cat([share * part.weights for share, part in parts])))

    def _published(self, entry: Meaning, is_noun: torch.Tensor) -> Meaning:
        nouns = entry.terms[is_noun]
        if not len(nouns):
            return Meaning(entry.terms, entry.weights * torch.nan)
        first = Meaning(nouns, entry.weights.new_full(nouns.shape, len(nouns) ** -0.5))
        second = self._second_layer(first, only_nouns=True).terms.unique()
        weights = first.weights.new_full(second.shape, PUBLISHED_SECOND_LAYER / max(1, len(second)) ** 0.5)
        return Meaning(torch.cat([nouns, second]), torch.cat([first.weights, weights]))

    def _second_layer(self, first: Meaning, *, only_nouns: bool) -> Meaning:
        """Translate each term back, and look those headwords up."""
        words, shares = first
        if not self.config.is_monolingual:
            places, origins = _ranges(self.term_starts, first.terms)
            back = self.by_term.take(places).long()
            weights = self.weights.take(back)
            totals = torch.zeros_like(shares).scatter_add_(0, origins, weights)
            words = self.edge_words.take(back).long()
            shares = (shares / totals).take(origins) * weights
            if only_nouns:
                words = words[self.is_noun[back]]
                shares = shares[self.is_noun[back]]
        edges, origins = _ranges(self.word_starts, words)
        if only_nouns:
            kept = self.is_noun.take(edges).nonzero()[:, 0]
            edges = edges.take(kept)
            origins = origins.take(kept)
        return Meaning(self.edge_terms.take(edges).long(), shares.take(origins) * self.weights.take(edges))


def _ranges(starts: torch.Tensor, nodes: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    """Every place in these nodes' runs, and which of `nodes` each belongs to."""
    ends = starts.take(nodes + 1).long()
    counts = ends - starts.take(nodes)
    origins = torch.repeat_interleave(counts)
    return torch.arange(len(origins), device=starts.device) + (ends - counts.cumsum(0)).take(origins), origins
