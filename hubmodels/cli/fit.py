"""Teach a scorer your own rubric, from essays that you have marked."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from hubmodels.cli.reading import add_table_arguments, naming_flags, with_flag
from hubmodels.cli.shared import say


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("table", type=Path, help="essays and marks, in a spreadsheet or a .jsonl file")
    parser.add_argument("--score-column", action="extend", nargs="+", required=True, metavar="NAME", help="your marks")
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="a folder for the scorer")
    parser.add_argument("--rubric", type=Path, metavar="FILE", help="its noun phrases become key phrases")
    parser.add_argument("--key-phrases", type=Path, metavar="FILE", help="one on each line, in place of the rubric's")
    parser.add_argument(
        "--grades", type=lambda text: text.split(","), default=(), help="your own words, as poor,fair,good"
    )
    parser.add_argument("--out-of", type=float, nargs="+", metavar="N", help="full marks, for all columns or for each")
    add_table_arguments(parser)


@naming_flags()
def run(options: Namespace) -> None:
    from hubmodels.documents import read_text
    from hubmodels.rubric import fitting

    report = fitting.fit(
        options.table,
        options.score_column,
        options.out,
        rubric=options.rubric,
        key_phrases=read_text(options.key_phrases).splitlines() if options.key_phrases else None,
        grades=options.grades,
        text_column=options.text_column,
        out_of=options.out_of,
        header_row=options.header_row,
        encoding=options.encoding,
    )
    print("\n".join(map(with_flag, report.lines)))
    if report.key_phrases:
        say(f"Key phrases: {'; '.join(report.key_phrases)}. To change them, use --key-phrases.")
    say(f"Use it with: hubmodels assess ESSAYS --scorer {report.folder}")
