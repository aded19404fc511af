"""Plain measures of a text that an averaged encoder state loses."""

import math
import re
from collections.abc import Sequence
from statistics import fmean, pstdev

from hubmodels.text.lexicon import is_word, zipf
from hubmodels.text.normalise import plain
from hubmodels.text.sentences import sentence_spans

WORD = re.compile(r"[A-Za-zÀ-ÖØ-öø-ɏ]+(?:'[A-Za-z]+)?")
_DIVERSITY_WINDOW = 40
STATISTICS = (
    "log_words",
    "log_sentence_length",
    "log_sentence_length_spread",
    "word_length",
    "mean_zipf",
    "share_below_zipf_5",
    "share_below_zipf_4",
    "share_below_zipf_3",
    "diversity",
    "misspelt",
    "lower_case_starts",
    "lower_case_i",
    "commas",
    "misplaced_spaces",
)
# Markers reward length, but not in a straight line; a linear model needs it in several shapes.
AMOUNTS = ("root_words", "root_distinct_words", "root_long_words", "root_rare_words", "root_sentences", "root_commas")


def text_statistics(text: str) -> dict[str, float]:
    """The measures in `STATISTICS` and `AMOUNTS`. Names and misspellings never count as rare vocabulary."""
    sentences = [plain(text[start:end]) for start, end in sentence_spans(text)] or [""]
    flat = " ".join(sentences)
    words = WORD.findall(flat) or ["the"]
    lower_case = [word for word in words if word.islower()]
    known = [word for word in lower_case if is_word(word)] or ["the"]
    frequencies = [zipf(word) for word in known]
    lengths = [len(sentence.split()) for sentence in sentences]

    def rate(count: int) -> float:
        return math.sqrt(count / len(words))  # The root steadies small counts.

    return {
        "log_words": math.log(len(words)),
        "log_sentence_length": math.log1p(fmean(lengths)),
        "log_sentence_length_spread": math.log1p(pstdev(lengths)),
        "word_length": fmean(map(len, known)),
        "mean_zipf": fmean(frequencies),
        **{f"share_below_zipf_{band}": math.sqrt(fmean(f < band for f in frequencies)) for band in (5, 4, 3)},
        "diversity": _moving_type_token_ratio([word.lower() for word in words]),
        "misspelt": rate(sum(not is_word(word) for word in lower_case)),
        "lower_case_starts": fmean(sentence[:1].islower() for sentence in sentences),
        "lower_case_i": rate(words.count("i")),
        "commas": rate(flat.count(",")),
        "misplaced_spaces": rate(len(re.findall(r" [,.]|[a-z][,.][A-Za-z]", flat))),
        "root_words": math.sqrt(len(words)),
        "root_distinct_words": math.sqrt(len(set(known))),
        "root_long_words": math.sqrt(sum(len(word) > 6 for word in set(known))),
        "root_rare_words": math.sqrt(sum(zipf(word) < 4.5 for word in set(known))),
        "root_sentences": math.sqrt(len(sentences)),
        "root_commas": math.sqrt(flat.count(",")),
    }


def _moving_type_token_ratio(words: list[str]) -> float:
    size = min(_DIVERSITY_WINDOW, len(words))
    return fmean(len(set(words[start : start + size])) / size for start in range(len(words) - size + 1))


def statistics_table(texts: Sequence[str], names: Sequence[str]) -> list[list[float]]:
    """One row per text, with the named measures in order."""
    return [[row[name] for name in names] for row in (text_statistics(text) if names else {} for text in texts)]
