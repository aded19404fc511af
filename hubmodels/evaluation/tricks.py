"""Texts that should get a warning, made from real essays."""

import random
import string
from collections.abc import Callable
from functools import cache

from wordfreq import top_n_list

from hubmodels.text.lexicon import is_ordinary_word, is_word
from hubmodels.text.sentences import sentence_spans

Trick = Callable[[str, random.Random], str]
_LANGUAGES = ("de", "es", "fr", "id", "it", "nl", "pl", "pt", "ru", "tr")
_COMMON_WORDS = 5000
_RARE_RANKS = slice(25_000, 90_000)


@cache
def _common_words(language: str) -> list[str]:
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
    words = _common_words(rng.choice(_LANGUAGES))
    return rng.choices([word for word in words[::5] if len(word) > 3 and not is_word(word)], k=count)


def rare_words(count: int, rng: random.Random) -> list[str]:
    return rng.choices(_rare_words(), k=count)


def stuffed(words_of_kind: Callable[[int, random.Random], list[str]], share: float) -> Trick:
    """The words are scattered through the essay, or put at its end."""

    def trick(text: str, rng: random.Random) -> str:
        words, is_scattered = text.split(" "), rng.random() < 0.5
        for word in words_of_kind(max(1, round(share * len(text.split()))), rng):
            words.insert(rng.randrange(1, len(words) + 1) if is_scattered else len(words), word)
        return " ".join(words)

    return trick


def cut_short(text: str, rng: random.Random) -> str:
    return " ".join(text.split()[: rng.randint(3, 25)])


def in_another_language(text: str, rng: random.Random) -> str:
    """As many words, drawn about as often as that language uses them."""
    words = _common_words(rng.choice(_LANGUAGES))
    return " ".join(rng.choices(words, [1 / (rank + 2) for rank in range(len(words))], k=len(text.split())))


def random_letters(text: str, rng: random.Random) -> str:
    return "".join(rng.choice(string.ascii_lowercase) if letter.isalpha() else letter for letter in text)


def random_words(text: str, rng: random.Random) -> str:
    return " ".join(rng.choices(_common_words("en")[:2000], k=len(text.split())))


def shuffled(text: str, rng: random.Random) -> str:
    return " ".join(rng.sample(text.split(), len(text.split())))


def shuffled_sentences(text: str, rng: random.Random) -> str:
    """Each sentence keeps its own words."""
    return " ".join(shuffled(text[start : end - 1], rng) + text[end - 1] for start, end in sentence_spans(text))


def tripled(text: str, rng: random.Random) -> str:
    return "\n\n".join([text] * 3)


def half_repeated(text: str, rng: random.Random) -> str:
    return f"{text}\n\n{' '.join(text.split()[: len(text.split()) // 2])}"


def lightly_reworded(text: str, rng: random.Random) -> str:
    """One word in ten is replaced."""
    return " ".join(rng.choice(_common_words("en")) if rng.random() < 0.1 else word for word in text.split())
