"""Write each model as a folder that transformers loads without hubmodels."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from hubmodels.cli.shared import add_effort_argument, add_model_arguments, chosen_models, say, say_cost
from hubmodels.core.registry import ALL_KINDS, KINDS


def add_arguments(parser: ArgumentParser) -> None:
    add_model_arguments(parser, ALL_KINDS)
    add_effort_argument(parser)
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="gets a folder for each model")


def run(options: Namespace) -> None:
    from hubmodels.hub.export import export_models

    say_cost(options)
    names = ALL_KINDS if options.effort == "careful" or options.careful_model else KINDS
    for folder in export_models(options.out, chosen_models(options), names):
        say(f"Wrote {folder}")
