"""Trains a scorer of any configuration on any marked essays."""

import copy
import math
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import torch
from accelerate import Accelerator

from hubmodels.models import ScorerConfig, ScorerModel, ScorerProcessor
from hubmodels.models.scorer.ridge_combiner import RidgeCombiner
from hubmodels.models.scorer.variants.content import content_features
from hubmodels.models.scorer.word_vectors import WordVectors
from hubmodels.text.statistics import AMOUNTS
from hubmodels.training.running.cache import FeatureCache
from hubmodels.training.running.loop import Settings
from hubmodels.training.running.tables import Ragged, Table, fit_table, predict
from hubmodels.training.scoring.content_selection import select_content
from hubmodels.training.scoring.ridge import solve_ridge

# Stretching a weak scorer further would only magnify its noise.
_MAX_STRETCH = 1.5
_FINE_TUNING = Settings(2e-5, weight_decay=0.01, evaluate_every=100)
_FINE_TUNING_BATCH = 8


@dataclass(frozen=True)
class Scorer:
    model: ScorerModel
    processor: ScorerProcessor


@dataclass
class MarkedEssays:
    """Essays with their (essays, traits) marks. What depends on no fitting is worked out once for all of them."""

    texts: Sequence[str]
    labels: torch.Tensor
    cache: FeatureCache
    _columns: dict[Hashable, Any] = field(default_factory=dict)

    def _once(self, key: Hashable, compute: Callable[[Sequence[str]], Any]) -> Any:
        if key not in self._columns:
            self._columns[key] = compute(self.texts)
        return self._columns[key]

    def contents(self, rows: Sequence[int]) -> list[Any]:
        contents = self._once("contents", self.cache.contents)
        return [contents[row] for row in rows]

    def table(self, scorer: Scorer, rows: Sequence[int]) -> Table:
        model, processor, index = scorer.model, scorer.processor, list(rows)
        config = model.config
        features = [self._once((repr(config.order_terms), *config.statistics), processor.statistics)[index]]
        if processor.reads_content:
            features.append(content_features(self.contents(rows), config))
        features.append(self._once((config.phrase_vectors, *config.key_phrases), processor.phrase_features)[index])
        table: dict[str, Any] = {"features": torch.cat(features, 1), "labels": self.labels[index]}
        if config.block_a != "longformer":
            ids = self._once(config.block_a, lambda texts: list(map(processor.word_inputs.ids, texts)))
            return table | {"word_vectors": Ragged([ids[row] for row in rows], processor.word_inputs.padded_vectors)}
        if config.includes_encoder:
            texts = [self.texts[row] for row in rows]
            return table | {"input_ids": Ragged(texts, lambda batch: processor.windows(batch)["input_ids"])}
        reading = config.encoder_identity, config.longest_word, config.allows_int8
        states = self._once(reading, lambda texts: self.cache.encoder_states(model, texts))
        return table | {"encoder_states": states[index]}

    def scores(self, scorer: Scorer, rows: Sequence[int]) -> torch.Tensor:
        return predict(scorer.model, self.table(scorer, rows), "scores")


@dataclass(frozen=True)
class Recipe:
    """Scores are stretched until they vary `spread` times as much as the marks do. QWK rewards that; RMSE does not."""

    config: ScorerConfig
    selects_content: bool = False
    vectors: WordVectors | None = None
    prior: ScorerModel | None = None
    spread: float = 0.0
    settings: Settings = field(default_factory=lambda: Settings(3e-4, weight_decay=1.0, evaluate_every=100))
    epochs: int = 20
    batch_size: int = 64
    fine_tuning_epochs: int = 0
    checkpoint: Callable[[str], Path | None] = lambda stage: None

    def changed(self, **settings: Any) -> "Recipe":
        """A copy with these fields of the config replaced."""
        return replace(self, config=ScorerConfig.from_dict(self.config.to_dict() | settings))


def ridge_recipe(prior: ScorerModel, **settings: Any) -> Recipe:
    """Builds on a trained MLP scorer, whose encoder it shares."""
    known = prior.config
    config = ScorerConfig(
        **{
            name: getattr(known, name)
            for name in "encoder base_model layer_groups longest_word allows_int8 order_terms head_size".split()
        },
        combiner="ridge",
        statistics=[*known.statistics, *(name for name in AMOUNTS if name not in known.statistics)],
        prior_traits=len(known.traits),
        prior_statistics=known.num_statistics,
        **settings,
    )
    return Recipe(config, prior=prior, spread=1.0)


def new_scorer(recipe: Recipe, essays: MarkedEssays, train: Sequence[int]) -> Scorer:
    """Untrained, but with block B and the standardiser fitted."""
    config = copy.deepcopy(recipe.config)
    if recipe.selects_content:
        marks = essays.labels[list(train)].mean(1).numpy()
        config.lexicon, config.entity_quantiles = select_content(essays.contents(train), marks)
    processor = ScorerProcessor(config)
    if recipe.vectors:
        config.has_own_word_vectors, config.word_vector_size = True, recipe.vectors.table.shape[1]
        processor.vectors = recipe.vectors
    torch.manual_seed(recipe.settings.seed)
    scorer = Scorer(ScorerModel(config).eval(), processor)
    head = scorer.model.head
    if not isinstance(head, RidgeCombiner):
        table = essays.table(scorer, train)
        unlearnt = torch.zeros(len(train), 1, config.input_sizes[0])
        head.fit_inputs(table.get("encoder_states", unlearnt), table["features"])
    elif recipe.prior and head.prior:
        head.prior.load_state_dict(recipe.prior.head.state_dict())
    return scorer


def train_scorer(
    accelerator: Accelerator,
    recipe: Recipe,
    essays: MarkedEssays,
    train: Sequence[int],
    dev: Sequence[int] = (),
    calibration: Sequence[int] = (),
    start: Scorer | None = None,
) -> Scorer:
    """The ridge combiner needs no `dev`. Without `calibration`, the intervals come from its left-out scores."""
    scorer = start or new_scorer(recipe, essays, train)
    model, config = scorer.model, scorer.model.config
    model.to(accelerator.device)  # type: ignore[arg-type]
    config.scaling = config.margins = None
    if config.combiner == "ridge":
        held_out, marks = solve_ridge(model, essays.table(scorer, train)), essays.labels[list(train)]
    else:
        tables = essays.table(scorer, train), essays.table(scorer, dev)
        fit_table(
            accelerator,
            model,
            *tables,
            recipe.settings,
            epochs=recipe.epochs,
            batch_size=recipe.batch_size,
            checkpoint=recipe.checkpoint("head"),
        )
        if recipe.fine_tuning_epochs:
            model.longformer = copy.deepcopy(model.with_encoder().essay_encoder()).requires_grad_()
            tables = essays.table(scorer, train), essays.table(scorer, dev)
            fit_table(
                accelerator,
                model,
                *tables,
                replace(_FINE_TUNING, seed=recipe.settings.seed),
                epochs=recipe.fine_tuning_epochs,
                batch_size=_FINE_TUNING_BATCH,
                checkpoint=recipe.checkpoint("encoder"),
            )
        held_out, marks = essays.scores(scorer, dev), essays.labels[list(dev)]
    if recipe.spread:
        slope = (recipe.spread * marks.std(0) / held_out.std(0)).nan_to_num(1.0).clamp(1.0, _MAX_STRETCH)
        intercept = marks.mean(0) - slope * held_out.mean(0)
        config.scaling = torch.stack([slope, intercept], 1).tolist()
        held_out = held_out * slope + intercept
    if calibration:
        held_out, marks = essays.scores(scorer, calibration), essays.labels[list(calibration)]
    config.margins = conformal_margins(held_out - marks, config.coverage)
    return scorer


def conformal_margins(errors: torch.Tensor, coverage: float) -> list[float]:
    """Per column, the size of error that a new essay stays within with probability `coverage`."""
    rank = min(len(errors), math.ceil((len(errors) + 1) * coverage))
    return errors.abs().kthvalue(rank, dim=0).values.tolist()
