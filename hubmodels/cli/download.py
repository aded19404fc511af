"""Fetch all models and data now, to work offline later."""

from argparse import ArgumentParser, Namespace

from hubmodels.cli.shared import add_model_arguments, chosen_assessor, say


def add_arguments(parser: ArgumentParser) -> None:
    add_model_arguments(parser)


def run(options: Namespace) -> None:
    chosen_assessor(options).prepare()
    say("hubmodels now works offline.")
