"""Lists of words, or of pairs of words, to look up."""

import csv
import re

from hubmodels.core.errors import InputError
from hubmodels.documents.dictionaries.word_lists import table_rows


def word_rows(text: str, width: int) -> list[list[str]]:
    """The cells of every line. A blank line has none, and a title above pairs has one."""
    lines = re.split("\r\n|\r|\n", text.rstrip())
    if width == 1 or not text.strip():
        return [[line.strip()] if line.strip() else [] for line in lines if text.strip()]
    try:
        rows = {number: _without_blank_end(cells) for number, cells in table_rows(text)}
    except (InputError, csv.Error) as error:
        raise InputError(f"Could not read the pairs. {error}") from error
    first = min((number for number, cells in rows.items() if len(cells) > 1), default=0)
    if lone := [number for number, cells in rows.items() if number > first and len(cells) == 1]:
        raise InputError(f"Line {lone[0]} is not two words with the same separator as the other lines.")
    return [rows.get(number, []) for number in range(1, len(lines) + 1)]


def _without_blank_end(cells: list[str]) -> list[str]:
    return cells[: max(at for at, cell in enumerate(cells) if cell) + 1]
