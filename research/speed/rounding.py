"""What the engine's int8 costs, against float32 on the same weights."""

import os
from argparse import Namespace
from collections.abc import Callable
from typing import Any
from unittest.mock import patch

import numpy as np
import torch
from accelerate import Accelerator

from hubmodels.correction.predictor import CorrectorPredictor
from hubmodels.metrics.errant_score import errant_counts
from hubmodels.metrics.figures import estimate, table
from hubmodels.metrics.m2 import summary
from hubmodels.metrics.qwk import qwk
from hubmodels.models import BUNDLED, CefrModel, ScorerModel, ScorerProcessor
from hubmodels.models.corrector.decoding import Rewriter, runtime_of
from hubmodels.models.predictor import Reading
from hubmodels.training.data.correction_sets import load_held_out
from hubmodels.training.recipes.cefr import cefr_table, load_levelled
from hubmodels.training.recipes.scorer import ellipse_essays
from hubmodels.training.running.cache import FeatureCache
from hubmodels.training.running.tables import predict
from hubmodels.training.scoring.scorer_training import Scorer


def _edit_counts(options: Namespace, in_int8: bool) -> np.ndarray:
    dev = load_held_out(options.data, "dev").sample(options.sentences)
    predictor = CorrectorPredictor([options.model], torch.device("cpu"))
    if not in_int8:  # T5's float32 graph equals plain torch, and is quicker.
        runtime = runtime_of(predictor.model, predictor.processor, in_int8=False)
        predictor.rewriter = Rewriter([lambda: runtime], predictor.processor)
    with patch.dict(os.environ, {} if in_int8 else {"HUBMODELS_ENGINE": "torch"}):
        found = predictor.corrections(list(map(Reading, dev.texts)))
    return np.array(errant_counts(dev.tokenised([one.edits for one in found]), dev.annotations)[0])


def _levels(options: Namespace, in_int8: bool) -> np.ndarray:
    model = CefrModel.from_pretrained(BUNDLED / "cefr", allows_int8=in_int8)
    dev = cefr_table(model, load_levelled(options.data)["dev"], FeatureCache(options.cache))
    return torch.stack([predict(model, dev, "logits").argmax(1), dev["labels"]], 1).numpy()


def _marks(options: Namespace, in_int8: bool) -> np.ndarray:
    model = ScorerModel.from_pretrained(BUNDLED / "scorer", allows_int8=in_int8)
    essays, (dev,) = ellipse_essays(options, ["dev"])
    scores = essays.scores(Scorer(model, ScorerProcessor(model.config)), dev)
    return torch.stack([scores, essays.labels], 1).numpy()


def rounding(accelerator: Accelerator, options: Namespace) -> str:
    measures: dict[str, tuple[Callable[[Namespace, bool], np.ndarray], Callable[[Any], float]]] = {
        f"F0.5 of minimal mode, {options.sentences:,} sentences": (_edit_counts, lambda c: 100 * summary(c)["f_score"]),
        "QWK of the level": (_levels, lambda pairs: qwk(*pairs.T)),
        "Mean QWK of the six traits": (_marks, lambda pairs: float(np.mean([qwk(*trait) for trait in pairs.T]))),
    }
    rows = []
    for name, (outcomes, score) in measures.items():
        exact, rounded = outcomes(options, False), outcomes(options, True)
        cost = estimate(lambda first, second, score=score: score(first) - score(second), exact, rounded)
        rows.append([name, f"{score(exact):.3g}", f"{score(rounded):.3g}", cost])
    return table(["On dev", "float32", "int8", "Cost"], rows)
