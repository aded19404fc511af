"""Dictionaries that are tables: TSV, CSV, and MUSE's pairs with a space between."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from hubmodels.core.errors import InputError
from hubmodels.documents.dictionaries.senses import WORD_CLASSES, Sense, glossed, headword_key

_SEPARATORS = "\t;,| "
# As people type a glossary: "dog - perro", "dog = perro", "dog: perro".
_TYPED_SEPARATOR = re.compile(
    r"^([^\t\r\n;|]{1,100}?)(?: {1,40}(?:-+>?|=>) +| {0,40}[–—=→] *| ?: +)(?=\S)", re.MULTILINE
)
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')
_TITLE_ROWS = 10
_HEADWORD_WORDS = 4
_HEADWORDS = frozenset("word headword lemma term entry source".split())
_GLOSSES = frozenset("gloss glosses translation translations definition meaning target".split())
_LANGUAGES = frozenset("english spanish french german italian portuguese quechua swahili".split())
_CLASSES = frozenset(["pos", "part of speech", "word class", "tags"])
Rows = list[tuple[int, list[str]]]


def table_rows(text: str) -> Rows:
    """Numbered rows that are not blank, cut at the first separator that nearly all of them have."""
    lines = [line for line in text.splitlines() if line.strip()]
    typed = [found[1] for line in lines if (found := _TYPED_SEPARATOR.match(line))]
    if 2 * sum("," not in headword for headword in typed) > len(lines):
        text = _TYPED_SEPARATOR.sub("\\1\t", text)
    for separator in _SEPARATORS:
        rows = _cut(text, separator, csv.QUOTE_NONE if separator in "\t " else csv.QUOTE_MINIMAL)
        rows = _unquoted(rows) if separator in "\t " else rows
        if 2 * sum(len(cells) > 1 for _, cells in rows) > len(rows):
            return rows
    raise InputError("It has no two columns, with a tab, comma, semicolon, dash or space between them.")


def _cut(text: str, separator: str, quoting: Any) -> Rows:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, quoting=quoting, skipinitialspace=True)
    return [(reader.line_num, [cell.strip() for cell in cells]) for cells in reader if "".join(cells).strip()]


def _unquoted(rows: Rows) -> Rows:
    """Between tabs, quotation marks are text, unless a spreadsheet put them round every cell or one that needs them."""
    texts = ([cell for cell in cells if any(map(str.isalpha, cell))] for _, cells in rows)
    quotes_all = 2 * sum(all(map(_QUOTED.fullmatch, cells)) for cells in texts) >= len(rows)

    def plain(cell: str) -> str:
        whole = _QUOTED.fullmatch(cell)
        return whole[1].replace('""', '"').strip() if whole and (quotes_all or re.search('[",]', whole[1])) else cell

    return [(number, found) for number, cells in rows if any(found := list(map(plain, cells)))]


def table_senses(text: str) -> Iterator[Sense]:
    rows = table_rows(text)
    first = next((at for at, (_, cells) in enumerate(rows[:_TITLE_ROWS]) if _is_header(cells)), None)
    header = []
    if first is not None:
        header = rows[first][1]
        rows = rows[first + 1 :]
    rows = [(number, cells) for number, cells in rows if cells != header]
    if not header and "\t" not in text and 2 * sum(_is_prose(cells) for _, cells in rows) > len(rows):
        raise InputError("It looks like ordinary text. A dictionary has a word and its translation on each line.")
    word, gloss, word_class = _by_name(header) if header else _by_content(rows)
    width = len(header) or max(word, gloss, word_class or 0) + 1
    for number, cells in rows:
        cells = cells + [""] * width
        if any(cells[width:]) and gloss != width - 1:
            raise InputError(f"Row {number} has more cells than the others. Put quotation marks around its gloss.")
        written = ", ".join(cells[gloss:]) if gloss == width - 1 else cells[gloss]
        yield glossed(cells[word], "" if word_class is None else cells[word_class], written)


def _is_prose(cells: Sequence[str]) -> bool:
    """A definition can be a sentence too, but it follows a headword and one separator."""
    words = " ".join(cells).split()
    is_sentence = len(words) >= _HEADWORD_WORDS and words[-1].endswith((".", "!", "?"))
    is_cut_at_spaces = len(cells) == len(words)
    starts_as_sentence = len(cells[0].split()) > 1 and cells[0][0].isupper()
    return (
        len(cells[0].split()) > _HEADWORD_WORDS
        or (is_sentence and (is_cut_at_spaces or starts_as_sentence))
        or len(words) > 10 * _HEADWORD_WORDS
    )


def _is_header(cells: Sequence[str]) -> bool:
    names = {headword_key(cell) for cell in cells} - {""}
    return len(names & (_HEADWORDS | _GLOSSES | _LANGUAGES | _CLASSES)) >= 2


def _by_name(header: Sequence[str]) -> tuple[int, int, int | None]:
    names = list(map(headword_key, header))
    classes = [at for at, name in enumerate(names) if name in _CLASSES or name.endswith("_tags")]
    others = [at for at, name in enumerate(names) if name and at not in classes and name not in ("id", "sense")]
    languages = [at for at in others if names[at] in _LANGUAGES]
    words = [at for at in others if names[at] in _HEADWORDS] or languages[:1] or others[:1]
    glosses = [at for at in others if names[at] in _GLOSSES] or [at for at in languages if at not in words]
    glosses = glosses or [at for at in others if at not in words]
    if len(words) != 1 or len(glosses) != 1 or words == glosses:
        raise InputError(f"Its columns are {', '.join(header)}. Name one 'word' and one 'translation'.")
    return words[0], glosses[0], classes[0] if classes else None


def _by_content(rows: Rows) -> tuple[int, int, int | None]:
    """Without a header, the word comes first, and a column of word classes is known by its tags."""
    tags = Counter(at for _, cells in rows for at, cell in enumerate(cells) if cell.lower() in WORD_CLASSES)
    word_class = next((at for at in (1, 2) if 2 * tags[at] > len(rows)), None)
    numbers = sum(any(cell.replace(".", "").isdigit() for cell in cells) for _, cells in rows)
    if 2 * numbers > len(rows):
        raise InputError("It has a column of numbers and no header. Add one that names 'word' and 'translation'.")
    return 0, 2 if word_class == 1 else 1, word_class
