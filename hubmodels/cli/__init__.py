"""The `hubmodels` command. Each module in `_COMMANDS` is one, and imports nothing heavy until it has read its input."""

import gc
import os
import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from importlib import import_module

from hubmodels import __version__
from hubmodels.core.errors import HubmodelsError
from hubmodels.core.memory import tune_for_marking

_COMMANDS = (
    "assess",
    "progress",
    "correct",
    "explain",
    "fit",
    "audit",
    "similarity",
    "export",
    "app",
    "restore",
    "download",
)
# The engine's threads need the interpreter for a moment between long products, and by default wait 5 ms for it.
_SWITCH_SECONDS = 0.0005
_INTERRUPTED = 130


def _parser() -> ArgumentParser:
    parser = ArgumentParser("hubmodels", description="Assess English learners' essays on your own computer.")
    parser.add_argument("--version", action="version", version=f"hubmodels {__version__}")
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")
    for name in _COMMANDS:
        module = import_module(f"hubmodels.cli.{name}")
        command = subparsers.add_parser(name, help=module.__doc__, description=module.__doc__)
        command.set_defaults(job=module.run)
        module.add_arguments(command)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    try:
        options.job(options)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes once more on exit.
    except (HubmodelsError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED
    return 0


def console() -> int:
    """`main`, for a process that does nothing else."""
    tune_for_marking()
    sys.setswitchinterval(_SWITCH_SECONDS)
    if (status := main()) == _INTERRUPTED:
        sys.stdout.flush()
        os._exit(status)  # Python would first finish all the work that is queued for the engine.
    gc.freeze()  # Or it spends seconds on garbage as it exits.
    return status
