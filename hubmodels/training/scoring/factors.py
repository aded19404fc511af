"""Fits the CEFR model's factor head: range and accuracy by ridge regression, and then their weighing."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from accelerate import Accelerator
from sklearn.linear_model import Ridge
from sklearn.model_selection import GroupKFold
from torch import nn

from hubmodels.core.scales import CEFR_LEVELS
from hubmodels.models import CefrModel
from hubmodels.models.cefr.factor_head import FactorHead
from hubmodels.training.data import reshaped
from hubmodels.training.data.levelled import Essay
from hubmodels.training.running.loop import Settings, fit
from hubmodels.training.running.tables import Table

# How much a text of each kind counts in each regression.
_RANGE_WEIGHTS = {"marked": 1.0, "answers": 2.0, "graded": 0.7, "anchors": 0.1}
_ACCURACY_WEIGHTS = {"marked": 1.0, "corrected": 1.0, "graded": 1.0}
_RANGE_PENALTY, _ACCURACY_PENALTY = 2.3, 0.9
# The encoder's states, the document vector, and the few plain measures.
_TRUST = (1.0, 0.5, 3.0)
_FOLDS = 5
# The most that reshaping may move a level, on average.
_MAX_SHIFTS = {"corrected": 0.41, "joins": 0.22, "excerpts": 0.3}
_SHIFT_COST, _SHARES_COST = 3.0, 0.2
_ERROR_COSTS = {"answers": 0.01, "graded": 0.03, "anchors": 0.06}
# Only a strong writer's excerpt has far to fall.
_STRONG, _EXCERPT_WORDS = CEFR_LEVELS.index("B2"), range(65, 101)
_STEPS, _LEARNING_RATE = 1000, 0.05
_END = (len(CEFR_LEVELS) - 1) / 2


@dataclass(frozen=True)
class Texts:
    """`rows` are the places of each kind. `sources` holds, for a reshaped kind, those of what each was made from."""

    essays: list[Essay]
    rows: dict[str, list[int]]
    sources: dict[str, list[tuple[int, ...]]]

    @classmethod
    def gathered(cls, real: Sequence[Essay], others: Mapping[str, Sequence[Essay]], seed: int) -> "Texts":
        essays, made = list(real), reshaped.sampled(real, seed)
        rows = {
            "marked": [row for row, essay in enumerate(real) if "edits" in essay],
            "answers": [row for row, essay in enumerate(real) if "edits" not in essay],
        }
        added = {kind: [one.as_essay(real) for one in found] for kind, found in made.items()}
        for kind, found in {**added, **others}.items():
            rows[kind] = list(range(len(essays), len(essays) + len(found)))
            essays += found
        return cls(essays, rows, {kind: [one.sources for one in found] for kind, found in made.items() if found})

    def weights(self, by_kind: Mapping[str, float]) -> np.ndarray:
        weights = np.zeros(len(self.essays), np.float32)
        for kind, weight in by_kind.items():
            weights[self.rows[kind]] = weight
        return weights

    def shifts(self, kind: str, values: torch.Tensor) -> torch.Tensor:
        """How far each reshaped text is from its sources."""
        return values[self.rows[kind]] - values[torch.tensor(self.sources[kind])].mean(1)

    def accuracies(self) -> np.ndarray:
        """Zero for a text with no errors. The root steadies small counts."""
        values = np.zeros(len(self.essays), np.float32)
        for row in self.rows["marked"]:
            values[row] = -math.sqrt(len(self.essays[row]["edits"]) / len(self.essays[row]["text"].split()))
        return values


def fit_factors(accelerator: Accelerator, model: CefrModel, texts: Texts, table: Table, seed: int) -> None:
    """`table` has a row for each of `texts`."""
    head, config = model.head, model.config
    assert isinstance(head, FactorHead)
    assert config.full_words
    features, words = table["features"].to(model.device).tensor_split([-1], 1)
    inputs = head.inputs(table["encoder_states"].to(model.device), features).cpu()
    sizes = (head.state_size, config.vector_size, config.num_features - config.vector_size)
    trust = torch.diag(torch.tensor(_TRUST).repeat_interleave(torch.tensor(sizes)))
    trusted = inputs @ trust
    # Range is blind to the mean effect of correcting, cutting and joining.
    effects = torch.stack([texts.shifts(kind, trusted).mean(0) for kind in texts.sources])
    blind = trust - (trust @ torch.linalg.pinv(effects)) @ effects
    regressions = (
        (blind, table["labels"].float().numpy(), _RANGE_WEIGHTS, _RANGE_PENALTY),
        (trust, texts.accuracies(), _ACCURACY_WEIGHTS, _ACCURACY_PENALTY),
    )
    held_out = []
    for place, (view, targets, weights, penalty) in enumerate(regressions):
        ridge, guesses = _regression((inputs @ view).numpy(), targets, texts, weights, penalty)
        mean, deviation = guesses[texts.rows["marked"]].mean(), guesses[texts.rows["marked"]].std()
        held_out.append((guesses - mean) / deviation)
        with torch.no_grad():
            head.factors.weight[place] = view @ torch.tensor(ridge.coef_) / deviation
            head.factors.bias[place] = (float(ridge.intercept_) - mean) / deviation
    evidence = head.evidence(torch.stack(held_out, 1).to(model.device), words.clamp_min(1) / config.full_words)
    loss = _weighing_loss(texts, evidence, table["labels"].to(model.device) - _END)
    for parameter in head.weighing.parameters():
        nn.init.normal_(parameter, std=0.5)
    fit(accelerator, head.weighing, [[0]] * _STEPS, loss, Settings(_LEARNING_RATE, seed=seed))


def _regression(
    inputs: np.ndarray, targets: np.ndarray, texts: Texts, by_kind: Mapping[str, float], penalty: float
) -> tuple[Ridge, torch.Tensor]:
    """Also gives each text's value from a fit that has not seen its writer, as a new essay's will be."""
    weights, guesses = texts.weights(by_kind), np.zeros_like(targets)

    def fitted(rows: np.ndarray) -> Ridge:
        rows = rows[weights[rows] > 0]
        return Ridge(penalty).fit(inputs[rows], targets[rows], weights[rows])

    writers = [essay.get("group", essay["text"]) for essay in texts.essays]
    for seen, unseen in GroupKFold(_FOLDS).split(inputs, groups=writers):
        guesses[unseen] = fitted(seen).predict(inputs[unseen])
    return fitted(np.arange(len(inputs))), torch.tensor(guesses)


def _weighing_loss(
    texts: Texts, evidence: torch.Tensor, levels: torch.Tensor
) -> Callable[[nn.Module, Sequence[int]], torch.Tensor]:
    """Agreement with the examiners, giving each level as often as they do, as far as `_MAX_SHIFTS` allows."""
    excerpts = (texts.essays[row] for row in texts.rows["excerpts"])
    counted = {kind: list(range(len(found))) for kind, found in texts.sources.items()} | {
        "excerpts": [
            place
            for place, essay in enumerate(excerpts)
            if essay["level"] >= _STRONG and len(essay["text"].split()) in _EXCERPT_WORDS
        ]
    }
    theirs = levels[texts.rows["marked"]]
    # Spread evenly within each level, since places are not whole numbers.
    wanted = (theirs + torch.rand_like(theirs) - 0.5).clamp(-_END, _END).sort().values

    def loss(network: nn.Module, _: Sequence[int]) -> torch.Tensor:
        places = network(evidence)[:, 0].float()
        places = places.lerp(places.clamp(-_END, _END), 0.9)  # Past an end, the level is the same.
        ours = places[texts.rows["marked"]]
        by_chance = ours.var() + theirs.var() + (ours.mean() - theirs.mean()).square()
        total = (ours - theirs).square().mean() / by_chance
        total = total + _SHARES_COST * (ours.sort().values - wanted).square().mean()
        for kind, chosen in counted.items():
            if chosen:
                excess = texts.shifts(kind, places)[chosen].mean().abs() - _MAX_SHIFTS[kind]
                total = total + _SHIFT_COST * excess.relu().square()
        for kind, cost in _ERROR_COSTS.items():
            if rows := texts.rows[kind]:
                total = total + cost * (places[rows] - levels[rows]).square().mean()
        return total

    return loss
