"""Between raw text and T5's pieces. T5 drops line breaks and many characters, so its output is
only ever compared with its input, never shown."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from rapidfuzz.distance import Prefix
from transformers import BatchEncoding

from hubmodels.models.adapter_processing import AdapterProcessor
from hubmodels.models.corrector.configuration_corrector import CorrectorConfig

_WORD_START = "▁"


@dataclass(frozen=True)
class Rewrite:
    """A model's output, with the end offset and log-probability of each of its pieces.

    `runners_up` are pieces that it did not choose: where each would have begun, its text and its log-probability.
    """

    text: str
    piece_ends: Sequence[int] = ()
    log_probabilities: Sequence[float] = ()
    runners_up: Sequence[tuple[int, str, float]] = ()

    def probability(self, start: int, end: int) -> float:
        """Of the pieces that spell `text[start:end]`. The end mark stands just past the text."""
        first, last = bisect_right(self.piece_ends, start), bisect_left(self.piece_ends, end)
        return math.exp(sum(self.log_probabilities[first : last + 1]))

    def chance_of(self, other: str, start: int) -> float:
        """The probability of the likeliest runner-up, from `start` on, that leads towards `other`."""
        shared = Prefix.similarity(self.text, other)
        found = (s for at, piece, s in self.runners_up if start <= at <= shared and other.startswith(piece, at))
        return math.exp(max(found, default=-math.inf))


def reverse_words(sentence: str) -> str:
    """The order in which a right-to-left model writes. It is its own inverse."""
    return " ".join(reversed(sentence.split()))


class CorrectorProcessor(AdapterProcessor):
    config_class = CorrectorConfig

    @cached_property
    def _pieces(self) -> list[str]:
        ids = self.tokenizer.get_vocab()
        return sorted(ids, key=ids.__getitem__)

    @cached_property
    def _alphabet(self) -> frozenset[str]:
        return frozenset(piece for piece in self._pieces if len(piece) == 1) - {_WORD_START, "<"}

    def __call__(self, sentences: str | Sequence[str]) -> BatchEncoding:
        """Padded tensors for `generate`."""
        sentences = [sentences] if isinstance(sentences, str) else sentences
        return self.tokenizer([self.config.prefix + s for s in sentences], padding=True, return_tensors="pt")

    def can_read(self, word: str) -> bool:
        return self._alphabet.issuperset(word)

    def piece_ids(self, sentences: Sequence[str], prefix: str = "") -> list[list[int]]:
        return self.tokenizer([prefix + s for s in sentences], verbose=False).input_ids if sentences else []

    def spread_over_pieces(self, values: Sequence[float], ids: Sequence[int]) -> list[float]:
        """`values` has one for each word of the sentence that `ids` spell, and then one for its end."""
        words = accumulate(self._pieces[piece].startswith(_WORD_START) for piece in ids[:-1])
        return [*(values[min(word, len(values)) - 1] for word in words), values[-1]]

    def rewrite(
        self, ids: Sequence[int], log_probabilities: Sequence[float] = (), forks: Sequence[tuple[int, int, float]] = ()
    ) -> Rewrite | None:
        """None unless `ids` are ordinary pieces and then the end mark. A fork is a position, an id and its score."""
        special = range(len(self._pieces) - 100, self.config.vocab_size)  # T5's sentinels and spare rows
        body = ids[:-1]
        if (
            not body
            or ids[-1] != self.config.eos_token_id
            or any(i in special or i <= self.tokenizer.unk_token_id for i in body)
        ):
            return None
        pieces = [self._pieces[piece].replace(_WORD_START, " ") for piece in body]
        pieces[0] = pieces[0].lstrip()
        ends = list(accumulate(map(len, pieces)))
        runners_up = [
            (ends[position - 1] if position else 0, self._spelt(piece, position), score)
            for position, piece, score in forks
            if self.tokenizer.unk_token_id < piece < special.start
        ]
        return Rewrite("".join(pieces), [*ends, ends[-1] + 1], log_probabilities, runners_up)

    def _spelt(self, piece: int, position: int) -> str:
        """T5 has no piece for the word "a", so a bare word start nearly always means that."""
        text = " a " if self._pieces[piece] == _WORD_START else self._pieces[piece].replace(_WORD_START, " ")
        return text if position else text.lstrip()
