"""Command-line options that all training scripts share."""

import logging
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence
from pathlib import Path

from accelerate import Accelerator
from accelerate.utils import set_seed

from hubmodels.errors import HubmodelsError


def data_parser(description: str | None) -> ArgumentParser:
    parser = ArgumentParser(description=description)
    parser.add_argument("--data", type=Path, required=True, help="folder of corpora; see docs/training.md")
    parser.add_argument("--cache", type=Path, default=Path("runs/cache"), help="for encoder states and parses")
    parser.add_argument("--seed", type=int, default=0)
    return parser


def training_parser(description: str | None, *, epochs: int, learning_rate: float) -> ArgumentParser:
    parser = data_parser(description)
    parser.add_argument("--out", type=Path, required=True, help="folder for the trained model")
    parser.add_argument("--epochs", type=int, default=epochs)
    parser.add_argument("--learning-rate", type=float, default=learning_rate)
    parser.add_argument("--mixed-precision", choices=["no", "bf16"], help="default: accelerate's own setting")
    parser.add_argument("--start-from", type=Path, help="continue from this model's weights")
    return parser


def add_encoder_options(parser: ArgumentParser) -> None:
    parser.add_argument("--base-model", default="FacebookAI/roberta-base", help="any RoBERTa or Longformer")
    parser.add_argument("--layers", type=int, default=8, help="how many of its layers to keep")


def run(parser: ArgumentParser, job: Callable[[Accelerator, Namespace], None], arguments: Sequence[str] | None) -> None:
    options = parser.parse_args(arguments)
    accelerator = Accelerator(mixed_precision=getattr(options, "mixed_precision", None))
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("hubmodels").setLevel(logging.INFO if accelerator.is_main_process else logging.WARNING)
    set_seed(options.seed)
    try:
        job(accelerator, options)
    except HubmodelsError as error:
        parser.exit(1, f"error: {error}\n")
