"""Figures for the trait scorer."""

import random
from argparse import Namespace
from dataclasses import replace

import numpy as np
import torch
from accelerate import Accelerator

from hubmodels.core.scales import TRAITS
from hubmodels.documents import read_text
from hubmodels.metrics.figures import estimate, share, table, with_interval
from hubmodels.metrics.qwk import qwk
from hubmodels.metrics.standards import MAX_GROUP_DIFFERENCE
from hubmodels.models import ScorerModel, ScorerProcessor
from hubmodels.models.scorer.key_phrases import rubric_phrases
from hubmodels.rubric.audit import Check, audit_scores
from hubmodels.training.data.corpora import find_files, load_ellipse, load_ellipse_groups
from hubmodels.training.data.reshaped import Reshaped, shuffled
from hubmodels.training.recipes.scorer import TRAINING_PARTS, ellipse_essays
from hubmodels.training.running.cache import FeatureCache
from hubmodels.training.running.tables import predict
from hubmodels.training.scoring.scorer_training import MarkedEssays, Recipe, Scorer, train_scorer
from research.evaluation.added_errors import with_agreement_errors, with_misspellings
from research.evaluation.baselines import baseline_predictions

_BASE_WINDOW = 512
_DAMAGED_ESSAYS = 100


def mcrmse(predictions: np.ndarray, labels: np.ndarray) -> float:
    """The mean of each column's root mean squared error."""
    return float(np.sqrt(np.square(predictions - labels).mean(0)).mean())


def _load(accelerator: Accelerator, options: Namespace) -> Scorer:
    model = ScorerModel.from_pretrained(options.model).to(accelerator.device)  # type: ignore[arg-type]
    return Scorer(model, ScorerProcessor.from_pretrained(options.model))


def results(accelerator: Accelerator, options: Namespace) -> str:
    essays, scorer = load_ellipse(options.data), _load(accelerator, options)
    model, traits, texts = scorer.model, scorer.model.config.traits, list(essays["test"]["text"])
    test = ellipse_essays(options, ["test"])[0].table(scorer, range(len(texts)))
    scores, low, high = (predict(model, test, name).numpy() for name in ("scores", "low", "high"))
    labels = test["labels"].numpy()
    train_labels = np.array([list(essays["train"][trait]) for trait in traits]).T
    systems = baseline_predictions(list(essays["train"]["text"]), train_labels, texts) | {"**This model**": scores}
    is_long = np.array([int(scorer.processor.windows([text])["attention_mask"].sum()) > _BASE_WINDOW for text in texts])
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


def blocks(accelerator: Accelerator, options: Namespace) -> str:
    """Retrains the scorer with and without blocks B and C, and compares them on dev."""
    essays, parts = ellipse_essays(options, TRAINING_PARTS)
    phrases = rubric_phrases(read_text(find_files(options.data / "essays/ellipse", "rubric.*", "*Rubric*.docx")[0]))
    base, labels, rows = Recipe(_load(accelerator, options).model.config), essays.labels[list(parts[1])].numpy(), []
    for used in ("", "B", "C", "BC"):
        recipe = base.changed(lexicon=[], entity_quantiles=None, key_phrases=phrases if "C" in used else [])
        scorer = train_scorer(accelerator, replace(recipe, selects_content="B" in used), essays, parts[0], parts[1])
        scores = essays.scores(scorer, parts[1]).numpy()
        if not used:
            alone = scores
        change = estimate(lambda new, old, marks: mcrmse(new, marks) - mcrmse(old, marks), scores, alone, labels)
        rows.append(["+".join("A" + used), estimate(mcrmse, scores, labels), change if used else ""])
    return table([f"ELLIPSE dev ({len(labels)})", "MCRMSE", "Change"], rows)


def added_errors(accelerator: Accelerator, options: Namespace) -> str:
    scorer, rng = _load(accelerator, options), random.Random(options.seed)
    texts = list(load_ellipse(options.data)[options.part]["text"])[:_DAMAGED_ESSAYS]

    def scores(written: list[str]) -> np.ndarray:
        essays = MarkedEssays(written, torch.zeros(len(written), len(TRAITS)), FeatureCache(options.cache))
        return essays.scores(scorer, range(len(written))).numpy()

    before, mixed = scores(texts), list(shuffled(texts, options.seed))
    damaged = {
        "Spelling errors": [Reshaped(with_misspellings(text, rng), (row,)) for row, text in enumerate(texts)],
        "Agreement errors": [Reshaped(with_agreement_errors(text, rng), (row,)) for row, text in enumerate(texts)],
        f"Sentences shuffled, in the {len(mixed)} that have six or more": mixed,
    }
    rows = []
    for name, made in damaged.items():
        changes = (scores([one.text for one in made]) - before[[one.sources[0] for one in made]]).T
        cells = [estimate(np.mean, change, digits=2) for change in changes]
        worst = changes.mean(1).argmin()
        rows.append([name, *cells[:worst], f"**{cells[worst]}**", *cells[worst + 1 :]])
    return table([f"Change in score, {len(texts)} essays", *scorer.model.config.traits], rows)


def audit(accelerator: Accelerator, options: Namespace) -> str:
    scorer, (essays, (rows,)) = _load(accelerator, options), ellipse_essays(options, ["test"])
    config, groups = scorer.model.config, load_ellipse_groups(options.data)
    columns = zip(config.traits, config.trait_scales, essays.scores(scorer, rows).T, essays.labels.T, strict=True)
    audits = [
        audit_scores(trait, scale, ours.tolist(), marks.tolist(), groups) for trait, scale, ours, marks in columns
    ]

    def cell(check: Check | None) -> str:
        if check is None or check.value is None:
            return "too few"
        return ("**{}**" if check.passes is False else "{}").format(with_interval(check.value, 2))

    overall = [
        [f"{checks[0].name}{', ' * bool(checks[0].standard)}{checks[0].standard}", *map(cell, checks)]
        for checks in zip(*(found.checks for found in audits), strict=True)
        if checks[0].value
    ]
    by_group = [
        [f"{same[0].column}: {same[0].name} ({same[0].essays})", *(cell(group.difference) for group in same)]
        for same in zip(*(found.groups for found in audits), strict=True)
    ]
    title = f"Standardised mean difference, within ±{MAX_GROUP_DIFFERENCE:.2f}"
    return table(["ELLIPSE test", *config.traits], overall) + "\n\n" + table([title, *config.traits], by_group)
