"""Which texts can be assessed, and which deserve a caution. No model is needed to tell."""

import regex

from hubmodels.core.notices import excerpt
from hubmodels.text.counting import count_words
from hubmodels.text.languages import WORD, foreign_sentences
from hubmodels.text.lexicon import zipf
from hubmodels.text.normalise import plain
from hubmodels.text.oddities import oddities
from hubmodels.text.order import bundled_detector
from hubmodels.text.unknown_words import foreign_zipf

MAX_WORDS = 25_000
MAX_CHARACTERS = 250_000
MIN_WORDS = 30
_LONG_WORDS = 1_500
_WORDS_TO_JUDGE_LANGUAGE = 15
# About three quarters of a learner's words are this common in English, and a fifth of a Spanish text's.
_EVERYDAY_ZIPF = 5.0
_MIN_EVERYDAY_SHARE = 0.3
_FOREIGN_ZIPF = 3.5
# Fewer are a greeting or a saying.
_FOREIGN_PASSAGE_WORDS = 10


def size_refusal(text: str) -> str | None:
    if len(text) > MAX_CHARACTERS:
        return f"The text has {len(text):,} characters; the limit is {MAX_CHARACTERS:,}. Split it into parts."
    if (words := len(text.split())) > MAX_WORDS:
        return f"The text has {words:,} words; the limit is {MAX_WORDS:,}. Split it into parts."
    return None


def refusal(text: str, *, needs_english: bool = True) -> str | None:
    """Why `text` gets no marks, or None if it gets them."""
    if reason := size_refusal(text):
        return reason
    flat = plain(text)
    if not flat:
        return "The text is empty."
    letters = len(regex.findall(r"\p{L}", flat))
    if not letters:
        return "The text has no words."
    words = regex.findall(r"\p{Latin}+", flat.lower())
    is_other_script = sum(map(len, words)) < letters / 2
    everyday = sum(zipf(word) >= _EVERYDAY_ZIPF for word in words if len(word) > 1 or word == "i")
    is_other_language = len(words) >= _WORDS_TO_JUDGE_LANGUAGE and everyday < _MIN_EVERYDAY_SHARE * len(words)
    if len(words) < _WORDS_TO_JUDGE_LANGUAGE and needs_english:
        is_other_language = _is_foreign_line(regex.findall(r"\p{Latin}{2,}", flat))
    if is_other_script or (needs_english and is_other_language):
        return "The text does not seem to be in English."
    return None


def _is_foreign_line(words: list[str]) -> bool:
    """A few words of English may all be uncommon, so here most must also be commoner in another language."""
    doubtful = [word.lower() for word in words if zipf(word) < _EVERYDAY_ZIPF]
    if len(doubtful) <= len(words) / 2:
        return False
    foreign = sum(foreign_zipf(word) >= max(_FOREIGN_ZIPF, zipf(word) + 1) for word in doubtful)
    return foreign > max(1, len(words) / 2)


def is_too_short(text: str) -> bool:
    """Whether a text has too few words to be given a level or a score."""
    return count_words(text, up_to=MIN_WORDS) < MIN_WORDS


def language_warnings(text: str) -> list[str]:
    """For a passage in another language, which no model corrects or translates."""
    passages = [text[start:end] for start, end in foreign_sentences(text)]
    if len(WORD.findall(" ".join(passages))) < _FOREIGN_PASSAGE_WORDS:
        return []
    return [f"Part of the text is in another language, and was left as it is. It begins “{excerpt(passages[0])}”"]


def cautions(text: str) -> list[str]:
    """Reasons to doubt the level and scores of a text that gets them."""
    # Another language also looks like gibberish, and is the better explanation.
    found = language_warnings(text) or oddities(text)
    # Repeats and gibberish have no order either, and are the better explanation.
    if not found and bundled_detector().is_shuffled(text):
        found.append("The sentences seem to be shuffled, or unconnected. Its level and cohesion may be too high.")
    if is_too_short(text):
        found.append(f"The text is too short: under {MIN_WORDS} words, a level or score would be only a rough guess.")
    if count_words(text) > _LONG_WORDS:
        found.append(f"The text has over {_LONG_WORDS:,} words. All was read, but the models learnt on shorter ones.")
    return found
