"""The words of a text that are not English, each with the words around it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import repeat

from rapidfuzz.distance import OSA
from wordfreq import available_languages, cB_to_freq, freq_to_zipf, read_cBpack

from hubmodels.text.disk_cache import disk_cached
from hubmodels.text.lexicon import is_word, suggest, zipf
from hubmodels.text.names import is_name
from hubmodels.text.passages import passages
from hubmodels.text.tokens import Token

_LANGUAGES = ("ca", "de", "es", "fr", "id", "it", "nl", "pl", "pt", "ro", "sv", "tr", "vi")
_LEAST_FREQUENCY = 2e-6
_GROUP_LETTERS = 3
TEXT_SPEAK = {"u": "you", "pls": "please", "plz": "please", "thx": "thanks", "coz": "because", "cuz": "because"}
_RARE_ZIPF = 3.0
_COMMON_FOREIGN_ZIPF = 5.0
_COMMON_ZIPF = 4.5
_SLIP_ZIPF_GAP = 2.3


@dataclass(frozen=True)
class Gap:
    """A word, between the other tokens of its sentence."""

    token: Token
    before: list[Token]
    after: list[Token]
    is_name: bool = False


@lru_cache(20_000)
def is_unknown(word: str) -> bool:
    """Not in the word list or, in lower case, there only as a letter, a name or a rarity that no learner means."""
    if not is_word(word) or not word.islower():
        return not is_word(word)
    if word in TEXT_SPEAK or zipf(word) >= _RARE_ZIPF:
        return word in TEXT_SPEAK
    meant = suggest(word) or word
    is_slip = (
        OSA.distance(word, meant) == 1
        and not word.startswith(meant)
        and zipf(meant) >= max(_COMMON_ZIPF, zipf(word) + _SLIP_ZIPF_GAP)
    )
    return is_slip or foreign_zipf(word) >= _COMMON_FOREIGN_ZIPF


def word_gaps(text: str, *, only_unknown: bool = True) -> Iterator[Gap]:
    for passage in passages(text):
        tokens = passage.tokens
        for index, token in enumerate(tokens):
            if token.kind == "word" and (not only_unknown or is_unknown(token.form)):
                yield Gap(token, tokens[:index], tokens[index + 1 :], is_name(passage, index))


def _frequencies(language: str) -> Iterator[tuple[str, float]]:
    """Straight from the file, since wordfreq would keep each language's list for as long as the program runs."""
    for centibels, words in enumerate(read_cBpack(available_languages("small")[language])):
        yield from zip(words, repeat(cB_to_freq(-centibels)))


@disk_cached
def _foreign_frequencies() -> dict[str, str]:
    """By the words' first letters. Each group is one string, which takes a tenth of the memory."""
    groups: dict[str, dict[str, float]] = defaultdict(dict)
    for language in _LANGUAGES:
        for word, frequency in _frequencies(language):
            if frequency > groups[word[:_GROUP_LETTERS]].get(word, _LEAST_FREQUENCY):
                groups[word[:_GROUP_LETTERS]][word] = frequency
    return {
        letters: "".join(f"\n{word}\t{freq_to_zipf(frequency)}" for word, frequency in group.items())
        for letters, group in groups.items()
        if group
    }


@lru_cache(20_000)
def foreign_zipf(word: str) -> float:
    """A word's frequency in the Latin-script language that uses it most, or 0 if it is rare in all."""
    word = word.lower()
    _, _, rest = _foreign_frequencies().get(word[:_GROUP_LETTERS], "").partition(f"\n{word}\t")
    return float(rest.partition("\n")[0] or 0)
