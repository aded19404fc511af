"""A rewrite can be more fluent because it says something else: "unplanly" becomes "illegally"."""

import re
from collections.abc import Collection, Sequence
from difflib import SequenceMatcher

from rapidfuzz.distance import Indel

from hubmodels.text.lexicon import zipf
from hubmodels.text.word_classes import are_forms_of_one_word

# Commoner words are mostly grammar, or the verbs and nouns that learners confuse.
_CONTENT_ZIPF = 4.5
# A rewrite that is offered whole must keep even words like "definitely" and "reasons".
_MEANING_ZIPF = 5.3
# As common as words of grammar, yet a sentence says less without one.
_SHADES = frozenset("very much too also only just even still again always often almost".split())
_RESPELLING_LIKENESS = 0.6
_SHORTEST_FORM = 3
_NEGATIVE = re.compile(r"n't\b|\b(?:no|not|cannot|never|none|nobody|nothing|neither|without)\b", re.IGNORECASE)


def keeping_words(sentence: str, rewrite: str) -> str:
    """`rewrite`, less each change that loses a content word. The word may move, or change its form or spelling."""
    old, new, present = sentence.split(), rewrite.split(), set(_words([rewrite]))
    kept = list[str]()
    for _, start, stop, new_start, new_stop in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        is_lossy = any(_is_lost(word, present) for word in _words(old[start:stop]))
        kept += old[start:stop] if is_lossy else new[new_start:new_stop]
    return " ".join(kept)


def keeps_meaning(sentence: str, rewrite: str) -> bool:
    """Whether the two have the same content words, in any form, and as many negatives and shades of meaning."""
    before = _words([sentence])
    after = _words([rewrite])
    for words, others in ((before, after), (after, before)):
        if any(_is_lost(word, others, _MEANING_ZIPF) for word in words):
            return False
    if not _SHADES.intersection(before) <= set(after):
        return False
    return len(_NEGATIVE.findall(sentence)) == len(_NEGATIVE.findall(rewrite))


def _words(pieces: Sequence[str]) -> list[str]:
    return re.findall("[a-z]+", " ".join(pieces).lower())


def _is_lost(word: str, present: Collection[str], commonest: float = _CONTENT_ZIPF) -> bool:
    return zipf(word) < commonest and not any(
        Indel.normalized_similarity(word, other) >= _RESPELLING_LIKENESS
        or (len(other) >= _SHORTEST_FORM and are_forms_of_one_word(word, other))
        for other in present
    )
