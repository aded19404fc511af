"""A blind reader's labels, kept under each case's digest so that no corpus text is stored."""

import hashlib
import json
from argparse import ArgumentParser
from collections.abc import Callable, Iterable
from pathlib import Path

from hubmodels.assessment.records import Assessment


def faults_or_ask(
    parser: ArgumentParser, cases: Iterable[str], labels: Path, instructions: str, *, asks: bool
) -> dict[str, str]:
    """Each case's fault, or "". If it `asks`, it prints the cases that have no label instead, and ends the program."""
    keys = {case: hashlib.sha256(case.encode()).hexdigest()[:8] for case in cases}
    given = json.loads(labels.read_bytes())
    unread = sorted(f"{key} {case}" for case, key in keys.items() if key not in given)
    if asks:
        print(instructions, *unread, sep="\n")
        parser.exit()
    if unread:
        parser.error(f"{len(unread)} cases have no label. Print them with --read.")
    return {case: given[key] for case, key in keys.items()}


def kept_records(file: Path, mark: Callable[[], Iterable[Assessment]]) -> list[Assessment]:
    """Marked once, so that the cases stay the same while they are being read."""
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text("".join(f"{json.dumps(record.to_dict())}\n" for record in mark()))
    return [Assessment.from_dict(json.loads(line)) for line in file.read_text().splitlines()]
