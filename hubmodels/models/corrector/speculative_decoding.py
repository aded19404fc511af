"""Speculative decoding, whose draft is the input itself, since most tokens are copies.

One pass checks a whole guess. The result is that of token-by-token greedy decoding.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy.special import log_softmax

from hubmodels.core.memory import give_back
from hubmodels.models.corrector.runtime import Runtime
from hubmodels.models.engine.packing import like_lengths
from hubmodels.models.engine.workers import in_parallel, worker_count

# Each step reads all the weights, so larger batches are quicker. This takes about 110 MB a core in Flan-T5-base.
_BATCH_TOKENS = 450
_LONGEST_GUESS = 7
# A guessed token is wasted if one before it is wrong, so a guess ends where that grows likely.
_LEAST_CHANCE = 0.5
_USUAL_DOUBT = 0.15
_ROOM_TO_GROW = 15
# In every T5.
_START, _END = 0, 1
_SEARCH_ORDER = (0, 1, 2, 3, -1, 4, -2, 5, -3, 6)
_CHOICES = 3


class Fork(NamedTuple):
    """A token that was not chosen, and how many nats less likely it was."""

    regret: float
    position: int
    token: int
    log_probability: float


@dataclass
class Hypothesis:
    """With `boldness`, a change wins over a copy that is up to that many nats likelier.

    The output begins with `opening`, tokens with their log-probabilities, whatever the model prefers.
    `doubts`, the chance of an error at each token of the draft, only save time. From `settled` on, the draft
    is copied unread.
    """

    source: Sequence[int]
    draft: Sequence[int]
    boldness: float = 0.0
    opening: Sequence[tuple[int, float]] = ()
    doubts: Sequence[float] = ()
    settled: int | None = None
    tokens: list[int] = field(default_factory=list)
    log_probabilities: list[float] = field(default_factory=list)
    forks: list[Fork] = field(default_factory=list)
    has_ended: bool = False
    _cursor: int = 0
    _copied_in_a_row: int = 2

    @property
    def is_done(self) -> bool:
        """Also if it has run away."""
        return self.has_ended or len(self.tokens) >= len(self.source) + _ROOM_TO_GROW

    def feed(self) -> list[int]:
        """The last token and a guess at the next ones."""
        guess = [token for token, _ in self.opening[len(self.tokens) :]] or list(self._guess())
        return [self.tokens[-1] if self.tokens else _START, *guess[:_LONGEST_GUESS]]

    def accept(self, fed: list[int], best: list[list[int]], scores: list[list[float]]) -> None:
        """`best` holds the likeliest tokens after each one fed, in order."""
        for index, (choices, choice_scores) in enumerate(zip(best, scores, strict=True)):
            token, score = self._choose(list(zip(choices, choice_scores, strict=True)))
            self.tokens.append(token)
            self.log_probabilities.append(score)
            self._follow(token)
            if token != _END and self.settled is not None and self._cursor > self.settled and self._copied_in_a_row > 1:
                self.tokens += self.draft[self._cursor :]
                self.log_probabilities += [0.0] * (len(self.draft) - self._cursor)
            self.has_ended = self.tokens[-1] == _END
            if self.is_done or fed[index + 1 : index + 2] != [token]:
                return

    def _guess(self) -> Iterator[int]:
        chance = (0.0, 0.8, 1.0)[min(2, self._copied_in_a_row)]
        last = len(self.draft) - 1 if self.settled is None else min(len(self.draft) - 1, self.settled)
        for place in range(self._cursor, min(last, self._cursor + _LONGEST_GUESS)):
            chance *= 1 - (self.doubts[place] if self.doubts else _USUAL_DOUBT)
            if chance < _LEAST_CHANCE:
                return
            yield self.draft[place]

    def branches(self, count: int, max_regret: float) -> list["Hypothesis"]:
        """Unfinished hypotheses that leave this finished one at its `count` closest choices."""
        path = list(zip(self.tokens, self.log_probabilities, strict=True))
        return [
            Hypothesis(self.source, self.tokens, opening=[*path[: fork.position], (fork.token, fork.log_probability)])
            for fork in sorted(self.forks)[:count]
            if fork.regret <= max_regret
        ]

    def _choose(self, choices: list[tuple[int, float]]) -> tuple[int, float]:
        position = len(self.tokens)
        if position < len(self.opening):
            return self.opening[position]
        is_copy = self._copied_in_a_row > 0 and self.draft[self._cursor : self._cursor + 1] == [choices[0][0]]
        prefers_change = is_copy and choices[1][1] + self.boldness > choices[0][1]
        chosen = choices.pop(1 if prefers_change else 0)
        self.forks += [Fork(chosen[1] - score, position, token, score) for token, score in choices]
        return chosen

    def _follow(self, token: int) -> None:
        for shift in _SEARCH_ORDER:
            place = self._cursor + shift
            if 0 <= place < len(self.draft) and self.draft[place] == token:
                self._cursor = place + 1
                self._copied_in_a_row = self._copied_in_a_row + 1 if shift == 0 else 1
                return
        self._copied_in_a_row = 0


def decode(runtimes: Sequence[Runtime], hypotheses: Sequence[Hypothesis]) -> None:
    """Complete each hypothesis. Several runtimes ensemble."""
    sizes = [len(hypothesis.source) for hypothesis in hypotheses]
    batches = like_lengths(sizes, _BATCH_TOKENS, worker_count())
    in_parallel(partial(_decode_batch, runtimes), ([hypotheses[place] for place in batch] for batch in batches))


def _decode_batch(runtimes: Sequence[Runtime], live: list[Hypothesis]) -> None:
    batches = [runtime([hypothesis.source for hypothesis in live]) for runtime in runtimes]
    while live:
        written = [[_START, *hypothesis.tokens][:-1] for hypothesis in live]
        fed = [hypothesis.feed() for hypothesis in live]
        best, scores = _likeliest([batch.step(written, fed) for batch in batches])
        row = 0
        for hypothesis, tokens in zip(live, fed, strict=True):
            rows = slice(row, row := row + len(tokens))
            hypothesis.accept(tokens, best[rows], scores[rows])
        kept = [place for place, hypothesis in enumerate(live) if not hypothesis.is_done]
        last = [place for place in kept if place >= len(kept)]
        kept = [last.pop() if live[place].is_done else place for place in range(len(kept))]
        live = [live[place] for place in kept]
        for batch in batches:
            batch.keep(kept)
    batches.clear()
    give_back()


def _likeliest(steps: Sequence[np.ndarray]) -> tuple[list[list[int]], list[list[float]]]:
    """By the mean of the models' `steps`, which it overwrites. A few passes of argmax beat a partial sort."""
    scores = steps[0] if len(steps) == 1 else log_softmax(np.mean(steps, 0), -1)
    rows = np.arange(len(scores))
    tokens = []
    found = []
    for _ in range(_CHOICES):
        tokens.append(scores.argmax(1))
        found.append(scores[rows, tokens[-1]])
        scores[rows, tokens[-1]] = -np.inf
    return np.transpose(tokens).tolist(), np.transpose(found).tolist()
