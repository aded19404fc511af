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
from hubmodels.models.encoder.head import EssayHead
from hubmodels.text.statistics import STATISTICS
from hubmodels.training.data import levelled, own_data, reshaped
from hubmodels.training.data.corpora import load_asag, load_ellipse, load_pelic, load_write_and_improve, read_json_lines
from hubmodels.training.data.levelled import Essay
from hubmodels.training.data.split import PARTS
from hubmodels.training.running.cache import FeatureCache
from hubmodels.training.running.loop import Settings
from hubmodels.training.running.options import add_encoder_options, checkpoint_file, run, training_parser
from hubmodels.training.running.tables import Table, fit_table, predict, save_in_half_precision
from hubmodels.training.scoring.level_ridge import solve_level_ridge

# Length says more about the task than the writer, so it is not among the features.
_STATISTICS = tuple(name for name in STATISTICS if name != "log_words")
# ASAG is small, but only it has short answers by strong writers.
_ASAG_REPEATS = 2.0
_GRADED_SHARE = 0.04
# ELLIPSE's middling essay is taken as a little above B1. One essay in eight is enough.
_ANCHOR_SCORE = 3.1
_ANCHOR_LEVEL = 2.2
_LEVELS_PER_POINT = 1.3
_ANCHOR_STEP = 8
_MAX_STRETCH = 1.5
_SHIFTS = 3
_SETTINGS = {"link": "nearest", "state_dropout": 0.8, "longest_word": LONGEST_WORD, "full_words": 150}
# A ridge finds little to tell C1 from C2, and would almost never give either.
_RIDGE_SETTINGS = {"is_linear": True, "uses_parse": False, "upper_stretch": 1.3}
_RIDGE_GRADED_WEIGHT = 0.6
_RIDGE_EXCERPTS = 2
_RIDGE_EXCERPT_WEIGHT = 0.5


def load_levelled(data: Path, pelic: Path | None = None) -> dict[str, list[Essay]]:
    columns = {"text": own_data.words, "level": own_data.level}
    corpora = [load_write_and_improve(data), load_asag(data)] if data.is_dir() else [own_data.load_own(data, columns)]
    corpora += [load_pelic(pelic)] if pelic else []
    return {part: [essay for corpus in corpora for essay in corpus[part]] for part in PARTS}


def cefr_table(model: CefrModel, essays: Sequence[Essay], cache: FeatureCache) -> Table:
    texts = [essay["text"] for essay in essays]
    states = {"encoder_states": cache.encoder_states(model, texts)} if model.config.uses_encoder else {}
    measures = cache.parse_measures(texts) if model.config.uses_parse else None
    features = CefrProcessor(model.config).features(texts, measures)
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
def undo_pull(model: CefrModel, table: Table) -> None:
    """Undo an ordinal MLP's pull to the middle, and any lean."""

    def chosen() -> torch.Tensor:
        return predict(model, table, "logits").argmax(1)

    labels = table["labels"]
    output = model.head.get_submodule("weighing.output" if model.config.uses_factors else "output")
    stretch = (labels.float().std() / chosen().float().std()).nan_to_num(1).clamp(1, _MAX_STRETCH).item()
    for weights in output.parameters():
        weights.mul_(stretch)
    # The ends of the scale absorb part of each shift.
    for _ in range(_SHIFTS):
        output.get_parameter("bias").add_((labels - chosen()).float().mean())


def calibrate(model: CefrModel, table: Table) -> None:
    """Make the model's levels as likely as they are right."""

    def gap(temperature: float) -> float:
        model.config.temperature = float(temperature)
        stated, chosen = predict(model, table, "logits").exp().max(1)
        return abs(stated.mean() - (chosen == table["labels"]).float().mean()).item()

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
    settings: dict[str, Any] = _SETTINGS | {"allows_int8": suits_engine(options.base_model)}
    settings["layer_groups"] = math.gcd(2 if options.ridge else 4, encoder.num_hidden_layers)
    if options.ridge:
        settings |= _RIDGE_SETTINGS
    return CefrModel(CefrConfig(encoder=encoder, base_model=options.base_model, statistics=_STATISTICS, **settings))


def _fit_by_epochs(
    accelerator: Accelerator, model: CefrModel, essays: Sequence[Essay], dev: Sequence[Essay], options: Namespace
) -> None:
    repeats = [_ASAG_REPEATS if e["group"].startswith("asag:") and not options.published else 1.0 for e in essays]
    added = reshaped_essays(essays, options)
    cache = FeatureCache(options.cache)
    if not options.start_from:
        real = cefr_table(model, essays, cache)
        assert isinstance(model.head, EssayHead)
        model.head.fit_inputs(real.get("encoder_states"), real["features"][:, : model.config.num_features])
    if options.data.is_dir() and not options.published:
        graded = graded_texts()
        added += [(essay, _GRADED_SHARE * len(essays) / len(graded)) for essay in graded]
        added += [(essay, options.anchors) for essay in (anchor_essays(options.data) if options.anchors else ())]
    training = cefr_table(model, [*essays, *(essay for essay, _ in added)], cache)
    on_dev = cefr_table(model, [*dev, *(essay for essay, _ in reshaped_essays(dev, options))], cache)
    fit_cefr(accelerator, model, training, on_dev, options, repeats + [times for _, times in added])


def _fit_ridge(model: CefrModel, essays: Sequence[Essay], options: Namespace) -> None:
    """Excerpts keep their writer's level, so that a short text is not taken for a weak one."""
    weighted = [(essay, 1.0) for essay in essays]
    weighted += [(made.as_essay(essays), 1.0) for made in reshaped.crops(essays, options.seed)]
    for seed in range(options.seed, options.seed + _RIDGE_EXCERPTS):
        weighted += [(made.as_essay(essays), _RIDGE_EXCERPT_WEIGHT) for made in reshaped.excerpts(essays, seed)]
    if options.data.is_dir():
        weighted += [(essay, _RIDGE_GRADED_WEIGHT) for essay in graded_texts()]
        weighted += [(essay, options.anchors) for essay in (anchor_essays(options.data) if options.anchors else ())]
    table = cefr_table(model, [essay for essay, _ in weighted], FeatureCache(options.cache))
    solve_level_ridge(model, table, [weight for _, weight in weighted])


def train(accelerator: Accelerator, options: Namespace) -> None:
    if options.ridge and (options.published or options.start_from):
        raise InputError("--ridge fits a new head, so it cannot go with --published or --start-from.")
    essays = load_levelled(options.data, options.pelic)
    chosen = levelled.clean(essays["train"]) if options.clean else essays["train"]
    if options.augment:
        chosen = levelled.augment(chosen, options.augment, options.seed)
    if options.balance:
        chosen = levelled.balance(chosen, options.balance, options.seed)

    start = options.start_from
    model = CefrModel.from_pretrained(start, temperature=1.0) if start else _new_model(options)
    model.to(accelerator.device)  # type: ignore[arg-type]
    if options.ridge:
        _fit_ridge(model, chosen, options)
    else:
        _fit_by_epochs(accelerator, model, chosen, essays["dev"], options)
    held_out = cefr_table(model, essays["dev"] + essays["calibration"], FeatureCache(options.cache))
    if model.config.is_ordinal and not options.ridge:
        undo_pull(model, held_out)
    calibrate(model, held_out)
    save_in_half_precision(accelerator, model, CefrProcessor(model.config), options.out)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = training_parser(__doc__, epochs=12, learning_rate=1e-3)
    add_encoder_options(parser)
    parser.add_argument("--pelic", type=Path, help="PELIC_compiled.csv, to train on as well")
    parser.add_argument("--published", action="store_true", help="the source's MLP: no encoder, no ordinal head")
    parser.add_argument(
        "--ridge", action="store_true", help="the bundled model's head: one weighted sum, solved exactly"
    )
    parser.add_argument("--clean", action="store_true", help="drop repeats and texts without a subject and a verb")
    parser.add_argument("--augment", nargs="?", const="openai-community/gpt2", help="double the rarest level")
    parser.add_argument("--balance", choices=["longest", "random"], help="cut all levels to the rarest")
    parser.add_argument("--excerpts", type=float, default=2.5, help="how often an epoch holds each excerpt of an essay")
    parser.add_argument("--corrected", type=float, default=5.0, help="the same for essays with their errors mended")
    parser.add_argument("--joins", type=float, default=5.5, help="the same for three essays joined")
    parser.add_argument("--anchors", type=float, default=1.0, help="the same for ELLIPSE's essays, placed by score")
    run(parser, train, arguments)
