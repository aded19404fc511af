"""Every proposer's offers for a sentence, gathered into one list, with the evidence that the combiner weighs."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from rapidfuzz.distance import Indel

from hubmodels.correction.alignment import align
from hubmodels.correction.guards import safe_edits
from hubmodels.correction.proposals import Opinion, Proposal, Sentence
from hubmodels.text.lexicon import is_word, zipf
from hubmodels.text.word_classes import CLOSED_CLASSES

Evidence = dict[str, float]
_LEAST_PROBABILITY = 0.005
_EVERYDAY_ZIPF = 4.3


@dataclass
class Candidate:
    """One edit, with the probability that each proposer who offered it gave."""

    proposal: Proposal
    offers: dict[str, float] = field(default_factory=dict)
    evidence: Evidence = field(default_factory=dict)
    confidence: float = 0.0


def gather(sentence: Sentence) -> list[Candidate]:
    """The offers that the guards allow."""
    by_effect: dict[tuple[str, ...], Candidate] = {}
    for name, opinion in sentence.opinions.items():
        for proposal in opinion.proposals:
            offers = by_effect.setdefault(sentence.words_after(proposal), Candidate(proposal)).offers
            offers[name] = max(proposal.probability, offers.get(name, 0.0))
    by_effect.pop(tuple(sentence.segment.forms), None)
    candidates = [candidate for candidate in by_effect.values() if _is_allowed(sentence, candidate.proposal)]
    style = style_of(sentence.segment.forms) if candidates else {}
    for candidate in candidates:
        candidate.evidence = style | _shape(sentence, candidate.proposal)
        for name, opinion in sentence.opinions.items():
            candidate.evidence |= {f"{name}_{key}": value for key, value in _weighed(candidate, name, opinion)}
    return candidates


def _is_allowed(sentence: Sentence, proposal: Proposal) -> bool:
    alignment = align(sentence.reading.text, sentence.segment, sentence.rewritten([proposal]))
    safe = {change for change, _ in safe_edits(alignment)}
    return all(change in safe for change in alignment.changes if change.old or change.new)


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
        yield from doubts_around(opinion.doubts, proposal.old.start, max(proposal.old.stop, proposal.old.start + 1))


def doubts_around(doubts: Sequence[float], start: int, stop: int) -> Iterator[tuple[str, float]]:
    yield "doubt", scaled(max(doubts[start:stop]))
    yield "doubt_before", doubts[start - 1] if start else 0.0
    yield "doubt_after", doubts[stop] if stop < len(doubts) else 0.0
    yield "doubt_elsewhere", math.log1p(max(0.0, sum(doubts) - sum(doubts[start:stop])))


def style_of(forms: Sequence[str]) -> Evidence:
    """The models know learners' plain English best, and raise more false alarms on specialists' prose."""
    words = [form.lower() for form in forms if form.isalpha()] or ["the"]
    names = sum((form[0].isupper() and form != "I") or form[0].isdigit() or form in '"():;' for form in forms[1:])
    return {
        "sentence_length": math.log(len(forms)) / 2,
        "sentence_rarity": 2 * math.sqrt(sum(zipf(word) < _EVERYDAY_ZIPF for word in words) / len(words)),
        "sentence_names": 2 * math.sqrt(names / len(forms)),
        "sentence_is_personal": not {"i", "me", "my"}.isdisjoint(words),
    }


def _shape(sentence: Sentence, proposal: Proposal) -> Evidence:
    old, new = sentence.segment.forms[proposal.old.start : proposal.old.stop], proposal.new_words
    before, after = ([word.lower() for word in words] for words in (old, new))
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
