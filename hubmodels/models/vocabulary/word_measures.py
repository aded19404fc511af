"""What a text's words alone can tell: their levels, their variety, and whether they go together as usual."""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from statistics import fmean

from lemminflect import getAllLemmas

from hubmodels.text.lexicon import american, is_word, zipf
from hubmodels.text.normalise import plain
from hubmodels.text.profile import WordLists

# How often each common word follows each other one in native text. Pairs that were seen only once are left out.
PairCounts = Mapping[str, Mapping[str, int]]

_LEVELS = ("A1", "A2", "B1", "B2")
WORD_MEASURES = (
    *(f"{measure}_{level}" for level in _LEVELS for measure in ("share", "root")),
    "share_academic",
    "guiraud",
    "distinct_zipf",
    "share_used_once",
    "log_repetition",
    "share_distinct_pairs",
    "share_unseen_pairs",
    "pair_association",
)
_TOKEN = re.compile(r"[a-z]+(?:'[a-z]+)?|[.,!?;:]")
# Between rarer words, a pair that native text lacks says nothing.
_PAIR_ZIPF = 5.0
_UNSEEN_COUNT = 0.3


def words_and_marks(text: str) -> list[str]:
    return _TOKEN.findall(plain(text).lower())


def common_pairs(tokens: Sequence[str]) -> list[tuple[str, str]]:
    return [pair for pair in pairwise(tokens) if all(word[0].isalpha() and zipf(word) >= _PAIR_ZIPF for word in pair)]


def word_measures(text: str, lists: WordLists, counts: PairCounts) -> dict[str, float]:
    """Those in `WORD_MEASURES`. Levels above B2 are too rare to learn from, and the easiest to stuff an essay with."""
    tokens = words_and_marks(text)
    uses = Counter([token for token in tokens if token[0].isalpha() and is_word(token)] or ["the"])
    levels = Counter(min(lists.levels.get(form, "unlisted") for form in _forms(word)) for word in uses)
    academic = sum(any(form in lists.academic for form in _forms(word)) for word in uses)
    pairs = common_pairs(tokens) or [("of", "the")]
    seen = [counts.get(first, {}).get(second, 0) for first, second in pairs]
    return {
        **{f"share_{level}": math.sqrt(levels[level] / len(uses)) for level in _LEVELS},
        **{f"root_{level}": math.sqrt(levels[level]) for level in _LEVELS},
        "share_academic": math.sqrt(academic / len(uses)),
        "guiraud": len(uses) / math.sqrt(uses.total()),
        "distinct_zipf": fmean(map(zipf, uses)),
        "share_used_once": fmean(count == 1 for count in uses.values()),
        "log_repetition": math.log(sum((count / uses.total()) ** 2 for count in uses.values())),
        "share_distinct_pairs": len(set(pairwise(tokens))) / max(1, len(tokens) - 1),
        "share_unseen_pairs": fmean(count == 0 for count in seen),
        # Pointwise mutual information, but for a constant.
        "pair_association": fmean(
            math.log10(count + _UNSEEN_COUNT) - zipf(first) - zipf(second)
            for (first, second), count in zip(pairs, seen, strict=True)
        ),
    }


@lru_cache(50_000)
def _forms(word: str) -> frozenset[str]:
    lemmas = (lemma for found in getAllLemmas(word).values() for lemma in found)
    return frozenset(map(american, (word, *lemmas)))
