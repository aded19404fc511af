"""The levelled and academic words that a vocabulary checkpoint knows."""

import json
import re
from collections import Counter
from pathlib import Path

import pandas as pd

from hubmodels.text.lexicon import american
from hubmodels.text.profile import WordLists
from hubmodels.training.data.corpora import find_files

_TIMES_EVERYDAY = 3


def load_word_lists(data: Path) -> WordLists:
    """From CEFR-J, Octanove, NAWL and the NGSL. A word with several levels gets the lowest."""
    levels: dict[str, str] = {}
    for path in find_files(data / "cefr/cefrj", "*vocabulary-profile*.csv"):
        table = pd.read_csv(path, keep_default_na=False)
        for headword, level in zip(table["headword"], table["CEFR"], strict=True):
            for word in filter(str.isalpha, map(american, map(str.strip, headword.split("/")))):
                levels[word] = min(level, levels.get(word, level))
    academic = json.loads(find_files(data / "lexical/ngsl-nawl", "NAWL.json")[0].read_bytes())
    common = [word for word in _common_academic_words(data) if levels.get(american(word)) != "A1"]
    return WordLists(dict(sorted(levels.items())), sorted(set(map(american, [*academic, *common]))))


def _common_academic_words(data: Path) -> list[str]:
    """NAWL leaves out the NGSL's words, such as "theory". These are the ones that most textbooks favour."""
    bands = json.loads(find_files(data / "lexical/ngsl-nawl", "NGSL.json")[0].read_bytes())
    forms = {word: {word, *inflected} for band in bands.values() for word, inflected in band.items()}

    def shares(path: Path) -> dict[str, float]:
        counts = Counter(re.findall("[a-z]+", path.read_text("utf-8").lower()))
        total = counts.total()
        return {word: sum(counts[form] for form in own) / total for word, own in forms.items()}

    everyday = shares(find_files(data / "native/tatoeba", "english.txt")[0])
    books = [shares(path) for path in find_files(data / "native/openstax", "*.txt")]
    return [w for w in forms if 2 * sum(book[w] > _TIMES_EVERYDAY * everyday[w] for book in books) > len(books)]
