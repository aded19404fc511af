"""Between raw text and the tagger's windows: neighbouring sentences, as words and word pieces."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, chain, repeat

import torch
from torch.nn.utils.rnn import pad_sequence
from transformers import BatchEncoding

from hubmodels.models.adapter_processing import AdapterProcessor
from hubmodels.models.tagger.configuration_tagger import TaggerConfig
from hubmodels.text.passages import Passage, passages
from hubmodels.text.tokens import CLOSING_MARKS

PARAGRAPH_END = "\n"
_MAX_WORD_PIECES = 8


@dataclass
class Window:
    """`firsts` has the place in `words` where each of its passages begins."""

    words: list[str] = field(default_factory=list)
    pieces: list[list[int]] = field(default_factory=list)
    firsts: list[int] = field(default_factory=list)

    @property
    def size(self) -> int:
        return sum(map(len, self.pieces))


class TaggerProcessor(AdapterProcessor):
    config_class = TaggerConfig

    def __call__(self, texts: str | Sequence[str]) -> BatchEncoding:
        """Padded tensors with a row for each window. A long text has several."""
        texts = [texts] if isinstance(texts, str) else texts
        return self.tensors([window for text in texts for window in self.windows(text, list(passages(text)))])

    def windows(self, text: str, found: Sequence[Passage], sizes: Iterable[int] | None = None) -> Iterator[Window]:
        """Each takes passages while they fit the next of `sizes`, and at least one."""
        limits = iter(sizes or repeat(self.config.window_pieces))
        window, limit = Window(), next(limits)
        for passage, words in zip(found, passage_words(text, found), strict=True):
            spelt = [f" {word}" if _has_space(passage, index) else word for index, word in enumerate(passage.forms)]
            spelt += words[len(spelt) :]
            rows = self.tokenizer(spelt, add_special_tokens=False, split_special_tokens=True).input_ids
            if window.words and window.size + sum(map(len, rows)) > limit:
                yield window
                window, limit = Window(), next(limits)
            window.firsts.append(len(window.words))
            window.words += words
            # The ends of a very long word say enough about it, and a passage then always fits the model.
            window.pieces += [row[: _MAX_WORD_PIECES - 1] + row[_MAX_WORD_PIECES - 1 :][-1:] for row in rows]
        if window.words:
            yield window

    def inputs(self, window: Window) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """The `input_ids` and the `word_starts`."""
        ids = (self.tokenizer.bos_token_id, *chain.from_iterable(window.pieces), self.tokenizer.eos_token_id)
        return ids, tuple(accumulate(map(len, window.pieces), initial=1))

    def tensors(self, windows: Sequence[Window]) -> BatchEncoding:
        ids, starts = (list(map(torch.tensor, rows)) for rows in zip(*map(self.inputs, windows), strict=True))
        return BatchEncoding(
            {
                "input_ids": pad_sequence(ids, batch_first=True, padding_value=self.tokenizer.pad_token_id),
                "attention_mask": pad_sequence([torch.ones_like(row) for row in ids], batch_first=True),
                "word_starts": pad_sequence(starts, batch_first=True, padding_value=1),
            }
        )


def passage_words(text: str, found: Sequence[Passage]) -> Iterator[list[str]]:
    """Each passage's forms, and a mark if a new paragraph follows it."""
    for index, passage in enumerate(found, 1):
        between = text[passage.tokens[-1].end : found[index].tokens[0].start] if index < len(found) else ""
        ends_paragraph = not passage.is_cut_at_end and len(f"{between}.".splitlines()) > 1
        yield [*passage.forms, PARAGRAPH_END] if ends_paragraph else list(passage.forms)


def _has_space(passage: Passage, index: int) -> bool:
    """Spacing around punctuation is left to a rule, so the tagger reads it as it should be."""
    token, before = passage.tokens[index], passage.tokens[index - 1]
    if index == 0 or (before.form in CLOSING_MARKS and token.kind == "word" and len(token.form) > 1):
        return True
    return token.form not in CLOSING_MARKS and token.start > before.end
