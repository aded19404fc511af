"""Every proposer's offers for a sentence, gathered into one list, with the evidence that the combiner weighs."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from rapidfuzz.distance import Indel

from hubmodels.correction.guards import allows
from hubmodels.correction.proposals import Opinion, Proposal, Sentence
from hubmodels.text.lexicon import is_word, zipf
from hubmodels.text.word_classes import CLOSED_CLASSES

Evidence = dict[str, float]
_LEAST_PROBABILITY = 0.005
_EVERYDAY_ZIPF = 4.3
# Added to each sentence, so that one name does not make a short one look like a specialist's.
_PLAIN_WORDS = 10


@dataclass(eq=False)
class Candidate:
    """One edit, with the probability that each proposer who offered it gave.

    `rewrites` names those who offered it as part of a whole. If it was asked for when the sentence was read back,
    `follow_up` is that probability, and `follows` holds the edits that had been made.
    `confidence` begins as `first_confidence`, and changes each time that the edit is read back.
    """

    proposal: Proposal
    offers: dict[str, float] = field(default_factory=dict)
    rewrites: set[str] = field(default_factory=set)
    is_certain: bool = False
    is_explained: bool = False
    follow_up: float = 0.0
    follows: list["Candidate"] = field(default_factory=list)
    evidence: Evidence = field(default_factory=dict)
    first_confidence: float = 0.0
    confidence: float = 0.0

    @property
    def stands_alone(self) -> bool:
        """Whether it is right or wrong whatever is done to the words around it, as a respelling or a capital is."""
        is_one_word = len(self.proposal.old) == 1 and bool(self.proposal.new_words)
        return bool(self.evidence["only_case"]) or (is_one_word and bool(self.evidence["of_non_word"]))


def gather(sentence: Sentence) -> list[Candidate]:
    """The offers that the guards allow."""
    by_effect: dict[tuple[str, ...], Candidate] = {}
    for name, opinion in sentence.opinions.items():
        for proposal in opinion.proposals:
            candidate = by_effect.setdefault(sentence.words_after(proposal), Candidate(proposal))
            candidate.offers[name] = max(proposal.probability, candidate.offers.get(name, 0.0))
            candidate.is_certain |= proposal.is_certain
            if opinion.is_one_rewrite:
                candidate.rewrites.add(name)
    return [candidate for candidate in by_effect.values() if admit(sentence, candidate)]


def admit(sentence: Sentence, candidate: Candidate) -> bool:
    """Give the candidate its evidence, unless it changes nothing or a guard vetoes it."""
    is_change = sentence.words_after(candidate.proposal) != tuple(sentence.segment.forms)
    if not (is_change and allows(sentence, [candidate.proposal])):
        return False
    weigh(sentence, candidate)
    return True


def weigh(sentence: Sentence, candidate: Candidate) -> None:
    """Give the candidate the evidence that there is before any reading back."""
    candidate.evidence = style_of(sentence.segment.forms) | _shape(sentence, candidate.proposal)
    for name, opinion in sentence.opinions.items():
        candidate.evidence |= {f"{name}_{key}": value for key, value in _weighed(candidate, name, opinion)}


def scaled(probability: float) -> float:
    """Log-odds, from 0 for no chance to 2 for certainty, so that missing evidence counts as none."""
    probability = min(1 - _LEAST_PROBABILITY, max(_LEAST_PROBABILITY, probability))
    return 1 + math.log(probability / (1 - probability)) / math.log(1 / _LEAST_PROBABILITY - 1)


def _weighed(candidate: Candidate, name: str, opinion: Opinion) -> Iterator[tuple[str, float]]:
    proposal = candidate.proposal
    yield "has_read", 1.0
    if name in candidate.offers:
        yield "offers", 1.0
        yield "probability", scaled(candidate.offers[name])
    elif opinion.support:
        yield "probability", scaled(opinion.support(proposal))
    rivals = [p for p in opinion.proposals if p.touches(proposal) and p.probability != candidate.offers.get(name)]
    yield "rival", scaled(max((rival.probability for rival in rivals), default=0.0))
    if opinion.doubts:
        yield from doubts_around(opinion.doubts, proposal.places.start, proposal.places.stop)


def doubts_around(doubts: Sequence[float], start: int, stop: int) -> Iterator[tuple[str, float]]:
    yield "doubt", scaled(max(doubts[start:stop]))
    yield "doubt_before", doubts[start - 1] if start else 0.0
    yield "doubt_after", doubts[stop] if stop < len(doubts) else 0.0
    yield "doubt_elsewhere", math.log1p(max(0.0, sum(doubts) - sum(doubts[start:stop])))


def style_of(forms: Sequence[str]) -> Evidence:
    """The models know learners' plain English best, and raise more false alarms on specialists' prose."""
    words = [form.lower() for form in forms if form.isalpha()] or ["the"]
    rare = sum(zipf(word) < _EVERYDAY_ZIPF for word in words)
    names = sum((form[0].isupper() and form != "I") or form[0].isdigit() or form in '"():;' for form in forms[1:])
    return {
        "sentence_length": math.log(len(forms)) / 2,
        "sentence_rarity": 2 * math.sqrt(rare / (len(words) + _PLAIN_WORDS)),
        "sentence_names": 2 * math.sqrt(names / (len(forms) + _PLAIN_WORDS)),
        "sentence_is_personal": not {"i", "me", "my"}.isdisjoint(words),
    }


def _shape(sentence: Sentence, proposal: Proposal) -> Evidence:
    old = sentence.segment.forms[proposal.old.start : proposal.old.stop]
    new = proposal.new_words
    before = [word.lower() for word in old]
    after = [word.lower() for word in new]
    differing = {*before} ^ {*after}
    return {
        **{f"only_{name}": bool(differing) and differing <= members for name, members in CLOSED_CLASSES.items()},
        "only_marks": bool(differing) and not any(word[0].isalnum() for word in differing),
        "only_case": before == after,
        "adds": len(new) > len(old),
        "removes": len(new) < len(old),
        "size": math.log(max(len(old), len(new))),
        "likeness": Indel.normalized_similarity("".join(before), "".join(after)),
        "of_non_word": any(word.isalpha() and not is_word(word) for word in old),
        "rarity": (8 - min(map(zipf, [word for word in before if word.isalpha()] or ["the"]))) / 4,
    }
