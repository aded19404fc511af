"""Fluency-boost learning (Ge, Wei and Zhou, 2018): models write more sentence pairs to learn from.

The added pairs are model-made. Back-boost takes them from an error generator, self-boost from the
corrector's own near misses, and dual-boost from both, each model learning from the other's.
"""

import logging
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from hubmodels.core.sharding import in_shards
from hubmodels.training.data.pairs import Pair

log = logging.getLogger(__name__)
METHODS = ("none", "back", "self", "dual")
# For each correct sentence, less fluent versions of it.
Candidates = dict[str, list[str]]


class Learner(Protocol):
    def learn(self, stages: Sequence[Sequence[Pair]]) -> None: ...

    def n_best(self, sentences: Sequence[str], n: int) -> list[list[str]]: ...


@dataclass(frozen=True)
class BoostSettings:
    """A candidate is kept if the correct sentence is `sigma` times as fluent.

    At most `cap` pairs are added per original pair. `budget` fixes the pairs in an epoch, so that
    methods can be compared at equal cost.
    """

    method: str = "none"
    sigma: float = 1.05
    n_best: int = 10
    cap: float = 1.0
    budget: int | None = None
    generator_budget: int | None = None
    seed: int = 0


@dataclass
class Booster:
    """`make_generator` is called only by the methods that need an error generator."""

    corrector: Learner
    make_generator: Callable[[], Learner]
    fluency: Callable[[Sequence[str]], list[float]]
    settings: BoostSettings
    _from_corrector: Candidates = field(default_factory=dict)
    _from_generator: Candidates = field(default_factory=dict)

    def train(self, stages: Sequence[Sequence[Pair]], native: Sequence[str], epochs: int, is_trained: bool) -> None:
        """Unless the corrector `is_trained` already, its first epoch has no added pairs."""
        rng, method = random.Random(self.settings.seed), self.settings.method
        original = [pair for stage in stages for pair in stage]
        unchanged = [Pair(sentence, sentence) for sentence in native]
        generator = None
        for epoch in range(epochs):
            added: list[Pair] = []
            if method != "none" and (epoch or is_trained):
                limit = round(self.settings.cap * len(original))
                asked = rng.sample(original + unchanged, min(limit, len(original) + len(unchanged)))
                if method in ("self", "dual"):
                    self._collect(self._from_corrector, self.corrector, [pair.source for pair in asked], asked)
                if method == "dual" or (method == "back" and generator is None):
                    generator = generator or self.make_generator()
                    misses = _sample([self._from_corrector], limit, rng)
                    mixed = _mixed([original], misses, self.settings.generator_budget, rng)
                    generator.learn([[Pair(pair.target, pair.source) for pair in stage] for stage in mixed])
                if generator:
                    self._collect(self._from_generator, generator, [pair.target for pair in asked], asked)
                # In dual-boost the corrector's own misses reach it too, as in the paper's union of both sets.
                added = _sample([self._from_corrector, self._from_generator], limit, rng)
            log.info("epoch %d adds %d model-made pairs", epoch + 1, len(added))
            self.corrector.learn(_mixed(stages, unchanged + added, self.settings.budget, rng))

    def _collect(self, candidates: Candidates, model: Learner, inputs: Sequence[str], pairs: Sequence[Pair]) -> None:
        written = in_shards(lambda share: model.n_best(share, self.settings.n_best), inputs)
        sentences = sorted({*(pair.target for pair in pairs), *(text for texts in written for text in texts)})
        fluency = dict(zip(sentences, in_shards(self.fluency, sentences), strict=True))
        for pair, texts in zip(pairs, written, strict=True):
            for text in texts:
                is_worse = text != pair.target and fluency[pair.target] / fluency[text] >= self.settings.sigma
                if is_worse and text not in candidates.get(pair.target, ()):
                    candidates.setdefault(pair.target, []).append(text)


def _mixed(
    stages: Sequence[Sequence[Pair]], extra: list[Pair], budget: int | None, rng: random.Random
) -> list[list[Pair]]:
    """The extra pairs join the first stage, so that an epoch ends on the best data."""
    mixed = [[*stages[0], *extra], *map(list, stages[1:])]
    share = (budget or 0) / sum(map(len, mixed))
    return [rng.sample(stage, round(share * len(stage))) for stage in mixed] if 0 < share < 1 else mixed


def _sample(sources: Sequence[Candidates], limit: int, rng: random.Random) -> list[Pair]:
    """One candidate, at random, for each of up to `limit` correct sentences."""
    targets = sorted({target for candidates in sources for target in candidates})
    return [
        Pair(rng.choice([text for candidates in sources for text in candidates.get(target, ())]), target)
        for target in rng.sample(targets, min(limit, len(targets)))
    ]
