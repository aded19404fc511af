"""The flags that say how files are read and how marks become grades."""

import os
import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING

from hubmodels.cli.shared import say
from hubmodels.core.errors import InputError
from hubmodels.core.grading import Grading
from hubmodels.core.notices import OptionError

if TYPE_CHECKING:
    from hubmodels.documents import ReadingOptions, Submissions
    from hubmodels.reports.folder import OutputFolder

_FILE_NAME = re.compile(r"\S+\.(txt|md|docx|odt|pdf|html?)", re.IGNORECASE)
_FLAGS = {
    "uses_weak_scorer": "--use-weak-scorer",
    "grade_values": "--grade-values, as in A=90%,B=75%",
    "header_row": "--header-row; 0 means none",
    "encoding": "--encoding, such as cp1250, cp1254 or gb18030",
}
# Late work is marked as the class was, unless the command says otherwise.
_CLASS_SETTINGS = re.compile(
    r"only|mode|prompt|points|out_of|grade_values|uses_weak_scorer"
    r"|style|focus|max_marks|codes|words|leave_out|formal|level|scores|exams"
)
_FOLDER_SETTINGS = re.compile(r"\w+_model|previous")


def _grade_values(text: str) -> dict[str, str]:
    pairs = [pair.partition("=")[::2] for pair in re.split(r"[,;](?=[^,;]*=)", text)]
    if not all(grade.strip() and worth.strip() for grade, worth in pairs):
        raise ArgumentTypeError("write them as A=90%,B=75% or A=18,B=15")
    return {grade.strip(): worth.strip() for grade, worth in pairs}


def add_table_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--text-column", metavar="NAME", help="the column of a table that holds the essays")
    parser.add_argument("--header-row", type=int, metavar="N", help="the row that names a table's columns; 0 for none")
    parser.add_argument("--encoding", metavar="NAME", help="of text that is not Unicode, such as cp1251")


def add_class_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--add", action="store_true", help="add these essays to the class that is already in --out")
    add("--prompt", metavar="TEXT_OR_FILE", help="the task: not marked in a template, and to warn of straying from it")
    add_table_arguments(parser)
    add("--id-column", metavar="NAME", help="the column that says whose each essay is")
    add("--assignment", metavar="NAME", help="which one to mark, in a Teams download")
    add("--grade-column", metavar="NAME", help="which one to fill in, in a Canvas gradebook")
    add("--out-of", type=float, metavar="N", help="full marks, for a fitted scorer that does not know them")
    add("--grade-values", type=_grade_values, default={}, metavar="A=90%,...", help="what letters are worth")
    meaning = "fill in a worksheet even from a scorer that is too weak to use"
    add("--use-weak-scorer", dest="uses_weak_scorer", action="store_true", help=meaning)
    parser.set_defaults(default_of=parser.get_default)


def reading_options(options: Namespace) -> "ReadingOptions":
    from hubmodels.documents import ReadingOptions

    return ReadingOptions(**{f.name: getattr(options, f.name) for f in fields(ReadingOptions) if f.name in options})


def grading(options: Namespace) -> Grading:
    return Grading(options.out_of, options.grade_values, options.uses_weak_scorer)


def read_class(options: Namespace, folder: "OutputFolder") -> "Submissions":
    """Leaves in `options` the text of the task's files and, with --add, the class's settings in place of defaults."""
    from hubmodels.classroom.marking.folder_class import earlier_class, remember_class, with_late_work
    from hubmodels.documents import read_submissions, read_text

    paths, skip = options.paths, folder.earlier_files
    for name in ("prompt", "points"):
        given = getattr(options, name, None)
        if given and (os.path.isfile(given) or _FILE_NAME.fullmatch(given)):  # noqa: PTH113 - Path fails on a long text.
            file = Path(given).resolve()
            setattr(options, name, read_text(file))
            skip, paths = [*skip, file], [path for path in paths if path.resolve() != file]
    if options.add:
        earlier, settings = earlier_class(folder)
        vars(options).update({n: v for n, v in settings.items() if getattr(options, n, None) == options.default_of(n)})
        found = with_late_work(earlier, paths, reading_options(options), skip)
    else:
        found = read_submissions(paths, reading_options(options), skip)
    settings = {name: value for name, value in vars(options).items() if _CLASS_SETTINGS.fullmatch(name)}
    settings |= {name: _placed(value) for name, value in vars(options).items() if _FOLDER_SETTINGS.fullmatch(name)}
    remember_class(folder, found, settings)
    say(*found.choices, *map(with_flag, found.notices))
    return found


def _placed(setting: object) -> object:
    """A file or folder must be found again from wherever the next command is run."""
    if isinstance(setting, list):
        return list(map(_placed, setting))
    return str(Path(setting).resolve()) if isinstance(setting, str) and Path(setting).exists() else setting


def with_flag(message: object) -> str:
    """A notice or an error, with the flag that answers it."""
    option = getattr(message, "option", None)
    return f"{message} (Use {_FLAGS.get(option) or '--' + option.replace('_', '-')}.)" if option else str(message)


@contextmanager
def naming_flags() -> Iterator[None]:
    try:
        yield
    except OptionError as error:
        raise InputError(with_flag(error)) from error
