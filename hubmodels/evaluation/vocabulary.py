"""Figures for the vocabulary scorer, and the source's two approaches at full size."""

from argparse import Namespace

import numpy as np
from accelerate import Accelerator
from datasets import concatenate_datasets
from sklearn.metrics import mean_squared_error

from hubmodels.evaluation.baselines import baseline_predictions
from hubmodels.evaluation.figures import estimate, table
from hubmodels.models import VocabularyConfig, VocabularyModel, VocabularyProcessor
from hubmodels.training.corpora import load_ellipse
from hubmodels.training.recipes.vocabulary import (
    BATCH_SIZE,
    PUBLISHED_SETTINGS,
    untrained,
    vocabulary_table,
    with_reading,
)
from hubmodels.training.tables import fit_table, predict

# Each approach's weighting, and the training and test MSE that the source reports.
_PUBLISHED = {"A: corpus IDF": ("corpus", 0.0298, 0.2839), "B: general frequencies": ("general", 0.1377, 0.6524)}
_PUBLISHED_EPOCHS = 10


def results(accelerator: Accelerator, options: Namespace) -> str:
    essays = load_ellipse(options.data)
    train, test = essays["train"], essays["test"]
    processor = VocabularyProcessor.from_pretrained(options.model)
    inputs = vocabulary_table(processor, with_reading(test, processor.config))
    systems = baseline_predictions(list(train["text"]), np.array(train["vocabulary"]), list(test["text"]))
    systems["**This model**"] = predict(VocabularyModel.from_pretrained(options.model), inputs, "scores").numpy()
    rows = [[name, estimate(mean_squared_error, inputs["labels"], scores)] for name, scores in systems.items()]
    return table([f"ELLIPSE test ({len(test):,} essays)", "MSE"], rows)


def published(accelerator: Accelerator, options: Namespace) -> str:
    """On a random 80/20 split of ELLIPSE's training file, as in the source. These models are not kept."""
    essays = load_ellipse(options.data)
    pooled = concatenate_datasets([essays[part] for part in ("train", "dev", "calibration")])
    split = pooled.add_column("as_read", list(pooled["text"])).train_test_split(test_size=0.2, seed=options.seed)
    labels = np.array(split["test"]["vocabulary"])
    mean = np.full(len(labels), np.mean(split["train"]["vocabulary"]))
    rows = [["Training mean", "", "", estimate(mean_squared_error, labels, mean, digits=4), "", ""]]
    for name, (weighting, *reported) in _PUBLISHED.items():
        model, processor = untrained(VocabularyConfig.published(weighting), split["train"])
        train, test = (vocabulary_table(processor, split[part]) for part in ("train", "test"))
        fit_table(accelerator, model, train, None, PUBLISHED_SETTINGS, epochs=_PUBLISHED_EPOCHS, batch_size=BATCH_SIZE)
        seen = mean_squared_error(train["labels"], predict(model, train, "scores"))
        unseen = estimate(mean_squared_error, labels, predict(model, test, "scores"), digits=4)
        rows.append([name, f"{model.num_parameters() / 1e6:.0f}M", f"{seen:.4f}", unseen, *map(str, reported)])
    return table(["Approach", "Weights", "Training MSE", "Held-out MSE", "Source: training", "Source: held-out"], rows)
