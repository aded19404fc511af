"""The flags of `assess` that shape the sheets and the lesson."""

from argparse import ArgumentParser, BooleanOptionalAction

from hubmodels.reports.options import STYLES


def add_sheet_arguments(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("sheets and lesson")
    group.add_argument("--style", choices=STYLES, help="how a sheet shows an error; default: corrected")
    for flag, value, meaning in (
        ("--focus", "Art,T", "the codes or rules to show, or all; default: each student's three main rules"),
        ("--max-marks", "N", "the most marks on a sheet"),
        ("--codes", "Art=A,Sp=S", "your own names for codes"),
        ("--words", "140-190", "the task's length; 250- for at least, 190 for at most"),
        (
            "--points",
            "TEXT_OR_FILE",
            "what the task asks for, by lines or semicolons; default: the prompt's list",
        ),
        ("--leave-out", "ID,ID", "lesson items to drop, by the ids in the lesson's key"),
    ):
        group.add_argument(flag, metavar=value, help=meaning)
    for flag, meaning in (
        ("--formal", "the task is formal: comment on informal words"),
        ("--letter", "check the greeting and the sign-off; by default, if the prompt or the class shows a letter"),
        ("--level", "show students their level; on by default"),
        ("--scores", "show students their scores; on by default"),
        ("--exams", "show the level's range on IELTS and the Cambridge English Scale"),
    ):
        group.add_argument(flag, action=BooleanOptionalAction, help=meaning)
    meaning = "the --out of these essays' first drafts or, with --class, their assignment's title"
    group.add_argument("--previous", metavar="DIR", help=meaning)
