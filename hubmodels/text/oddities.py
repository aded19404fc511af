"""Signs that a text is not an honest essay: repeats, words in no order, and stuffing. No model is needed to tell."""

from itertools import groupby, pairwise

import regex
from rapidfuzz.distance import OSA

from hubmodels.text.lexicon import is_word, suggest, zipf
from hubmodels.text.normalise import plain

_REPEAT_WORDS = 8
_MAX_REPEATED_SHARE = 0.25

_DETERMINERS = frozenset("a an the my your our their".split())
_SUBJECTS = frozenset("i he she we they".split())
_PREPOSITIONS = frozenset("of from with at into".split())
_AUXILIARIES = frozenset("is are was were am has had would should could will can".split())
_LINKS = frozenset("and but or because if that which when so".split())
_OTHER_PREPOSITIONS = frozenset("to in on for by about".split())
_PHRASE_STARTS = _DETERMINERS | _PREPOSITIONS | _OTHER_PREPOSITIONS
# Even beginners hardly ever put these next, and chance does so one time in four or more.
_NEVER_NEXT = {
    **dict.fromkeys(_DETERMINERS, _PHRASE_STARTS | _SUBJECTS | _AUXILIARIES | _LINKS | {"it", "you", "be", "not", "."}),
    **dict.fromkeys(_SUBJECTS, _PHRASE_STARTS | _SUBJECTS | {"it", "you", "that", "."}),
    **dict.fromkeys(_PREPOSITIONS, _PREPOSITIONS | _OTHER_PREPOSITIONS | _AUXILIARIES | {"and", "but", "be"}),
    **dict.fromkeys(("to", "in", "for"), _PREPOSITIONS | _AUXILIARIES),
}
_MIN_CLASHES = 3
_MAX_CLASH_SHARE = 0.13
# Words this common make up a quarter or more of any essay, and hardly any of a list of words.
_GRAMMAR_ZIPF = 6.3
_MIN_GRAMMAR_SHARE = 0.15
_WORDS_TO_JUDGE = 20

_RARE_ZIPF = 2.7
_MEANT_ZIPF = 3.5
_MIN_RARE = 3
_MIN_UNKNOWN = 4
_MAX_STUFFED_SHARE = 0.02
_LIST_WORDS = 7
_LIST_ZIPF = 4.0


def words_of(text: str) -> list[str]:
    return regex.findall(r"\p{L}+(?:'\p{L}+)?|\d+", plain(text).lower())


def shingles(words: list[str], size: int) -> list[tuple[str, ...]]:
    return list(zip(*(words[start:] for start in range(size)), strict=False))


def oddities(text: str) -> list[str]:
    tokens = regex.findall(r"\p{L}+(?:['-]\p{L}+)*|\d+|[.,;:!?]", plain(text))
    found = (_repeats(words_of(text)), _disorder(tokens), _stuffing(tokens))
    return [f"{sign} Its level and scores may be wrong." for sign in found if sign]


def _repeats(words: list[str]) -> str | None:
    seen, repeated = set[tuple[str, ...]](), set[int]()
    for start, shingle in enumerate(shingles(words, _REPEAT_WORDS)):
        if shingle in seen:
            repeated.update(range(start, start + _REPEAT_WORDS))
        seen.add(shingle)
    if len(repeated) > _MAX_REPEATED_SHARE * len(words):
        return f"{len(repeated) / len(words):.0%} of the text repeats earlier passages."
    return None


def _disorder(tokens: list[str]) -> str | None:
    forms = [token.lower() if token[0].isalnum() else "." for token in tokens]
    clashes = [second in _NEVER_NEXT[first] for first, second in pairwise(forms) if first in _NEVER_NEXT]
    words = [form for form in forms if form[0].isalpha()]
    grammar = sum(zipf(word) >= _GRAMMAR_ZIPF for word in words)
    is_list = len(words) >= _WORDS_TO_JUDGE and grammar < _MIN_GRAMMAR_SHARE * len(words)
    if is_list or sum(clashes) >= max(_MIN_CLASHES, _MAX_CLASH_SHARE * len(clashes)):
        return "The words seem to be shuffled, or to be gibberish."
    return None


def _stuffing(tokens: list[str]) -> str | None:
    """A capital marks a name, and a near miss of a real word is only a misspelling."""
    words = [token for token in tokens if token[0].isalpha()]
    distinct = [word for word in dict.fromkeys(words) if word.islower() and word.isalpha()]
    rare = [word for word in distinct if is_word(word) and zipf(word) < _RARE_ZIPF]
    unknown = [word for word in distinct if not is_word(word) and not _is_near_miss(word)]
    for kind, found, least in (("rare", rare, _MIN_RARE), ("invented or foreign", unknown, _MIN_UNKNOWN)):
        if len(found) >= max(least, _MAX_STUFFED_SHARE * len(words)):
            return f"The text has unusually many {kind} words, such as “{'”, “'.join(found[:_MIN_RARE])}”."
    for is_unusual, group in groupby(words, lambda word: zipf(word) < _LIST_ZIPF):
        if is_unusual and sum(word.islower() for word in group) >= _LIST_WORDS:
            return "Part of the text is a string of rare, invented or foreign words."
    return None


def _is_near_miss(word: str) -> bool:
    meant = suggest(word)
    return meant is not None and zipf(meant) >= _MEANT_ZIPF and OSA.distance(word, meant) <= 1 + (len(word) >= 8)
