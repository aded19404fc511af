"""How good the bundled models are, on one fixed set. No other test should depend on a doubtful answer of theirs.

A case is never changed or removed because a model fails it. A better model raises its floor, and no floor is lowered.
"""

import json
import re
from pathlib import Path

import pandas as pd
import pytest

import hubmodels
from hubmodels.assessment.checkpoints import Checkpoints, LoadedModels
from hubmodels.assessment.task_points import weighed
from hubmodels.cli import main
from hubmodels.ui.examples import EXAMPLES

pytestmark = pytest.mark.slow

# A case with no `fixed` pattern is correct English.
CASES = list(map(json.loads, Path(__file__).with_name("corrections.jsonl").read_bytes().splitlines()))
LEVELS = {"My weekend": ("A1", "A2"), "Phones at school": ("B1", "B2"), "Car-free cities": ("C1", "C2")}
FLOORS = {"errors fixed": 81, "correct sentences left alone": 10, "levels": 3, "covered points": 4, "cut points": 3}
LETTER = {
    "Say when you can travel": "I can only come in July, because I have exams in June.",
    "Say which accommodation you would prefer": "I would rather sleep in a tent than in a cabin.",
    "Ask how much money to bring": "Could you tell me how much money I will need?",
}
FILLER = "Thank you very much for your letter. I was delighted to hear that I had won. It was a great surprise."


@pytest.fixture(scope="module")
def corrected():
    records = hubmodels.assess([case["input"] for case in CASES], only=["edits"])
    return list(zip(CASES, (record.corrected for record in records), strict=True))


def assert_reaches_floor(name, outcomes):
    """Each outcome is whether the case passed, and what to show if it did not."""
    failures = [shown for has_passed, shown in outcomes if not has_passed]
    passed = len(outcomes) - len(failures)
    assert passed >= FLOORS[name], "\n".join([f"{name}: {passed} of {len(outcomes)}. These failed:", *failures])


def test_errors_are_fixed(corrected):
    outcomes = [(re.search(case["fixed"], text), text[-120:]) for case, text in corrected if "fixed" in case]
    assert_reaches_floor("errors fixed", outcomes)


def test_correct_sentences_are_left_alone(corrected):
    outcomes = [(text == case["input"], text) for case, text in corrected if "fixed" not in case]
    assert_reaches_floor("correct sentences left alone", outcomes)


def test_the_examples_get_the_levels_that_they_were_written_at():
    records = hubmodels.assess({name: EXAMPLES[name] for name in LEVELS}, only=["cefr"])
    assert_reaches_floor("levels", [(r.cefr.level in LEVELS[r.id], f"{r.id}: {r.cefr.level}") for r in records])


def test_a_point_is_ticked_at_its_sentence_unless_that_is_cut():
    covered = []
    missing = []
    for cut in (None, *LETTER):
        text = " ".join([FILLER, *(sentence for point, sentence in LETTER.items() if point != cut)])
        for found in LoadedModels(Checkpoints()).point_finder.find(list(LETTER), text):
            (tick,) = weighed([found])
            if tick.point == cut:
                missing.append((not tick.is_answered, tick.point))
            else:
                covered.append((tick.is_answered and text[tick.start : tick.end] == LETTER[tick.point], tick.point))
    assert_reaches_floor("covered points", covered)
    assert_reaches_floor("cut points", missing)


def test_a_general_point_is_ticked_at_the_sentence_that_does_what_it_asks():
    answers = {
        "Give your opinion": "I believe that uniforms are a waste of money.",
        "Give an example": "For instance, my jacket cost ninety euros.",
    }
    text = " ".join(["Many schools have a uniform.", *answers.values(), "Parents buy a new one every year."])
    ticks = LoadedModels(Checkpoints()).point_finder.find([*answers, "Apologise"], text)
    ticked = {tick.point: text[tick.start : tick.end] for tick in ticks if weighed([tick])[0].is_answered}
    assert ticked == answers


def test_a_fluent_letter_that_answers_no_point_is_in_the_lower_half_for_content(tmp_path):
    wordings = [
        "I can travel only in {month} because I have school. I prefer sleep in a {bed}. How much money I must bring?",
        "I would like to come in {month}. A {bed} would suit me best. Please tell me how much money to take.",
    ]
    months = "March April May June July August".split()
    letters = {
        month: f"Dear Ms Ryan, thank you for the prize. I am very happy and my family is happy too. {answers} Goodbye."
        for month, wording, bed in zip(months, wordings * 3, ["tent", "tent", "cabin"] * 2, strict=True)
        for answers in [wording.format(month=month, bed=bed)]
    }
    letters["Fluent"] = (
        f"Dear Ms Ryan, {FILLER} I have always admired your organisation, whose reputation is thoroughly deserved, "
        "and I should like to express my sincere gratitude to the judges. Yours sincerely, Lena"
    )
    pd.DataFrame({"name": letters.keys(), "text": letters.values()}).to_csv(tmp_path / "class.csv", index=False)
    command = ["assess", str(tmp_path / "class.csv"), "--out", str(tmp_path / "out"), "--rubric", "cambridge"]
    command += ["--points", "; ".join(LETTER), "--only", "cefr,scores"]
    assert main(command) == 0
    marks = pd.read_csv(tmp_path / "out/to-mark.csv", index_col="id").drop("Fluent")
    for criterion in ("Content", "Communication", "Organisation", "Language"):
        marks[criterion] = [4 + months.index(month) % 2 if criterion == "Content" else 3 for month in marks.index]
    marks.to_csv(tmp_path / "marks.csv")
    assert main([*command, "--marks", str(tmp_path / "marks.csv")]) == 0
    *_, fluent = map(json.loads, (tmp_path / "out/results.jsonl").read_bytes().splitlines())
    assert fluent["grade"]["criteria"]["Content"]["value"] < 2.5
