"""Time the marking of a class, and the engine against others."""

import os
import platform
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

import torch
from accelerate import Accelerator

from hubmodels.metrics.figures import write_section
from hubmodels.models import BUNDLED
from hubmodels.training.running.options import data_parser, run
from research.speed.limit import limit
from research.speed.marking import efforts, growth, long_text, marking
from research.speed.peers import peers
from research.speed.products import products
from research.speed.rounding import rounding
from research.speed.runtimes import runtimes

# Marking goes first: its processes' peak memory would include what this one holds.
_SECTIONS = {
    "class": marking,
    "growth": growth,
    "efforts": efforts,
    "long": long_text,
    "peers": peers,
    "limit": limit,
    "corrector": runtimes,
    "products": products,
    "rounding": rounding,
}


def _benchmark(accelerator: Accelerator, options: Namespace) -> None:
    hardware = (
        f"{platform.machine()}, {os.cpu_count()} cores, {torch.get_num_threads()} threads, "
        f"{torch.backends.cpu.get_cpu_capability()}, on the {accelerator.device.type.upper()}."
    )
    for name in [options.only] if options.only else _SECTIONS:
        figures = f"{hardware}\n\n{_SECTIONS[name](accelerator, options)}"
        print(figures, flush=True)
        if options.write:
            write_section(options.write, f"speed-{name}", figures)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--only", choices=_SECTIONS)
    parser.add_argument("--model", type=Path, default=BUNDLED / "corrector")
    parser.add_argument("--against", type=Path, metavar="FOLDER", help="another version, from pip install --target")
    parser.add_argument("--harper", type=Path, metavar="FOLDER", help="from npm install --prefix FOLDER harper.js")
    parser.add_argument("--sentences", type=int, default=754)
    parser.add_argument("--essays", type=int, default=150, help="in a class; the large run has ten times as many")
    parser.add_argument("--large-words", type=int, default=400, help="fewer make the large run quicker")
    parser.add_argument("--write", type=Path, metavar="FILE", help="a Markdown file with the sections' markers")
    run(parser, _benchmark, arguments)
