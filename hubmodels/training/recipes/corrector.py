"""Train an adapter of the corrector on FCE and then Write & Improve, with or without fluency boost."""

import random
import shutil
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from accelerate import Accelerator
from transformers import T5Config

from hubmodels.core.downloads import BUNDLED, model_folder
from hubmodels.core.errors import InputError
from hubmodels.correction.careful import CarefulPredictor
from hubmodels.correction.language_model import fluency_scorer
from hubmodels.correction.predictor import CorrectorPredictor
from hubmodels.models import CorrectorConfig
from hubmodels.models.corrector.configuration_corrector import ERROR_GENERATOR, LEFT_TO_RIGHT, RIGHT_TO_LEFT
from hubmodels.models.corrector.decoding import Rewriter
from hubmodels.models.corrector.processing_corrector import reverse_words
from hubmodels.training.correcting import tuning
from hubmodels.training.correcting.adapter import AdapterTrainer
from hubmodels.training.correcting.boost import METHODS, Booster, BoostSettings
from hubmodels.training.correcting.output_cache import cache_outputs
from hubmodels.training.data import own_data
from hubmodels.training.data.broken_text import broken_pairs, learners_rates
from hubmodels.training.data.corpora import load_fce, load_write_and_improve
from hubmodels.training.data.correction_sets import read_lines
from hubmodels.training.data.native import load_native
from hubmodels.training.data.pairs import Pair, portion, sentence_pairs, thin_unchanged
from hubmodels.training.running.loop import Settings
from hubmodels.training.running.options import checkpoint_file, run, training_parser

_DEV_PAIRS = 200
_TUNING = ("confidence", "minimal", "fluent")


@dataclass
class TrainedAdapter:
    """Writes with a saved adapter, and learns nothing more."""

    accelerator: Accelerator
    checkpoint: Path
    adapter: str

    def learn(self, stages: Sequence[Sequence[Pair]]) -> None:
        pass

    def n_best(self, sentences: Sequence[str], n: int) -> list[list[str]]:
        rewriter = Rewriter.load([self.checkpoint], self.accelerator.device, self.adapter)
        return [[text for text, _ in found] for found in rewriter.n_best(sentences, n)]


@dataclass
class AdapterLearner:
    """One adapter of the folder `options.out`, which is saved after every pass."""

    accelerator: Accelerator
    options: Namespace
    config: CorrectorConfig
    adapter: str
    dev: Sequence[Pair]
    passes: int = 0

    @property
    def folder(self) -> Path:
        return self.options.out if self.options.full else self.options.out / self.adapter

    def start(self) -> Path | None:
        """The weights that the next pass begins from."""
        if self.passes:
            return self.folder
        given = self.options.start_from
        if self.options.full:
            return given
        # A new right-to-left adapter or error generator learns faster from a corrector than from nothing.
        folders = [given / name for name in (self.adapter, LEFT_TO_RIGHT)] if given else []
        return next((folder for folder in folders if folder.exists()), None)

    def learn(self, stages: Sequence[Sequence[Pair]]) -> None:
        options = self.options
        config = self.config
        trainer = AdapterTrainer(
            self.accelerator,
            config.base_model,
            config.prefix,
            self.start(),
            options.rank,
            batch_tokens=options.batch_tokens,
            dropout=options.dropout,
            whole_config=config if options.full else None,
            seed=options.seed,
            compile_kernels=options.compile,
            shortlist=options.shortlist,
        )
        earlier = trainer.trained_weights() if options.average else {}
        trainer.train(
            [list(map(self._oriented, stage)) for stage in stages],
            list(map(self._oriented, self.dev)),
            Settings(options.learning_rate, seed=options.seed + self.passes),
            checkpoint_file(options, f"{self.adapter}-{self.passes}"),
        )
        if earlier:
            trainer.average_with(earlier)
        trainer.save(self.folder)
        self.passes += 1

    def n_best(self, sentences: Sequence[str], n: int) -> list[list[str]]:
        return TrainedAdapter(self.accelerator, self.options.out, self.adapter).n_best(sentences, n)

    def _oriented(self, pair: Pair) -> Pair:
        return Pair(pair.source, reverse_words(pair.target)) if self.adapter == RIGHT_TO_LEFT else pair


def new_config(base_model: str) -> CorrectorConfig:
    settings = T5Config.from_pretrained(model_folder(base_model)).to_dict()
    for name in ("model_type", "architectures", "task_specific_params", "_name_or_path"):
        settings.pop(name, None)
    settings["scale_decoder_outputs"] = not settings["is_gated_act"]  # Only the first T5 ties its output layer.
    return CorrectorConfig(**settings, base_model=base_model, includes_base=False)


def _prepare_folder(accelerator: Accelerator, options: Namespace) -> CorrectorConfig:
    start = options.start_from
    config = CorrectorConfig.from_pretrained(start) if start else new_config(options.base_model)
    if config.includes_base and not options.full and options.epochs:
        raise InputError(f"{start} stands alone and has no adapter to continue. Add --full.")
    config.language_model = options.language_model or config.language_model
    if accelerator.is_main_process:
        if start and start.resolve() != options.out.resolve():
            shutil.copytree(start, options.out, ignore=shutil.ignore_patterns("checkpoints"), dirs_exist_ok=True)
        config.save_pretrained(options.out)
    accelerator.wait_for_everyone()
    return config


def _load_pairs(data: Path) -> tuple[list[list[Pair]], list[Pair]]:
    """The stages of training, then the dev pairs."""
    if data.is_dir():
        learners = load_write_and_improve(data)
        *stages, dev = map(sentence_pairs, (load_fce(data)["train"], learners["train"], learners["dev"]))
    else:
        own = own_data.load_own(data, dict.fromkeys(Pair._fields, own_data.words))
        *stages, dev = ([Pair(row["source"], row["target"]) for row in own[part]] for part in ("train", "dev"))
    return stages, dev


def _broken_stage(data: Path, learnt: Sequence[Pair], size: int, rng: random.Random) -> list[Pair]:
    """Sentences that the rules have broken. Half are learners' corrected ones, and half edited text."""
    kinds = [pair.target for pair in learnt], load_native(data)["train"]
    texts = [text for kind in kinds for text in rng.sample(kind, min(size // 2, len(kind)))]
    return list(broken_pairs(texts, learners_rates(load_write_and_improve(data)["train"], rng), rng))


def train(accelerator: Accelerator, options: Namespace) -> None:
    stages, dev = _load_pairs(options.data)
    rng = random.Random(options.seed)
    stages = [thin_unchanged(stage, options.keep_unchanged, options.seed) for stage in stages]
    if options.pairs:
        stages = portion(stages, options.skip_pairs, options.pairs)
    dev = rng.sample(dev, min(_DEV_PAIRS, len(dev)))
    if options.broken:
        stages[0] += _broken_stage(options.data, stages[-1], options.broken, rng)
    native = [line for path in options.native for line in map(str.strip, read_lines(path)) if line]
    native = rng.sample(native, min(options.native_sentences, len(native)))

    config = _prepare_folder(accelerator, options)
    corrector = AdapterLearner(accelerator, options, config, options.direction, dev)
    generator = replace(corrector, adapter=ERROR_GENERATOR, dev=[Pair(p.target, p.source) for p in dev])
    Booster(
        corrector,
        lambda: TrainedAdapter(accelerator, options.generator, ERROR_GENERATOR) if options.generator else generator,
        lambda sentences: fluency_scorer(config.language_model, accelerator.device)(sentences),
        BoostSettings(
            options.boost,
            options.sigma,
            options.n_best,
            options.cap,
            budget=options.pairs and options.pairs + options.broken,
            generator_budget=options.generator_pairs or options.pairs,
            seed=options.seed,
        ),
    ).train(stages, native, options.epochs, is_trained=corrector.folder.exists() and bool(options.start_from))
    if options.tune is None:
        options.tune = _TUNING if options.data.is_dir() else ()
    if accelerator.is_main_process and options.tune:
        kind = CarefulPredictor if options.careful else CorrectorPredictor
        predictor = kind([options.out], accelerator.device, tagger=options.tagger)
        _tune(cache_outputs(predictor, options.cache), options)


def _tune(predictor: CorrectorPredictor, options: Namespace) -> None:
    config = predictor.processor.config
    corrector = predictor.corrector
    if {"confidence", "minimal"} & set(options.tune):
        tuning.tune_minimal(corrector, options.data, options.tune)
        config.combiner = corrector.weights
        config.follows_quick = isinstance(predictor, CarefulPredictor)
        config.min_confidence = corrector.min_confidence
        config.min_flag_confidence = corrector.min_flag_confidence
        config.min_sentence_confidence = corrector.min_sentence_confidence
    if "fluent" in options.tune:
        trials: list[tuple[str, Any]] = [("spelling_first", True), ("boldness", 0.5), ("boldness", 1.0)]
        if (options.out / RIGHT_TO_LEFT).exists():
            trials.append(("round_way", True))
        if "rerank" in options.tune:
            trials.append(("n_best", 4))
        tuning.tune_fluent(predictor, options.data, trials)
    config.save_pretrained(options.out)


def corrector_parser() -> ArgumentParser:
    parser = training_parser(__doc__, epochs=1, learning_rate=6e-4)
    parser.add_argument("--base-model", default="google/flan-t5-base", help="any T5")
    parser.add_argument("--direction", choices=[LEFT_TO_RIGHT, RIGHT_TO_LEFT], default=LEFT_TO_RIGHT)
    parser.add_argument("--rank", type=int, default=16, help="of the LoRA adapter")
    parser.add_argument("--full", action="store_true", help="train every weight, and save a stand-alone checkpoint")
    parser.add_argument("--batch-tokens", type=int, default=480, help="about this many target tokens in each step")
    parser.add_argument("--dropout", type=float, default=0.0, help="in T5's own layers")
    parser.add_argument("--pairs", type=int, help="train on this many pairs in each epoch, added ones included")
    parser.add_argument("--skip-pairs", type=int, default=0, help="with --pairs: leave out those of earlier runs")
    parser.add_argument("--average", action="store_true", help="keep the mean of the old weights and the new")
    parser.add_argument("--broken", type=int, default=0, help="add this many sentences that the rules have broken")
    parser.add_argument("--keep-unchanged", type=float, default=0.2, help="share of the correct sentences to use")
    parser.add_argument("--compile", action="store_true", help="faster on a CPU; needs a C++ compiler")
    parser.add_argument("--shortlist", type=int, help="faster: rank only this many common pieces, and the batch's")
    parser.add_argument("--tune", nargs="*", choices=[*_TUNING, "rerank"], help="what to set afterwards")
    parser.add_argument("--tagger", default=BUNDLED / "tagger", help="the one to tune with")
    parser.add_argument("--careful", action="store_true", help="tune it to work after the bundled corrector")
    boost = parser.add_argument_group("fluency-boost learning, which needs --start-from or two epochs")
    boost.add_argument("--boost", choices=METHODS, default="none")
    boost.add_argument("--sigma", type=float, default=1.05, help="how much more fluent a pair's target must be")
    boost.add_argument("--n-best", type=int, default=10, help="candidates for each sentence")
    boost.add_argument("--cap", type=float, default=1.0, help="the most added pairs for each original one")
    boost.add_argument("--generator-pairs", type=int, help="train the error generator on only this many pairs")
    boost.add_argument("--generator", type=Path, help="for back-boost, use this checkpoint's error generator as it is")
    boost.add_argument("--native", nargs="*", type=Path, default=[], help="files of correct sentences, one a line")
    boost.add_argument("--native-sentences", type=int, default=5000, help="how many of those to use")
    boost.add_argument("--language-model", help="the causal model that scores fluency")
    return parser


def main(arguments: Sequence[str] | None = None) -> None:
    parser = corrector_parser()
    options = parser.parse_args(arguments)
    if options.boost != "none" and options.epochs < 2 and not options.start_from:
        parser.error("--boost adds pairs to a trained corrector: give --start-from, or --epochs 2 or more")
    if options.generator and options.boost != "back":
        parser.error("--generator is for --boost back")
    if options.full and (options.direction != LEFT_TO_RIGHT or options.boost in ("back", "dual") or options.compile):
        parser.error("--full writes one whole model, so it has no right-to-left adapter, error generator or --compile")
    if options.skip_pairs < 0 or (options.skip_pairs and not options.pairs):
        parser.error("--skip-pairs goes with --pairs, and cannot be negative")
    if options.average and not options.start_from:
        parser.error("--average needs the old weights: give --start-from")
    if options.batch_tokens < 1 or not 0 <= options.dropout < 1:
        parser.error("--batch-tokens must be positive, and --dropout from 0 to below 1")
    if (options.tune or options.broken) and not options.data.is_dir():
        parser.error("--tune and --broken read other corpora, so --data must be the folder of corpora")
    run(parser, train, arguments)
