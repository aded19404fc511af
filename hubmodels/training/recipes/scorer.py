"""Train the trait scorer on ELLIPSE."""

import math
from argparse import Namespace
from collections.abc import Sequence

import torch
from accelerate import Accelerator
from datasets import Dataset

from hubmodels.models import ScorerConfig, ScorerModel, ScorerProcessor
from hubmodels.models.encoder.conversion import longformer_config
from hubmodels.text.statistics import STATISTICS
from hubmodels.training.cache import FeatureCache
from hubmodels.training.corpora import load_ellipse
from hubmodels.training.loop import Settings
from hubmodels.training.options import add_encoder_options, run, training_parser
from hubmodels.training.tables import Table, fit_table, predict, save_in_half_precision


def scorer_table(model: ScorerModel, essays: Dataset, cache: FeatureCache) -> Table:
    texts = list(essays["text"])
    return {
        "encoder_states": cache.encoder_states(model, texts),
        "features": ScorerProcessor(model.config).features(texts),
        "labels": torch.tensor([list(essays[trait]) for trait in model.config.traits]).T,
    }


def conformal_margins(errors: torch.Tensor, coverage: float) -> list[float]:
    """Per column, the size of error that a new essay stays within with probability `coverage`."""
    rank = min(len(errors), math.ceil((len(errors) + 1) * coverage))
    return errors.abs().kthvalue(rank, dim=0).values.tolist()


def train(accelerator: Accelerator, options: Namespace) -> None:
    essays, cache = load_ellipse(options.data), FeatureCache(options.cache)
    if options.start_from:
        model = ScorerModel.from_pretrained(options.start_from)
    else:
        encoder = longformer_config(options.base_model, options.layers)
        model = ScorerModel(ScorerConfig(encoder=encoder, base_model=options.base_model, statistics=STATISTICS))
    model.to(accelerator.device)  # type: ignore[arg-type]
    training, dev, calibration = (scorer_table(model, essays[part], cache) for part in ("train", "dev", "calibration"))
    if not options.start_from:
        model.head.fit_inputs(training["encoder_states"], training["features"])
    settings = Settings(options.learning_rate, weight_decay=1.0, evaluate_every=100, seed=options.seed)
    fit_table(accelerator, model, training, dev, settings, epochs=options.epochs, batch_size=64)
    errors = predict(model, calibration, "scores") - calibration["labels"]
    model.config.margins = conformal_margins(errors, model.config.coverage)
    save_in_half_precision(accelerator, model, ScorerProcessor(model.config), options.out)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = training_parser(__doc__, epochs=20, learning_rate=3e-4)
    add_encoder_options(parser)
    run(parser, train, arguments)
