"""Train the CEFR classifier on Write & Improve and ASAG, and on PELIC if it is given."""

import math
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

import torch
from accelerate import Accelerator
from scipy.optimize import minimize_scalar

from hubmodels.core.errors import InputError
from hubmodels.core.scales import CEFR_LEVELS, TRAITS
from hubmodels.models import CefrConfig, CefrModel, CefrProcessor
from hubmodels.models.encoder.configuration_encoder import LONGEST_WORD
from hubmodels.models.encoder.conversion import longformer_config, suits_engine
from hubmodels.text.statistics import STATISTICS
from hubmodels.training.data import levelled, own_data, reshaped
from hubmodels.training.data.corpora import load_asag, load_ellipse, load_pelic, load_write_and_improve, read_json_lines
from hubmodels.training.data.levelled import Essay
from hubmodels.training.data.split import PARTS
from hubmodels.training.running.cache import FeatureCache
from hubmodels.training.running.loop import Settings
from hubmodels.training.running.options import add_encoder_options, checkpoint_file, run, training_parser
from hubmodels.training.running.tables import Table, fit_table, predict, save_in_half_precision
from hubmodels.training.scoring.factors import Texts, fit_factors

# Length says more about the task than the writer, so it is not among the features.
_STATISTICS = tuple(name for name in STATISTICS if name != "log_words")
# ASAG is small, but only it has short answers by strong writers.
_ASAG_REPEATS = 2.0
_GRADED_SHARE = 0.04
# ELLIPSE's middling essay is taken as B1. Every other essay is enough.
_ANCHOR_SCORE, _ANCHOR_LEVEL, _LEVELS_PER_POINT, _ANCHOR_STEP = 3.1, CEFR_LEVELS.index("B1"), 1.3, 2
_MAX_STRETCH, _SHIFTS = 1.5, 3
_SETTINGS = {"link": "nearest", "state_dropout": 0.8, "longest_word": LONGEST_WORD, "full_words": 150}
_FACTOR_SETTINGS = {"uses_factors": True, "head_size": 8}


def load_levelled(data: Path, pelic: Path | None = None) -> dict[str, list[Essay]]:
    columns = {"text": own_data.words, "level": own_data.level}
    corpora = [load_write_and_improve(data), load_asag(data)] if data.is_dir() else [own_data.load_own(data, columns)]
    corpora += [load_pelic(pelic)] if pelic else []
    return {part: [essay for corpus in corpora for essay in corpus[part]] for part in PARTS}


def cefr_table(model: CefrModel, essays: Sequence[Essay], cache: FeatureCache) -> Table:
    texts = [essay["text"] for essay in essays]
    states = {"encoder_states": cache.encoder_states(model, texts)} if model.config.uses_encoder else {}
    features = CefrProcessor(model.config).features(texts, cache.parse_measures(texts))
    return {**states, "features": features, "labels": torch.tensor([essay["level"] for essay in essays])}


def graded_texts() -> list[Essay]:
    """Model-written texts with no errors. The corpora have none that is both correct and simple."""
    rows = read_json_lines([Path(levelled.__file__).with_name("graded_texts.jsonl")])
    return [row | {"level": CEFR_LEVELS.index(row["level"])} for row in rows]


def anchor_essays(data: Path) -> list[Essay]:
    """ELLIPSE's long school essays, at levels made from their scores. Without them, weak long essays are misplaced."""
    essays = list(load_ellipse(data)["train"])[::_ANCHOR_STEP] if (data / "essays/ellipse").is_dir() else []
    levels = (_ANCHOR_LEVEL + _LEVELS_PER_POINT * (fmean(e[t] for t in TRAITS) - _ANCHOR_SCORE) for e in essays)
    return [{"text": e["text"], "level": max(0, round(level))} for e, level in zip(essays, levels, strict=True)]


def reshaped_essays(essays: Sequence[Essay], options: Namespace) -> list[tuple[Essay, float]]:
    """Each at its writer's level, with how often an epoch holds it."""
    if options.published:
        return []
    return [
        (made.as_essay(essays), repeats)
        for kind, found in reshaped.sampled(essays, options.seed).items()
        if (repeats := getattr(options, kind))
        for made in found
    ]


@torch.no_grad()
def calibrate(model: CefrModel, table: Table) -> None:
    """Undo the ordinal head's pull to the middle, and any lean. Then make its levels as likely as they are right."""

    def chances(temperature: float) -> torch.Tensor:
        model.config.temperature = float(temperature)
        return predict(model, table, "logits").exp()

    labels = table["labels"]
    if model.config.is_ordinal:
        chosen, output = chances(1).argmax(1), model.head.output
        stretch = (labels.float().std() / chosen.float().std()).nan_to_num(1).clamp(1, _MAX_STRETCH).item()
        for weights in output.parameters():
            weights.mul_(stretch)
        # The ends of the scale absorb part of each shift.
        for _ in range(_SHIFTS):
            output.bias.add_((labels - chances(1).argmax(1)).float().mean())

    def gap(temperature: float) -> float:
        stated, chosen = chances(temperature).max(1)
        return abs(stated.mean() - (chosen == labels).float().mean()).item()

    model.config.temperature = round(float(minimize_scalar(gap, bounds=(0.2, 5), options={"xatol": 0.01}).x), 3)


def fit_cefr(
    accelerator: Accelerator,
    model: CefrModel,
    training: Table,
    dev: Table,
    options: Namespace,
    repeats: Sequence[float] | None = None,
) -> None:
    settings = Settings(
        options.learning_rate,
        weight_decay=3.0 if model.config.uses_encoder else 1.0,
        evaluate_every=100,
        seed=options.seed,
    )
    saved = checkpoint_file(options, "cefr") if "out" in options else None
    fit_table(
        accelerator,
        model,
        training,
        dev,
        settings,
        epochs=options.epochs,
        batch_size=64,
        repeats=repeats,
        checkpoint=saved,
    )


def _new_model(options: Namespace) -> CefrModel:
    if options.published:
        return CefrModel(CefrConfig.published())
    encoder = longformer_config(options.base_model, options.layers)
    settings: dict[str, Any] = _SETTINGS | {"layer_groups": math.gcd(4, encoder.num_hidden_layers)}
    settings |= {"allows_int8": suits_engine(options.base_model), **(_FACTOR_SETTINGS if options.factors else {})}
    return CefrModel(CefrConfig(encoder=encoder, base_model=options.base_model, statistics=_STATISTICS, **settings))


def _fit_by_epochs(
    accelerator: Accelerator, model: CefrModel, essays: Sequence[Essay], dev: Sequence[Essay], options: Namespace
) -> None:
    repeats = [_ASAG_REPEATS if e["group"].startswith("asag:") and not options.published else 1.0 for e in essays]
    added, cache = reshaped_essays(essays, options), FeatureCache(options.cache)
    if options.data.is_dir() and not options.published:
        graded = graded_texts()
        added += [(essay, _GRADED_SHARE * len(essays) / len(graded)) for essay in graded]
        added += [(essay, options.anchors) for essay in (anchor_essays(options.data) if options.anchors else ())]
    training = cefr_table(model, [*essays, *(essay for essay, _ in added)], cache)
    on_dev = cefr_table(model, [*dev, *(essay for essay, _ in reshaped_essays(dev, options))], cache)
    fit_cefr(accelerator, model, training, on_dev, options, repeats + [times for _, times in added])


def train(accelerator: Accelerator, options: Namespace) -> None:
    if options.factors and (options.published or options.start_from or not options.data.is_dir()):
        raise InputError("--factors fits a new head to the folder of corpora, without --published or --start-from.")
    essays, cache = load_levelled(options.data, options.pelic), FeatureCache(options.cache)
    chosen = levelled.clean(essays["train"]) if options.clean else essays["train"]
    if options.augment:
        chosen = levelled.augment(chosen, options.augment, options.seed)
    if options.balance:
        chosen = levelled.balance(chosen, options.balance, options.seed)

    start = options.start_from
    model = CefrModel.from_pretrained(start, temperature=1.0) if start else _new_model(options)
    model.to(accelerator.device)  # type: ignore[arg-type]
    if not start:
        real = cefr_table(model, chosen, cache)
        model.head.fit_inputs(real.get("encoder_states"), real["features"][:, : model.config.num_features])
    if options.factors:
        others = {"graded": graded_texts(), "anchors": anchor_essays(options.data) if options.anchors else []}
        texts = Texts.gathered(chosen, others, options.seed)
        fit_factors(accelerator, model, texts, cefr_table(model, texts.essays, cache), options.seed)
    else:
        _fit_by_epochs(accelerator, model, chosen, essays["dev"], options)
    calibrate(model, cefr_table(model, essays["dev"] + essays["calibration"], cache))
    save_in_half_precision(accelerator, model, CefrProcessor(model.config), options.out)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = training_parser(__doc__, epochs=12, learning_rate=1e-3)
    add_encoder_options(parser)
    parser.add_argument("--pelic", type=Path, help="PELIC_compiled.csv, to train on as well")
    parser.add_argument("--published", action="store_true", help="the source's MLP: no encoder, no ordinal head")
    parser.add_argument("--factors", action="store_true", help="the bundled model's head: range and accuracy, weighed")
    parser.add_argument("--clean", action="store_true", help="drop repeats and texts without a subject and a verb")
    parser.add_argument("--augment", nargs="?", const="openai-community/gpt2", help="double the rarest level")
    parser.add_argument("--balance", choices=["longest", "random"], help="cut all levels to the rarest")
    parser.add_argument("--excerpts", type=float, default=2.5, help="how often an epoch holds each excerpt of an essay")
    parser.add_argument("--corrected", type=float, default=5.0, help="the same for essays with their errors mended")
    parser.add_argument("--joins", type=float, default=5.5, help="the same for three essays joined")
    parser.add_argument("--anchors", type=float, default=0.5, help="the same for ELLIPSE's essays, placed by score")
    run(parser, train, arguments)
