"""Show how a class and each student changed across assignments."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from hubmodels.cli.shared import say
from hubmodels.core.errors import InputError

_PAGE = "progress.html"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folders", nargs="*", type=Path, metavar="DIR", help="what assess wrote, the oldest first")
    parser.add_argument("--class", dest="class_name", metavar="NAME", help="a saved class, in place of folders")
    parser.add_argument(
        "--match-names", action="store_true", help="take a name that one student has in each folder to be one student"
    )
    parser.add_argument("--out", type=Path, default=Path(_PAGE), metavar="FILE", help=f"default: {_PAGE}")


def run(options: Namespace) -> None:
    if bool(options.folders) == bool(options.class_name):
        raise InputError("Give the folders of two or more assignments, or else --class.")

    from hubmodels.classroom.handback.progress import folders_progress, stored_progress
    from hubmodels.classroom.storage.store import Store
    from hubmodels.reports.progress_page import is_progress_page

    out = options.out if options.out.suffix and not options.out.is_dir() else options.out / _PAGE
    if out.exists() and not is_progress_page(out):
        raise InputError(f"The page would replace {out}, which is not a progress page. Choose another --out.")
    if options.folders:
        report, notes = folders_progress(options.folders, confirms_names=options.match_names)
    else:
        store = Store.open()
        classes = {found.name.casefold(): found for found in store.classes()}
        if (chosen := classes.get(options.class_name.strip().casefold())) is None:
            saved = ", ".join(found.name for found in classes.values()) or "none"
            raise InputError(f"There is no class called {options.class_name}. The saved classes are: {saved}.")
        report, notes = stored_progress(store, chosen.id)
    if not report.has_comparison:
        raise InputError(" ".join(["No student is in two of the assignments.", *notes]))
    out.parent.mkdir(parents=True, exist_ok=True)
    out.write_bytes(report.page(notes))
    say(*notes, f"Wrote {out}")
