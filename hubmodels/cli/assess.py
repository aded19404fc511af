"""Give essays a level, scores and corrections."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from hubmodels.cli import reading, sheets
from hubmodels.cli.shared import add_effort_argument, add_mode_argument, add_model_arguments, say, say_cost
from hubmodels.core.errors import InputError
from hubmodels.core.registry import models_behind
from hubmodels.core.scales import OUTPUTS


def _outputs(value: str) -> list[str]:
    names = [name.strip().lower() for name in value.split(",")]
    if set(names) - set(OUTPUTS):
        raise ArgumentTypeError(f"choose from {', '.join(OUTPUTS)}")
    return names


def add_arguments(parser: ArgumentParser) -> None:
    add_model_arguments(parser, models_behind(OUTPUTS, "careful"))
    parser.add_argument("paths", nargs="*", type=Path, metavar="PATH", help="documents, tables, folders or zip files")
    parser.add_argument("--out", type=Path, default=Path("marked"), metavar="DIR", help="default: marked")
    parser.add_argument("--only", type=_outputs, help=f"some of {','.join(OUTPUTS)}")
    reading.add_class_arguments(parser)
    reading.add_rubric_arguments(parser)
    add_mode_argument(parser)
    add_effort_argument(parser)
    parser.set_defaults(mode=None, effort=None)  # A class keeps its own, unless one is given.
    parser.add_argument("--class", dest="class_name", metavar="NAME", help="also keep them for the app, in this class")
    parser.add_argument("--title", metavar="NAME", help="with --class, the assignment that they belong to")
    meaning = "accept the names on pages' top lines; with --class, take a name that one earlier student has as theirs"
    parser.add_argument("--match-names", action="store_true", help=meaning)
    sheets.add_sheet_arguments(parser)


@reading.naming_flags()
def run(options: Namespace) -> None:
    from hubmodels.reports.folder import OutputFolder

    _check(options)
    folder = OutputFolder(options.out)
    previous_title = _previous_title(options)
    found = reading.read_class(options, folder.earlier_files)

    from hubmodels.classroom.folders.own_class import Place
    from hubmodels.classroom.marking import command, workers
    from hubmodels.classroom.storage.flags import settings_from_flags
    from hubmodels.core.sharding import join_processes
    from hubmodels.reports.class_files import CLASS_REPORT, GRADEBOOK, SHEETS

    choices = settings_from_flags(vars(options) | ({"previous": None} if previous_title else {}))
    if not join_processes():
        workers.serve()
        return
    said = set[str]()

    def say_once(message: str) -> None:
        if message not in said:
            said.add(message)
            say(reading.with_flag(message))

    say(*found.choices)
    say_cost(options)
    order = command.Order(
        found,
        folder,
        checkpoints=choices.pop("checkpoints", {}),
        choices=choices,
        place=Place(options.class_name, options.title) if options.class_name is not None else None,
        adds=options.add,
        previous_title=previous_title,
        confirms_names=options.match_names,
        second_file=options.second_file,
        removed_worksheet=options.remove_worksheet,
        marks=options.marks,
        comments=options.comments,
    )
    command.carry_out(order, say_once)
    out = options.out
    say(f"Done. Start with {out / CLASS_REPORT} and {out / GRADEBOOK}", f"Print {out / SHEETS}")


def _check(options: Namespace) -> None:
    if (options.class_name is None) != (options.title is None):
        raise InputError("To keep a class for the app, give both --class and --title.")
    if not (options.paths or options.add or options.class_name):
        raise InputError("Name the essays: documents, tables, folders or zip files.")
    if options.marks and not options.marks.is_file():
        raise InputError(
            f"{options.marks} is not a file. Give --marks a table like the to-mark.csv that --rubric writes."
        )
    if options.comments and not options.comments.is_file():
        raise InputError(f"{options.comments} is not a file. Give --comments the comments.csv of an earlier run.")
    if options.previous:
        previous = Path(options.previous).resolve()
        if options.out.resolve() == (previous.parent if previous.is_file() else previous):
            raise InputError("The second drafts would replace the first. Give --out a folder other than --previous.")


def _previous_title(options: Namespace) -> str | None:
    is_title = options.previous and options.class_name and not Path(options.previous).exists()
    return options.previous if is_title else None
