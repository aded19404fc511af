"""Release 1205456's level head, which users also trained with `--factors`. The probabilities are what it gave."""

from pathlib import Path

import pytest
import torch

from hubmodels.models import CefrModel


def test_a_factor_head_gives_the_same_probabilities():
    model = CefrModel.from_pretrained(Path(__file__).with_name("files") / "trained/factor_cefr")
    states, features = model.head.standardiser.mean.tensor_split([model.head.state_size])
    states = states.view(1, 4, 768).repeat_interleave(2, 1) + torch.linspace(-0.01, 0.01, 8 * 768).view(1, 8, 768)
    found = model(features=torch.cat([features, torch.tensor([90.0])])[None], encoder_states=states).logits.exp()
    assert found[0].tolist() == pytest.approx([0.1789, 0.3315, 0.3082, 0.1438, 0.0337, 0.0040], abs=1e-3)
