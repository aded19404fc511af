"""Figures for the trait scorer."""

from argparse import Namespace

import numpy as np
from accelerate import Accelerator

from hubmodels.evaluation.baselines import baseline_predictions
from hubmodels.evaluation.figures import estimate, share, table
from hubmodels.metrics.qwk import qwk
from hubmodels.models import ScorerModel, ScorerProcessor
from hubmodels.training.cache import FeatureCache
from hubmodels.training.corpora import load_ellipse
from hubmodels.training.recipes.scorer import scorer_table
from hubmodels.training.tables import predict

_BASE_WINDOW = 512


def mcrmse(predictions: np.ndarray, labels: np.ndarray) -> float:
    """The mean of each column's root mean squared error."""
    return float(np.sqrt(np.square(predictions - labels).mean(0)).mean())


def results(accelerator: Accelerator, options: Namespace) -> str:
    essays, model = load_ellipse(options.data), ScorerModel.from_pretrained(options.model)
    model.to(accelerator.device)  # type: ignore[arg-type]
    traits, texts = model.config.traits, list(essays["test"]["text"])
    test = scorer_table(model, essays["test"], FeatureCache(options.cache))
    scores, low, high = (predict(model, test, name).numpy() for name in ("scores", "low", "high"))
    labels = test["labels"].numpy()
    train_labels = np.array([list(essays["train"][trait]) for trait in traits]).T
    systems = baseline_predictions(list(essays["train"]["text"]), train_labels, texts) | {"**This model**": scores}
    processor = ScorerProcessor(model.config)
    is_long = np.array([int(processor.windows([text])["attention_mask"].sum()) > _BASE_WINDOW for text in texts])
    groups = {"MCRMSE, all": is_long | True, f"Up to {_BASE_WINDOW} tokens": ~is_long, "Longer": is_long}
    groups = {f"{name} ({rows.sum():,})": rows for name, rows in groups.items() if rows.any()}
    overall = [[name, *(estimate(mcrmse, p[g], labels[g]) for g in groups.values())] for name, p in systems.items()]
    covered = (low <= labels) & (labels <= high)
    by_trait = [
        [
            trait,
            estimate(mcrmse, scores[:, i], labels[:, i]),
            estimate(mcrmse, systems["Length alone"][:, i], labels[:, i]),
            estimate(qwk, scores[:, i], labels[:, i]),
            f"±{model.config.margins[i]:.2f}" if model.config.margins else "",
            share(covered[:, i]),
        ]
        for i, trait in enumerate(traits)
    ]
    pairs = np.triu_indices(len(traits), 1)
    alike = [np.corrcoef(values.T)[pairs].mean() for values in (scores, labels)]
    return "\n\n".join([
        table(["ELLIPSE test", *groups], overall),
        table(["Trait", "RMSE", "RMSE, length alone", "QWK, unrounded", "Interval", "Marks inside it, %"], by_trait),
        f"The mean correlation between two traits is {alike[0]:.2f} for the model and {alike[1]:.2f} for the markers.",
    ])  # fmt: skip
