"""The larger T5 reads only what the quick pass leaves unfinished, and offers only a safe rewrite."""

from types import SimpleNamespace

import pytest

import hubmodels
from hubmodels.core.downloads import BUNDLED, PINNED
from hubmodels.correction.careful import CarefulCorrector
from hubmodels.correction.corrector import Corrector
from hubmodels.correction.proposers.rewriting import RewriteProposer
from hubmodels.models import CorrectorConfig
from hubmodels.models.predictor import Reading
from hubmodels.text.edits import apply_edits
from tests.correction.proposers import Scripted, doubting, network

WEIGHTS = {"sentences": network(1.0, back_doubt=-1)}
CLUMSY = "It will be pleasure for my grandmother."


def carefully(text, rewrites, *, makes_edits, shares=None):
    reader = doubting({"pleasure": 0.9})
    large = Scripted(rewrites, shares)
    corrector = CarefulCorrector(
        quick=(),
        slow=[RewriteProposer(large, name="careful")],
        readers=[reader],
        weights=WEIGHTS,
        min_confidence=0.5 if makes_edits else 2.0,
        first=Corrector([reader], readers=[reader], weights=WEIGHTS),
    )
    (found,) = corrector.minimal([Reading(text)])
    return SimpleNamespace(text=apply_edits(text, found.edits), sentences=found.sentences, seen=large.seen)


def test_only_an_unfinished_sentence_is_read_and_it_may_then_be_mended():
    found = carefully(f"We ran home. {CLUMSY}", {CLUMSY: "It will be nice for my grandmother."}, makes_edits=True)
    assert found.seen == [CLUMSY]
    assert found.text == "We ran home. It will be nice for my grandmother."
    assert [(sentence.state, sentence.rewrite) for sentence in found.sentences] == [("clean", None), ("mended", None)]


@pytest.mark.parametrize(
    ("rewrite", "is_offered"),
    [
        ("It will be pleasant for my grandmother.", True),
        ("It will be nice for my grandmother.", False),
        ("It will be a pleasure for my grandmother.", False),
        ("It will not be pleasant for my grandmother.", False),
        ("It will be pleasant for my neighbour.", False),
        (CLUMSY, False),
    ],
)
def test_a_rewrite_must_read_back_clean_and_keep_the_meaning(rewrite, is_offered):
    (sentence,) = carefully(CLUMSY, {CLUMSY: rewrite}, makes_edits=False).sentences
    assert (sentence.state, sentence.rewrite) == ("unfinished", rewrite if is_offered else None)


@pytest.mark.parametrize(("ending", "is_offered"), [("", False), (" too", True)])
def test_a_rewrite_drops_no_shade_of_meaning(ending, is_offered):
    written = "It will be pleasure too for my grandmother."
    rewrite = f"It will be pleasant for my grandmother{ending}."
    (sentence,) = carefully(written, {written: rewrite}, makes_edits=False).sentences
    assert sentence.rewrite == (rewrite if is_offered else None)


@pytest.mark.parametrize(("share", "is_offered"), [(0.4, False), (0.6, True)])
def test_a_rewrite_with_a_guess_in_it_is_not_offered(share, is_offered):
    rewrite = "It will be pleasant for my grandmother."
    (sentence,) = carefully(CLUMSY, {CLUMSY: rewrite}, makes_edits=False, shares={"pleasant": share}).sentences
    assert sentence.rewrite == (rewrite if is_offered else None)


@pytest.mark.parametrize(("person", "is_offered"), [("my grandmuther", False), ("my friend Zorbela", True)])
def test_a_rewrite_may_hold_an_unknown_name_but_no_misspelling(person, is_offered):
    written = f"It will be pleasure for {person}."
    rewrite = f"It will be pleasant for {person}."
    (sentence,) = carefully(written, {written: rewrite}, makes_edits=False).sentences
    assert sentence.rewrite == (rewrite if is_offered else None)


def test_the_bundled_checkpoint_is_tuned_to_follow_the_quick_one_on_a_pinned_base():
    config = CorrectorConfig.from_pretrained(BUNDLED / "careful")
    assert config.follows_quick
    assert config.base_model in PINNED
    assert {"careful_probability", "rewriter_probability"} <= set(config.combiner["edits"]["hidden"])


@pytest.mark.slow
def test_any_corrector_can_be_the_second():
    checkpoints = hubmodels.Checkpoints(careful=BUNDLED / "corrector")
    for mode in ("minimal", "fluent"):
        (record,) = hubmodels.assess(
            "She want a dog.", only="edits", mode=mode, effort="careful", checkpoints=checkpoints
        )
        assert (record.corrected, record.effort) == ("She wants a dog.", "careful")
