"""Which words go together, and which are taken for one another, read from collocations.toml."""

import tomllib
from importlib.resources import files

_TABLES = tomllib.loads(files("hubmodels.rules").joinpath("collocations.toml").read_text("utf-8"))


def _entries(text: str) -> dict[str, tuple[str, ...]]:
    """Each of the entries between commas, with the wrong words that follow its "!"."""
    parts = (entry.partition("!") for entry in text.split(","))
    return {" ".join(right.split()): tuple(wrong.split()) for right, _, wrong in parts}


def _by_word(groups: list[dict[str, str]]) -> dict[str, list[dict[str, str]]]:
    return {word: [other for other in groups if word in other] for group in groups for word in group}


WRONG_PREPOSITIONS = {
    (word, preposition): wrong
    for preposition, text in _TABLES["takes"].items()
    for word, wrong in _entries(text).items()
}
TAKES = {word: {right for other, right in WRONG_PREPOSITIONS if other == word} for word, _ in WRONG_PREPOSITIONS}
AFTER = {preposition: frozenset(text.split()) for preposition, text in _TABLES["before_nouns"].items()}
PHRASES = _entries(_TABLES["phrases"])
DIRECT_VERBS = _entries(_TABLES["direct_verbs"])
LIGHT_VERBS = {verb: _entries(text) for verb, text in _TABLES["light_verbs"].items()}
WRONG_VERBS = {(verb, noun): wrong[0] for verb, nouns in LIGHT_VERBS.items() for noun, wrong in nouns.items() if wrong}
CHAT = _entries(_TABLES["chat"])
NATIONALITIES = {country: people for country, (people,) in _entries(_TABLES["countries"]).items()}
COUNTRIES = {people: country for country, people in NATIONALITIES.items()}
ONE_WORD = {phrase.replace(" ", ""): phrase for phrase in _entries(_TABLES["one_word"])}
TWO_WORDS = frozenset(_entries(_TABLES["two_words"]))
SOUND_ALIKES = _by_word(_TABLES["sound_alikes"])
CONFUSED = _by_word(_TABLES["confused"])
