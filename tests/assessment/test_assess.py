"""The bundled models, through `hubmodels.assess`."""

import json
from itertools import pairwise
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hubmodels
from hubmodels.assessment import assessor
from hubmodels.assessment.api import shared_assessor
from hubmodels.core.scales import CEFR_LEVELS, TRAITS
from hubmodels.models import BUNDLED
from hubmodels.models import predictor as reading
from hubmodels.models.corrector import decoding
from hubmodels.models.encoder import predictor
from hubmodels.ui.examples import EXAMPLES

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def records():
    return hubmodels.assess(EXAMPLES)


def test_stronger_writing_gets_a_higher_level_and_scores(records):
    levels = [CEFR_LEVELS.index(record.cefr.level) for record in records]
    means = [fmean(score.value for score in record.scores.values()) for record in records]
    vocabulary = [shared_assessor().vocabulary_score(record.text) for record in records]
    assert levels[0] < levels[1] < levels[2]
    assert means[0] < means[1] < means[2]
    assert vocabulary[0] < vocabulary[2]


def test_a_record_has_the_documented_shape(records):
    line = json.loads(json.dumps(records[1].to_dict()))
    assert (line["format"], line["id"], line["warnings"]) == (1, "Phones at school", [])
    assert tuple(line["cefr"]["probabilities"]) == CEFR_LEVELS
    assert sum(line["cefr"]["probabilities"].values()) == pytest.approx(1, abs=1e-3)
    assert tuple(line["scores"]) == TRAITS
    assert all(1 <= s["low"] < s["value"] < s["high"] <= 5 for s in line["scores"].values())
    (edit,) = (edit for edit in line["edits"] if edit["replacement"] == "think")
    assert (line["text"][edit["start"] : edit["end"]], edit["type"]) == ("thinks", "R:VERB:SVA")
    assert "“teachers”" in edit["explanation"]
    assert 0.5 < edit["confidence"] <= 1


def test_an_essay_gets_the_same_result_alone_and_among_bad_ones(records):
    bad = {
        "empty": " \n",
        "limit is 25,000": "word " * 25_001,
        "limit is 250,000": "a" * 250_001,
        "no words": "12 + 3 ?",
        "not seem to be in English": "我喜欢我的学校，因为老师很好。",
        "in English": "Me gusta mucho mi escuela porque los profesores son amables y tengo muchos amigos en mi clase.",
    }
    *refused, good = hubmodels.assess(bad | {records[0].id: records[0].text})
    assert good == records[0]
    for record in refused:
        assert record.id in record.warnings[0]
        assert (record.cefr, record.scores, record.edits, record.corrected) == (None, None, [], record.text)


def test_one_encoder_pass_serves_both_heads(monkeypatch):
    passes, encode = [], predictor.start_encoding
    monkeypatch.setattr(predictor, "start_encoding", lambda *arguments: passes.append(1) or encode(*arguments))
    (record,) = hubmodels.assess("My sister want a dog.", only="cefr,scores")
    assert len(passes) == 1
    assert record.edits == []
    assert "rough guess" in record.warnings[0]


def test_after_one_sentence_changes_only_that_one_is_rewritten(monkeypatch):
    first = "My aunt has three rabbit. She want go again on Sunday. We was very happy."
    hubmodels.assess(first, only="edits")
    counts, decode = [], decoding.decode
    monkeypatch.setattr(decoding, "decode", lambda runtimes, new: counts.append(len(new)) or decode(runtimes, new))
    (record,) = hubmodels.assess(first.replace("three rabbit", "two dog"), only="edits")
    assert (counts, record.corrected.startswith("My aunt has two dogs.")) == ([1], True)


def test_one_parse_serves_every_model(monkeypatch):
    texts, parse = [], reading.parse
    monkeypatch.setattr(reading, "parse", lambda text: texts.append(text) or parse(text))
    (record,) = hubmodels.assess("I has a dog.")
    assert texts == ["I has a dog.", record.corrected] == ["I has a dog.", "I have a dog."]


def test_length_and_typography_do_not_carry_the_level(records):
    weak = records[0].text
    padded, wrapped = hubmodels.assess([" ".join([weak] * 8), weak.replace(". ", ".  ") + "\r\n"], only=["cefr"])
    assert padded.cefr.level in ("A1", "A2")
    assert wrapped.cefr == records[0].cefr


def test_fluent_mode_shows_its_rounds():
    (record,) = hubmodels.assess(EXAMPLES["My weekend"], only=["edits"], mode="fluent")
    assert (record.rounds[0].text, record.rounds[-1].text) == (record.text, record.corrected)
    assert 0 < record.rounds[0].fluency < record.rounds[-1].fluency <= 1


FRAGMENTS = st.sampled_from(["he go ", "i dont no", " a apple", ".", " ,", "\n", "\r\n", "\ud800", "teh ", "’s "])


def any_texts(count):
    """Drawn beforehand, since the corrector is many times faster on one batch than on each alone."""
    texts = []

    @settings(max_examples=count)
    @given(st.lists(st.text(max_size=6) | FRAGMENTS | FRAGMENTS, max_size=10).map("".join))
    def keep(text):
        texts.append(text)

    keep()
    return texts


@pytest.mark.parametrize(("mode", "start"), [("minimal", 0), ("fluent", 1)])
def test_edits_of_any_text_are_apart_and_explaining_them_changes_no_correction(mode, start):
    texts = any_texts(40)[start::2]
    records = hubmodels.assess(texts, mode=mode)
    assert any(record.edits for record in records)
    assert [record.corrected for record in records] == list(shared_assessor().correct(texts, mode))
    for text, record in zip(texts, records, strict=True):
        assert all(first.end <= second.start for first, second in pairwise(record.edits))
        assert all(text[edit.start : edit.end] != edit.replacement for edit in record.edits)
        assert record.corrected.count("\n") == text.count("\n")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [({"texts": ["Hi.", None]}, "Text 2"), ({"only": ["level"]}, "cefr, scores"), ({"mode": "bold"}, "minimal or")],
)
def test_bad_arguments_name_the_cause(arguments, cause):
    with pytest.raises(hubmodels.HubmodelsError, match=cause):
        hubmodels.assess(**{"texts": ["Hi."]} | arguments)


def test_a_checkpoint_of_the_wrong_kind_is_refused():
    swapped = assessor.Assessor(hubmodels.Checkpoints(cefr=BUNDLED / "scorer"))
    with pytest.raises(hubmodels.HubmodelsError, match="not a hubmodels-cefr"):
        swapped.models["cefr"]
