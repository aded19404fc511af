"""A student takes an unmarked sentence for a right one, so one with no sure edit gets a second look."""

from collections.abc import Sequence
from dataclasses import replace

from hubmodels.correction.candidates import Candidate
from hubmodels.correction.explanations.grouping import grouped
from hubmodels.correction.explanations.matching import Matcher
from hubmodels.correction.explanations.pieces import cut
from hubmodels.correction.minimal_mode import edits_of
from hubmodels.correction.proposals import Proposal, Sentence
from hubmodels.text.edits import apply_edits
from hubmodels.text.parsing import parse

# On dev, annotators made over half of the unsure edits that these rules prove, and under a third of the rest.
_TRUSTED_RULES = frozenset(
    "a-an apostrophe-possessive comma-splice end-mark question-order run-on said-twice set-phrase sound-alikes "
    "there-is-are word-place".split()
)
_LEAST_SHARE = 0.25


def proven(sentence: Sentence, candidates: Sequence[Candidate], least: float) -> list[Proposal]:
    """The likeliest unsure edit, if any, without which a rule shows that the sentence cannot be right."""
    likely = sorted((c for c in candidates if c.confidence >= _LEAST_SHARE * least), key=lambda c: -c.confidence)
    return next(([replace(c.proposal, probability=least)] for c in likely if _is_proven(sentence, c.proposal)), [])


def _is_proven(sentence: Sentence, proposal: Proposal) -> bool:
    start, end = sentence.segment.tokens[0].start, sentence.segment.tokens[-1].end
    text = sentence.reading.text[start:end]
    edits = [replace(e, start=e.start - start, end=e.end - start) for e in edits_of(sentence, [proposal])]
    groups = grouped(text, cut(text, edits), Matcher(parse(apply_edits(text, edits)))) if edits else []
    return any(group.match and group.match.is_sure and group.match.rule in _TRUSTED_RULES for group in groups)
