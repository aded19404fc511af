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
_REFILL_SHARE = 0.3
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


@dataclass
class _Cohort:
    """Unfinished hypotheses of one size, with each runtime's caches for them."""

    members: list[Hypothesis]
    caches: list[Group]

    def retire(self) -> None:
        """Fill each finished sentence's slot from the end, so that the live ones stay a prefix."""
        for slot in reversed(range(len(self.members))):
            if self.members[slot].is_done:
                last = self.members.pop()
                if slot < len(self.members):
                    self.members[slot] = last
                    for cache in self.caches:
                        cache.move(len(self.members), slot)


@torch.inference_mode()
def decode(runtimes: Sequence[Runtime], hypotheses: Sequence[Hypothesis]) -> None:
    """Complete each hypothesis. Several runtimes ensemble.

    A step costs much the same for few sentences as for many, so new ones join before the slowest finish.
    """
    waiting, cohorts = sorted(hypotheses, key=_size), list[_Cohort]()
    while waiting or cohorts:
        tokens = sum(_size(hypothesis) for cohort in cohorts for hypothesis in cohort.members)
        if waiting and tokens <= _BATCH_TOKENS * _REFILL_SHARE:
            cohorts = [_Cohort(c.members, [cache.first(len(c.members)) for cache in c.caches]) for c in cohorts]
            cohorts += _admit(runtimes, waiting, _BATCH_TOKENS - tokens)
        _step(runtimes, cohorts)
        cohorts = [cohort for cohort in cohorts if cohort.members]


def _size(hypothesis: Hypothesis) -> int:
    return padded_size(len(hypothesis.source))


def _admit(runtimes: Sequence[Runtime], waiting: list[Hypothesis], room: int) -> list[_Cohort]:
    """The longest go first, as they take the most steps."""
    admitted = []
    while waiting and room > 0:
        admitted.append(waiting.pop())
        room -= _size(admitted[-1])
    members = [list(same) for _, same in groupby(admitted, _size)]
    caches = [runtime.encode([[h.source for h in group] for group in members]) for runtime in runtimes]
    return [_Cohort(group, own) for group, *own in zip(members, *caches, strict=True)]


def _step(runtimes: Sequence[Runtime], cohorts: Sequence[_Cohort]) -> None:
    config = runtimes[0].config
    fed = [[h.feed(config.pad_token_id) for h in cohort.members] for cohort in cohorts]
    feeds = [Feed(tokens, [len(h.tokens) for h in c.members]) for c, tokens in zip(cohorts, fed, strict=True)]
    steps = [runtime.step([c.caches[index] for c in cohorts], feeds) for index, runtime in enumerate(runtimes)]
    mean = steps[0] if len(steps) == 1 else torch.stack(steps).mean(0).log_softmax(-1)
    scores, best = (column.tolist() for column in mean.topk(_CHOICES))
    row = 0
    for cohort, cohort_fed in zip(cohorts, fed, strict=True):
        for hypothesis, tokens in zip(cohort.members, cohort_fed, strict=True):
            rows = slice(row, row + len(tokens))
            hypothesis.accept(tokens, best[rows], scores[rows], config.eos_token_id)
            row = rows.stop
        cohort.retire()
