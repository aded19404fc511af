"""Correct standard input, one line out for each line in."""

import re
import sys
from argparse import ArgumentParser, Namespace

from hubmodels.cli.shared import (
    add_effort_argument,
    add_mode_argument,
    add_model_arguments,
    chosen_assessor,
    say,
    say_cost,
)
from hubmodels.core.registry import models_behind


def add_arguments(parser: ArgumentParser) -> None:
    add_model_arguments(parser, models_behind(["edits"], "careful"))
    add_mode_argument(parser)
    add_effort_argument(parser)


def run(options: Namespace) -> None:
    from tqdm import tqdm

    from hubmodels.documents import decode
    from hubmodels.text.screening import size_refusal

    lines = re.findall(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+", decode(sys.stdin.buffer.read()))
    for number, line in enumerate(lines, 1):
        if reason := size_refusal(line):
            say(f"Line {number} is left as it is. {reason}")
    say_cost(options)
    corrected = chosen_assessor(options).correct(lines, options.mode, options.effort)
    for line in tqdm(corrected, total=len(lines), unit="line", disable=sys.stdout.isatty() or None):
        sys.stdout.buffer.write(line.encode("utf-8"))
        sys.stdout.buffer.flush()
