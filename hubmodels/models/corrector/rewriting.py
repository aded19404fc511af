"""Sentences in, rewritten sentences out: one model or an ensemble, greedy or n-best."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import torch

from hubmodels.models.corrector.drafting import Hypothesis, decode
from hubmodels.models.corrector.processing_corrector import CorrectorProcessor, Rewrite, reverse_words
from hubmodels.models.corrector.runtime import Runtime, output_limit

_BEAM_ROWS = 64


class Rewriter:
    """Greedy decoding by the mean of the models that `loaders` return. Beam search uses the first.

    Loaders, not models, so that the float32 weights can be freed once they are in int8.
    """

    def __init__(
        self, loaders: Sequence[Callable[[], Any]], processor: CorrectorProcessor, right_to_left: bool = False
    ) -> None:
        self._loaders, self.processor = loaders, processor
        self._order: Callable[[str], str] = reverse_words if right_to_left else str
        self._is_reversed = right_to_left

    @cached_property
    def runtimes(self) -> list[Runtime]:
        return [Runtime(load()) for load in self._loaders]

    @cached_property
    def model(self) -> Any:
        return self._loaders[0]()

    def greedy(self, sentences: Sequence[str], boldness: float = 0.0) -> list[Rewrite]:
        """A sentence on which the model runs away comes back as it was."""
        unique = list(dict.fromkeys(sentences))
        sources = self.processor.piece_ids(unique, self.processor.config.prefix)
        drafts = self.processor.piece_ids([self._order(sentence) for sentence in unique])
        hypotheses = [Hypothesis(source, draft, boldness) for source, draft in zip(sources, drafts, strict=True)]
        if hypotheses:
            decode(self.runtimes, hypotheses)
        rewrites = {}
        for sentence, hypothesis in zip(unique, hypotheses, strict=True):
            rewrite = self.processor.rewrite(hypothesis.tokens, hypothesis.log_probabilities)
            if rewrite and self._is_reversed:
                rewrite = Rewrite(reverse_words(rewrite.text))
            rewrites[sentence] = rewrite or Rewrite(sentence)
        return [rewrites[sentence] for sentence in sentences]

    @torch.inference_mode()
    def n_best(self, sentences: Sequence[str], n: int) -> list[list[tuple[str, float]]]:
        """Up to `n` rewrites of each sentence by beam search, with their log-probabilities."""
        found: list[list[tuple[str, float]]] = [[] for _ in sentences]
        order = sorted(range(len(sentences)), key=lambda index: len(sentences[index]))
        size, end = max(1, _BEAM_ROWS // n), self.processor.config.eos_token_id
        for start in range(0, len(order), size):
            batch = order[start : start + size]
            inputs = self.processor([sentences[index] for index in batch]).to(self.model.device)
            output = self.model.generate(
                **inputs,
                num_beams=max(n, 2),
                num_return_sequences=n,
                length_penalty=0.0,
                max_new_tokens=output_limit(inputs.input_ids.shape[1]),
                output_scores=True,
                return_dict_in_generate=True,
            )
            for row, (ids, score) in enumerate(
                zip(output.sequences.tolist(), output.sequences_scores.tolist(), strict=True)
            ):
                if end in ids and (rewrite := self.processor.rewrite(ids[1 : ids.index(end) + 1])):
                    found[batch[row // n]].append((self._order(rewrite.text), score))
        return found
