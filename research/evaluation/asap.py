"""The scorer's configurations on ASAP, with quadratic weighted kappa for each prompt."""

import logging
import random
from argparse import Namespace
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, replace
from functools import partial

import numpy as np
import torch
from accelerate import Accelerator

from hubmodels.metrics.figures import table, with_interval
from hubmodels.metrics.qwk import qwk
from hubmodels.metrics.standards import on_scale
from hubmodels.models import ScorerConfig, ScorerModel
from hubmodels.models.scorer.key_phrases import rubric_phrases
from hubmodels.rubric.fitting import teacher_recipe
from hubmodels.text.statistics import AMOUNTS, STATISTICS
from hubmodels.training.running.cache import FeatureCache
from hubmodels.training.running.loop import Settings
from hubmodels.training.scoring.scorer_training import MarkedEssays, Recipe, ridge_recipe, train_scorer
from research.evaluation.asap_corpus import Fold, Task, load_asap_answers, load_asap_essays
from research.evaluation.baselines import baseline_predictions
from research.evaluation.plots import line_plot

log = logging.getLogger(__name__)
# Marks for the rows of one fold's part, and then the true ones.
Outcome = np.ndarray
System = Callable[["Prompt", Fold], np.ndarray]
_CURVE_SIZES = (30, 100, 300)
_RESAMPLES = 300


class Prompt:
    def __init__(self, task: Task, options: Namespace) -> None:
        self.task, self.part, self.marks = task, options.part, np.array(task.marks, float)
        cache, self.allows_int8 = FeatureCache(options.cache), options.int8
        self.essays = MarkedEssays(task.texts, torch.tensor(self.marks).float()[:, None], cache)
        self.key_phrases = rubric_phrases(task.rubric)

    def outcomes(self, system: System, folds: int) -> list[Outcome]:
        chosen = self.task.folds[:folds]
        return [np.stack([on_scale(system(self, f), self.task.scale), self.marks[f[self.part]]]) for f in chosen]


def _trained(accelerator: Accelerator, recipe: Recipe, blocks: str, prompt: Prompt, fold: Fold) -> np.ndarray:
    phrases = prompt.key_phrases if "C" in blocks else []
    own = recipe.changed(traits=["mark"], scales=[asdict(prompt.task.scale)], key_phrases=phrases)
    own.config.allows_int8 |= prompt.allows_int8
    scorer = train_scorer(
        accelerator, replace(own, selects_content="B" in blocks), prompt.essays, fold["train"], fold["dev"]
    )
    return prompt.essays.scores(scorer, fold[prompt.part])[:, 0].numpy()


def _baselines() -> dict[str, System]:
    """Stretched on dev to vary as the marks do, as the scorer is."""
    found: dict[tuple[int, ...], dict[str, np.ndarray]] = {}

    def scores(name: str, prompt: Prompt, fold: Fold) -> np.ndarray:
        train, dev, texts = fold["train"], fold["dev"], prompt.task.texts
        if (key := (id(prompt), *train)) not in found:
            held_out = [texts[row] for row in (*dev, *fold[prompt.part])]
            found[key] = baseline_predictions([texts[row] for row in train], prompt.marks[train], held_out)
        on_dev, raw = np.split(found[key][name], [len(dev)])
        return (raw - on_dev.mean()) * prompt.marks[dev].std() / on_dev.std() + prompt.marks[dev].mean()

    return {name: partial(scores, name) for name in ("Length alone", "Ridge on n-grams and length")}


def _prompt_means(outcomes: Sequence[Sequence[Outcome]]) -> list[float]:
    return [float(np.mean([qwk(*fold) for fold in prompt])) for prompt in outcomes]


def _mean_qwk(outcomes: Sequence[Sequence[Outcome]]) -> tuple[float, float, float]:
    """The mean over prompts and folds, and its 95% interval from resampling each fold's essays."""
    rng = np.random.default_rng(0)
    draws = [
        np.mean(
            _prompt_means([[f[:, rng.integers(f.shape[1], size=f.shape[1])] for f in prompt] for prompt in outcomes])
        )
        for _ in range(_RESAMPLES)
    ]
    low, high = np.percentile(draws, [2.5, 97.5])
    return float(np.mean(_prompt_means(outcomes))), low, high


def _row(name: str, outcomes: Sequence[Sequence[Outcome]]) -> list[str]:
    row = [name, *(f"{mean:.3f}" for mean in _prompt_means(outcomes)), with_interval(_mean_qwk(outcomes))]
    log.info(" ".join(row))
    return row


def _prompts(tasks: Mapping[int, Task], options: Namespace) -> dict[int, Prompt]:
    return {number: Prompt(task, options) for number, task in tasks.items()}


def _compared(title: str, prompts: Mapping[int, Prompt], systems: Mapping[str, System], folds: int) -> str:
    rows = [
        _row(name, [prompt.outcomes(system, folds) for prompt in prompts.values()]) for name, system in systems.items()
    ]
    if folds > 1:
        rows.append(_row("One marker against the other", [[np.array(p.task.raters)] for p in prompts.values()]))
    return table([title, *map(str, prompts), "Mean"], rows)


def _recipes(options: Namespace) -> tuple[Recipe, Recipe]:
    """The ridge and the MLP, both on the frozen Longformer."""
    prior = ScorerModel.from_pretrained(options.model)
    config = ScorerConfig(
        encoder=prior.config.encoder, base_model=prior.config.base_model, statistics=STATISTICS + AMOUNTS
    )
    settings = Settings(5e-4, weight_decay=1.0, evaluate_every=25, seed=options.seed)
    return ridge_recipe(prior), Recipe(config, spread=1.0, settings=settings)


def essays(accelerator: Accelerator, options: Namespace) -> str:
    ridge, mlp = _recipes(options)
    systems = _baselines() | {
        "A+B+C, MLP": partial(_trained, accelerator, mlp, "BC"),
        "**A+B+C, ridge**": partial(_trained, accelerator, ridge, "BC"),
    }
    return _compared("ASAP-AES, five folds", _prompts(load_asap_essays(options.data), options), systems, folds=5)


def blocks(accelerator: Accelerator, options: Namespace) -> str:
    ridge, mlp = _recipes(options)
    recipes = {
        **{f"{'+'.join('A' + used)}, MLP": (mlp, used) for used in ("", "B", "C", "BC")},
        "A+B+C, MLP, C as published": (mlp.changed(phrase_vectors=True, feature_dropout=0.3), "BC"),
        "A+B+C, MLP, classification": (mlp.changed(head="classification"), "BC"),
        "A+B+C, attention sum": (mlp.changed(combiner="attention"), "BC"),
        "A, ridge": (ridge, ""),
        "A+B+C, ridge": (ridge, "BC"),
    }
    systems = _baselines() | {name: partial(_trained, accelerator, *recipe) for name, recipe in recipes.items()}
    return _compared("ASAP-AES, first fold", _prompts(load_asap_essays(options.data), options), systems, folds=1)


def encoders(accelerator: Accelerator, options: Namespace) -> str:
    longformer = _recipes(options)[1].changed(statistics=[])
    settings = Settings(3e-3, weight_decay=0.01, evaluate_every=30, seed=options.seed)
    words = replace(
        longformer.changed(state_dropout=0.0, word_encoder_size=64), settings=settings, epochs=8, batch_size=32
    )
    recipes = {
        "Longformer, frozen": longformer,
        "Flat LSTM": words.changed(block_a="lstm"),
        "Hierarchical, convolution then LSTM": words.changed(block_a="hierarchical"),
    }
    systems: dict[str, System] = {name: partial(_trained, accelerator, recipe, "") for name, recipe in recipes.items()}
    return _compared("Block A alone, first fold", _prompts(load_asap_essays(options.data), options), systems, folds=1)


def answers(accelerator: Accelerator, options: Namespace) -> str:
    ridge = _recipes(options)[0]
    systems = _baselines() | {
        f"{'+'.join('A' + used)}, ridge": partial(_trained, accelerator, ridge, used) for used in ("", "B", "C", "BC")
    }
    return _compared("ASAP-SAS", _prompts(load_asap_answers(options.data), options), systems, folds=1)


def learning_curve(accelerator: Accelerator, options: Namespace) -> str:
    """Each fold gives one random sample of its training essays; nothing else is used in fitting."""
    prompts = _prompts(load_asap_essays(options.data), options).values()

    def sample(fold: Fold, size: int) -> list[int]:
        return random.Random(options.seed).sample(fold["train"], min(size, len(fold["train"])))

    def fitted(size: int, prompt: Prompt, fold: Fold) -> np.ndarray:
        train = sample(fold, size)
        seen = replace(prompt.task.scale, lowest=min(prompt.marks[train]), highest=max(prompt.marks[train]))
        scorer = train_scorer(accelerator, teacher_recipe({"mark": seen}, prompt.key_phrases), prompt.essays, train)
        return prompt.essays.scores(scorer, fold[prompt.part])[:, 0].numpy()

    def by_length(size: int, prompt: Prompt, fold: Fold) -> np.ndarray:
        lengths, train = np.sqrt([len(text.split()) for text in prompt.task.texts]), sample(fold, size)
        standard = (lengths[fold[prompt.part]] - lengths[train].mean()) / lengths[train].std()
        return standard * prompt.marks[train].std() + prompt.marks[train].mean()

    curves = {
        name: [_mean_qwk([p.outcomes(partial(system, size), 5) for p in prompts]) for size in _CURVE_SIZES]
        for name, system in {"Length alone": by_length, "hubmodels fit": fitted}.items()
    }
    if options.write:
        figure = line_plot(_CURVE_SIZES, curves, "Marked essays", "Mean QWK on ASAP-AES")
        options.write.with_name("learning-curve.svg").write_bytes(figure)
    rows = [[name, *map(with_interval, curve)] for name, curve in curves.items()]
    return table(["Mean QWK, five folds", *(f"{size} essays" for size in _CURVE_SIZES)], rows)
