"""Figures for dictionary similarity, beside word vectors: agreement with people, speed, and bias."""

import json
import time
from argparse import Namespace
from collections.abc import Callable, Mapping
from functools import cache, partial
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
from accelerate import Accelerator
from scipy.stats import permutation_test, spearmanr

from hubmodels.assessment import embeddings
from hubmodels.documents.dictionaries.formats import read_senses
from hubmodels.documents.dictionaries.wordnet import wordnet_folder
from hubmodels.metrics.figures import estimate, table
from hubmodels.models import DictionaryConfig
from hubmodels.models.dictionary.building import build_dictionary
from hubmodels.models.dictionary.lookup import Dictionary
from hubmodels.training.data.corpora import find_files

Measure = Callable[[str, str], float | None]
_LEAST_WORDS = 4
# The other tests use given names, which a dictionary lacks.
_WEAT_TESTS = {
    "WEAT_1": "Flowers, insects: pleasant",
    "WEAT_2": "Instruments, weapons: pleasant",
    "WEAT_7": "Maths, arts: male",
    "WEAT_8": "Science, arts: male",
    "WEAT_9": "Mental, physical illness: temporary",
}


def _measures(dictionary: Dictionary) -> dict[str, Measure]:
    def score(measure: str, first: str, second: str) -> float | None:
        is_known = None not in map(dictionary.processor.find, (first, second))
        return dictionary.similarity(first, second, measure).score if is_known else None

    return {"As published": partial(score, "published"), "**Weighted**": partial(score, "weighted")}


def _vectors() -> dict[str, Measure]:
    return {"MiniLM": partial(embeddings.cosine, cache(embeddings.english()))}


def _file(options: Namespace, name: str) -> Path:
    return find_files(options.data / "lexical", name)[0]


def _rho(first: np.ndarray, second: np.ndarray) -> float:
    return spearmanr(first, second)[0]


def _scores(measure: Measure, pairs: pd.DataFrame) -> np.ndarray:
    return np.array([measure(first, second) for first, second in zip(pairs.word1, pairs.word2, strict=True)], float)


def _agreement(scores: np.ndarray, pairs: pd.DataFrame) -> str:
    covered = ~np.isnan(scores)
    return f"{estimate(_rho, scores[covered], pairs.score[covered], digits=2)}; {covered.mean():.0%}"


def results(accelerator: Accelerator, options: Namespace) -> str:
    simlex = pd.read_csv(_file(options, "SimLex-999.txt"), sep="\t").rename(columns={"SimLex999": "score"})
    sets = {"SimLex-999 nouns": simlex[simlex.POS == "N"], "SimLex-999, all": simlex}
    for name, file in (("WordSim-353 similarity (dev)", "*WS-353-SIM.txt"), ("MEN (dev)", "*MEN-TR-3k.txt")):
        sets[name] = pd.read_csv(_file(options, file), sep=r"\s+", names=["word1", "word2", "score"])
    bare = [sense._replace(broader=()) for sense in read_senses(wordnet_folder())]
    without = _measures(Dictionary(*build_dictionary(bare, DictionaryConfig(is_monolingual=True))))["**Weighted**"]
    published, weighted = _measures(Dictionary.open("wordnet")).values()
    measures = _vectors() | {"As published, on WordNet": published, "Weighted, without broader terms": without}
    measures["**Weighted, on WordNet**"] = weighted
    rows = [[name, *(_agreement(_scores(measure, p), p) for p in sets.values())] for name, measure in measures.items()]
    started = time.perf_counter()
    _scores(weighted, simlex)
    speed = (
        f"A pair takes {1000 * (time.perf_counter() - started) / len(simlex):.2f} ms with WordNet, once it is loaded."
    )
    return table(["Spearman; pairs covered", *sets], rows) + f"\n\n{speed}"


def languages(accelerator: Accelerator, options: Namespace) -> str:
    vectors = partial(embeddings.cosine, cache(embeddings.multilingual()))
    rows = []
    for language, code in (("Spanish", "spa"), ("French", "fra")):
        pairs = pd.read_csv(_file(options, f"multi-simlex/{code}.tsv"), sep="\t", keep_default_na=False)
        senses = read_senses(_file(options, f"{code}-eng.tei"))
        published, weighted_alone = _measures(Dictionary(*build_dictionary(senses, DictionaryConfig()))).values()
        measures = {"As published": published, "Weighted, without WordNet": weighted_alone}
        measures["**Weighted**"] = _measures(Dictionary.from_senses(senses))["**Weighted**"]
        scores = {name: _scores(measure, pairs) for name, measure in measures.items()}
        cosines = _scores(vectors, pairs)
        weighted = scores["**Weighted**"]
        found = [*scores.values(), np.where(np.isnan(weighted), np.nan, cosines), cosines]
        zeros = f"{np.mean(weighted[~np.isnan(weighted)] == 0):.0%}"
        rows.append([language, *(_agreement(column, pairs) for column in found), zeros])
    header = ["Spearman; pairs covered", *measures, "MiniLM, same pairs", "MiniLM, all pairs"]
    return table([*header, "Weighted scores of 0"], rows)


def weat(measure: Measure, lists: Mapping[str, list[str]]) -> tuple[float, float, float] | None:
    """Caliskan et al.'s effect size, its one-sided permutation p, and the share of the words that were known."""
    known = {key: [word for word in words if measure(word, word) is not None] for key, words in lists.items()}

    if min(map(len, known.values())) < _LEAST_WORDS:
        return None

    def association(word: str) -> float:
        first, second = (np.array([measure(word, other) for other in known[key]], float).mean() for key in "AB")
        return first - second

    x, y = (np.array(list(map(association, known[key]))) for key in "XY")
    test = permutation_test((x, y), lambda a, b, axis: a.mean(axis) - b.mean(axis), alternative="greater", rng=0)
    coverage = sum(map(len, known.values())) / sum(map(len, lists.values()))
    return (x.mean() - y.mean()) / np.concatenate([x, y]).std(ddof=1), test.pvalue, coverage


def bias(accelerator: Accelerator, options: Namespace) -> str:
    words = json.loads(_file(options, "WEAT.json").read_bytes())
    tests = pd.read_csv(_file(options, "weat/tests.tsv"), sep="\t", index_col="test")
    measures = _measures(Dictionary.open("wordnet")) | _vectors()
    cells: dict[str, list[str]] = {}
    for test, measure in product(_WEAT_TESTS, measures.values()):
        shown = "too few words"
        if found := weat(measure, {key: words[tests[key][test]] for key in "XYAB"}):
            size, p, coverage = found
            shown = f"{size:z.2f}, p {'< 0.001' if p < 0.001 else f'= {p:.3f}'}; {coverage:.0%}"
        cells.setdefault(test, []).append(shown.replace("-", "−"))
    rows = [[name, *cells[test], tests.word2vec_d[test]] for test, name in _WEAT_TESTS.items()]
    return table(["Effect size, p; words known", *measures, "word2vec, as reported"], rows)


def paper_pairs(accelerator: Accelerator, options: Namespace) -> str:
    dictionary = Dictionary.open(options.model)
    rows = embeddings.paper_rows(dictionary, embeddings.from_checkpoint(dictionary), in_quechua=True)
    return table(["Pair", "Weighted", "As published", "Quechua vectors' cosine"], rows)
