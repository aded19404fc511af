"""The course of one sentence, from its candidates to the edits that have stood up to reading back."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from hubmodels.correction.candidates import Candidate, Evidence, admit, scaled, style_of, weigh
from hubmodels.correction.proposals import Proposal, Sentence
from hubmodels.correction.reading_back import ReadBack

# A reader's proposal is tried if it is this likely.
_LEAST_FOLLOW_UP = 0.3
# A doubt that is left means less beside a comma or a respelling than beside a new word.
_SHAPE = ("only_marks", "only_case", "of_non_word", "likeness", "removes")


@dataclass(frozen=True)
class Trial:
    """One edit as it was read back, which is a case for fitting the combiner."""

    read_back: ReadBack
    proposal: Proposal
    evidence: Evidence


@dataclass
class Decision:
    """`made` are the candidates that stand so far, and `read_back` is the latest reading of the sentence."""

    sentence: Sentence
    candidates: list[Candidate]
    made: list[Candidate]
    read_back: ReadBack
    trials: list[Trial] = field(default_factory=list)

    @property
    def proposals(self) -> list[Proposal]:
        """The edits made, each with its confidence as its probability."""
        return [replace(candidate.proposal, probability=candidate.confidence) for candidate in self.made]

    @property
    def is_read(self) -> bool:
        """Whether the sentence has been read back just as it now stands."""
        return set(self.read_back.made) == {candidate.proposal for candidate in self.made}

    def impose(self, proposals: Sequence[Proposal]) -> None:
        """Make these edits, which were chosen elsewhere, in place of any others."""
        offered = {self.sentence.words_after(c.proposal): c for c in self.candidates}
        self.made = []
        for proposal in proposals:
            candidate = offered.pop(self.sentence.words_after(proposal), Candidate(proposal))
            candidate.proposal = proposal
            weigh(self.sentence, candidate)
            self.made.append(candidate)
        self.candidates = [*offered.values(), *self.made]

    def follow_ups(self) -> list[Candidate]:
        """The further changes that the readers ask for, likeliest first. New ones join the `candidates`."""
        known = {self.sentence.words_after(candidate.proposal): candidate for candidate in self.candidates}
        found: list[Candidate] = []
        for proposal in sorted(self.read_back.follow_ups(), key=lambda proposal: -proposal.probability):
            if proposal.probability < _LEAST_FOLLOW_UP:
                break
            effect = self.sentence.words_after(proposal)
            is_close = any(proposal.is_close_to(other.proposal) for other in self.made)
            # Far from every edit, the tagger only says again what it said of the original.
            if not (is_close or proposal.is_certain):
                continue
            if effect not in known and admit(self.sentence, new := Candidate(proposal)):
                known[effect] = new
                self.candidates.append(new)
            if (candidate := known.get(effect)) and candidate not in (*self.made, *found):
                candidate.follows = list(self.made)
                candidate.follow_up = proposal.probability
                candidate.is_certain |= proposal.is_certain
                found.append(candidate)
        return found

    def edit_evidence(self, edit: Candidate) -> Evidence:
        """What is known about one of the edits made. The proposers' opinions count through its first confidence."""
        rivals = [other for other in self.candidates if other is not edit and other.proposal.touches(edit.proposal)]
        partners = [other for other in self.made if other is not edit and other.proposal.is_close_to(edit.proposal)]
        return {
            **style_of(self.sentence.segment.forms),
            **{name: edit.evidence[name] for name in _SHAPE},
            **self.read_back.evidence(edit.proposal),
            "first": 2 * scaled(edit.first_confidence),
            "follow_up": scaled(edit.follow_up),
            # Two good fixes for one error split the vote, yet the place is surely wrong.
            "rivals": sum(other.first_confidence for other in rivals),
            "partner": max((other.first_confidence for other in partners), default=0.0),
            "is_only_edit": len(self.made) == 1,
        }

    def sentence_evidence(self) -> Evidence:
        """What is known about whether the whole sentence is now right."""
        segment = self.sentence.segment
        doubts = sorted(self.read_back.doubts, reverse=True)
        confidences = [candidate.confidence for candidate in self.made]
        left = [c.confidence for c in self.candidates if not any(c.proposal.touches(m.proposal) for m in self.made)]
        evidence = {
            **style_of(segment.forms),
            "back_doubt": 2 * scaled(doubts[0]),
            "back_second_doubt": scaled(doubts[1]),
            "back_doubt_in_all": math.log(sum(doubts) + 0.01),
            "back_objection": bool(self.read_back.objections),
            "is_edited": bool(self.made),
            "edits_risk": -sum(math.log(max(confidence, 0.01)) for confidence in confidences),
            "left_likeliest": scaled(max(left, default=0.0)),
            "left_in_all": sum(left),
            "is_cut": segment.is_cut_at_start or segment.is_cut_at_end,
        }
        for name, opinion in self.sentence.opinions.items():
            if opinion.doubts:
                evidence[f"{name}_has_read"] = 1.0
                evidence[f"{name}_doubt_left"] = scaled(_doubt_left(opinion.doubts, self.made))
                evidence[f"{name}_doubt_in_all"] = math.log1p(sum(opinion.doubts))
        return evidence


def _doubt_left(doubts: Sequence[float], made: Sequence[Candidate]) -> float:
    mended = {place for candidate in made for place in candidate.proposal.places}
    return max((doubt for place, doubt in enumerate(doubts) if place not in mended), default=0.0)
