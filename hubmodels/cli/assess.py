"""Give essays a level, scores and corrections."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from hubmodels.cli import reading, sheets
from hubmodels.cli.shared import add_mode_argument, add_model_arguments, chosen_assessor, say
from hubmodels.core.errors import InputError
from hubmodels.core.registry import models_behind
from hubmodels.core.scales import OUTPUTS

if TYPE_CHECKING:
    from hubmodels.assessment.records import Assessment


def _outputs(value: str) -> list[str]:
    names = [name.strip().lower() for name in value.split(",")]
    if set(names) - set(OUTPUTS):
        raise ArgumentTypeError(f"choose from {', '.join(OUTPUTS)}")
    return names


def add_arguments(parser: ArgumentParser) -> None:
    add_model_arguments(parser, models_behind(OUTPUTS))
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="documents, tables, folders or zip files")
    parser.add_argument("--out", type=Path, default=Path("marked"), metavar="DIR", help="default: marked")
    parser.add_argument("--only", type=_outputs, default=OUTPUTS, help=f"some of {','.join(OUTPUTS)}")
    reading.add_class_arguments(parser)
    add_mode_argument(parser)
    parser.add_argument("--class", dest="class_name", metavar="NAME", help="also keep them for the app, in this class")
    parser.add_argument("--title", metavar="NAME", help="with --class, the assignment that they belong to")
    meaning = "with --class, take a name that only one earlier student has to be that student"
    parser.add_argument("--match-names", action="store_true", help=meaning)
    sheets.add_sheet_arguments(parser)


@reading.naming_flags()
def run(options: Namespace) -> None:
    from tqdm import tqdm

    from hubmodels.reports.folder import OutputFolder

    if (options.class_name is None) != (options.title is None) or (options.match_names and not options.class_name):
        raise InputError("To keep a class for the app, give both --class and --title.")
    out, folder = options.out, OutputFolder(options.out)
    sheets.check_sheet_arguments(options)
    found = reading.read_class(options, folder)
    choices, earlier = sheets.sheet_choices(options), sheets.earlier_drafts(options, found.documents)

    from hubmodels.classroom.marking.job import Handback, Place, mark_to_folder, mark_to_store
    from hubmodels.classroom.storage.store import Task
    from hubmodels.reports.class_files import CLASS_REPORT, GRADEBOOK, SHEETS

    warnings = list[str]()

    def watched(records: Iterable["Assessment"], total: int) -> Iterator["Assessment"]:
        for record in tqdm(records, total=total, desc="Assessing", unit="essay"):
            warnings.extend(f"{record.id}: {warning}" for warning in record.warnings)
            yield record

    task = Task(options.prompt, tuple(name for name in OUTPUTS if name in options.only), options.mode)
    job = chosen_assessor(options), found, task, folder, watched, Handback(reading.grading(options), choices, earlier)
    if options.class_name is None:
        notes = mark_to_folder(*job)
    else:
        place = Place(options.class_name, options.title, options.match_names, sheets.previous_title(options))
        notes = mark_to_store(*job, place)
    if notes is not None:
        unsaid = [reading.with_flag(note) for note in (*notes, *folder.notes) if note not in found.notices]
        say(*warnings, *unsaid, f"Done. Start with {out / CLASS_REPORT} and {out / GRADEBOOK}", f"Print {out / SHEETS}")
