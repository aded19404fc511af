"""How likely it is that a teacher would make the same edit."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Mapping

from rapidfuzz.distance import OSA, Indel

from hubmodels.models.corrector.processing_corrector import Rewrite
from hubmodels.text.alignment import Alignment, Change
from hubmodels.text.lexicon import is_word, zipf

_UNCALIBRATED = {"log_odds": 1.0, "word_list": -1.0}
_FUNCTION_WORD_ZIPF = 6.0


def edit_evidence(alignment: Alignment, change: Change, rewrite: Rewrite) -> dict[str, float]:
    """The model's own probability for a change, and what kind of change it is."""
    old, new = alignment.old_words(change), alignment.new_words(change)
    probability = min(0.999, max(0.001, math.exp(_log_probability(alignment, change, rewrite))))
    is_punctuation = not any(word[0].isalnum() for word in old + new)
    is_similar = Indel.normalized_similarity("".join(old).lower(), "".join(new).lower()) > 0.6
    has_content_word = any(word.isalpha() and zipf(word) < _FUNCTION_WORD_ZIPF for word in old + new)
    return {
        "bias": 1.0,
        "log_odds": math.log(probability / (1 - probability)),
        "log_probability": math.log(probability),
        "spacing": not old and not new,
        "insertion": not old and bool(new),
        "deletion": not new and bool(old),
        "punctuation": is_punctuation and bool(old or new),
        "case": bool(old) and " ".join(old).lower() == " ".join(new).lower(),
        "misspelling": any(word.isalpha() and not is_word(word) for word in old),
        "word_choice": has_content_word and not is_similar,
        "several_words": max(len(old), len(new)) > 1,
    }


def word_list_evidence(word: str, meant: str) -> dict[str, float]:
    """For a respelling that the model did not make."""
    return {
        "word_list": 1.0,
        "word_list_slips": OSA.distance(word.lower(), meant.lower()),
        "word_list_log_length": math.log(len(word)),
        "word_list_zipf": zipf(meant),
        "word_list_misspelling_zipf": zipf(word),
    }


def confidence(evidence: Mapping[str, float], weights: Mapping[str, float] | None) -> float:
    if evidence.get("spacing"):
        return 1.0  # Set by rule, before the model reads the sentence.
    log_odds = sum(weight * evidence.get(name, 0.0) for name, weight in (weights or _UNCALIBRATED).items())
    return round(1 / (1 + math.exp(-log_odds)), 3)


def _log_probability(alignment: Alignment, change: Change, rewrite: Rewrite) -> float:
    """Over the pieces that spell the change. A deletion shows in the piece that comes instead."""
    target, new = alignment.target, change.new
    start = target[new.start - 1].end if new.start else 0
    first = bisect_right(rewrite.piece_ends, start)
    last = bisect_left(rewrite.piece_ends, target[new.stop - 1].end) if new else first
    old_text, new_text = "".join(alignment.old_words(change)), "".join(alignment.new_words(change))
    if old_text.startswith(new_text) and rewrite.text[start : start + 1] and new:
        last += 1  # Dropping an ending shows only when the next word begins.
    elif not new and first + 1 < len(rewrite.piece_ends) and rewrite.piece_ends[first] == start + 1:
        last += rewrite.text[start : start + 1] == " "  # A bare word-start piece decides nothing.
    return sum(rewrite.log_probabilities[first : last + 1])
