"""Put a backup in place of the app's classes, or list the automatic backups."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from hubmodels.cli.shared import say


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "backup", nargs="?", type=Path, metavar="FILE", help="without it, the automatic ones are listed"
    )


def run(options: Namespace) -> None:
    from hubmodels.classroom.storage import backups
    from hubmodels.classroom.storage.database import default_path, restore

    store = default_path()
    if options.backup:
        restore(store, options.backup.read_bytes())
        say(f"Restored. What was there before is kept in {backups.folder_of(store)}")
    elif automatic := backups.listed(store):
        print(*automatic, sep="\n")
        say("Give one of these, or a backup that you saved, to “hubmodels restore”.")
    else:
        say("There are no automatic backups. Give a backup that you saved to “hubmodels restore”.")
