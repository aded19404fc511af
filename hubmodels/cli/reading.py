"""The flags that say how files are read and how marks become grades."""

import os
import re
from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING

from hubmodels.core.errors import InputError
from hubmodels.core.notices import OptionError

if TYPE_CHECKING:
    from hubmodels.documents import ReadingOptions, Submissions

_FILE_NAME = re.compile(r"\S+\.(txt|md|docx|odt|pdf|html?)", re.IGNORECASE)
_FLAGS = {
    "uses_weak_scorer": "--use-weak-scorer",
    "grade_values": "--grade-values, as in A=90%,B=75%",
    "second_file": "--second-file with this file: replace, join, keep, other or ignore",
    "uses_suggestions": "--no-use-suggestions to keep those off the sheets and the worksheet",
    "mode": "--mode to switch back",
    "header_row": "--header-row; 0 means none",
    "encoding": "--encoding, such as cp1250, cp1254 or gb18030",
}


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
    meaning = "what to do with any of these files whose student has an essay already; by default it waits"
    add("--second-file", choices=("replace", "join", "keep", "other", "ignore"), help=meaning)
    add("--remove-worksheet", metavar="NAME", help="a worksheet that the class has, by its file's name")
    add("--prompt", metavar="TEXT_OR_FILE", help="the task: not marked in a template, and to warn of straying from it")
    add_table_arguments(parser)
    add("--id-column", metavar="NAME", help="the column that says whose each essay is")
    add("--pages-each", metavar="N", help="how many pages of a scanned pile each student wrote: 2, or 2,3,2")
    add("--assignment", metavar="NAME", help="which one to mark, in a Teams download")
    add("--grade-column", metavar="NAME", help="which one to fill in, in a Canvas gradebook")
    add("--out-of", type=float, metavar="N", help="full marks, for a fitted scorer that does not know them")
    add("--grade-values", type=_grade_values, metavar="A=90%,...", help="what letters are worth")
    meaning = "fill in a worksheet even from a scorer that is too weak to use"
    add("--use-weak-scorer", dest="uses_weak_scorer", action=BooleanOptionalAction, help=meaning)


def add_rubric_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("your own grades").add_argument
    meaning = "a table of criteria and bands, a saved rubric, out-of-20, cambridge or ielts; it writes to-mark.csv"
    add("--rubric", metavar="NAME_OR_TABLE", help=meaning)
    add("--marks", type=Path, metavar="TABLE", help="to-mark.csv with five or more rows filled in; it marks the rest")
    add("--comments", type=Path, metavar="TABLE", help="comments.csv, once you have read it; they go on the sheets")
    meaning = "put suggested grades that have no warning on the sheets and the worksheet; on with --marks"
    add("--use-suggestions", dest="uses_suggestions", action=BooleanOptionalAction, help=meaning)


def reading_options(options: Namespace) -> "ReadingOptions":
    from hubmodels.documents import ReadingOptions

    return ReadingOptions(**{f.name: getattr(options, f.name) for f in fields(ReadingOptions) if f.name in options})


def read_class(options: Namespace, skip: Sequence[Path]) -> "Submissions":
    """Leaves in `options` the text of the task's files. `skip` names files that are not essays."""
    from hubmodels.documents import Submissions, preview_submissions, read_text
    from hubmodels.reports.folder import COMMENTS, TO_MARK

    named = options.rubric, options.marks, options.comments, options.out / TO_MARK, options.out / COMMENTS
    tables = [Path(name).resolve() for name in named if name]
    tables = [table for table in tables if table.is_file()]
    skip = [*skip, *tables]
    paths = [path for path in options.paths if path.resolve() not in tables]
    for name in ("prompt", "points"):
        given = getattr(options, name)
        if given and (os.path.isfile(given) or _FILE_NAME.fullmatch(given)):  # noqa: PTH113 - Path fails on a long text.
            file = Path(given).resolve()
            setattr(options, name, read_text(file))
            skip = [*skip, file]
            paths = [path for path in paths if path.resolve() != file]
    has_class = options.add or options.class_name
    if has_class and not paths:
        return Submissions()
    found = preview_submissions(paths, reading_options(options), skip)
    if error := (found.as_late_work() if has_class else found).error:
        raise error
    return found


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
