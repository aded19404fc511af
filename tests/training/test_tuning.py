"""Tuning from end to end, with a tiny T5 and a tiny tagger, on a made-up corpus."""

import json
import shutil

import pytest
import torch

from hubmodels.correction.predictor import CorrectorPredictor
from hubmodels.models import CorrectorConfig
from hubmodels.models.corrector.decoding import Rewriter
from hubmodels.training.recipes import corrector, tagger

pytestmark = pytest.mark.slow


def m2_block(text, edits=()):
    """Every made-up edit replaces one word."""
    tokens = text.replace(",", " ,").replace(".", " .")
    lines = [f"S {tokens}"]
    for start, _, right in edits:
        place = len(text[:start].replace(",", " ,").split())
        lines.append(f"A {place} {place + 1}|||R:VERB|||{right}|||REQUIRED|||-NONE-|||0")
    return "\n".join(lines)


@pytest.fixture(scope="module")
def data(made_up_data, tmp_path_factory):
    """The made-up corpora, with the tokenised files that tuning reads."""
    root = shutil.copytree(made_up_data, tmp_path_factory.mktemp("tuning") / "data")
    essays = (root / "gec/wi/json/A.train.json").read_text()
    marked = [m2_block(essay["text"], essay["edits"][0][1]) for essay in map(json.loads, essays.splitlines())]
    (root / "gec/wi/A.train.gold.bea19.m2").write_text("\n\n".join(marked))
    for level in "BC":
        (root / f"gec/wi/json/{level}.train.json").write_text("")
        (root / f"gec/wi/{level}.train.gold.bea19.m2").write_text("")
    (root / "gec/cweb").mkdir()
    clean = ["They want a boat.", "We have a garden.", "I like the piano.", "We have a zorbelunkit."]
    (root / "gec/cweb/CWEB-G.dev.m2").write_text("\n\n".join(map(m2_block, clean)))
    return root


def test_tuning_fits_a_combiner_that_corrects_and_decodes_nothing_twice(
    data, tiny_t5, tiny_roberta, tmp_path, monkeypatch
):
    monkeypatch.setenv("HUBMODELS_ENGINE", "torch")  # The engine's sample is too long for the tiny base.
    common = ["--data", str(data), "--cache", str(tmp_path / "cache")]
    tagging = ["--base-model", tiny_roberta, "--rank", "4", "--stages", "wi", "--epochs", "20", "--batch-pieces", "200"]
    tagger.main([*common, "--out", str(tmp_path / "tagger"), "--learning-rate", "0.01", *tagging])
    out = tmp_path / "corrector"
    common += ["--out", str(out), "--tagger", str(tmp_path / "tagger")]
    corrector.main([*common, "--base-model", tiny_t5, "--pairs", "4", "--rank", "2", "--tune", "confidence", "minimal"])
    tuned = CorrectorConfig.from_pretrained(out)
    assert set(tuned.combiner) == {"edits", "read_edits", "places", "sentences"}
    assert {"back_doubt", "rule_fits", "first"} <= set(tuned.combiner["read_edits"]["hidden"])

    predictor = CorrectorPredictor([out], torch.device("cpu"), tagger=tmp_path / "tagger")
    (found,) = predictor.predict(["Last year we buyed a boat because it was cheap."])
    assert found.corrected == "Last year we bought a boat because it was cheap."
    assert found.sentences[0].confidence is not None

    monkeypatch.setattr(Rewriter, "_decoded", lambda *_: pytest.fail("T5 ran again"))
    corrector.main([*common, "--start-from", str(out), "--epochs", "0", "--tune", "confidence", "minimal"])
    assert CorrectorConfig.from_pretrained(out).combiner == tuned.combiner
