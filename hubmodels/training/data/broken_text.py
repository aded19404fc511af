"""Made-up errors: correct text, broken by the rules about as often as learners break each."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

from hubmodels.correction.explanations import explain_edits
from hubmodels.rules.breaking import Slip, slips
from hubmodels.text.edits import Edit, apply_edits
from hubmodels.text.parsing import parse
from hubmodels.training.data.pairs import Pair

# Rare textbook errors must be seen often enough to be learnt.
_LEAST_RATE = 1 / 1500
# Past this share of the places where it applies, a rule would make the right form look wrong.
_MAX_SHARE = 0.4
_SLIP_DISTANCE = 8
_RATE_ESSAYS = 100
# The tagger reads spacing as it should be, and so could not see these.
_UNSEEN = ("spaces",)


def learners_rates(essays: Iterable[Mapping[str, Any]], rng: random.Random) -> dict[str, float]:
    """How often each rule is broken, for each word written, in a sample of the essays."""
    counts, words, essays = Counter[str](), 0, list(essays)
    for essay in rng.sample(essays, min(_RATE_ESSAYS, len(essays))):
        edits = [Edit(**edit) for edit in essay["edits"]]
        if all(first.end <= second.start for first, second in pairwise(edits)):
            counts.update(edit.rule for edit in explain_edits(parse(essay["text"]), edits) if edit.rule)
            words += len(essay["text"].split())
    return {rule: count / words for rule, count in counts.items()}


def broken_pairs(texts: Sequence[str], rates: Mapping[str, float], rng: random.Random) -> Iterator[Pair]:
    """Each text with some sure slips in it, and as it was."""
    possible = [[slip for slip in slips(parse(text), only_sure=True) if _is_usable(text, slip)] for text in texts]
    counts = Counter(slip.rule for found in possible for slip in found)
    words = sum(len(text.split()) for text in texts)
    shares = {rule: min(_MAX_SHARE, words * max(_LEAST_RATE, rates.get(rule, 0)) / n) for rule, n in counts.items()}
    for text, found in zip(texts, possible, strict=True):
        made: list[Slip] = []
        for slip in sorted((s for s in found if rng.random() < shares[s.rule]), key=lambda slip: counts[slip.rule]):
            if not any(_spoils(slip, other) or _spoils(other, slip) for other in made):
                made.append(slip)
        edits = [Edit(slip.start, slip.end, slip.wrong) for slip in sorted(made, key=lambda slip: slip.start)]
        yield Pair(apply_edits(text, edits), text)


def _is_usable(text: str, slip: Slip) -> bool:
    """Evidence counts only in the slip's own paragraph."""
    reach = [slip.start, slip.end, *(end for span in slip.evidence for end in span)]
    return slip.rule not in _UNSEEN and "\n" not in text[min(reach) : max(reach)]


def _spoils(slip: Slip, other: Slip) -> bool:
    """Two slips side by side, or one in the other's evidence, can cancel out."""
    spans = [(other.start - _SLIP_DISTANCE, other.end + _SLIP_DISTANCE), *other.evidence]
    return any(slip.start < end and start < slip.end for start, end in spans)
