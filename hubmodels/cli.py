"""The `hubmodels` command's arguments. Nothing heavy is imported until they have been read."""

import os
import sys
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Sequence
from pathlib import Path

from hubmodels import __version__, commands
from hubmodels.errors import HubmodelsError
from hubmodels.scales import MODES, OUTPUTS


def _outputs(value: str) -> list[str]:
    names = [name.strip().lower() for name in value.split(",")]
    if set(names) - set(OUTPUTS):
        raise ArgumentTypeError(f"choose from {', '.join(OUTPUTS)}")
    return names


def _assess_arguments(assess: ArgumentParser) -> None:
    assess.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="documents, tables, folders or zip files")
    assess.add_argument("--out", type=Path, default=Path("marked"), metavar="DIR", help="default: marked")
    assess.add_argument("--only", type=_outputs, default=OUTPUTS, help=f"some of {','.join(OUTPUTS)}")
    assess.add_argument("--prompt", metavar="TEXT_OR_FILE", help="the task, to warn of essays that copy or ignore it")
    assess.add_argument("--id-column", metavar="NAME", help="the column that says whose each essay is")
    assess.add_argument("--assignment", metavar="NAME", help="which one to mark, in a Teams download")
    assess.add_argument("--grade-column", metavar="NAME", help="which one to fill in, in a Canvas gradebook")


def _fit_arguments(fit: ArgumentParser) -> None:
    fit.add_argument("--score-column", action="extend", nargs="+", required=True, metavar="NAME", help="your marks")
    fit.add_argument("--out", type=Path, required=True, metavar="DIR", help="a folder for the scorer")
    fit.add_argument("--rubric", type=Path, metavar="FILE", help="its noun phrases become key phrases")
    fit.add_argument("--key-phrases", type=Path, metavar="FILE", help="one on each line, in place of the rubric's")
    fit.add_argument(
        "--grades", type=lambda text: text.split(","), default=(), help="your own words, as poor,fair,good"
    )


def _audit_arguments(audit: ArgumentParser) -> None:
    for flag, meaning in (
        ("--score-column", "human marks, as COLUMN or COLUMN=TRAIT; default: those named as the scorer's traits"),
        ("--group-column", "such as gender or first language"),
        ("--second-marker", "a second human's marks, for each score column"),
    ):
        audit.add_argument(flag, action="extend", nargs="+", default=[], metavar="NAME", help=meaning)
    audit.add_argument("--out", type=Path, default=Path("audit.html"), metavar="FILE", help="default: audit.html")


def _similarity_arguments(similarity: ArgumentParser) -> None:
    meaning = "a dictionary's file or checkpoint, wordnet (English), or quechua (the default)"
    similarity.add_argument(
        "pairs", nargs="?", type=Path, help="two words and a tab on each line; default: standard input"
    )
    similarity.add_argument("--dictionary", default="quechua", metavar="FILE", help=meaning)
    similarity.add_argument("--reverse", action="store_true", help="the words are in the language of its translations")
    similarity.add_argument(
        "--measure", choices=["weighted", "published"], help="0 to 1 (the default), or the paper's 0 to 2.25"
    )
    similarity.add_argument(
        "--neighbours", type=int, metavar="N", help="read single words, and list the N nearest to each"
    )


def _parser() -> ArgumentParser:
    parser = ArgumentParser("hubmodels", description="Assess English learners' essays on your own computer.")
    parser.add_argument("--version", action="version", version=f"hubmodels {__version__}")
    subparsers, found = parser.add_subparsers(required=True, metavar="COMMAND"), {}
    for job, models, meaning in (
        (commands.assess, ("cefr", "scorer", "vocabulary", "corrector"), "give essays a level, scores and corrections"),
        (commands.correct, ("corrector",), "correct standard input, one line out for each line in"),
        (commands.fit, (), "teach a scorer your own rubric, from essays that you have marked"),
        (commands.audit, ("scorer",), "compare a scorer with a human marker, overall and by group"),
        (commands.similarity, (), "add a score from a dictionary to each pair of words"),
        (commands.export, commands.MODELS, "write each model as a folder that transformers loads without hubmodels"),
        (commands.app, commands.MODELS, "open the web app"),
        (commands.download, commands.MODELS, "fetch the base models now, to work offline later"),
    ):
        found[job.__name__] = command = subparsers.add_parser(job.__name__, help=meaning, description=meaning)
        command.set_defaults(job=job)
        for name in models:
            repeats = name == "corrector"
            command.add_argument(
                f"--{name.replace('_', '-')}-model",
                *["--scorer"] * (name == "scorer"),
                action="append" if repeats else "store",
                metavar="NAME",
                help="a folder or Hub id in place of the bundled one" + "; repeat it for an ensemble" * repeats,
            )
    for name in ("fit", "audit"):
        found[name].add_argument("table", type=Path, help="essays and marks, in a .csv, .tsv, .xlsx or .jsonl file")
    _assess_arguments(found["assess"])
    _fit_arguments(found["fit"])
    _audit_arguments(found["audit"])
    _similarity_arguments(found["similarity"])
    found["export"].add_argument("--out", type=Path, required=True, metavar="DIR", help="gets a folder for each model")
    found["export"].add_argument("--dictionary", metavar="FILE", help="in place of the bundled one")
    for name in ("assess", "fit", "audit"):
        found[name].add_argument("--text-column", metavar="NAME", help="the column of a table that holds the essays")
    for name in ("assess", "correct"):
        found[name].add_argument(
            "--mode", choices=MODES, default="minimal", help="confident edits, or a fuller rewrite"
        )
    found["app"].add_argument("--host", help="default: 127.0.0.1, which only this computer can reach")
    found["app"].add_argument("--port", type=int, help="default: the first free one from 7860")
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
        return 130
    return 0
