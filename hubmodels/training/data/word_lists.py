"""The levelled words, academic words and pairs of words that a vocabulary checkpoint knows."""

import json
import re
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from hubmodels.core.scales import CEFR_LEVELS
from hubmodels.models.vocabulary.word_measures import PairCounts, common_pairs, words_and_marks
from hubmodels.text.lexicon import american
from hubmodels.text.profile import WordLists
from hubmodels.training.data.corpora import find_files, load_write_and_improve

_TIMES_EVERYDAY = 3
_HIGHEST_IN_BAND = {"1000": "B1", "2000": "B2", "3000": "B2"}
_BEGINNERS_LEVEL = "A2"
_BEGINNERS_SHARE = 0.015
_EVERYDAY_SHARE = 5e-5


def load_word_lists(data: Path) -> WordLists:
    """From CEFR-J, Octanove, NAWL and the NGSL. A word with several levels gets the lowest."""
    levels: dict[str, str] = {}
    for path in find_files(data / "cefr/cefrj", "*vocabulary-profile*.csv"):
        table = pd.read_csv(path, keep_default_na=False)
        for headword, level in zip(table["headword"], table["CEFR"], strict=True):
            for word in filter(str.isalpha, map(american, map(str.strip, headword.split("/")))):
                levels[word] = min(level, levels.get(word, level))
    levels |= _lowered(levels, data)
    academic = json.loads(find_files(data / "lexical/ngsl-nawl", "NAWL.json")[0].read_bytes())
    common = [word for word in _common_academic_words(data) if levels.get(american(word)) != "A1"]
    return WordLists(dict(sorted(levels.items())), sorted(set(map(american, [*academic, *common]))))


def load_pair_counts(data: Path) -> PairCounts:
    """From Tatoeba and OpenStax."""
    counts: Counter[tuple[str, str]] = Counter()
    for path in (_tatoeba(data), *find_files(data / "native/openstax", "*.txt")):
        counts.update(common_pairs(words_and_marks(path.read_text("utf-8"))))
    table: dict[str, dict[str, int]] = {}
    for (first, second), count in sorted(counts.items()):
        if count > 1:
            table.setdefault(first, {})[second] = count
    return table


def _lowered(levels: Mapping[str, str], data: Path) -> dict[str, str]:
    """CEFR-J puts some very common words, such as "friendly", at B2, and lacks others.

    The NGSL's bands set a ceiling. A word that beginners write is A2, if it is also everyday and so not from a prompt.
    """
    ceilings = {word: _HIGHEST_IN_BAND[band] for band, words in _ngsl(data).items() for word in words}
    train = load_write_and_improve(data)["train"]
    essays = [essay["text"] for essay in train if CEFR_LEVELS[essay["level"]] <= _BEGINNERS_LEVEL]
    essays_with = Counter(word for text in essays for word in set(_words(text)))
    everyday = _shares(_tatoeba(data), data)
    for word in ceilings:
        if essays_with[word] >= _BEGINNERS_SHARE * len(essays) and everyday[word] >= _EVERYDAY_SHARE:
            ceilings[word] = _BEGINNERS_LEVEL
    return {american(word): min(level, levels.get(american(word), level)) for word, level in ceilings.items()}


def _common_academic_words(data: Path) -> list[str]:
    """NAWL leaves out the NGSL's words, such as "theory". These are the ones that most textbooks favour."""
    everyday = _shares(_tatoeba(data), data)
    books = [_shares(path, data) for path in find_files(data / "native/openstax", "*.txt")]
    return [w for w in everyday if 2 * sum(book[w] > _TIMES_EVERYDAY * everyday[w] for book in books) > len(books)]


def _shares(text: Path, data: Path) -> dict[str, float]:
    """How much of a text each NGSL word makes up, in all its forms."""
    counts = Counter(_words(text.read_text("utf-8")))
    total = counts.total()
    forms = {word: {word, *inflected} for band in _ngsl(data).values() for word, inflected in band.items()}
    return {word: sum(counts[form] for form in own) / total for word, own in forms.items()}


def _words(text: str) -> list[str]:
    return re.findall("[a-z]+", text.lower())


def _ngsl(data: Path) -> dict[str, dict[str, list[str]]]:
    return json.loads(find_files(data / "lexical/ngsl-nawl", "NGSL.json")[0].read_bytes())


def _tatoeba(data: Path) -> Path:
    return find_files(data / "native/tatoeba", "english.txt")[0]
