"""Train the CEFR classifier on Write & Improve and ASAG, and on PELIC if it is given."""

from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

import torch
from accelerate import Accelerator
from scipy.optimize import minimize_scalar
from torch.nn import functional

from hubmodels.models import CefrConfig, CefrModel, CefrProcessor
from hubmodels.models.encoder.conversion import longformer_config
from hubmodels.text.statistics import STATISTICS
from hubmodels.training import levelled, own_data
from hubmodels.training.cache import FeatureCache
from hubmodels.training.corpora import load_asag, load_pelic, load_write_and_improve
from hubmodels.training.levelled import Essay
from hubmodels.training.loop import Settings
from hubmodels.training.options import add_encoder_options, checkpoint_file, run, training_parser
from hubmodels.training.split import PARTS
from hubmodels.training.tables import Table, fit_table, predict, save_in_half_precision

# Length says more about the task than the writer, so the model is never told it.
_STATISTICS = tuple(name for name in STATISTICS if name != "log_words")
# ASAG is small, but only it has short answers by strong writers.
_ASAG_REPEATS = 3.0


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


def calibrate(model: CefrModel, table: Table) -> None:
    """Set the temperature under which the held-out levels are likeliest."""

    def loss(temperature: float) -> float:
        model.config.temperature = float(temperature)
        return functional.nll_loss(predict(model, table, "logits"), table["labels"]).item()

    model.config.temperature = round(float(minimize_scalar(loss, bounds=(0.2, 5), options={"xatol": 0.01}).x), 3)


def fit_cefr(
    accelerator: Accelerator,
    model: CefrModel,
    training: Table,
    dev: Table,
    options: Namespace,
    repeats: Sequence[float] | None = None,
) -> None:
    settings = Settings(options.learning_rate, weight_decay=1.0, evaluate_every=100, seed=options.seed)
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


def train(accelerator: Accelerator, options: Namespace) -> None:
    essays, cache = load_levelled(options.data, options.pelic), FeatureCache(options.cache)
    chosen = levelled.clean(essays["train"]) if options.clean else essays["train"]
    if options.augment:
        chosen = levelled.augment(chosen, options.augment, options.seed)
    if options.balance:
        chosen = levelled.balance(chosen, options.balance, options.seed)
    repeats = [_ASAG_REPEATS if e["group"].startswith("asag:") and not options.published else 1.0 for e in chosen]
    whole = len(chosen)
    if options.excerpts and not options.published:
        chosen = chosen + levelled.excerpts(chosen, options.seed)
        repeats += [options.excerpts] * (len(chosen) - whole)

    if options.start_from:
        model = CefrModel.from_pretrained(options.start_from, temperature=1.0)
    elif options.published:
        model = CefrModel(CefrConfig.published())
    else:
        encoder = longformer_config(options.base_model, options.layers)
        model = CefrModel(CefrConfig(encoder=encoder, base_model=options.base_model, statistics=_STATISTICS))
    model.to(accelerator.device)  # type: ignore[arg-type]
    training = cefr_table(model, chosen, cache)
    if not options.start_from:
        real = {name: column[:whole] for name, column in training.items()}
        model.head.fit_inputs(real.get("encoder_states"), real["features"])
    fit_cefr(accelerator, model, training, cefr_table(model, essays["dev"], cache), options, repeats)
    calibrate(model, cefr_table(model, essays["calibration"], cache))
    save_in_half_precision(accelerator, model, CefrProcessor(model.config), options.out)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = training_parser(__doc__, epochs=12, learning_rate=4e-4)
    add_encoder_options(parser)
    parser.add_argument("--pelic", type=Path, help="PELIC_compiled.csv, to train on as well")
    parser.add_argument("--published", action="store_true", help="the source's MLP: no encoder, no ordinal head")
    parser.add_argument("--clean", action="store_true", help="drop repeats and texts without a subject and a verb")
    parser.add_argument("--augment", nargs="?", const="openai-community/gpt2", help="double the rarest level")
    parser.add_argument("--balance", choices=["longest", "random"], help="cut all levels to the rarest")
    parser.add_argument("--excerpts", type=float, default=0.08, help="share of the essays' excerpts in each epoch")
    run(parser, train, arguments)
