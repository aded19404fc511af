"""Flags and helpers that several commands have."""

import re
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hubmodels.core.registry import ALL_KINDS, KINDS
from hubmodels.core.scales import CAREFUL_NOTICE, EFFORTS, MODES

if TYPE_CHECKING:
    from hubmodels.assessment.assessor import Assessor

_TEXT_MODELS = [name for name, kind in KINDS.items() if not kind.reads_pairs]


def add_model_arguments(parser: ArgumentParser, names: Iterable[str] = _TEXT_MODELS) -> None:
    for kind in (ALL_KINDS[name] for name in names):
        parser.add_argument(
            f"--{kind.name.replace('_', '-')}-model",
            *filter(None, [kind.alias]),
            action="append" if kind.forms_ensembles else "store",
            metavar="NAME",
            help="a folder or Hub id in place of the bundled one"
            + "; repeat it for an ensemble" * kind.forms_ensembles,
        )


def add_mode_argument(parser: ArgumentParser) -> None:
    parser.add_argument("--mode", choices=MODES, default="minimal", help="confident edits, or a fuller rewrite")


def add_effort_argument(parser: ArgumentParser) -> None:
    parser.add_argument("--effort", choices=EFFORTS, default="quick", help=CAREFUL_NOTICE)


def say_cost(options: Namespace) -> None:
    if options.effort == "careful":
        say(CAREFUL_NOTICE)


def chosen_models(options: Namespace) -> dict[str, Any]:
    return {name: value for name in ALL_KINDS if (value := getattr(options, f"{name}_model", None))}


def chosen_assessor(options: Namespace) -> "Assessor":
    from hubmodels.assessment.api import shared_assessor
    from hubmodels.assessment.checkpoints import Checkpoints

    chosen = chosen_models(options)
    if not (scorer := Path(chosen.get("scorer", ""))).is_file():
        return shared_assessor(Checkpoints(**chosen))

    from hubmodels.classroom.storage.scorers import with_archive

    del chosen["scorer"]
    return with_archive(shared_assessor(Checkpoints(**chosen)), scorer.read_bytes())


def say(*lines: str) -> None:
    """Students' names and text must not steer the terminal."""
    for line in lines:
        print(re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", "\ufffd", line), file=sys.stderr)
