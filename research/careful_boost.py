"""Continue the careful T5 with dual boost, and see on JFLEG dev what that and further rounds gain.

Dual boost takes pairs from both of the other methods. A finished model in --out is not trained again.
"""

from argparse import Namespace
from pathlib import Path

import numpy as np
from accelerate import Accelerator

from hubmodels.core.downloads import BUNDLED
from hubmodels.correction.careful import CarefulPredictor
from hubmodels.metrics.figures import table, write_section
from hubmodels.training.correcting.output_cache import cache_outputs
from hubmodels.training.correcting.tuning import fluent_gleu
from hubmodels.training.data.correction_sets import load_jfleg
from hubmodels.training.running.options import data_parser, run
from research.evaluation.ablation import trained, with_gain

_RESULTS = Path(__file__).parents[1] / "docs/results.md"
_ROUNDS = {"Single": 1, "Multi-round": 3}


def _by_rounds(accelerator: Accelerator, options: Namespace, folder: Path) -> list[np.ndarray]:
    predictor = cache_outputs(CarefulPredictor([folder], accelerator.device), options.cache)
    jfleg = load_jfleg(options.data, "dev")
    statistics = []
    for rounds in _ROUNDS.values():
        predictor.processor.config.max_rounds = rounds
        statistics.append(fluent_gleu(predictor, jfleg))
    return statistics


def _compare(accelerator: Accelerator, options: Namespace) -> None:
    start = BUNDLED / "careful"
    sizes = ("--pairs", options.pairs, "--generator-pairs", options.pairs // 2, "--n-best", options.n_best)
    boosted = trained(accelerator, options, "dual", "--start-from", start, "--boost", "dual", *sizes)
    before = _by_rounds(accelerator, options, start)
    after = _by_rounds(accelerator, options, boosted)
    rows = [
        [name, *(with_gain(statistics, before[0]) for statistics in row)]
        for name, row in (("Bundled", before), ("With dual boost", after))
    ]
    figures = table(["Careful effort", *_ROUNDS], rows)
    print(figures)
    write_section(_RESULTS, "careful-boost", figures)


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--out", type=Path, required=True, help="folder for the trained model")
    parser.add_argument("--pairs", type=int, default=1200, help="model-made ones included")
    parser.add_argument("--n-best", type=int, default=2, help="candidates for each sentence, from each model")
    parser.add_argument("--learning-rate", type=float, default=3e-4)
    run(parser, _compare, None)


if __name__ == "__main__":
    main()
