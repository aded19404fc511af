"""Closed classes of English words, and the forms of one word. None of it needs a parse."""

from functools import lru_cache
from itertools import product

CLOSED_CLASSES = {
    "comma": {","},
    "article": {"a", "an", "the"},
    "preposition": set("in on at to for of with by from about into".split()),
    "auxiliary": set("am is are was were be been being do does did has have had will would".split()),
}
# "One" is left out: it is as often a pronoun, or a learner's word for "a".
NUMBER_WORDS = frozenset(
    "zero two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety".split()
)
_IRREGULAR = (
    "begin began begun, break broke broken, bring brought, buy bought, catch caught, child children, choose chose "
    "chosen, come came, draw drew drawn, drink drank drunk, drive drove driven, eat ate eaten, fall fell fallen, "
    "feel felt, fight fought, find found, fly flew flown, foot feet, get got, give gave given, go goes went gone, "
    "good better best, bad worse worst, grow grew grown, hold held, keep kept, know knew known, leave left, "
    "life lives, lose lost, make made, man men, meet met, pay paid, person people, ride rode ridden, run ran, "
    "say said, see saw seen, sell sold, sing sang sung, sit sat, sleep slept, speak spoke spoken, stand stood, "
    "steal stole stolen, swim swam swum, take took taken, teach taught, tell told, that those, think thought, "
    "this these, throw threw thrown, tooth teeth, wake woke woken, wear wore worn, win won, woman women, "
    "write wrote written"
)
_BASES = {form: group.split()[0] for group in _IRREGULAR.split(",") for form in group.split()}
_STEM_LETTERS = 3


@lru_cache(20_000)
def are_forms_of_one_word(first: str, second: str) -> bool:
    """A rough test: they begin alike, or an irregular form does. "Goed" and "went" pass."""
    return any(
        one.startswith(other[:_STEM_LETTERS]) or other.startswith(one[:_STEM_LETTERS])
        for one, other in product(_stems(first.lower()), _stems(second.lower()))
    )


def _stems(word: str) -> set[str]:
    """A word can have two: "lives" is a form of "life" and of "live"."""
    return {word.removesuffix("ed") or word, _BASES.get(word, word)}
