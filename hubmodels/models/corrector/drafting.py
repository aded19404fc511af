"""Greedy decoding that guesses the next tokens from the input, since most of them are copies.

One pass checks a whole guess. The result is that of token-by-token greedy decoding.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

import torch

from hubmodels.models.corrector.runtime import MAX_DRAFT, Feed, Group, Runtime, output_limit, padded_size

# Bounds the attention caches to about 400 MB for a base-sized model.
_BATCH_TOKENS = 2048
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
    """

    source: Sequence[int]
    draft: Sequence[int]
    boldness: float = 0.0
    opening: Sequence[tuple[int, float]] = ()
    tokens: list[int] = field(default_factory=list)
    log_probabilities: list[float] = field(default_factory=list)
    forks: list[Fork] = field(default_factory=list)
    has_ended: bool = False
    _cursor: int = 0
    _copied_in_a_row: int = MAX_DRAFT

    @property
    def is_done(self) -> bool:
        return self.has_ended or len(self.tokens) >= output_limit(len(self.source))

    def feed(self, start_token: int) -> list[int]:
        """The last token and a guess at the next ones, which is bolder after a run of copies."""
        length = min(MAX_DRAFT - 1, 2 * self._copied_in_a_row)
        guess = self.draft[self._cursor : min(self._cursor + length, len(self.draft) - 1)]
        guess = [token for token, _ in self.opening[len(self.tokens) :][: MAX_DRAFT - 1]] or guess
        return [self.tokens[-1] if self.tokens else start_token, *guess]

    def accept(self, fed: list[int], best: list[list[int]], scores: list[list[float]], end_token: int) -> None:
        """`best` holds the likeliest tokens after each one fed, in order."""
        for index, (choices, choice_scores) in enumerate(zip(best, scores, strict=True)):
            token, score = self._choose(list(zip(choices, choice_scores, strict=True)))
            self.tokens.append(token)
            self.log_probabilities.append(score)
            self.has_ended = token == end_token
            self._follow(token)
            if self.is_done or fed[index + 1 : index + 2] != [token]:
                return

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
        chosen = choices.pop(is_copy and choices[1][1] + self.boldness > choices[0][1])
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
    batch: list[Hypothesis] = []
    tokens = 0
    for hypothesis in sorted(hypotheses, key=lambda h: len(h.source)):
        batch.append(hypothesis)
        tokens += padded_size(len(hypothesis.source))
        if tokens >= _BATCH_TOKENS:
            _decode_batch(runtimes, batch)
            batch, tokens = [], 0
    if batch:
        _decode_batch(runtimes, batch)


@torch.inference_mode()
def _decode_batch(runtimes: Sequence[Runtime], batch: list[Hypothesis]) -> None:
    config = runtimes[0].config
    members = [list(same) for _, same in groupby(batch, lambda h: padded_size(len(h.source)))]
    caches = [runtime.encode([[h.source for h in group] for group in members]) for runtime in runtimes]
    while live := [index for index, group in enumerate(members) if group]:
        fed = [[h.feed(config.pad_token_id) for h in members[index]] for index in live]
        feeds = [Feed(tokens, [len(h.tokens) for h in members[i]]) for i, tokens in zip(live, fed, strict=True)]
        steps = [runtime.step([cache[i] for i in live], feeds) for runtime, cache in zip(runtimes, caches, strict=True)]
        mean = steps[0] if len(steps) == 1 else torch.stack(steps).mean(0).log_softmax(-1)
        scores, best = (column.tolist() for column in mean.topk(_CHOICES))
        row = 0
        for index, group_fed in zip(live, fed, strict=True):
            for hypothesis, tokens in zip(members[index], group_fed, strict=True):
                rows = slice(row, row + len(tokens))
                hypothesis.accept(tokens, best[rows], scores[rows], config.eos_token_id)
                row = rows.stop
            _retire(members[index], [cache[index] for cache in caches])


def _retire(members: list[Hypothesis], caches: list[Group]) -> None:
    """Fill each finished sentence's slot from the end, so that the live ones stay a prefix."""
    for slot in reversed(range(len(members))):
        if members[slot].is_done:
            last = members.pop()
            if slot < len(members):
                members[slot] = last
                for cache in caches:
                    cache.move(len(members), slot)
