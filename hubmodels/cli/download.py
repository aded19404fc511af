"""Fetch all models and data now, to work offline later."""

from argparse import ArgumentParser, Namespace

from hubmodels.cli.shared import add_model_arguments, chosen_assessor, say


def add_arguments(parser: ArgumentParser) -> None:
    add_model_arguments(parser)


def run(options: Namespace) -> None:
    assessor = chosen_assessor(options)
    assessor.models.download()
    assessor.prepare()
    say("hubmodels now works offline.")
