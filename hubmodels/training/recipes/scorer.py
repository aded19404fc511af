"""Train the trait scorer on ELLIPSE."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import torch
from accelerate import Accelerator

from hubmodels.core.scales import TRAITS
from hubmodels.documents import read_text
from hubmodels.models import ScorerConfig, ScorerModel, ScorerProcessor
from hubmodels.models.encoder.configuration_encoder import LONGEST_WORD
from hubmodels.models.encoder.conversion import longformer_config, suits_engine
from hubmodels.models.scorer.configuration_scorer import CHOICES
from hubmodels.models.scorer.key_phrases import rubric_phrases
from hubmodels.models.scorer.word_vectors import glove_vectors
from hubmodels.text.statistics import STATISTICS
from hubmodels.training.data.own_data import load_scored
from hubmodels.training.running.cache import FeatureCache
from hubmodels.training.running.options import add_encoder_options, checkpoint_file, run, training_parser
from hubmodels.training.running.tables import save_in_half_precision
from hubmodels.training.scoring.scorer_training import MarkedEssays, Recipe, Scorer, train_scorer

TRAINING_PARTS = ("train", "dev", "calibration")


def ellipse_essays(options: Namespace, parts: Sequence[str]) -> tuple[MarkedEssays, list[range]]:
    """The essays of these parts, and the rows that each part has."""
    corpus = load_scored(options.data, TRAITS)
    records: list[dict] = []
    rows = []
    for part in parts:
        rows.append(range(len(records), len(records) + len(corpus[part])))
        records += corpus[part]
    labels = torch.tensor([[record[trait] for trait in TRAITS] for record in records])
    return MarkedEssays([record["text"] for record in records], labels, FeatureCache(options.cache)), rows


def train(accelerator: Accelerator, options: Namespace) -> None:
    essays, (rows, dev, calibration) = ellipse_essays(options, TRAINING_PARTS)
    start = None
    if options.start_from:
        start = Scorer(
            ScorerModel.from_pretrained(options.start_from), ScorerProcessor.from_pretrained(options.start_from)
        )
    config = start.model.config if start else _new_config(options)
    recipe = Recipe(
        config,
        selects_content=options.content,
        vectors=glove_vectors(options.glove) if options.glove else None,
        spread=options.spread,
        epochs=options.epochs,
        fine_tuning_epochs=options.fine_tune,
        checkpoint=partial(checkpoint_file, options),
    )
    settings = replace(recipe.settings, learning_rate=options.learning_rate, seed=options.seed)
    scorer = train_scorer(accelerator, replace(recipe, settings=settings), essays, rows, dev, calibration, start)
    save_in_half_precision(accelerator, scorer.model, scorer.processor, options.out)


def _new_config(options: Namespace) -> ScorerConfig:
    encoder = longformer_config(options.base_model, options.layers) if options.block_a == "longformer" else None
    return ScorerConfig(
        encoder=encoder,
        base_model=options.base_model,
        longest_word=LONGEST_WORD,
        allows_int8=bool(encoder) and suits_engine(options.base_model),
        statistics=STATISTICS,
        key_phrases=rubric_phrases(read_text(options.rubric)) if options.rubric else (),
        phrase_vectors=options.phrase_vectors,
        **{name: getattr(options, name) for name in CHOICES},
    )


def _parser() -> ArgumentParser:
    parser = training_parser(__doc__, epochs=20, learning_rate=3e-4)
    add_encoder_options(parser)
    for name, choices in CHOICES.items():
        parser.add_argument(f"--{name.replace('_', '-')}", choices=choices, default=choices[0])
    parser.add_argument("--fine-tune", type=int, default=0, metavar="EPOCHS", help="then train the Longformer too")
    parser.add_argument("--spread", type=float, default=0.0, help="stretch scores to this share of the marks' spread")
    parser.add_argument("--content", action="store_true", help="add block B")
    parser.add_argument("--rubric", type=Path, help="add block C, with this file's noun chunks as key phrases")
    parser.add_argument("--phrase-vectors", action="store_true", help="block C gives whole vectors, as published")
    parser.add_argument("--glove", type=Path, help="a text file of word vectors, in place of spaCy's")
    return parser


def main(arguments: Sequence[str] | None = None) -> None:
    parser = _parser()
    options = parser.parse_args(arguments)
    if options.fine_tune and (options.block_a != "longformer" or options.combiner == "ridge"):
        parser.error("--fine-tune needs the Longformer, with the mlp or attention combiner")
    run(parser, train, arguments)
