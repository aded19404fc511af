"""Minimal mode: of all that is proposed, the edits that are sure and agree with each other."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from statistics import fmean

from hubmodels.correction.alignment import align
from hubmodels.correction.candidates import Candidate
from hubmodels.correction.guards import safe_edits
from hubmodels.correction.proposals import Proposal, Sentence
from hubmodels.text.edits import Edit

_NUMBER_WORDS = frozenset(
    "a an this that these those is are was were has have does do doesn't don't much many it they its their".split()
)
# How far apart two words can be and still be likely to agree in number.
_AGREEMENT_REACH = 3
_RESPELLING_SHARE = 0.5
# English allows "had had", "gave her her book", "etc.," and "p.m.,".
_STUTTER = re.compile(r"(?<!\S)(?!(?:had|that|do|her) )(\S+)(?= \1(?!\S))|(?<!\. \w )(?<!etc )[,;:.?!](?= [,;:.?!])")


def choose(sentence: Sentence, candidates: Sequence[Candidate], least: float) -> list[Proposal]:
    """The chosen edits, each with its confidence as its probability."""
    chosen: list[Candidate] = []
    candidates = [_with_partners(sentence, candidate, candidates) for candidate in candidates]
    for candidate in sorted(candidates, key=lambda candidate: -candidate.confidence):
        rivals = sum(other.confidence for other in candidates if other.proposal.old == candidate.proposal.old)
        # Two good fixes for one error split the vote, yet the place is surely wrong. So is a word that is not English.
        is_respelling = "speller" in candidate.offers and candidate.evidence.get("of_non_word")
        is_wrong = rivals >= 1.5 * least or (is_respelling and candidate.confidence >= _RESPELLING_SHARE * least)
        is_sure = candidate.confidence >= least or (is_wrong and candidate.confidence >= rivals / 2)
        fits = is_sure and not any(_clash(sentence, candidate, other) for other in chosen)
        if fits and _stutters(sentence, [*chosen, candidate]) <= _stutters(sentence, chosen):
            chosen.append(candidate)
    return [replace(candidate.proposal, probability=candidate.confidence) for candidate in chosen]


def _with_partners(sentence: Sentence, candidate: Candidate, others: Sequence[Candidate]) -> Candidate:
    """Half of a change of number is no mend, so its parts share one confidence."""
    linked = (o for o in others if _made_together(sentence, candidate, o) and _may_agree(sentence, candidate, o))
    shares = [candidate.confidence, *(other.confidence for other in linked if other is not candidate)]
    return replace(candidate, confidence=round(fmean(shares), 3))


def _clash(sentence: Sentence, first: Candidate, second: Candidate) -> bool:
    """Two fixes can each be right and together wrong, as "friends" and "wants" are for "my friend want"."""
    one, other = first.proposal, second.proposal
    if one.touches(other):
        return True
    are_neighbours = one.old.stop == other.old.start or other.old.stop == one.old.start
    is_risky = _may_agree(sentence, first, second) or (are_neighbours and _resizes(one) and _resizes(other))
    return is_risky and not _made_together(sentence, first, second)


def _stutters(sentence: Sentence, made: Sequence[Candidate]) -> int:
    """Doubled words and marks. Two fixes at one place can both supply what was missing."""
    words = " ".join(sentence.words_after(*(candidate.proposal for candidate in made))).lower()
    return len(_STUTTER.findall(words))


def _resizes(proposal: Proposal) -> bool:
    return len(proposal.old) != len(proposal.new_words)


def _made_together(sentence: Sentence, first: Candidate, second: Candidate) -> bool:
    return any(sentence.opinions[name].is_one_rewrite for name in first.offers.keys() & second.offers.keys())


def _may_agree(sentence: Sentence, first: Candidate, second: Candidate) -> bool:
    one, other = first.proposal, second.proposal
    is_near = max(one.old.start - other.old.stop, other.old.start - one.old.stop) < _AGREEMENT_REACH
    return is_near and _changes_number(sentence, one) and _changes_number(sentence, other)


def _changes_number(sentence: Sentence, proposal: Proposal) -> bool:
    old = {word.lower() for word in sentence.segment.forms[proposal.old.start : proposal.old.stop]}
    new = {word.lower() for word in proposal.new_words}
    old, new = old - new, new - old
    gains_or_loses_s = any(a[:3] == b[:3] and a.endswith("s") != b.endswith("s") for a in old for b in new)
    return gains_or_loses_s or (bool(old | new) and old | new <= _NUMBER_WORDS and old | new != {"a", "an"})


def edits_of(sentence: Sentence, chosen: Sequence[Proposal], finish: Callable[[str], str] = str) -> list[Edit]:
    """As edits of the original text. Spacing beside punctuation is put right by rule, with confidence 1.

    `finish` has the last word on a sentence that was changed.
    """
    edits, rewrite = [], finish(sentence.rewritten(chosen)) if chosen else sentence.rewritten([])
    for change, edit in safe_edits(align(sentence.reading.text, sentence.segment, rewrite)):
        place = change.old

        def distance(proposal: Proposal, place: range = place) -> tuple[int, bool]:
            return max(0, proposal.old.start - place.stop, place.start - proposal.old.stop), proposal.old != place

        is_spacing = not change.old and not change.new
        edits.append(
            replace(edit, confidence=1.0 if is_spacing or not chosen else min(chosen, key=distance).probability)
        )
    return edits
