"""Open the web app."""

from argparse import ArgumentParser, Namespace

from hubmodels.cli.shared import add_model_arguments, chosen_assessor


def add_arguments(parser: ArgumentParser) -> None:
    add_model_arguments(parser)
    parser.add_argument("--host", help="default: 127.0.0.1, which only this computer can reach")
    parser.add_argument("--port", type=int, help="default: the first free one from 7860")
    parser.add_argument("--open", action="store_true", help="open it in the web browser, and get the models ready")


def run(options: Namespace) -> None:
    from hubmodels.ui import launch

    launch(chosen_assessor(options), host=options.host, port=options.port, inbrowser=options.open)
