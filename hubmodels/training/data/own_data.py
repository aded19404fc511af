"""A researcher's own table or Hub dataset, in place of the folder of corpora."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from datasets import DatasetDict, load_dataset

from hubmodels.core.errors import InputError
from hubmodels.core.scales import CEFR_LEVELS, TRAIT_RANGE
from hubmodels.documents import ReadingOptions, read_documents
from hubmodels.training.data.corpora import Row, by_part, load_ellipse
from hubmodels.training.data.split import assign_part

_PARTS = {"dev": "dev", "validation": "dev", "calibration": "calibration", "test": "test"}
_OTHER_NAMES = {"full_text": "text", "cefr": "level"}


def words(cell: Any) -> str:
    if cell is None or not str(cell).strip():
        raise ValueError("it is empty")
    return str(cell)


def trait_score(cell: Any) -> float:
    score = float(words(cell).replace(",", "."))
    if not TRAIT_RANGE[0] <= score <= TRAIT_RANGE[1]:
        raise ValueError(f"{cell} is not from {TRAIT_RANGE[0]:g} to {TRAIT_RANGE[1]:g}")
    return score


def level(cell: Any) -> int:
    name = words(cell).strip().upper()[:2]
    if name not in CEFR_LEVELS:
        raise ValueError(f"{cell} is not one of {', '.join(CEFR_LEVELS)}")
    return CEFR_LEVELS.index(name)


def load_own(data: Path, columns: Mapping[str, Callable[[Any], Any]]) -> DatasetDict:
    """`columns` maps each name to its parser; the first holds the text.

    Rows that no published split holds out are divided by `writer`, or else by their text.
    """
    rows = []
    for number, (split, record) in enumerate(_records(data, list(columns)), 1):
        cells = {_OTHER_NAMES.get(name.strip().lower(), name.strip().lower()): cell for name, cell in record.items()}
        if missing := [name for name in columns if name not in cells]:
            raise InputError(f"{data} lacks the columns {', '.join(missing)}. It has {', '.join(cells)}.")
        row = {}
        for name, parse in columns.items():
            try:
                row[name] = parse(cells[name])
            except ValueError as error:
                raise InputError(f"Record {number} of {data} has no usable '{name}': {error}.") from error
        group = f"own:{cells.get('writer') or row[next(iter(columns))]}"
        rows.append(row | {"part": _PARTS.get(split) or assign_part(group), "group": group, "question": str(number)})
    if empty := [part for part in ("train", "dev", "calibration") if all(row["part"] != part for row in rows)]:
        raise InputError(f"{data} has too few texts or writers: none falls in the {empty[0]} part.")
    return by_part(rows)


def load_scored(data: Path, traits: Sequence[str]) -> DatasetDict:
    return (
        load_ellipse(data) if data.is_dir() else load_own(data, {"text": words, **dict.fromkeys(traits, trait_score)})
    )


def _records(data: Path, names: list[str]) -> Iterator[tuple[str, Row]]:
    if data.is_file() and data.suffix != ".parquet":
        for document in read_documents([data], ReadingOptions(names[0], other_columns=names[1:])):
            if document.problem:
                raise InputError(f"Could not read {data}. {document.problem}")
            yield "train", {**document.cells, names[0]: document.text}
        return
    try:
        splits = load_dataset("parquet", data_files=str(data)) if data.is_file() else load_dataset(data.as_posix())
    except Exception as error:
        raise InputError(f"{data} is no folder of corpora, table or Hub dataset that can be read: {error}") from error
    yield from ((split, record) for split, records in splits.items() for record in records)
