"""What a proposer is given, and what it gives back."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Protocol

from hubmodels.correction.segments import Segment
from hubmodels.models.predictor import Reading
from hubmodels.text.tokens import CLOSING_MARKS, tokenise

_LEANS_BACK = (*CLOSING_MARKS, "-", ")", "'s")


@dataclass(frozen=True)
class Proposal:
    """Put `new` in place of the segment's tokens `old`."""

    old: range
    new: str
    probability: float

    @cached_property
    def new_words(self) -> list[str]:
        return [token.form for token in tokenise(self.new)]

    def touches(self, other: "Proposal") -> bool:
        """True if only one of the two can be made."""
        if not self.old and not other.old:
            return self.old.start == other.old.start
        return self.old.start < other.old.stop and other.old.start < self.old.stop


@dataclass(frozen=True)
class Opinion:
    """What one proposer makes of one sentence. Only `proposals` is needed.

    `doubts` is the probability of an error at each token, and then at the end; a missing word counts against the next.
    `support` is its probability for an edit that another proposer offers.
    `hint` gives the code and the wording of a flag on a token, if it has one.
    `is_one_rewrite` says that the proposals were made together, and so agree with each other.
    `is_certain` makes each proposal's probability the least confidence that its edit can have.
    """

    proposals: list[Proposal]
    doubts: Sequence[float] = ()
    support: Callable[[Proposal], float] | None = None
    hint: Callable[[int], tuple[str, str] | None] | None = None
    is_one_rewrite: bool = False
    is_certain: bool = False


@dataclass
class Sentence:
    """A segment of a text, with the opinions that have been given on it, by their proposers' names."""

    reading: Reading
    segment: Segment
    opinions: dict[str, Opinion] = field(default_factory=dict)

    @property
    def word_doubts(self) -> list[float]:
        """The most doubt, or the surest proposal, so far in each space-separated word of the view, and at its end."""
        if not (rows := [opinion.doubts for opinion in self.opinions.values() if opinion.doubts]):
            return []
        doubts, words = [max(column) for column in zip(*rows, strict=True)], list[float]()
        for proposal in (proposal for opinion in self.opinions.values() for proposal in opinion.proposals):
            for place in proposal.old or [proposal.old.start]:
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
        view, tokens, pieces, position = self.segment.view, self._view_spans, [], 0
        for proposal in sorted(proposals, key=lambda proposal: (proposal.old.start, proposal.old.stop)):
            if position < proposal.old.start:
                pieces.append((position, view[tokens[position][0] : tokens[proposal.old.start - 1][1]]))
            pieces.append((proposal.old.start if proposal.old else -1, proposal.new))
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
            result += " " * (not is_tight) + piece
        return result

    @cached_property
    def _view_spans(self) -> list[tuple[int, int]]:
        spans, end = [], 0
        for form in self.segment.forms:
            start = self.segment.view.index(form, end)
            spans.append((start, end := start + len(form)))
        return spans


class Proposer(Protocol):
    name: str

    def read(self, texts: Sequence[Sequence[Sentence]]) -> list[Opinion]:
        """An opinion on each sentence of each text, in order. No text is empty."""
