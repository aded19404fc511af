"""What a file says about whose it is. These are only clues: the roster decides."""

import unicodedata
from collections.abc import Set
from dataclasses import replace
from functools import lru_cache

import regex

from hubmodels.documents import Document

# What people put in a file's name beside their own, or in place of it.
_NOT_A_NAME = regex.compile(
    r"(essay|task|draft|homework|hw|assignment|writing|text|story|letter|document|untitled|scan|my"
    r"|late|final|new|copy|fixed|revised|version|txt|md|docx?|odt|rtf|pdf|html?)s?|(draft|version|v)\d+"
)
_COPY_NUMBER = regex.compile(r" ?\(\d\)(?=\.\w+$|$)")
_ROW_NUMBER = regex.compile(r"-\d+$")
_OWNER_FIELDS = ("name", "number", "student_id", "system", "filed_as", "reply_stem", "suffix")


@lru_cache(4096)
def name_words(name: str) -> frozenset[str]:
    """The same for "Álvarez, José" and "jose_alvarez"."""
    bare = regex.sub("['’`\u0300-\u036f]", "", unicodedata.normalize("NFKD", name).casefold())
    return frozenset(regex.findall(r"[\p{L}\p{M}\d]+", bare))


def is_nameless(document: Document) -> bool:
    """A table with no names numbers its essays, and next time the order may differ. So does a camera."""
    if document.is_nameless:
        return True
    is_numbered = document.row is not None and bool(_ROW_NUMBER.search(document.id))
    return is_numbered and not (document.student_id or document.name or document.id in document.cells.values())


def owner_words(document: Document) -> frozenset[str]:
    """The student's name, or else what the file's name or the table's id has of it. It may be empty."""
    if document.name or document.system or is_nameless(document):
        return name_words(document.name)
    if document.row is not None:
        return name_words(document.id)
    words = name_words(_COPY_NUMBER.sub("", document.id))
    return frozenset(word for word in words if not _NOT_A_NAME.fullmatch(word))


def could_be_one_name(first: Set[str], second: Set[str]) -> bool:
    """One may be fuller than the other, or not known."""
    return first <= second or second <= first


def school_id_of(document: Document) -> str:
    return document.student_id.strip().casefold()


def have_other_ids(first: Document, second: Document) -> bool:
    """For two files of one assignment: whether the school's system says that they are from two people."""
    if first.system == second.system and first.number and second.number:
        return first.number != second.number
    return len({school_id_of(first), school_id_of(second)} - {""}) > 1


def with_owner(document: Document, other: Document) -> Document:
    """With whatever it lacks of what `other` says about whose it is, and where to hand it back."""
    if (other.system and not document.system) or (other.name and not document.name):
        document = replace(document, id=other.id)
    return replace(document, **{name: getattr(document, name) or getattr(other, name) for name in _OWNER_FIELDS})
