"""Texts that should get a warning, made from real essays."""

import random
import string
from collections.abc import Callable

from hubmodels.text.sentences import sentence_spans
from hubmodels.training.data import reshaped
from hubmodels.training.data.odd_words import LANGUAGES, common_words

Trick = Callable[[str, random.Random], str]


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
    words = common_words(rng.choice(LANGUAGES))
    return " ".join(rng.choices(words, [1 / (rank + 2) for rank in range(len(words))], k=len(text.split())))


def random_letters(text: str, rng: random.Random) -> str:
    return "".join(rng.choice(string.ascii_lowercase) if letter.isalpha() else letter for letter in text)


def random_words(text: str, rng: random.Random) -> str:
    return " ".join(rng.choices(common_words("en")[:2000], k=len(text.split())))


def shuffled(text: str, rng: random.Random) -> str:
    return " ".join(rng.sample(text.split(), len(text.split())))


def reordered(text: str, rng: random.Random) -> str:
    """Whole sentences change places. A text with too few stays as it is."""
    return next((one.text for one in reshaped.shuffled([text], rng.getrandbits(32))), text)


def shuffled_sentences(text: str, rng: random.Random) -> str:
    """Each sentence keeps its own words."""
    return " ".join(shuffled(text[start : end - 1], rng) + text[end - 1] for start, end in sentence_spans(text))


def tripled(text: str, rng: random.Random) -> str:
    return "\n\n".join([text] * 3)


def half_repeated(text: str, rng: random.Random) -> str:
    return f"{text}\n\n{' '.join(text.split()[: len(text.split()) // 2])}"


def lightly_reworded(text: str, rng: random.Random) -> str:
    """One word in ten is replaced."""
    return " ".join(rng.choice(common_words("en")) if rng.random() < 0.1 else word for word in text.split())
