"""What a proposer is given, and what it gives back."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Protocol

from hubmodels.correction.segments import Segment
from hubmodels.models.predictor import Reading
from hubmodels.text.edits import Edit, apply_edits
from hubmodels.text.tokens import CLOSING_MARKS, tokenise

_LEANS_BACK = (*CLOSING_MARKS, "-", ")", "'s")
# With more tokens between them, two edits seldom bear on each other.
_REACH = 2


def overlap(first: range, second: range) -> bool:
    """Whether two runs of tokens cannot both be replaced. An empty run is the gap before its start."""
    if not first and not second:
        return first.start == second.start
    return first.start < second.stop and second.start < first.stop


def word_spans(text: str, words: Iterable[str]) -> list[tuple[int, int]]:
    """Where each of the words that spell `text` starts and ends."""
    spans = []
    end = 0
    for word in words:
        start = text.index(word, end)
        end = start + len(word)
        spans.append((start, end))
    return spans


@dataclass(frozen=True)
class Proposal:
    """Put `new` in place of the segment's tokens `old`.

    One that `is_certain` comes from a rule or a dictionary, and is seldom wrong whatever the models say.
    """

    old: range
    new: str
    probability: float
    is_certain: bool = False

    @cached_property
    def new_words(self) -> list[str]:
        return [token.form for token in tokenise(self.new)]

    @cached_property
    def plain_new(self) -> str:
        """`new`, spelt just as `new_words` are."""
        return apply_edits(self.new, [Edit(token.start, token.end, token.form) for token in tokenise(self.new)])

    @property
    def places(self) -> range:
        """The tokens that it finds wrong. A missing word counts against the next."""
        return self.old or range(self.old.start, self.old.start + 1)

    def touches(self, other: "Proposal") -> bool:
        """True if only one of the two can be made."""
        return overlap(self.old, other.old)

    def distance_to(self, tokens: range) -> int:
        """How many tokens lie between."""
        return max(0, self.old.start - tokens.stop, tokens.start - self.old.stop)

    def is_close_to(self, other: "Proposal") -> bool:
        return self.distance_to(other.old) <= _REACH


@dataclass(frozen=True)
class Opinion:
    """What one proposer makes of one sentence. Only `proposals` is needed.

    `doubts` is the probability of an error at each token, and then at the end; a missing word counts against the next.
    `support` is its probability for an edit that another proposer offers.
    `hint` gives the code and the wording of a flag on a token, if it has one.
    `is_one_rewrite` says that the proposals were made together, and so agree with each other.
    """

    proposals: list[Proposal]
    doubts: Sequence[float] = ()
    support: Callable[[Proposal], float] | None = None
    hint: Callable[[int], tuple[str, str] | None] | None = None
    is_one_rewrite: bool = False


@dataclass
class Sentence:
    """A segment of a text, with the opinions that have been given on it, by their proposers' names.

    `rewordings` holds the corrected forms of it that have been tried, so that none is read twice.
    """

    reading: Reading
    segment: Segment
    opinions: dict[str, Opinion] = field(default_factory=dict)
    rewordings: dict[str, "Sentence"] = field(default_factory=dict)

    @property
    def span(self) -> tuple[int, int]:
        """Its place in the text."""
        return self.segment.tokens[0].start, self.segment.tokens[-1].end

    @property
    def word_doubts(self) -> list[float]:
        """The most doubt, or the surest proposal, so far in each space-separated word of the view, and at its end."""
        if not (rows := [opinion.doubts for opinion in self.opinions.values() if opinion.doubts]):
            return []
        doubts = [max(column) for column in zip(*rows, strict=True)]
        words: list[float] = []
        for proposal in (proposal for opinion in self.opinions.values() for proposal in opinion.proposals):
            for place in proposal.places:
                doubts[place] = max(doubts[place], proposal.probability)
        for (start, _), doubt in zip(self._view_spans, doubts, strict=False):
            words.append(doubt if start == 0 or self.segment.view[start - 1] == " " else max(doubt, words.pop()))
        return [*words, doubts[-1]]

    def words_after(self, *proposals: Proposal) -> tuple[str, ...]:
        """Equal for two proposals that have the same effect. Several must not touch each other."""
        words = list(self.segment.forms)
        for proposal in sorted(proposals, key=lambda proposal: (proposal.old.start, proposal.old.stop), reverse=True):
            words[proposal.old.start : proposal.old.stop] = proposal.new_words
        return tuple(words)

    def rewritten(self, proposals: Iterable[Proposal]) -> str:
        """The segment's view, after proposals that do not touch each other."""
        view = self.segment.view
        tokens = self._view_spans
        pieces = []
        position = 0
        for proposal in sorted(proposals, key=lambda proposal: (proposal.old.start, proposal.old.stop)):
            if position < proposal.old.start:
                pieces.append((position, view[tokens[position][0] : tokens[proposal.old.start - 1][1]]))
            pieces.append((proposal.old.start if proposal.old else -1, proposal.plain_new))
            position = proposal.old.stop
        if position < len(tokens):
            pieces.append((position, view[tokens[position][0] :]))
        result = ""
        for first, piece in (pair for pair in pieces if pair[1]):
            # Whatever stood hard against a bracket or a quotation mark still does.
            was_tight = first > 0 and tokens[first - 1][1] == tokens[first][0]
            is_tight = was_tight and not {result[-1:], piece[0]}.isdisjoint("\"'()/")
            is_tight = is_tight or not result or piece.startswith(_LEANS_BACK) or result.endswith(("(", "-"))
            is_tight = is_tight or (first == -1 and piece == "'" and result.endswith("s"))  # "My parents' car"
            result += piece if is_tight else f" {piece}"
        return result

    def view_span(self, tokens: range) -> tuple[int, int]:
        """The characters of the view that spell some tokens, or for none, the gap where they would stand."""
        spans = self._view_spans
        if tokens:
            return spans[tokens.start][0], spans[tokens.stop - 1][1]
        start = spans[tokens.start - 1][1] if tokens.start else 0
        return start, start + 1

    @cached_property
    def _view_spans(self) -> list[tuple[int, int]]:
        return word_spans(self.segment.view, self.segment.forms)


class Proposer(Protocol):
    name: str

    def read(self, texts: Sequence[Sequence[Sentence]]) -> list[Opinion]:
        """An opinion on each sentence of each text, in order. No text is empty."""
