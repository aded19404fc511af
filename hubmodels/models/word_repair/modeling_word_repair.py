"""Word repair: which word belongs in a gap, by its two contexts and by what was typed there."""

from dataclasses import dataclass

import torch
from torch import nn
from torch.nn import functional
from transformers import initialization
from transformers.utils import ModelOutput

from ..base import StrictModel, lstm_states
from .configuration_word_repair import WordRepairConfig

PAD, BOUNDARY, UNKNOWN = range(3)
_SAMPLING_POWER = 0.75
_CONTEXT_SCALE = 3.0


@dataclass
class WordRepairOutput(ModelOutput):
    """`log_probabilities` is (gaps, forward and backward, words).

    `logits` has a column for each candidate, after a first that means "none of these".
    """

    loss: torch.Tensor | None = None
    log_probabilities: torch.Tensor | None = None
    logits: torch.Tensor | None = None


class SpellingRanker(nn.Module):
    def __init__(self, config: WordRepairConfig) -> None:
        super().__init__()
        self.slips = nn.Embedding(config.slip_buckets, 1, padding_idx=PAD)
        self.hidden = nn.Linear(config.num_features + 3, config.ranker_size)
        self.output = nn.Linear(config.ranker_size, 1)

    def forward(
        self,
        fit: torch.Tensor,
        features: torch.Tensor,
        slip_ids: torch.Tensor,
        labels: torch.Tensor | None = None,
    ) -> WordRepairOutput:
        """A candidate with no slips is padding."""
        cost = self.slips(slip_ids).sum(-2)
        hidden = functional.gelu(self.hidden(torch.cat([fit / _CONTEXT_SCALE, features, cost], -1)))
        scores = (self.output(hidden) + cost)[..., 0].masked_fill(slip_ids[..., 0] == PAD, -1e4)
        logits = functional.pad(scores, (1, 0))
        return WordRepairOutput(None if labels is None else functional.cross_entropy(logits, labels), logits=logits)


class WordRepairModel(StrictModel):
    config_class = WordRepairConfig
    config: WordRepairConfig
    log_frequencies: torch.Tensor

    def __init__(self, config: WordRepairConfig) -> None:
        super().__init__(config)
        size = config.hidden_size
        self.register_buffer("log_frequencies", torch.zeros(config.vocab_size))
        self.words = nn.Embedding(config.vocab_size, size)
        self.lstms = nn.ModuleList(nn.LSTM(size, size, batch_first=True) for _ in range(2))
        self.projections = nn.ModuleList(nn.Linear(size, size) for _ in range(2))
        self.ranker = SpellingRanker(config)
        self.post_init()

    def _init_weights(self, module: nn.Module) -> None:
        if isinstance(module, nn.Embedding):
            initialization.normal_(module.weight, std=0.1 * (module is self.words))
        elif isinstance(module, nn.Linear | nn.LSTM):
            for weight in module.parameters():
                (initialization.xavier_uniform_ if weight.ndim > 1 else initialization.zeros_)(weight)

    def forward(
        self,
        input_ids: torch.Tensor,
        right_ids: torch.Tensor | None = None,
        candidate_ids: torch.Tensor | None = None,
        features: torch.Tensor | None = None,
        slip_ids: torch.Tensor | None = None,
    ) -> WordRepairOutput:
        """`input_ids` holds the words before each gap, and `right_ids` those after it, last word first.

        Without `right_ids`, the rows are running text and the result is the language models' loss.
        """
        if right_ids is None:
            losses = [self._loss(side, ids) for side, ids in enumerate((input_ids, input_ids.flip(1)))]
            return WordRepairOutput(torch.stack(losses).mean())
        rows = torch.arange(len(input_ids), device=input_ids.device)
        states = [
            self._read(side, ids)[rows, (ids != PAD).sum(1) - 1] for side, ids in enumerate((input_ids, right_ids))
        ]
        log_probabilities = (torch.stack(states, 1) @ self.words.weight.T + self.log_frequencies).log_softmax(-1)
        if candidate_ids is None:
            return WordRepairOutput(log_probabilities=log_probabilities)
        logits = self.ranker(self.fit(log_probabilities, candidate_ids), features, slip_ids).logits
        return WordRepairOutput(log_probabilities=log_probabilities, logits=logits)

    def fit(self, log_probabilities: torch.Tensor, candidate_ids: torch.Tensor) -> torch.Tensor:
        """How many nats likelier each context makes each candidate: (gaps, candidates, 2)."""
        gains = log_probabilities - self.log_frequencies
        return gains.gather(2, candidate_ids[:, None].expand(-1, 2, -1)).transpose(1, 2)

    def _read(self, side: int, ids: torch.Tensor) -> torch.Tensor:
        states = lstm_states(self.lstms[side], functional.dropout(self.words(ids), self.config.dropout, self.training))
        return self.projections[side](states)

    def _loss(self, side: int, ids: torch.Tensor) -> torch.Tensor:
        states, targets = self._read(side, ids[:, :-1]).flatten(0, 1), ids[:, 1:].flatten()
        if not self.training:
            return functional.cross_entropy(states @ self.words.weight.T + self.log_frequencies, targets)
        # A sample of rivals, each weighted by the inverse of its chance, stands in for the whole table.
        chances = ((self.log_frequencies * _SAMPLING_POWER).softmax(0) * self.config.sampled_words).clamp_max(1)
        rivals = (torch.rand_like(chances) < chances).nonzero()[:, 0]
        wrong = states @ self.words(rivals).T + (self.log_frequencies - chances.log())[rivals]
        right = (states * self.words(targets)).sum(1) + self.log_frequencies[targets]
        logits = torch.cat([right[:, None], wrong.masked_fill(rivals == targets[:, None], -1e4)], 1)
        return functional.cross_entropy(logits, torch.zeros_like(targets))
