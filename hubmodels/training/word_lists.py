"""The levelled and academic words that a vocabulary checkpoint knows."""

import json
from pathlib import Path

import pandas as pd

from hubmodels.text.lexicon import american
from hubmodels.text.profile import WordLists
from hubmodels.training.corpora import find_files


def load_word_lists(data: Path) -> WordLists:
    """From CEFR-J, Octanove and NAWL. A word with several levels gets the lowest."""
    levels: dict[str, str] = {}
    for path in find_files(data / "cefr/cefrj", "*vocabulary-profile*.csv"):
        table = pd.read_csv(path, keep_default_na=False)
        for headword, level in zip(table["headword"], table["CEFR"], strict=True):
            for word in filter(str.isalpha, map(american, map(str.strip, headword.split("/")))):
                levels[word] = min(level, levels.get(word, level))
    academic = json.loads(find_files(data / "lexical/ngsl-nawl", "NAWL.json")[0].read_bytes())
    return WordLists(dict(sorted(levels.items())), sorted(set(map(american, academic))))
