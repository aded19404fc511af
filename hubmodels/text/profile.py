"""What kind of vocabulary a text uses: its levels, its frequency, its variety and its favourites."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from lemminflect import getAllLemmas
from spacy.tokens import Token
from wordfreq import top_n_list, word_frequency

from hubmodels.core.scales import CEFR_LEVELS
from hubmodels.text.disk_cache import disk_cached
from hubmodels.text.lexicon import american, is_word
from hubmodels.text.parsing import ParsedText

UNLISTED = "unlisted"
_BANDS = (1000, 2000, 3000, 5000, 10_000)
_MTLD_RATIO = 0.72
_MTLD_LEAST_WORDS = 50
_CONTENT_CLASSES = ("NOUN", "VERB", "ADJ", "ADV")
_OVERUSED_USES = 4
_OVERUSED_SHARE = 0.015
_OVERUSED_TIMES_USUAL = 5
_OVERUSED_SHOWN = 5


class WordLists(NamedTuple):
    """Both hold lemmas as `american` gives them."""

    levels: Mapping[str, str]
    academic: Collection[str]


@dataclass(frozen=True)
class LevelledWord:
    start: int
    end: int
    level: str


@dataclass(frozen=True)
class Profile:
    """Names, numbers and words that are not English count for nothing here.

    `coverage` is the share of words within each number of English's commonest. `mtld` is None for a short text.
    """

    words: list[LevelledWord]
    levels: dict[str, float]
    coverage: dict[str, float]
    mtld: float | None
    academic: list[str]
    overused: dict[str, int]


def vocabulary_profile(text: ParsedText, lists: WordLists) -> Profile:
    tokens = [token for token in text.doc if _counts(token)]
    forms = list(map(_forms, tokens))
    levels = [min((lists.levels[form] for form in found if form in lists.levels), default=UNLISTED) for found in forms]
    ranks = [min(_ranks().get(form, _BANDS[-1]) for form in found) for found in forms]
    total = max(1, len(tokens))
    academic: dict[str, str] = {}  # As first written, since the lemma of "data" is "datum"
    for token, found in zip(tokens, forms, strict=True):
        if not found.isdisjoint(lists.academic):
            academic.setdefault(token.lemma_.lower(), token.lower_)
    return Profile(
        [LevelledWord(text.starts[t.i], text.ends[t.i], level) for t, level in zip(tokens, levels, strict=True)],
        {level: round(levels.count(level) / total, 3) for level in (*CEFR_LEVELS, UNLISTED)},
        {str(band): round(sum(rank < band for rank in ranks) / total, 3) for band in _BANDS},
        round(mtld([token.lower_ for token in tokens]), 1) if len(tokens) >= _MTLD_LEAST_WORDS else None,
        list(academic.values()),
        _overused(tokens),
    )


def _forms(token: Token) -> set[str]:
    """Whoever knows "learn" knows "learning", though a list may have that noun at a higher level."""
    is_participle = token.lower_.endswith(("ing", "ed"))
    verbs = getAllLemmas(token.lower_, "VERB").get("VERB", ()) if is_participle else ()
    return set(map(american, (token.lower_, token.lemma_, *verbs)))


def _counts(token: Token) -> bool:
    is_name = token.pos_ == "PROPN" and not token.is_lower
    is_contracted = token.i + 1 < len(token.doc) and token.nbor().lower_ == "n't"  # The "ca" of "can't"
    return token.is_alpha and not is_name and not is_contracted and is_word(token.text)


@disk_cached
def _ranks() -> dict[str, int]:
    return {american(word): rank for rank, word in reversed(list(enumerate(top_n_list("en", _BANDS[-1]))))}


def mtld(words: Sequence[str]) -> float:
    """The mean length of the stretches that keep a type-token ratio above 0.72 (McCarthy and Jarvis, 2010)."""

    def one_way(ordered: Sequence[str]) -> float:
        factors, seen, length = 0.0, set[str](), 0
        for word in ordered:
            seen.add(word)
            length += 1
            if len(seen) / length <= _MTLD_RATIO:
                factors, seen, length = factors + 1, set(), 0
        factors += (1 - len(seen) / length) / (1 - _MTLD_RATIO) if length else 0
        return len(ordered) / (factors or 1)

    return (one_way(words) + one_way(words[::-1])) / 2


def _overused(tokens: Sequence[Token]) -> dict[str, int]:
    uses = Counter(token.lemma_.lower() for token in tokens if token.pos_ in _CONTENT_CLASSES)
    found = [
        (lemma, count)
        for lemma, count in uses.most_common()
        if count >= _OVERUSED_USES
        and count / len(tokens) >= max(_OVERUSED_SHARE, _OVERUSED_TIMES_USUAL * word_frequency(lemma, "en"))
    ]
    return dict(found[:_OVERUSED_SHOWN])
