"""The `hubmodels` command. Heavy imports wait until the input has been read."""

import os
import re
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from hubmodels import __version__
from hubmodels.errors import HubmodelsError
from hubmodels.scales import MODES, OUTPUTS

if TYPE_CHECKING:
    from hubmodels.assessment.assessor import Assessor

_MODELS = ("cefr", "scorer", "vocabulary", "corrector")


def _outputs(value: str) -> list[str]:
    names = [name.strip().lower() for name in value.split(",")]
    if set(names) - set(OUTPUTS):
        raise ArgumentTypeError(f"choose from {', '.join(OUTPUTS)}")
    return names


def _parser() -> ArgumentParser:
    parser = ArgumentParser("hubmodels", description="Assess English learners' essays on your own computer.")
    parser.add_argument("--version", action="version", version=f"hubmodels {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    assess = commands.add_parser("assess", help="give essays a level, scores and corrections")
    assess.add_argument("paths", nargs="+", type=Path, metavar="PATH", help=".txt, .csv, .tsv, .jsonl or a folder")
    assess.add_argument("--out", type=Path, default=Path("marked"), metavar="DIR", help="default: marked")
    assess.add_argument("--only", type=_outputs, default=OUTPUTS, help=f"some of {','.join(OUTPUTS)}")
    assess.add_argument("--text-column", metavar="NAME", help="the column of a table that holds the essays")
    assess.add_argument("--id-column", metavar="NAME", help="the column that says whose each essay is")
    correct = commands.add_parser("correct", help="correct standard input, one line out for each line in")
    app = commands.add_parser("app", help="open the web app")
    app.add_argument("--host", help="default: 127.0.0.1, which only this computer can reach")
    app.add_argument("--port", type=int, help="default: the first free one from 7860")
    download = commands.add_parser("download", help="fetch the base models now, to work offline later")

    for command in (assess, correct):
        command.add_argument("--mode", choices=MODES, default="minimal", help="confident edits, or a fuller rewrite")
    for command, job, models in (
        (assess, _assess, ("cefr", "scorer", "corrector")),
        (correct, _correct, ("corrector",)),
        (app, _app, _MODELS),
        (download, _download, _MODELS),
    ):
        command.set_defaults(job=job)
        for name in models:
            repeats = name == "corrector"
            command.add_argument(
                f"--{name}-model",
                action="append" if repeats else "store",
                metavar="NAME",
                help="a folder or Hub id in place of the bundled one" + "; repeat it for an ensemble" * repeats,
            )
    return parser


def _assessor(options: Namespace) -> "Assessor":
    from hubmodels.assessment.api import shared_assessor
    from hubmodels.assessment.checkpoints import Checkpoints

    chosen = {name: value for name in _MODELS if (value := getattr(options, f"{name}_model", None))}
    return shared_assessor(Checkpoints(**chosen))


def _assess(options: Namespace) -> None:
    from tqdm import tqdm

    from hubmodels.documents import Columns, read_documents
    from hubmodels.reports.files import GRADEBOOK, RESULTS, write_reports

    outputs = [options.out / f"{name}{ending}" for name in (RESULTS, GRADEBOOK) for ending in ("", ".partial")]
    documents = read_documents(options.paths, Columns(options.text_column, options.id_column), skip=outputs)
    assessments = _assessor(options).assess(documents, options.only, options.mode)
    with tqdm(assessments, total=len(documents), desc="Assessing", unit="essay") as progress:
        records = write_reports(progress, options.out, counts_edits="edits" in options.only)
    for record in records:
        for warning in record.warnings:
            print(f"{record.id!r}: {warning}", file=sys.stderr)
    print(f"Wrote {options.out / RESULTS} and {options.out / GRADEBOOK}", file=sys.stderr)


def _correct(options: Namespace) -> None:
    from tqdm import tqdm

    from hubmodels.assessment.screening import size_refusal
    from hubmodels.documents import decode

    lines = re.findall(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+", decode(sys.stdin.buffer.read()))
    for number, line in enumerate(lines, 1):
        if reason := size_refusal(line):
            print(f"Line {number} is left as it is. {reason}", file=sys.stderr)
    corrected = _assessor(options).correct(lines, options.mode)
    for line in tqdm(corrected, total=len(lines), unit="line", disable=sys.stdout.isatty() or None):
        sys.stdout.buffer.write(line.encode("utf-8"))
        sys.stdout.buffer.flush()


def _app(options: Namespace) -> None:
    from hubmodels.ui import launch

    launch(_assessor(options), host=options.host, port=options.port)


def _download(options: Namespace) -> None:
    _assessor(options).models.download()
    print("hubmodels now works offline.", file=sys.stderr)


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
        return 130
    return 0
