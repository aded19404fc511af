"""Sentences in, rewritten sentences out: one model or an ensemble, greedy or n-best."""

import math
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from itertools import zip_longest
from pathlib import Path
from typing import Any, Self

import torch

from hubmodels.core.downloads import model_folder
from hubmodels.models.corrector.configuration_corrector import LEFT_TO_RIGHT, RIGHT_TO_LEFT, CorrectorConfig
from hubmodels.models.corrector.graph import convert
from hubmodels.models.corrector.modeling_corrector import CorrectorModel
from hubmodels.models.corrector.processing_corrector import CorrectorProcessor, Rewrite, reverse_words
from hubmodels.models.corrector.runtime import EngineBatch, Runtime, TorchBatch
from hubmodels.models.corrector.speculative_decoding import Hypothesis, decode
from hubmodels.models.engine.memory import Memory
from hubmodels.models.engine.sessions import converted, uses_engine

# A runner-up that is this many nats behind says nothing.
_MAX_REGRET = 4.0
# After the last word with this much doubt, the model need not write the rest of the sentence out.
_LEAST_DOUBT = 0.1
_REMEMBERED_SENTENCES = 2000
# A sentence, the boldness, and the place from which it is copied.
_Key = tuple[str, float, int | None]


def runtime_of(model: Any, processor: CorrectorProcessor, in_int8: bool = True) -> Runtime:
    """For a model in memory, which may have been changed since it was loaded."""
    if not uses_engine(model.device):
        return partial(TorchBatch, model)
    return partial(EngineBatch, converted(convert, lambda: (model, processor), in_int8=in_int8))


def _saved_runtime(checkpoint: str | Path, adapter: str, device: torch.device, processor: Any) -> Runtime:
    load = partial(CorrectorModel.from_pretrained, checkpoint, adapter=adapter)
    if not uses_engine(device):
        return partial(TorchBatch, load().to(device))  # type: ignore[arg-type]
    config = CorrectorConfig.from_pretrained(checkpoint)
    folders = map(model_folder, [checkpoint] if config.includes_base else [checkpoint, config.base_model])
    return partial(EngineBatch, converted(convert, lambda: (load(), processor), [*folders, adapter]))


class Rewriter:
    """Decodes by the mean of the runtimes that `loaders` return. It remembers its latest sentences."""

    def __init__(
        self, loaders: Sequence[Callable[[], Runtime]], processor: CorrectorProcessor, right_to_left: bool = False
    ) -> None:
        self._loaders = loaders
        self.processor = processor
        self._is_reversed = right_to_left
        self._memory = Memory[_Key, Hypothesis](_REMEMBERED_SENTENCES)

    @classmethod
    def load(cls, checkpoints: Sequence[str | Path], device: torch.device, adapter: str = LEFT_TO_RIGHT) -> Self:
        """Several checkpoints on one tokenizer form an ensemble, under the config of the first."""
        processor = CorrectorProcessor.from_pretrained(checkpoints[0])
        loaders = [partial(_saved_runtime, name, adapter, device, processor) for name in checkpoints]
        return cls(loaders, processor, adapter == RIGHT_TO_LEFT)

    @cached_property
    def runtimes(self) -> list[Runtime]:
        return [load() for load in self._loaders]

    def greedy(
        self, sentences: Sequence[str], boldness: float = 0.0, doubts: Sequence[Sequence[float]] = ()
    ) -> list[Rewrite]:
        """A sentence on which the model runs away comes back as it was.

        `doubts` may give, for each sentence, the chance of an error in each of its words and then at its end.
        """
        found = self._decoded(sentences, boldness, doubts)
        return [self._rewrite(best) or Rewrite(sentence) for sentence, best in zip(sentences, found, strict=True)]

    def n_best(self, sentences: Sequence[str], n: int, max_regret: float = math.inf) -> list[list[tuple[str, float]]]:
        """Up to `n` rewrites of each sentence, likeliest first, with their log-probabilities.

        They are the greedy rewrite and those that leave it at its closest choices, which unlike beams
        can be drafted. A choice that is over `max_regret` nats worse is not followed.
        """
        greedy = zip(sentences, self._decoded(sentences), strict=True)
        paths = {sentence: [best, *best.branches(n - 1, max_regret)] for sentence, best in greedy}
        decode(self.runtimes, [branch for found in paths.values() for branch in found[1:]])
        ranked = {}
        for sentence, found in paths.items():
            scores: dict[str, float] = {}
            for path in sorted(found, key=lambda path: -sum(path.log_probabilities)):
                if rewrite := self._rewrite(path):
                    scores.setdefault(rewrite.text, sum(path.log_probabilities))
            ranked[sentence] = list(scores.items())
        return [ranked[sentence] for sentence in sentences]

    def _decoded(
        self, sentences: Sequence[str], boldness: float = 0.0, doubts: Sequence[Sequence[float]] = ()
    ) -> list[Hypothesis]:
        sources = self.processor.piece_ids(sentences, self.processor.config.prefix)
        drafts = self.processor.piece_ids(list(map(reverse_words, sentences)) if self._is_reversed else sentences)
        keys = []
        wanted = {}
        for sentence, source, draft, of_words in zip_longest(sentences, sources, drafts, doubts):
            hypothesis = Hypothesis(source, draft, boldness)
            if of_words and not self._is_reversed:
                hypothesis.doubts = self.processor.spread_over_pieces(of_words, draft)
                doubted = (place for place, doubt in enumerate(hypothesis.doubts, 1) if doubt >= _LEAST_DOUBT)
                hypothesis.settled = max(doubted, default=0)
            keys.append((sentence, boldness, hypothesis.settled))
            wanted[keys[-1]] = hypothesis

        def decoded(new: Sequence[_Key]) -> list[Hypothesis]:
            hypotheses = [wanted[key] for key in new]
            decode(self.runtimes, hypotheses)
            return hypotheses

        return self._memory.results(keys, decoded)

    def _rewrite(self, hypothesis: Hypothesis) -> Rewrite | None:
        forks = [fork[1:] for fork in hypothesis.forks if fork.regret < _MAX_REGRET]
        rewrite = self.processor.rewrite(hypothesis.tokens, hypothesis.log_probabilities, forks)
        return Rewrite(reverse_words(rewrite.text)) if rewrite and self._is_reversed else rewrite
