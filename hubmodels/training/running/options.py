"""Command-line options that all training scripts share."""

import logging
import shutil
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence
from pathlib import Path

from accelerate import Accelerator
from accelerate.utils import DistributedDataParallelKwargs, InitProcessGroupKwargs, set_seed

from hubmodels.core.devices import all_on_cpu
from hubmodels.core.errors import HubmodelsError, InputError
from hubmodels.core.sharding import PATIENCE
from hubmodels.training.running.tracking import JsonLinesTracker

_CHECKPOINTS = "checkpoints"


def data_parser(description: str | None, data: str = "folder of corpora") -> ArgumentParser:
    parser = ArgumentParser(description=description)
    parser.add_argument("--data", type=Path, required=True, help=f"{data}; see docs/training.md")
    parser.add_argument("--cache", type=Path, default=Path("runs/cache"), help="for encoder states and parses")
    parser.add_argument("--seed", type=int, default=0)
    return parser


def training_parser(description: str | None, *, epochs: int, learning_rate: float) -> ArgumentParser:
    parser = data_parser(description, "folder of corpora, table, or Hub dataset id")
    parser.add_argument("--out", type=Path, required=True, help="folder for the trained model")
    parser.add_argument("--epochs", type=int, default=epochs)
    parser.add_argument("--learning-rate", type=float, default=learning_rate)
    parser.add_argument("--mixed-precision", choices=["no", "bf16", "fp16"], help="default: accelerate's own setting")
    parser.add_argument("--gradient-accumulation", type=int, default=1, help="cut each batch into this many passes")
    parser.add_argument("--tracker", help="jsonl, which writes OUT/log.jsonl, or one of accelerate's, as tensorboard")
    parser.add_argument("--start-from", type=Path, help="continue from this model's weights")
    return parser


def add_encoder_options(parser: ArgumentParser) -> None:
    parser.add_argument("--base-model", default="FacebookAI/roberta-base", help="any RoBERTa or Longformer")
    parser.add_argument("--layers", type=int, default=8, help="how many of its layers to keep")


def checkpoint_file(options: Namespace, name: str) -> Path:
    """Where a stage saves its progress, until the whole run has finished."""
    return options.out / _CHECKPOINTS / f"{name}.safetensors"


def _accelerator(options: Namespace) -> Accelerator:
    tracker = getattr(options, "tracker", None)
    accelerator = Accelerator(
        cpu=all_on_cpu(),
        mixed_precision=getattr(options, "mixed_precision", None),
        gradient_accumulation_steps=getattr(options, "gradient_accumulation", 1),
        log_with=JsonLinesTracker(options.out / "log.jsonl") if tracker == JsonLinesTracker.name else tracker,
        project_dir=options.out if tracker else None,
        # Some weights get no gradient, such as the bias of the Longformer's global keys.
        kwargs_handlers=[
            DistributedDataParallelKwargs(find_unused_parameters=True),
            InitProcessGroupKwargs(timeout=PATIENCE),
        ],
    )
    if tracker:
        accelerator.init_trackers("hubmodels", {name: str(value) for name, value in vars(options).items()})
        if accelerator.is_main_process and not accelerator.trackers:
            raise InputError(f"The tracker {tracker} is not installed.")
    return accelerator


def run(parser: ArgumentParser, job: Callable[[Accelerator, Namespace], None], arguments: Sequence[str] | None) -> None:
    options = parser.parse_args(arguments)
    try:
        accelerator = _accelerator(options)
        logging.basicConfig(format="%(asctime)s %(message)s")
        logging.getLogger("hubmodels").setLevel(logging.INFO if accelerator.is_main_process else logging.WARNING)
        set_seed(options.seed)
        job(accelerator, options)
    except HubmodelsError as error:
        parser.exit(1, f"error: {error}\n")
    if "out" in options and accelerator.is_main_process:
        shutil.rmtree(options.out / _CHECKPOINTS, ignore_errors=True)
    accelerator.wait_for_everyone()
    accelerator.end_training()
