"""Kinds of fault that users of other correctors reported, each with the listed input and one more."""

import json
import re
import textwrap
from pathlib import Path

import pytest

import hubmodels
from hubmodels.text.edits import corrections
from tests import fakes

pytestmark = pytest.mark.slow

LINES = (Path(__file__).parents[1] / "hard-inputs.jsonl").read_text("utf-8").strip().split("\n")
INPUTS = {case["kind"]: case["input"] for case in map(json.loads, LINES)}
# The only changes allowed, as (old, new).
CHANGES = {
    "upper_case_tail_lost": [],
    "nondeterministic_rewrite": [("you did", "did you")],
    "suffix_after_punctuation": [("rabbit", "rabbits")],
    "newlines_and_spacing_lost": [("like", "likes")],
    "symbols_and_dates_corrupted": [],
    "special_token_text_altered": [],
    "emoji_counted_as_error": [],
    "curly_apostrophe_straightened": [("it’s", "It’s")],
    "british_spelling_flagged": [],
    "names_flagged_as_misspelt": [],
    "missing_space_versus_url": [("home.", "home. ")],
    "false_alarm_after_number": [],
    "heading_merged_with_body": [],
}


def corrected(text, mode="minimal"):
    return hubmodels.assess(text, only=["edits"], mode=mode)[0]


@pytest.mark.parametrize("kind", CHANGES)
def test_exactly_the_expected_changes(kind):
    expected = INPUTS[kind]
    for old, new in CHANGES[kind]:
        expected = expected.replace(old, new)
    record = corrected(INPUTS[kind])
    assert (record.corrected, record.flags) == (expected, [])


@pytest.mark.parametrize("mode", ["minimal", "fluent"])
@pytest.mark.parametrize(
    "kept",
    [
        "Nguyễn Thị Hạnh",
        "Krzysztof",
        "€1.250,50",
        "a.lee@example.org",
        "👩🏾‍🔬",
        "<extra_id_0>",
        "“hasta luego”",
        "北京",
    ],
)
def test_a_sentence_is_corrected_around_what_must_stay(kept, mode):
    record = corrected(f"My two brother wrote about {kept} in their letters.", mode)
    assert record.corrected == f"My two brothers wrote about {kept} in their letters."


def test_the_last_sentence_of_a_paragraph_is_corrected():
    record = corrected(INPUTS["paragraph_truncated"])
    assert record.corrected.count(".") == 8
    assert record.corrected.endswith("My sister wants to go there next year.")


def test_nothing_is_invented():
    assert corrected(INPUTS["hallucinated_text"]).corrected in ("It was wonderful", "It was wonderful.")


def test_neighbouring_edits_apply_cleanly(fake_models, monkeypatch):
    fixes = {"(an )useful": "", "(advices)": "advice", "about (a )": "", "a (a) exam": "an"}
    monkeypatch.setattr(fakes, "FIXES", fixes)
    record = corrected(INPUTS["overlapping_edits_corrupt_text"])
    text = record.text
    for edit in reversed(record.edits):
        text = text[: edit.start] + edit.replacement + text[edit.end :]
    assert text == record.corrected == "She gave me useful advice about an exam."


def test_every_misspelling_is_marked():
    record = corrected(INPUTS["dense_misspellings_missed"])
    marked = " ".join(record.text[mark.start : mark.end] for mark in record.edits + record.flags).split()
    assert {"favrite", "subjekt", "histery", "becaus", "techer", "frendly"} <= set(marked)


def test_british_spelling_costs_no_marks():
    british = INPUTS["british_spelling_flagged"]
    american = "My neighbor traveled to the city center and realized that the theater was closed."
    first, second = (record.scores["conventions"].value for record in hubmodels.assess([british, american]))
    assert first == pytest.approx(second, abs=0.05)


def test_hard_wrapped_lines_are_read_as_sentences():
    text = "My younger brother and his best friend from school is coming to the party that we planned last week."
    wrapped = corrected(textwrap.fill(text, 50))
    assert wrapped.corrected.count("\n") == 1
    assert wrapped.corrected.split() == corrected(text).corrected.split()
    assert "are coming" in wrapped.corrected


def test_a_run_on_is_corrected_to_its_end():
    clauses = "we went to the park and we played football there becouse the sun was shining over the lake and "
    record = corrected(clauses * 16 + "we left")
    assert record.corrected.count("football") == record.corrected.count("because") == 16


@pytest.mark.parametrize("mode", ["minimal", "fluent"])
def test_a_misspelling_gets_the_right_word_or_else_a_flag(mode):
    record = corrected("The techer has dealed with it.", mode)
    flagged = {record.text[flag.start : flag.end] for flag in record.flags}
    subject, verb = "techer" if "techer" in flagged else "teacher", "dealed" if "dealed" in flagged else "dealt"
    assert record.corrected == f"The {subject} has {verb} with it."


def test_a_cited_quotation_is_left_alone():
    text = INPUTS["quotation_from_source_corrected"]
    record = corrected(text)
    quoted = [found.span() for found in re.finditer('".*?"', text)]
    assert not [mark for mark in record.errors for start, end in quoted if start <= mark.start < end]
    assert "This scene shows" in record.corrected


@pytest.mark.parametrize("kind", ["reference_list_marked_as_prose", "title_of_work_false_alarm"])
def test_references_and_titles_have_no_errors(kind):
    assert not corrected(INPUTS[kind]).errors


@pytest.mark.parametrize(
    ("kind", "wanted"),
    [
        ("wrong_negative_prefix", "impolite.*impatient.*uncomfortable.*irresponsible.*dishonest"),
        ("full_width_punctuation", r"weekend, I .*\. She lives .*apples, pears and grapes \(they were cheap\)\. Do"),
        ("two_rival_fixes_both_made", "teacher (told|said to) me"),
        ("half_a_fix", "in charge of preparing"),
        ("half_a_fix_hidden_by_focus", "like you to give"),
        ("country_for_nationality", "in Germany"),
        ("flag_beside_a_finished_fix", "have (been living|lived) here"),
        ("word_choice", "will be (pleased|happy) to"),
    ],
)
def test_the_whole_fix_is_made(kind, wanted):
    assert re.search(wanted, corrected(INPUTS[kind]).corrected)


def test_words_beside_a_slash_are_moved_together_or_flagged():
    record = corrected(INPUTS["word_order_across_a_slash"])
    assert "what he/she is doing" in record.corrected or (record.flags and not record.edits)


def test_edits_that_need_each_other_are_one_correction():
    assert len(corrections(corrected(INPUTS["half_a_fix_hidden_by_focus"]).edits)) == 1


def test_nothing_is_flagged_beside_a_finished_fix():
    assert not corrected(INPUTS["flag_beside_a_finished_fix"]).flags


@pytest.mark.parametrize(
    ("kind", "rules"),
    [
        ("country_for_nationality", ["country-or-people"]),
        ("irregular_form_called_spelling", ["irregular-verb", "adjective"]),
        ("fix_with_no_reason", ["question-order", "verb-ing"]),
    ],
)
def test_each_fix_names_its_rule(kind, rules):
    assert [edit.rule for edit in corrected(INPUTS[kind]).edits] == rules


def test_a_dialogue_is_marked():
    record = corrected(INPUTS["dialogue_taken_for_a_cover_block"])
    assert "I forgot it" in record.corrected
    assert [sentence.state for sentence in record.sentences[:3]] == ["unfinished"] * 3
