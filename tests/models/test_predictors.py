"""Every way of running a model forwards to its one predictor."""

import pytest
from transformers import pipeline

import hubmodels
from hubmodels.assessment.api import shared_assessor
from hubmodels.core.errors import InputError
from hubmodels.core.registry import ALL_KINDS, KINDS
from hubmodels.hub.cards import CARDS
from hubmodels.models import BUNDLED

TEXT = "Although it was raining, my frend has walked to the station."
MISSPELLINGS = "favrite subjekt histery becaus techer frendly beatiful tomorow wensday definately realy untill " * 2


def test_every_bundled_checkpoint_has_an_entry_and_a_card():
    assert {path.parent.name for path in BUNDLED.glob("*/config.json")} == set(ALL_KINDS)
    assert {path.stem for path in CARDS.glob("*.md")} == set(ALL_KINDS)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["cefr", "scorer", "vocabulary", "word_repair"])
def test_a_pipeline_and_the_assessor_give_the_same_digits(name):
    piped = pipeline(KINDS[name].task)(["I like my school.", TEXT])[1]
    del piped["warnings"]
    assert piped == shared_assessor().predict(name, TEXT)
    if name in ("cefr", "scorer"):
        line = hubmodels.assess(TEXT, only="cefr,scores")[0].to_dict()
        assert piped == {"cefr": line["cefr"], "scorer": {"scores": line["scores"]}}[name]


@pytest.mark.slow
def test_only_word_repair_takes_a_list_of_misspellings(fake_assessor):
    repaired = fake_assessor.predict("word_repair", MISSPELLINGS)["repaired"]
    assert "teacher" in repaired
    assert pipeline("word-repair")(MISSPELLINGS)["repaired"] == repaired
    with pytest.raises(InputError, match="in English"):
        fake_assessor.predict("vocabulary", MISSPELLINGS)


def test_a_task_refuses_another_kinds_checkpoint():
    with pytest.raises(InputError, match="needs a hubmodels-cefr model"):
        pipeline("cefr-level", str(BUNDLED / "dictionary"))
