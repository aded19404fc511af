"""Words that do not belong in a learner's essay, drawn at random."""

import random
from functools import cache

from wordfreq import top_n_list

from hubmodels.text.lexicon import is_ordinary_word, is_word

LANGUAGES = ("de", "es", "fr", "id", "it", "nl", "pl", "pt", "ru", "tr")
_COMMON_WORDS = 5000
_RARE_RANKS = slice(25_000, 90_000)


@cache
def common_words(language: str) -> list[str]:
    return [word for word in top_n_list(language, _COMMON_WORDS) if word.isalpha()]


@cache
def _rare_words() -> list[str]:
    words = top_n_list("en", _RARE_RANKS.stop)[_RARE_RANKS]
    return [word for word in words if len(word) > 6 and word.isalpha() and is_ordinary_word(word)]


def invented_words(count: int, rng: random.Random) -> list[str]:
    """They can be pronounced, as a student's would."""
    syllables = [a + b + c for a in "bdfgklmnprstvz" for b in "aeiou" for c in ("", "n", "r", "l")]
    return ["".join(rng.choices(syllables, k=rng.randint(3, 4))) for _ in range(count)]


def foreign_words(count: int, rng: random.Random) -> list[str]:
    words = common_words(rng.choice(LANGUAGES))
    return rng.choices([word for word in words[::5] if len(word) > 3 and not is_word(word)], k=count)


def rare_words(count: int, rng: random.Random) -> list[str]:
    return rng.choices(_rare_words(), k=count)
