"""Picks the candidates that fit together, and turns them into edits of the original."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from hubmodels.correction.alignment import Change, align
from hubmodels.correction.candidates import Candidate
from hubmodels.correction.guards import allows, safe_edits
from hubmodels.correction.proposals import Proposal, Sentence
from hubmodels.correction.typography import with_typography
from hubmodels.text.edits import Edit


def resolve(sentence: Sentence, candidates: Iterable[Candidate]) -> list[Candidate]:
    """As many of the candidates as can be made together, with the earlier ones preferred."""
    chosen: list[Candidate] = []
    for candidate in candidates:
        if any(_are_rivals(candidate, other) for other in chosen):
            continue
        if not chosen or allows(sentence, [other.proposal for other in (*chosen, candidate)]):
            chosen.append(candidate)
    return chosen


def _are_rivals(first: Candidate, second: Candidate) -> bool:
    """Two fixes can each be right and together wrong, as "told" and "to" are for "said me".

    So close ones are both made only if one rewrite holds both, or if one is still asked for once the other is made.
    """
    if first.proposal.touches(second.proposal):
        return True
    if first.stands_alone or second.stands_alone or not first.proposal.is_close_to(second.proposal):
        return False
    return first.rewrites.isdisjoint(second.rewrites) and second not in first.follows and first not in second.follows


def edits_of(sentence: Sentence, made: Sequence[Proposal]) -> list[Edit]:
    """As edits of the original text. Spacing and full-width marks are put right by rule, with confidence 1."""
    text = sentence.reading.text
    alignment = align(text, sentence.segment, sentence.rewritten(made))
    edits = [replace(edit, confidence=_confidence(change, made)) for change, edit in safe_edits(alignment)]
    return with_typography(text, sentence.segment, edits)


def _confidence(change: Change, made: Sequence[Proposal]) -> float:
    """That of the nearest proposal: the alignment may cut a change differently from its proposer."""
    if not made or not (change.old or change.new):
        return 1.0
    nearest = min(made, key=lambda proposal: (proposal.distance_to(change.old), proposal.old != change.old))
    return nearest.probability
