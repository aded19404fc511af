"""The rows of a school system's worksheet, and which of them an essay belongs to."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field

import regex

from hubmodels.documents.layouts import MOODLE
from hubmodels.documents.records import Document


@dataclass(frozen=True)
class Slot:
    """One student's row. `scale` is the highest grade, or the names of the grades from worst to best.

    `blind_name` is what Moodle calls everyone in blind marking. `groups` are the cells that may name a group.
    """

    number: str
    name: str
    row: int
    scale: str | list[str]
    blind_name: str = ""
    groups: list[str] = field(default_factory=list)
    student_id: str = ""
    is_locked: bool = False


@dataclass(frozen=True)
class Worksheet:
    """`header` and `rows` are exactly as the system wrote them, in the file called `name`."""

    system: str
    header: list[str]
    rows: list[list[str]]
    grade_column: int
    slots: list[Slot]
    text_column: int | None = None
    feedback_column: int | None = None
    name: str = ""

    @property
    def is_individual(self) -> bool:
        """Whether this is Moodle's, and shows that no groups hand in. Only an English header can show that."""
        is_english = "identifier" in (name.strip().casefold() for name in self.header)
        return self.system == MOODLE and is_english and not any(slot.groups for slot in self.slots)


class Roster:
    """A number alone is never enough: a group's, or one from another assignment, can be another student's too."""

    def __init__(self, worksheet: Worksheet) -> None:
        self._system = worksheet.system
        self._numbers = {slot.number: slot for slot in worksheet.slots}
        self._names: dict[str, list[Slot]] = {}
        self._groups: dict[str, dict[str, list[Slot]]] = {}
        for slot in worksheet.slots:
            self._names.setdefault(_in_any_order(slot.name), []).append(slot)
            for group in dict.fromkeys(slot.groups):
                self._groups.setdefault("".join(_words(group)), {}).setdefault(group, []).append(slot)

    def slots_of(self, document: Document) -> Sequence[Slot]:
        if document.system and document.system != self._system:
            return []
        if members := self.group_of(document):
            return members
        if document.number:
            slot = self._numbers.get(document.number)
            return [slot] if slot and _agrees(document.filed_as or document.name, slot) else []
        name = name_key(document)
        namesakes = self._names.get(name, []) if name and not document.system else []
        return namesakes if len(namesakes) == 1 else []

    def group_of(self, document: Document) -> Sequence[Slot]:
        """Moodle's files drop some of a name's punctuation, which can leave two groups alike."""
        is_file = document.system == MOODLE and document.row is None
        groups = self._groups.get("".join(_words(document.filed_as)) or "/", {}) if is_file else {}
        return next(iter(groups.values())) if len(groups) == 1 else groups.get(document.filed_as, [])

    def row_numbered(self, number: str) -> Slot | None:
        return self._numbers.get(number)


def name_key(document: Document) -> str:
    """The writer's name, or else the file's, in a form that its spellings share."""
    return _in_any_order(document.name or document.id.rpartition("/")[2])


def _words(name: str) -> list[str]:
    """Less the apostrophes and Latin accents that a file's name may have lost."""
    plain = regex.sub("['’`\u0300-\u036f]", "", unicodedata.normalize("NFKD", name).casefold())
    return regex.findall(r"[\p{L}\p{M}\d]+", plain)


def _in_any_order(name: str) -> str:
    """The same for "Park, Mina" and "Mina Park"."""
    return " ".join(sorted(_words(name)))


def _agrees(filed_as: str, slot: Slot) -> bool:
    """Canvas runs a name's words together, and Moodle may show more of them in one place than in another."""
    filed = _words(filed_as)
    listed = _words(slot.name)
    if not filed or not listed:
        return False
    turns = {"".join(listed[start:] + listed[:start]) for start in range(len(listed))}
    is_fuller = min(len(filed), len(listed)) > 1 and (set(filed) <= set(listed) or set(listed) <= set(filed))
    return "".join(filed) in turns or is_fuller or filed == _words(slot.blind_name)
