"""FreeDict's two formats: TEI and dictd."""

import re
import string
from collections.abc import Iterator

from lxml import etree

from hubmodels.documents.dictionaries.senses import Sense, glossed

_BASE_64 = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"
_REMARK = re.compile(r'\s*("|see:|note:|synonyms?:)', re.IGNORECASE)


def tei_senses(data: bytes) -> Iterator[Sense]:
    root = etree.fromstring(data, etree.XMLParser(resolve_entities=False, no_network=True))
    for entry in root.iter("{*}entry"):
        for headword in entry.findall("{*}form/{*}orth"):
            for sense in entry.iter("{*}sense"):
                quotes = sense.findall("{*}cit[@type='trans']/{*}quote") or sense.findall("{*}def")
                word_class = sense.findtext("{*}gramGrp/{*}pos") or entry.findtext("{*}gramGrp/{*}pos") or ""
                yield glossed(_text(headword), word_class, ", ".join(map(_text, quotes)))


def _text(element: etree._Element) -> str:
    return " ".join("".join(element.itertext()).split())


def dictd_senses(index: str, entries: bytes) -> Iterator[Sense]:
    """An entry is a line with the headword, its sound and its <class>, then a line for each sense."""
    for line in index.splitlines():
        if line.strip() and not line.replace("-", "").lower().startswith("00database"):
            _, start, length = line.split("\t")[:3]
            first, *senses = entries[_number(start) : _number(start) + _number(length)].decode().strip().split("\n")
            headword, word_class = re.split(" [/<]", first)[0], "".join(re.findall("<([^<>]*)>", first)[:1])
            yield from (glossed(headword, word_class, sense) for sense in senses if not _REMARK.match(sense))


def _number(digits: str) -> int:
    return sum(_BASE_64.index(digit) * 64**power for power, digit in enumerate(reversed(digits.strip())))
