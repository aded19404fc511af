"""Fetch all models and data now, to work offline later."""

from argparse import ArgumentParser, Namespace

from hubmodels.cli.shared import add_effort_argument, add_model_arguments, chosen_assessor, say, say_cost


def add_arguments(parser: ArgumentParser) -> None:
    add_model_arguments(parser)
    add_model_arguments(parser, ["careful"])
    add_effort_argument(parser)
    parser.add_argument("--handwriting", action="store_true", help="also the model that reads handwriting, of 1.3 GB")


def run(options: Namespace) -> None:
    say_cost(options)
    assessor = chosen_assessor(options)
    assessor.models.download()
    assessor.prepare(options.effort)
    if options.handwriting:
        assessor.models.pages.prepare()
    say("hubmodels now works offline.")
