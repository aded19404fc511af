"""The flags of `assess` that shape the sheets and the lesson."""

import re
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hubmodels.cli.shared import say
from hubmodels.core.errors import InputError
from hubmodels.reports import options as read
from hubmodels.reports.options import STYLES

if TYPE_CHECKING:
    from hubmodels.assessment.records import Assessment
    from hubmodels.documents import Document


def add_sheet_arguments(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("sheets and lesson")
    group.add_argument("--style", choices=STYLES, help="how a sheet shows an error; default: corrected")
    for flag, value, meaning in (
        ("--focus", "Art,T", "the codes or rules to show, or all; default: each student's three main rules"),
        ("--max-marks", "N", "the most marks on a sheet"),
        ("--codes", "Art=A,Sp=S", "your own names for codes"),
        ("--words", "140-190", "the task's length; 250- for at least, 190 for at most"),
        ("--points", "TEXT_OR_FILE", "what the task asks for, a point on each line or with semicolons between"),
        ("--leave-out", "ID,ID", "lesson items to drop, by the ids in the lesson's key"),
    ):
        group.add_argument(flag, metavar=value, help=meaning)
    for flag, meaning in (
        ("--formal", "the task is formal: comment on informal words"),
        ("--level", "show students their level; on by default"),
        ("--scores", "show students their scores; on by default"),
        ("--exams", "show the level's range on IELTS and the Cambridge English Scale"),
    ):
        group.add_argument(flag, action=BooleanOptionalAction, help=meaning)
    meaning = "the --out of these essays' first drafts or, with --class, their assignment's title"
    group.add_argument("--previous", metavar="DIR", help=meaning)


def sheet_choices(options: Namespace) -> dict[str, Any]:
    """The fields of `SheetOptions` that the flags set, so that a saved assignment keeps its others."""
    names, (fewest, most) = read.read_code_names(options.codes or ""), read.read_word_limit(options.words or "")
    by_flag: dict[str, dict[str, Any]] = {
        "style": {"style": options.style},
        "focus": {"focus": read.read_focus(options.focus or "", names)},
        "max_marks": {"max_marks": read.read_max_marks(options.max_marks or "")},
        "codes": {"code_names": names},
        "level": {"shows_level": options.level},
        "scores": {"shows_scores": options.scores},
        "exams": {"shows_exams": options.exams},
        "formal": {"is_formal": options.formal},
        "words": {"fewest_words": fewest, "most_words": most},
        "points": {"points": read.read_points(options.points or "")},
        "leave_out": {"left_out": tuple(re.findall(r"\w+", (options.leave_out or "").lower()))},
    }
    given = (fields for flag, fields in by_flag.items() if getattr(options, flag) is not None)
    return {name: value for fields in given for name, value in fields.items()}


def previous_title(options: Namespace) -> str | None:
    is_title = options.previous and options.class_name and not Path(options.previous).exists()
    return options.previous if is_title else None


def check_sheet_arguments(options: Namespace) -> None:
    """Before anything is read, or remembered with the class."""
    sheet_choices(options)
    if options.previous is not None:
        previous = Path(options.previous).resolve()
        if options.out.resolve() == (previous.parent if previous.is_file() else previous):
            raise InputError("The second drafts would replace the first. Give --out a folder other than --previous.")
        if "edits" not in options.only:
            raise InputError("Drafts are compared by their corrections, so --previous needs edits in --only.")


def earlier_drafts(options: Namespace, documents: Sequence["Document"]) -> dict[str, "Assessment"]:
    """Says at once who has none, before the wait for the marks."""
    if options.previous is None or previous_title(options):
        return {}

    from hubmodels.classroom.handback.drafts import last_drafts, read_results

    found, notes = last_drafts(documents, read_results(Path(options.previous)))
    say(*notes)
    return found
