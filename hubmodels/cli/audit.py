"""Compare a scorer with a human marker, overall and by group."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from hubmodels.cli.reading import add_table_arguments, naming_flags, reading_options, with_flag
from hubmodels.cli.shared import add_model_arguments, chosen_assessor, say
from hubmodels.core.errors import InputError


def add_arguments(parser: ArgumentParser) -> None:
    add_model_arguments(parser, ["scorer"])
    parser.add_argument("table", type=Path, help="essays and marks, in a spreadsheet or a .jsonl file")
    for flag, meaning in (
        ("--score-column", "human marks, as COLUMN or COLUMN=TRAIT; default: those named as the scorer's traits"),
        ("--group-column", "such as gender or first language"),
        ("--second-marker", "a second human's marks, for each score column"),
    ):
        parser.add_argument(flag, action="extend", nargs="+", default=[], metavar="NAME", help=meaning)
    parser.add_argument("--out", type=Path, default=Path("audit.html"), metavar="FILE", help="default: audit.html")
    add_table_arguments(parser)


@naming_flags()
def run(options: Namespace) -> None:
    from hubmodels.reports.audit import audit_page, is_audit_page, verdict
    from hubmodels.rubric.audit import audit_table

    out = options.out if options.out.suffix and not options.out.is_dir() else options.out / "audit.html"
    if out.exists() and not is_audit_page(out):
        raise InputError(f"The report would replace {out}, which is not an audit. Choose another --out.")
    columns = options.score_column, options.group_column, options.second_marker, reading_options(options)
    audits, notes = audit_table(chosen_assessor(options), options.table, *columns)
    out.parent.mkdir(parents=True, exist_ok=True)
    out.write_bytes(audit_page(audits, notes))
    print("\n".join(f"{found.trait}: {verdict(found)}" for found in audits))
    say(*map(with_flag, notes), f"Wrote {out}")
