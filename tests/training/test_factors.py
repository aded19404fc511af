import pytest
import torch

import hubmodels
from hubmodels.models import CefrModel
from hubmodels.models.cefr.factor_head import FactorHead, RisingNetwork
from hubmodels.training.recipes import cefr


@pytest.mark.parametrize("seed", range(5))
def test_more_range_accuracy_or_text_never_lowers_a_place(seed):
    torch.manual_seed(seed)
    network, inputs = RisingNetwork(3, 8), torch.randn(200, 3)
    for step in torch.eye(3):
        assert (network(inputs + step) > network(inputs)).all()


def test_words_past_a_full_text_add_nothing():
    torch.manual_seed(0)
    head, features = FactorHead(0, 4, 8), torch.randn(1, 4).expand(3, 4)
    short, full, long = head(None, features, torch.tensor([[0.3], [1.0], [6.0]]))
    assert short < full == long


@pytest.mark.slow
def test_a_factor_head_is_fitted_used_and_trained_further(made_up_data, tiny_roberta, graded_essays, tmp_path):
    common = ["--data", str(made_up_data), "--cache", str(tmp_path / "cache")]
    first, second = tmp_path / "first", tmp_path / "second"
    cefr.main([*common, "--base-model", tiny_roberta, "--factors", "--anchors", "0", "--out", str(first)])
    cefr.main([*common, "--start-from", str(first), "--epochs", "1", "--out", str(second)])
    before, after = (CefrModel.from_pretrained(folder).head.factors.weight for folder in (first, second))
    assert not before.equal(after)
    levels, texts = zip(*graded_essays, strict=True)
    for folder in (first, second):
        records = hubmodels.assess(texts, only=["cefr"], checkpoints=hubmodels.Checkpoints(cefr=folder))
        places = [cefr.CEFR_LEVELS.index(record.cefr.level) for record in records]
        assert torch.corrcoef(torch.tensor([places, levels]).float())[0, 1] > 0.8


@pytest.mark.slow
def test_factors_need_the_corpora(tmp_path, capsys):
    with pytest.raises(SystemExit):
        cefr.main(["--data", str(tmp_path / "essays.csv"), "--factors", "--out", str(tmp_path / "out")])
    assert "folder of corpora" in capsys.readouterr().err
