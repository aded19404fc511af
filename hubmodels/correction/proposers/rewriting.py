"""Proposals from any model that writes a sentence out again."""

from collections.abc import Sequence
from typing import Protocol

from rapidfuzz.distance import Prefix

from hubmodels.correction.alignment import Alignment, Change, align
from hubmodels.correction.proposals import Opinion, Proposal, Sentence


class Rewrite(Protocol):
    @property
    def text(self) -> str: ...

    def probability(self, start: int, end: int) -> float:
        """Of `text[start:end]`, after what comes before it."""

    def chance_of(self, other: str, start: int) -> float:
        """Of turning, at `start` or later, towards `other` instead."""


class Rewriter(Protocol):
    def greedy(
        self, sentences: Sequence[str], boldness: float = 0.0, doubts: Sequence[Sequence[float]] = ()
    ) -> Sequence[Rewrite]:
        """`doubts` are `Sentence.word_doubts`, which it is free to ignore."""

    def n_best(self, sentences: Sequence[str], n: int, max_regret: float) -> list[list[tuple[str, float]]]: ...


class RewriteProposer:
    def __init__(self, rewriter: Rewriter, follows_doubts: bool = False, name: str = "rewriter") -> None:
        self.rewriter = rewriter
        self.follows_doubts = follows_doubts
        self.name = name

    def read(self, texts: Sequence[Sequence[Sentence]]) -> list[Opinion]:
        sentences = [sentence for text in texts for sentence in text]
        doubts = [sentence.word_doubts for sentence in sentences if self.follows_doubts]
        rewrites = self.rewriter.greedy([sentence.segment.view for sentence in sentences], doubts=doubts)
        return [_opinion(sentence, rewrite) for sentence, rewrite in zip(sentences, rewrites, strict=True)]


def as_proposal(alignment: Alignment, rewrite: str, change: Change, probability: float) -> Proposal:
    target, new = alignment.target, change.new
    return Proposal(change.old, rewrite[target[new.start].start : target[new[-1]].end] if new else "", probability)


def _opinion(sentence: Sentence, rewrite: Rewrite) -> Opinion:
    alignment, text = align(sentence.reading.text, sentence.segment, rewrite.text), rewrite.text
    changes = [change for change in alignment.changes if change.old or change.new]
    made = [as_proposal(alignment, text, change, 0.0) for change in changes]
    ends = [0, *(token.end for token in alignment.target)]

    def offset(place: int) -> int:
        """Where the rewrite stands when it comes to a token of the source."""
        earlier = [change for change in changes if change.old.stop <= place and change.old.start < place]
        return ends[min(place + sum(len(change.new) - len(change.old) for change in earlier), len(ends) - 1)]

    def support(proposal: Proposal) -> float:
        other = sentence.rewritten([*(p for p in made if not p.touches(proposal)), proposal])
        return rewrite.chance_of(other, offset(proposal.old.start))

    places = range(len(sentence.segment.forms) + 1)
    doubts = [1 - rewrite.probability(offset(place), max(offset(place) + 1, offset(place + 1))) for place in places]
    proposals = []
    for change, proposal in zip(changes, made, strict=True):
        start, undone = ends[change.new.start], sentence.rewritten(p for p in made if p is not proposal)
        # A dropped word or ending shows only in what comes instead.
        probability = rewrite.probability(start, max(ends[change.new.stop], Prefix.similarity(text, undone) + 1))
        proposals.append(Proposal(proposal.old, proposal.new, probability))
        for place in proposal.old or [proposal.old.start]:
            doubts[place] = max(probability, 0.9 - rewrite.chance_of(undone, start))
    return Opinion(proposals, doubts, support, is_one_rewrite=True)
