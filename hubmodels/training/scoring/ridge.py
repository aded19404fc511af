"""Solves a scorer's ridge combiner."""

import numpy as np
import torch
from sklearn.linear_model import RidgeCV

from hubmodels.models import ScorerModel
from hubmodels.models.scorer.ridge_combiner import RidgeCombiner
from hubmodels.training.running.tables import Table

# How much each kind of input is trusted: text, numerical, categorical, key-phrase, and the prior's scores.
TRUST = (1.0, 8.0, 1.0, 1.0, 8.0)
_PENALTIES = np.geomspace(300, 100_000, 12)


@torch.no_grad()
def solve_ridge(model: ScorerModel, train: Table) -> torch.Tensor:
    """Set the weights, and return each training essay's scores as if it had been left out."""
    head = model.head
    assert isinstance(head, RidgeCombiner)
    states, features = train["encoder_states"].to(model.device), train["features"].to(model.device)
    head.fit_inputs(states, features)
    trust = np.repeat(TRUST, head.sizes)
    inputs = head.standardiser(head.inputs(states, features)).cpu().numpy() * trust
    lowest, span = np.array([(scale.lowest, scale.highest - scale.lowest) for scale in model.config.trait_scales]).T
    ridge = RidgeCV(_PENALTIES, scoring="neg_mean_squared_error", store_cv_results=True)
    ridge.fit(inputs, (train["labels"].numpy() - lowest) / span)
    head.output.weight.copy_(torch.tensor(ridge.coef_ * trust))
    head.output.bias.copy_(torch.tensor(ridge.intercept_))
    left_out = ridge.cv_results_.reshape(len(inputs), len(span), -1)[..., _PENALTIES.tolist().index(ridge.alpha_)]
    return torch.tensor(lowest + span * left_out).float()
