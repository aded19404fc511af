"""Figures for the vocabulary scorer, and the source's two approaches at full size."""

import random
from argparse import Namespace
from copy import copy, deepcopy

import numpy as np
from accelerate import Accelerator
from datasets import Dataset, concatenate_datasets
from sklearn.metrics import mean_squared_error

from hubmodels.metrics.figures import estimate, share, table
from hubmodels.models import VocabularyConfig, VocabularyModel, VocabularyProcessor
from hubmodels.training.data.corpora import load_ellipse
from hubmodels.training.data.odd_words import foreign_words, invented_words
from hubmodels.training.recipes.vocabulary import (
    BATCH_SIZE,
    PUBLISHED_SETTINGS,
    untrained,
    vocabulary_table,
    with_reading,
)
from hubmodels.training.running.tables import fit_table, predict
from research.evaluation.baselines import baseline_predictions
from research.evaluation.tricks import stuffed

# Each approach's weighting, and the training and test MSE that the source reports.
_PUBLISHED = {"A: corpus IDF": ("corpus", 0.0298, 0.2839), "B: general frequencies": ("general", 0.1377, 0.6524)}
_PUBLISHED_EPOCHS = 10
_STUFFED_ESSAYS = 200
_ROUNDING = 1e-4
_STUFFING = {"invented": invented_words, "foreign": foreign_words}


def _scores(model: VocabularyModel, processor: VocabularyProcessor, essays: Dataset) -> np.ndarray:
    return predict(model, vocabulary_table(processor, with_reading(essays, model.config)), "scores").numpy()


def _loaded(options: Namespace) -> tuple[VocabularyModel, VocabularyProcessor]:
    return VocabularyModel.from_pretrained(options.model), VocabularyProcessor.from_pretrained(options.model)


def results(accelerator: Accelerator, options: Namespace) -> str:
    essays = load_ellipse(options.data)
    train, test = essays["train"], essays["test"]
    systems = baseline_predictions(list(train["text"]), np.array(train["vocabulary"]), list(test["text"]))
    systems["**This model**"] = _scores(*_loaded(options), test)
    rows = [[name, estimate(mean_squared_error, list(test["vocabulary"]), found)] for name, found in systems.items()]
    return table([f"ELLIPSE test ({len(test):,} essays)", "MSE"], rows)


def stuffing(accelerator: Accelerator, options: Namespace) -> str:
    """What words that are not English earn, beside the same weights without repair or its penalty."""
    model, processor = _loaded(options)
    unguarded = deepcopy(model)
    unguarded.config.update({"repairs_words": False, "faults": ()})
    plain = copy(processor)
    plain.config = unguarded.config
    systems = [(unguarded, plain), (model, processor)]
    essays, rng = load_ellipse(options.data)[options.part], random.Random(options.seed)
    chosen = essays.select(rng.sample(range(len(essays)), min(_STUFFED_ESSAYS, len(essays))))
    before = [_scores(*system, chosen) for system in systems]
    rows = []
    for kind, words in _STUFFING.items():
        for part in (0.02, 0.1):
            changed = Dataset.from_list([e | {"text": stuffed(words, part)(e["text"], rng)} for e in chosen])
            gains = [_scores(*system, changed) - found for system, found in zip(systems, before, strict=True)]
            rows.append([f"{part:.0%} more words, {kind}: mean change", *(estimate(np.mean, gain) for gain in gains)])
            counted = (f"{share(gain > _ROUNDING)}; most {gain.max():.2f}" for gain in gains)
            rows.append(["… essays that gain anything, %", *counted])
    return table([f"ELLIPSE {options.part}", "Without repair", "**This model**"], rows)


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
