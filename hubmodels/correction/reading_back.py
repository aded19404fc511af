"""A sentence as it stands after some edits, and what the readers then make of it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from hubmodels.correction.candidates import Evidence, scaled
from hubmodels.correction.explanations.grouping import Group, grouped
from hubmodels.correction.explanations.matching import Matcher
from hubmodels.correction.explanations.pieces import cut, differences
from hubmodels.correction.guards import verbatim_tokens
from hubmodels.correction.proposals import Opinion, Proposal, Sentence, overlap, word_spans
from hubmodels.correction.segments import Segment
from hubmodels.models.predictor import Reading
from hubmodels.text.tokens import tokenise

# Tokens of one form of the sentence, and those that stand for them in the other.
Pair = tuple[range, range]


@dataclass
class ReadBack:
    """`corrected` is `original` after the proposals `made`. Its opinions are the readers'."""

    original: Sentence
    made: Sequence[Proposal]
    corrected: Sentence

    @classmethod
    def of(cls, original: Sentence, made: Sequence[Proposal]) -> Self:
        """The corrected sentence has no opinions yet, unless it was read before."""
        view = original.rewritten(made)
        words = list(original.words_after(*made))
        known = original.rewordings.get(view)
        if known is None or known.segment.forms != words:
            original.rewordings[view] = _on_its_own(original.segment, view, words)
        return cls(original, made, original.rewordings[view])

    @cached_property
    def doubts(self) -> list[float]:
        """The chance of an error at each token of the corrected sentence, and then at its end."""
        rows = [opinion.doubts for opinion in self._opinions if opinion.doubts]
        nothing = [0.0] * (len(self.corrected.segment.forms) + 1)
        columns = enumerate(zip(nothing, *rows, strict=True))
        return [0.0 if place in self._verbatim else max(column) for place, column in columns]

    @cached_property
    def objections(self) -> list[Proposal]:
        """What the rules that are certain still find wrong."""
        proposals = (proposal for opinion in self._opinions for proposal in opinion.proposals)
        return [found for found in proposals if found.is_certain and self._verbatim.isdisjoint(found.places)]

    def place_of(self, old: range) -> range:
        """Where tokens of the original stand in the corrected sentence."""
        return _carried(old, self._pairs)[1]

    def doubt_at(self, place: int) -> float:
        """For a token of the original that no edit has changed."""
        return self.doubts[self.place_of(range(place, place + 1)).start]

    def follow_ups(self) -> Iterator[Proposal]:
        """What the readers still propose, as changes to the original."""
        for opinion in self._opinions:
            for proposal in opinion.proposals:
                if change := self._in_original(proposal):
                    yield change

    def evidence(self, edit: Proposal) -> Evidence:
        """How one of the edits `made` reads in its place."""
        new = self.place_of(edit.old)
        doubts = self.doubts
        stop = max(new.stop, new.start + 1)
        undoing = Proposal(new, " ".join(self.original.segment.forms[edit.old.start : edit.old.stop]), 0.0)
        proposals = [proposal for opinion in self._opinions for proposal in opinion.proposals]
        undone = [opinion.support(undoing) for opinion in self._opinions if opinion.support]
        return {
            "back_doubt": scaled(max(doubts[new.start : stop])),
            "back_doubt_before": scaled(doubts[new.start - 1]) if new.start else 0.0,
            "back_doubt_after": scaled(doubts[stop]) if stop < len(doubts) else 0.0,
            "back_doubt_near": scaled(max(doubts[max(0, new.start - 3) : stop + 3])),
            "back_doubt_in_all": math.log1p(sum(doubts)),
            "back_undoes": scaled(max(undone, default=0.0)),
            "back_rival": scaled(max((p.probability for p in proposals if p.touches(undoing)), default=0.0)),
            "back_objection": 2.0 if any(p.distance_to(new) == 0 for p in self.objections) else 0.0,
            **self._rule_evidence(edit),
        }

    @property
    def _opinions(self) -> list[Opinion]:
        return list(self.corrected.opinions.values())

    @cached_property
    def _verbatim(self) -> set[int]:
        """A quotation or a title cannot make the student's sentence wrong."""
        return {self.place_of(range(place, place + 1)).start for place in verbatim_tokens(self.original.segment)}

    @cached_property
    def _pairs(self) -> list[Pair]:
        pairs = []
        shift = 0
        for proposal in sorted(self.made, key=lambda proposal: (proposal.old.start, proposal.old.stop)):
            start = proposal.old.start + shift
            pairs.append((proposal.old, range(start, start + len(proposal.new_words))))
            shift += len(proposal.new_words) - len(proposal.old)
        return pairs

    def _in_original(self, proposal: Proposal) -> Proposal | None:
        """A change to the corrected sentence. It takes in any edit that it changes further."""
        _, old = _carried(proposal.old, [(new, old) for old, new in self._pairs])
        old, new = _carried(old, self._pairs)
        view = self.corrected.rewritten([proposal])
        words = self.corrected.words_after(proposal)
        spans = word_spans(view, words)[new.start : new.stop + len(proposal.new_words) - len(proposal.old)]
        change = replace(proposal, old=old, new=view[spans[0][0] : spans[-1][1]] if spans else "")
        others = [edit for edit in self.made if not edit.touches(change)]
        return change if self.original.words_after(*others, change) == words else None

    @cached_property
    def _groups(self) -> list[Group]:
        view = self.original.segment.view
        pieces = cut(view, differences(view, self.corrected.segment.view))
        return grouped(view, pieces, Matcher(self.corrected.reading.parsed))

    def _rule_evidence(self, edit: Proposal) -> Evidence:
        """Whether what the student wrote is a known slip for what the edit writes."""
        start, end = self.original.view_span(edit.old)

        def overlap_with(group: Group) -> int:
            return min(end, group.run[-1].end) - max(start, group.run[0].start)

        match = max(self._groups, key=overlap_with).match if self._groups else None
        if match is None:
            return {}
        return {"rule_fits": 1.0, "rule_is_sure": match.is_sure}


def _on_its_own(segment: Segment, view: str, words: list[str]) -> Sentence:
    tokens = [
        tokenise(word)[0]._replace(form=word, start=start, end=end)
        for word, (start, end) in zip(words, word_spans(view, words), strict=True)
    ]
    segment = replace(segment, tokens=tokens, forms=words, view=view, is_upper_case=False, quoted=frozenset())
    return Sentence(Reading(view), segment)


def _carried(span: range, pairs: Sequence[Pair]) -> Pair:
    """`span`, widened over the edits that it overlaps, and the tokens that stand for it on the other side of them."""
    inside = [(here, there) for here, there in pairs if overlap(span, here)]
    start = min([span.start, *(here.start for here, _ in inside)])
    stop = max([span.stop, *(here.stop for here, _ in inside)])
    before = [(here, there) for here, there in pairs if here.stop <= start and (here, there) not in inside]
    shift = sum(len(there) - len(here) for here, there in before)
    growth = sum(len(there) - len(here) for here, there in inside)
    return range(start, stop), range(start + shift, stop + shift + growth)
