"""Compare fluency-boost learning and inference at equal training cost, on JFLEG dev.

Every method continues from one shared first pass, or from --start-from.
Finished models in --out are not trained again.
"""

import shutil
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from accelerate import Accelerator

from hubmodels.correction.predictor import CorrectorPredictor
from hubmodels.metrics.figures import percent, table, write_section
from hubmodels.metrics.gleu import gleu
from hubmodels.models.corrector.configuration_corrector import RIGHT_TO_LEFT
from hubmodels.training.correcting.boost import METHODS
from hubmodels.training.correcting.tuning import fluent_gleu
from hubmodels.training.data.correction_sets import load_jfleg
from hubmodels.training.recipes.corrector import corrector_parser, train
from hubmodels.training.running.options import data_parser, run

_INFERENCE = {"Single": (1, False), "Multi-round": (3, False), "Round-way": (3, True)}
_SHARED = ("--shortlist", "3000", "--cap", "0.5", "--n-best", "4", "--tune")


def trained(accelerator: Accelerator, options: Namespace, name: str, *arguments: object) -> Path:
    folder, unfinished = options.out / name, options.out / f"{name}.partial"
    if not folder.exists():
        common = ("--data", options.data, "--out", unfinished, "--seed", options.seed, *_SHARED)
        arguments = ("--learning-rate", options.learning_rate, *arguments)
        train(accelerator, corrector_parser().parse_args(list(map(str, (*common, *arguments)))))
        shutil.rmtree(unfinished / "checkpoints")
        unfinished.rename(folder)
    return folder


def with_gain(statistics: np.ndarray, baseline: np.ndarray) -> str:
    if statistics is baseline:
        return percent(gleu, statistics)
    return f"{100 * gleu(statistics):.1f}; gain {percent(lambda a, b: gleu(a) - gleu(b), statistics, baseline)}"


def _ablate(accelerator: Accelerator, options: Namespace) -> None:
    first_pass = ("--base-model", options.base_model, "--pairs", options.first_pass)
    reverse = start = options.start_from or trained(accelerator, options, "start", *first_pass)
    second_pass = ("--start-from", start, "--pairs", options.second_pass)
    if not (start / RIGHT_TO_LEFT).exists():
        reverse = trained(accelerator, options, "reverse", *second_pass, "--direction", RIGHT_TO_LEFT)
    folders = {method: trained(accelerator, options, method, *second_pass, "--boost", method) for method in METHODS}
    jfleg, scores = load_jfleg(options.data, "dev"), dict[str, list[np.ndarray]]()
    for method, folder in folders.items():
        shutil.copytree(reverse / RIGHT_TO_LEFT, folder / RIGHT_TO_LEFT, dirs_exist_ok=True)
        corrector = CorrectorPredictor([folder], accelerator.device)
        config = corrector.processor.config
        config.keeps_words = False  # The published methods have no such guard.
        for config.max_rounds, config.round_way in _INFERENCE.values():
            scores.setdefault(method, []).append(fluent_gleu(corrector, jfleg))
    ensemble = CorrectorPredictor([folders["none"], folders["dual"]], accelerator.device)
    ensemble.processor.config.max_rounds, ensemble.processor.config.keeps_words = 1, False
    scores["none and dual, as an ensemble"] = [fluent_gleu(ensemble, jfleg)]

    baseline = scores["none"][0]
    cells = {name: [with_gain(statistics, baseline) for statistics in row] for name, row in scores.items()}
    rows = [[name, *row, *["–"] * (len(_INFERENCE) - len(row))] for name, row in cells.items()]
    figures = table(["Boost learning", *_INFERENCE], rows)
    print(figures)
    if options.write:
        write_section(options.write, "ablation", figures)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--out", type=Path, required=True, help="folder for the trained models")
    parser.add_argument("--start-from", type=Path, help="a trained corrector, in place of the first pass")
    parser.add_argument("--learning-rate", type=float, default=1e-3)
    parser.add_argument("--base-model", default="google/flan-t5-small")
    parser.add_argument("--first-pass", type=int, default=20_000, help="pairs in the shared pass")
    parser.add_argument("--second-pass", type=int, default=6000, help="pairs in each method's own pass")
    parser.add_argument("--mixed-precision", choices=["no", "bf16"])
    parser.add_argument("--write", type=Path, metavar="FILE", help="a Markdown file with the section's markers")
    run(parser, _ablate, arguments)
