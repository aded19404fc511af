"""Solves the CEFR model's linear head."""

from collections.abc import Sequence

import numpy as np
import torch
from sklearn.linear_model import Ridge

from hubmodels.models import CefrModel
from hubmodels.models.cefr.linear_head import LinearHead
from hubmodels.training.running.tables import Table

_PENALTY = 1.5
# The few plain statistics are trusted more than any one of the encoder's states.
_STATISTICS_TRUST = 3.0
# The lowest level has no floor: some of its writers know only a few words. So it is learnt as further down.
_LOWEST_PLACE = -0.7
# A ridge draws every text towards the mean. Undoing more of that than this carries badly to other corpora.
_STRETCH = 1.05


@torch.no_grad()
def solve_level_ridge(model: CefrModel, table: Table, weights: Sequence[float]) -> None:
    head = model.head
    assert isinstance(head, LinearHead)
    states = table["encoder_states"].to(model.device)
    features = table["features"][:, : model.config.num_features].to(model.device)
    head.fit_inputs(states, features)
    trust = np.repeat([1.0, _STATISTICS_TRUST], [head.state_size, model.config.num_features])
    levels = table["labels"].numpy()
    places = np.where(levels == 0, _LOWEST_PLACE, levels) - (len(model.config.levels) - 1) / 2
    ridge = Ridge(_PENALTY).fit(head.inputs(states, features).cpu().numpy() * trust, places, weights)
    mean = np.average(places, weights=weights)
    head.output.weight.copy_(torch.tensor(_STRETCH * ridge.coef_ * trust))
    head.output.bias.fill_(mean + _STRETCH * (ridge.intercept_ - mean))
