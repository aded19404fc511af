"""The forms of English words: from LemmInflect's dictionary, and as a learner would build them."""

from bisect import bisect_left
from functools import cache, lru_cache

from lemminflect import getAllInflections, getAllLemmas
from rapidfuzz.distance import Indel, Prefix
from wordfreq import top_n_list

from hubmodels.text.disk_cache import disk_cached
from hubmodels.text.lexicon import is_word, zipf

_CLASSES = {"V": "VERB", "N": "NOUN", "J": "ADJ"}
# Where the dictionary's first form is not the one that courses teach.
_TAUGHT = {("person", "NNS"): "people", ("get", "VBN"): "got", ("be", "VBP"): "are"}
_VOWELS = "aeiou"
NEVER_COUNTED = frozenset(
    "advice baggage equipment feedback furniture homework housework information jewellery knowledge luggage".split()
)
UNCOUNTABLE = NEVER_COUNTED.union(
    "accommodation bread courage evidence fun garbage hardware health jewelry luck machinery money music news "
    "pollution progress research rice rubbish scenery schoolwork slang software stuff traffic trash weather".split()
)
# Pairs that share too few letters to be found by their stem.
_FAMILIES = [
    set(family.split())
    for family in (
        "good well, life live alive, choose choice, die death dead, strong strength, long length, high height, "
        "think thought, lose loss, sell sale, speak speech, prove proof, proud pride, angry anger angrily, "
        "fly flight, hot heat, wide width, deep depth, young youth, poor poverty, true truth truly, grow growth, "
        "easy easily ease, bad badly, sad sadly sadness, ill illness, fun funny, use useful, sun sunny, able ability, "
        "fame famous, safe safety save, free freedom, wise wisdom, know knowledge, weigh weight, see sight, feed food"
    ).split(",")
]
_DERIVATIONS = [
    pair.split(">")
    for pair in "ily>y bly>ble ically>ic ly> iful>y ful> ance>ant ence>ent ant>ance ent>ence iness>y ness> ous> "
    "al> al>e ation> ion> ion>e ment> ity> ive>ion".split()
]


@lru_cache(50_000)
def forms(lemma: str, tag: str) -> tuple[str, ...]:
    """Every accepted form of a lower-case word for a Penn tag, the usual one first."""
    table = getAllInflections(lemma, _CLASSES[tag[0]])
    found: tuple[str, ...] = table.get(tag) or (table.get("VBD", ()) if tag == "VBN" else ())
    return (_TAUGHT[lemma, tag], *found) if (lemma, tag) in _TAUGHT else found


def form(lemma: str, tag: str) -> str | None:
    return next(iter(forms(lemma, tag)), None)


@lru_cache(50_000)
def lemmas(word: str) -> dict[str, tuple[str, ...]]:
    """The word classes that a lower-case word can have, each with its lemmas."""
    return dict(getAllLemmas(word))


def share_lemma(first: str, second: str) -> bool:
    return any(set(found) & set(lemmas(second).get(kind, ())) for kind, found in lemmas(first).items())


def is_always_countable(lemma: str) -> bool:
    """The dictionary lists a noun's singular among its plurals if it has any uncountable sense."""
    plurals = forms(lemma, "NNS")
    return bool(plurals) and lemma not in plurals and lemma not in UNCOUNTABLE


def with_ending(word: str, ending: str) -> str:
    """An ending added with no change of spelling, except that no one writes "likeed"."""
    return word.removesuffix("e") + ending if ending[0] == "e" else word + ending


def is_regular_past(lemma: str, past: str) -> bool:
    return (past.endswith("ed") and len(past) > len(lemma) and past != "fled") or past in ("paid", "laid")


def are_one_family(first: str, second: str) -> bool:
    """True for "success" and "successful": different words on one stem."""
    if any({first, second} <= family for family in _FAMILIES):
        return True
    shared = Prefix.similarity(first, second)
    return shared >= max(4, min(len(first), len(second)) - 3, 0.6 * min(len(first), len(second)))


@lru_cache(50_000)
def relatives(word: str) -> tuple[str, ...]:
    """Common words of the same family."""
    stems = [word.removesuffix(old) + new for old, new in _DERIVATIONS if word.endswith(old)]
    found = [stem for stem in stems if len(stem) > 3 and zipf(stem) > 3.5 and is_word(stem)]
    return (*found, *(other for family in _FAMILIES if word in family for other in sorted(family - {word})))


def indefinite_article(word: str) -> str:
    """The article that suits the first sound of `word`."""
    if word.isupper() or not word[:1].isalpha():
        return _common_articles().get(word) or _article_by_sound(word)
    # A rare or misspelt word sounds like the common word that begins most like it.
    word = word.lower()
    place = bisect_left(_alphabetical(), word)
    nearest = max(
        _alphabetical()[max(0, place - 1) : place + 1],
        key=lambda other: (Prefix.similarity(other, word), Indel.normalized_similarity(other, word)),
    )
    return _common_articles()[nearest] if nearest[0] == word[0] else _article_by_sound(word)


@cache
def _alphabetical() -> list[str]:
    return sorted(_common_articles())


@disk_cached
def _common_articles() -> dict[str, str]:
    return {word: _article_by_sound(word) for word in (*top_n_list("en", 30_000), *map(str, range(1000)))}


def _article_by_sound(word: str) -> str:
    import inflect  # It takes seconds to load, and few texts need it.

    sounds = inflect.engine()
    return str(sounds.a(str(sounds.number_to_words(word)) if word.isdecimal() and len(word) < 4 else word)).split()[0]
