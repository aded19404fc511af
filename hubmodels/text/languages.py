"""The words and sentences of an English text that are in another language."""

import regex

from hubmodels.text.lexicon import zipf
from hubmodels.text.normalise import plain
from hubmodels.text.sentences import sentence_spans
from hubmodels.text.unknown_words import foreign_zipf

# A string is another language's word if that language uses it this much more than English does.
_FOREIGN_ZIPF_GAP = 1.0
_EVERYDAY_ZIPF = 4.0
_SAME_ZIPF_GAP = 0.2
_LEAST_FOREIGN_WORDS = 3
# Chinese and Japanese have no spaces, so each of their characters counts as a word.
WORD = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}]|\p{L}[\p{L}\p{M}]*")
# As in "García de la Vega".
_INSIDE_A_NAME = regex.compile(r"(?<= \p{Lu}\p{Ll}{1,30})(?: \p{Ll}{1,3}){1,2} (?=\p{Lu})")


def looks_foreign(word: str) -> bool:
    return not word.isascii() or foreign_zipf(word) > zipf(word) + _FOREIGN_ZIPF_GAP


def foreign_sentences(text: str) -> list[tuple[int, int]]:
    return [(start, end) for start, end in sentence_spans(text) if is_foreign_sentence(text[start:end])]


def is_foreign_sentence(sentence: str) -> bool:
    words = _telling_words(sentence)
    foreign = sum(map(looks_foreign, words))
    if foreign < _LEAST_FOREIGN_WORDS:
        return foreign == len(words) > 1
    return 2 * foreign > len(words) and foreign > 2 * sum(map(_is_everyday_english, words))


def _telling_words(sentence: str) -> list[str]:
    """Names say nothing of the language around them, and nor do "a" and the "l" of "l'eau"."""
    words = WORD.findall(_INSIDE_A_NAME.sub(" ", plain(sentence)))
    unnamed = [word for place, word in enumerate(words) if not (place and word.istitle())]
    return [word.lower() for word in unnamed if len(word) > 1 or not word.isascii()]


def _is_everyday_english(word: str) -> bool:
    return zipf(word) >= max(_EVERYDAY_ZIPF, foreign_zipf(word) - _SAME_ZIPF_GAP)
