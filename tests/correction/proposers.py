"""Proposers that say what they are told to, and a combiner that only heeds the reading back."""

import math
import re
from types import SimpleNamespace

from hubmodels.correction.corrector import Corrector
from hubmodels.correction.proposals import Opinion
from hubmodels.correction.proposers.rule_based import EditProposer
from hubmodels.models.corrector.processing_corrector import Rewrite
from hubmodels.models.predictor import Reading
from hubmodels.text.edits import Edit, apply_edits


def network(bias, **weights):
    """One hidden unit, which says yes where the weighted evidence and the bias add up to more than nothing."""
    hidden = {name: [weight] for name, weight in (weights | {"bias": bias}).items()}
    return {"hidden": hidden, "output": [5.0], "bias": 0.0}


def offering(name, *offers):
    def find(reading):
        for wrong, right, probability in offers:
            yield from (
                Edit(*found.span(), right, confidence=probability) for found in re.finditer(wrong, reading.text)
            )

    return EditProposer(name, find)


class Scripted:
    """A rewriter whose pieces are words. It is sure of all but those in `shares`."""

    def __init__(self, rewrites, shares=None):
        self.rewrites, self.shares, self.seen = rewrites, shares or {}, []

    def greedy(self, sentences, boldness=0.0, doubts=()):
        self.seen += sentences
        return [self._rewrite(self.rewrites.get(sentence, sentence)) for sentence in sentences]

    def _rewrite(self, text):
        pieces = list(re.finditer(r" ?\w+|.", text))
        scores = [math.log(self.shares.get(piece[0].strip(), 1.0)) for piece in pieces]
        return Rewrite(text, [*(piece.end() for piece in pieces), len(text) + 1], [*scores, 0.0])


def doubting(words, hint=None):
    def read(texts):
        rows = ([words.get(form, 0.0) for form in [*s.segment.forms, ""]] for text in texts for s in text)
        return [Opinion([], doubts, hint=hint) for doubts in rows]

    return SimpleNamespace(name="doubter", read=read)


def corrected(text, *proposers, **options):
    (found,) = Corrector(proposers, **options).minimal([Reading(text)])
    return apply_edits(text, found.edits)
