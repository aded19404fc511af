"""What every dictionary reader returns."""

import re
import unicodedata
from typing import NamedTuple

_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|<[^<>]*>|\{[^{}]*\}")
_OPENING = re.compile(r"^(?:\d+\.\s*)?(?:(?:to|an?|the) (?=\S))?")
_NOUN_TAGS = frozenset("n noun nouns name np propn sustantivo nom".split())
_OTHER_TAGS = "v vb vt vi vblex irrv verb adj adjective adv adverb num pron prn prep conj det intj interj art cop"
WORD_CLASSES = _NOUN_TAGS | set(_OTHER_TAGS.split())


class Sense(NamedTuple):
    """One meaning of a headword. `equivalents` are translations or synonyms; `broader` says what it is a kind of."""

    headword: str
    is_noun: bool
    equivalents: tuple[str, ...]
    description: str
    broader: tuple[str, ...] = ()


def headword_key(word: str) -> str:
    return " ".join(
        unicodedata.normalize("NFC", word).lower().translate(str.maketrans("’ʼ‘‐", "'''-", "\ufeff")).split()
    )


def without_asides(gloss: str) -> str:
    return _ASIDE.sub(" ", _ASIDE.sub(" ", gloss))


def glossed(headword: str, word_class: str, gloss: str) -> Sense:
    """From free text such as "(transitive) to wash, to rinse". A word of no stated class counts as a noun."""
    pieces = (
        _OPENING.sub("", headword_key(piece)).strip(" .!?") for piece in re.split("[,;\n]", without_asides(gloss))
    )
    equivalents, tag = tuple(filter(None, pieces)), re.findall(r"[^\W\d]+", word_class.lower())
    return Sense(headword_key(headword), not tag or not _NOUN_TAGS.isdisjoint(tag), equivalents, ", ".join(equivalents))
