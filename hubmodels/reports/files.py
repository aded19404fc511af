"""results.jsonl and gradebook.csv."""

import csv
import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import fmean

from hubmodels.assessment.records import Assessment
from hubmodels.scales import TRAITS

RESULTS, GRADEBOOK = "results.jsonl", "gradebook.csv"
_FORMULA_STARTS = ("=", "+", "-", "@")


def write_reports(assessments: Iterable[Assessment], folder: Path, *, counts_edits: bool = True) -> list[Assessment]:
    """Write both files. Earlier ones are replaced only when the new ones are complete.

    Until then each record goes to results.jsonl.partial as it arrives, so an interruption keeps them.
    """
    folder.mkdir(parents=True, exist_ok=True)
    results, gradebook = (folder / f"{name}.partial" for name in (RESULTS, GRADEBOOK))
    records = []
    with results.open("w", encoding="utf-8", newline="\n", buffering=1) as file:
        for record in assessments:
            file.write(json.dumps(record.to_dict()) + "\n")
            records.append(record)
    # Excel reads UTF-8 only after a byte-order mark.
    with gradebook.open("w", encoding="utf-8-sig", errors="replace", newline="") as file:
        csv.writer(file).writerows(gradebook_rows(records, counts_edits))
    results.replace(folder / RESULTS)
    gradebook.replace(folder / GRADEBOOK)
    return records


def gradebook_rows(records: Sequence[Assessment], counts_edits: bool) -> list[list[object]]:
    traits = list(dict.fromkeys(trait for record in records for trait in record.scores or ())) or list(TRAITS)
    rows: list[list[object]] = [
        ["id", "words", "cefr", "cefr_probability", *map(_as_text, traits), "mean_score", "corrections", "warnings"]
    ]
    for record in records:
        level = [record.cefr.level, f"{record.cefr.probabilities[record.cefr.level]:.2f}"] if record.cefr else ["", ""]
        values = [score.value for score in (record.scores or {}).values()]
        scores = [f"{value:.2f}" for value in (*values, fmean(values))] if values else [""] * (len(traits) + 1)
        # A zero beside a refusal would read as a flawless essay.
        is_counted = counts_edits and (record.cefr or record.scores or record.edits or not record.warnings)
        corrections = len(record.edits) if is_counted else ""
        words, warnings = len(record.text.split()), _as_text(" ".join(record.warnings))
        rows.append([_as_text(record.id), words, *level, *scores, corrections, warnings])
    return rows


def _as_text(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from running the cell as a formula."""
    return f"'{cell}" if cell.lstrip().startswith(_FORMULA_STARTS) or cell.startswith(("\t", "\r")) else cell
