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
    """A sparse vector over the terms. A term that is listed twice has the sum of its weights."""

    terms: torch.Tensor
    weights: torch.Tensor

    def dot(self, spread: torch.Tensor) -> torch.Tensor:
        return spread.take(self.terms).dot(self.weights)


class DictionaryModel(StrictModel):
    """Edges are in order of headword; `word_starts` cuts them by headword, and `term_starts` cuts `by_term`."""

    config_class = DictionaryConfig
    config: DictionaryConfig
    edge_words: torch.Tensor
    edge_terms: torch.Tensor
    word_starts: torch.Tensor
    term_starts: torch.Tensor
    by_term: torch.Tensor
    is_noun: torch.Tensor
    vectors: torch.Tensor

    def __init__(self, config: DictionaryConfig) -> None:
        super().__init__(config)
        sizes = dict.fromkeys(("edge_words", "edge_terms", "by_term"), config.num_edges)
        for name, size in (sizes | {"word_starts": config.num_words + 1, "term_starts": config.num_terms + 1}).items():
            self.register_buffer(name, torch.zeros(size, dtype=torch.int32))
        self.register_buffer("is_noun", torch.zeros(config.num_edges, dtype=torch.bool))
        self.register_buffer("vectors", torch.zeros(config.num_words, config.vector_size))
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
        """One number for each term of the dictionary."""
        return self.weights.new_zeros(self.config.num_terms).scatter_add_(0, meaning.terms, meaning.weights)

    def meaning(self, word: int, measure: str | None = None) -> Meaning:
        """Either measure is the dot product of two of these."""
        edges = slice(*self.word_starts[word : word + 2].tolist())
        first = Meaning(self.edge_terms[edges].long(), self.weights[edges])
        if (measure or self.config.measure) == "published":
            nouns = first.terms[self.is_noun[edges]]
            if not len(nouns):
                return Meaning(first.terms, first.weights * torch.nan)
            first = Meaning(nouns, first.weights.new_full(nouns.shape, len(nouns) ** -0.5))
            second = self._second_layer(first, only_nouns=True).terms.unique()
            weights = first.weights.new_full(second.shape, PUBLISHED_SECOND_LAYER / max(1, len(second)) ** 0.5)
            return Meaning(torch.cat([nouns, second]), torch.cat([first.weights, weights]))
        layer, share = self._second_layer(first, only_nouns=False), self.config.second_layer
        spread = self.spread(layer)
        lengths = float(first.weights.norm()), float(layer.dot(spread)) ** 0.5
        length = (1 + share**2 + 2 * share * float(first.dot(spread)) / lengths[0] / lengths[1]) ** 0.5
        scaled = [first.weights / (lengths[0] * length), layer.weights * (share / lengths[1] / length)]
        return Meaning(torch.cat([first.terms, layer.terms]), torch.cat(scaled))

    def _second_layer(self, first: Meaning, *, only_nouns: bool) -> Meaning:
        """Translate each term back, and look those headwords up."""
        words, shares = first
        if not self.config.is_monolingual:
            places, origins = _ranges(self.term_starts, first.terms)
            back = self.by_term.take(places).long()
            weights = self.weights.take(back)
            totals = torch.zeros_like(shares).scatter_add_(0, origins, weights)
            words, shares = self.edge_words.take(back).long(), (shares / totals).take(origins) * weights
            if only_nouns:
                words, shares = words[self.is_noun[back]], shares[self.is_noun[back]]
        edges, origins = _ranges(self.word_starts, words)
        if only_nouns:
            kept = self.is_noun.take(edges).nonzero()[:, 0]
            edges, origins = edges.take(kept), origins.take(kept)
        return Meaning(self.edge_terms.take(edges).long(), shares.take(origins) * self.weights.take(edges))


def _ranges(starts: torch.Tensor, nodes: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    """Every place in these nodes' runs, and which of `nodes` each belongs to."""
    ends = starts.take(nodes + 1).long()
    counts = ends - starts.take(nodes)
    origins = torch.repeat_interleave(counts)
    return torch.arange(len(origins), device=starts.device) + (ends - counts.cumsum(0)).take(origins), origins
