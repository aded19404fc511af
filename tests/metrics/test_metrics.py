import csv
import json
import math
from pathlib import Path

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from sklearn.metrics import cohen_kappa_score

from hubmodels import metrics
from hubmodels.metrics.qwk import qwk
from research.evaluation.metric_check import rescored


def m2(sentence, *edits):
    return "\n".join([f"S {sentence}", *(f"A {s}|||{t}|||{c}|||REQUIRED|||-NONE-|||{a}" for s, t, c, a in edits)])


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5)), min_size=2))
def test_qwk_is_cohens(pairs):
    first, second = zip(*pairs, strict=True)
    assume(len({*first, *second}) > 1)
    assert qwk(first, second) == pytest.approx(cohen_kappa_score(first, second, weights="quadratic", labels=range(6)))


def test_half_points_are_not_rounded():
    cases = map(json.loads, (Path(__file__).parents[1] / "hard-inputs.jsonl").read_bytes().splitlines())
    case = next(case for case in cases if case["input"].startswith("id,human,system"))
    rows = list(csv.DictReader(case["input"].splitlines()))
    system, human = ([float(row[name]) for row in rows] for name in ("system", "human"))
    result = metrics.load("qwk").compute(predictions=system, references=human, step=0.5)
    assert (result["exact_agreement"], result["adjacent_agreement"]) == (0.5, 1.0)


def test_gleu_penalises_an_error_left_in():
    source, reference = "a b c d e f g x", "a b c d e f g h"
    left, other, fixed = (
        metrics.load("gleu").compute(sources=[source], predictions=[output], references=[[reference]])["gleu"]
        for output in (source, "a b c d e f g y", reference)
    )
    assert left == pytest.approx(math.prod([6 / 8, 5 / 7, 4 / 6, 3 / 5]) ** 0.25)
    assert other == pytest.approx(math.prod([7 / 8, 6 / 7, 5 / 6, 4 / 5]) ** 0.25)
    assert fixed == 1


@pytest.mark.parametrize(
    ("output", "expected"),
    [
        ("He has a dog at home .", (1, 1, 1)),  # One gold edit spans an unchanged word.
        ("He had dog at home .", (1, 1, 1)),  # The second annotator's.
        ("He has a dog at home !", (1, 2, 1)),
        ("He have dog at home .", (0, 0, 1)),
    ],
)
def test_maxmatch(output, expected):
    gold = m2("He have dog at home .", ("1 3", "X", "has a dog", 0), ("1 2", "X", "had", 1))
    result = metrics.load("maxmatch").compute(predictions=[output], references=[gold])
    assert (result["correct"], result["proposed"], result["gold"]) == expected


def test_errant_counts_by_type():
    gold = m2("She walk to the shop with dog .", ("1 2", "R:VERB:SVA", "walks", 0), ("6 6", "M:DET", "a", 0))
    result = metrics.load("errant_score").compute(predictions=["She walks to the shop with dog ."], references=[gold])
    assert (result["precision"], result["recall"]) == (1, 0.5)
    assert {name: scores["recall"] for name, scores in result["by_type"].items()} == {"DET": 0, "VERB:SVA": 1}


@pytest.mark.parametrize(("benchmark", "tolerance"), [("conll2014", 0.1), ("jfleg", 0.2)])
def test_published_scores_are_reproduced(corpora, benchmark, tolerance):
    for file, published, ours in rescored(corpora, benchmark):
        assert ours == pytest.approx(published, abs=tolerance), file
