"""Which pages make one essay: a student's several photographs, or their share of a pile from the copier."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, repeat
from pathlib import PurePosixPath

import regex

from hubmodels.core.notices import OptionError, listed
from hubmodels.documents.records import Account, Document
from hubmodels.documents.transcripts import Page

# More pages than this are taken for one essay only if the teacher, or the school's system, says so.
_ESSAY_PAGES = 6
_PAGE_NUMBER = regex.compile(
    r"(?P<stem>.*?)(?:[\W_]*(?P<word>(?<!\p{L})(?:page|pg|p|side|sheet))[\W_]*|[\W_]*)(?<!\d)(?P<number>\d\d?)"
    r"(?:[ _]?of[ _]?\d)?\)?",
    regex.IGNORECASE,
)
# What cameras, copiers and hurried teachers call a file.
_NOT_A_NAME = regex.compile(
    r"img|image|dscn?|pxl|mvimg|wa|whatsapp|at|am|pm|photo|foto|picture|pic|scan(ned)?|camscanner|adobe|screenshot"
    r"|doc(ument)?|file|untitled|page|pg|p|side|sheet|front|back|copy|essay|student|pupil|candidate|script|paper"
    r"|test|exam|mock|class|year|form|group|writing|work|homework|skm\w*|\p{L}",
    regex.IGNORECASE,
)
_OFFERS = {"0": "Each file is one essay", "1": "1 page", **{str(n): f"{n} pages" for n in range(2, _ESSAY_PAGES + 1)}}


def grouped(
    documents: Sequence[Document], pages: Mapping[str, Page], each: str | None, account: Account
) -> list[Document]:
    """The documents, with those that have pages joined or split into essays. `each` is `ReadingOptions.pages_each`."""
    counts = _counts(each)
    loose = [document for document in documents if document.pages and not _has_owner(document)]
    keys = _keys_by_name(loose) if each is None else {}
    groups: dict[Hashable, list[Document]] = defaultdict(list)
    for place, document in enumerate(documents):
        if not document.pages:
            groups[place].append(document)
        elif _has_owner(document):
            groups[document.system, document.number, document.name].append(document)
        elif counts and len(document.pages) == 1:
            groups[PurePosixPath(document.id).parent].append(document)
        else:
            groups[keys.get(document.id, place)].append(document)
    if sum(len(document.pages) for document in loose) > 1:
        account.offer("pages_each", _OFFERS.items())
        account.choose(pages_each=each)
    found = []
    for key, group in groups.items():
        whole = _one(group, key)
        if not whole.pages or _has_owner(whole):
            found.append(whole)
        elif counts:
            found += _split(whole, pages, counts, account)
        else:
            found.append(replace(whole, is_nameless=_is_nameless(whole.id)))
    if each is None:
        _account_for([document for document in found if len(document.pages) > 1], account)
    return found


def _counts(each: str | None) -> list[int]:
    if each is None or each.strip() == "0":
        return []
    if not regex.fullmatch(r"[1-9]\d?(, ?[1-9]\d?)*", each.strip()):
        raise OptionError(f"“{each}” is not a number of pages, such as 2, or a list, such as 2,3,2.", "pages_each")
    return list(map(int, each.split(",")))


def _has_owner(document: Document) -> bool:
    return bool(document.name or document.number)


def _is_nameless(label: str) -> bool:
    words = regex.findall(r"\p{L}+", PurePosixPath(label).name)
    return all(_NOT_A_NAME.fullmatch(word.removesuffix("s")) or _NOT_A_NAME.fullmatch(word) for word in words)


def _keys_by_name(documents: Sequence[Document]) -> dict[str, str]:
    """For each file that is one page of several, the name of their essay."""
    numbered: dict[str, dict[str, int]] = defaultdict(dict)
    folders: dict[str, list[str]] = defaultdict(list)
    for document in documents:
        path = PurePosixPath(document.id)
        folders[str(path.parent)].append(document.id)
        found = _PAGE_NUMBER.fullmatch(path.name)
        stem = found["stem"] if found else path.name
        # "essay 1" and "essay 2" are two students', but "essay 1 p1" and "essay 1 p2" are one's.
        if stem and (not _is_nameless(stem) or (found and found["word"])):
            numbered[str(path.parent / stem)][document.id] = int(found["number"]) if found else 0
    keys: dict[str, str] = {}
    for stem, numbers in numbered.items():
        if 1 < len(numbers) <= _ESSAY_PAGES and max(numbers.values()) <= len(numbers):
            keys |= dict.fromkeys(numbers, stem)
    for folder, labels in folders.items():
        if (
            folder != "."
            and len(labels) <= _ESSAY_PAGES
            and all(map(_is_nameless, labels))
            and not _is_nameless(folder)
        ):
            keys |= dict.fromkeys(labels, folder)
    return keys


def _one(group: Sequence[Document], key: Hashable) -> Document:
    if not group[0].pages:
        return group[0]
    # "Ana.jpg" comes before "Ana (2).jpg".
    ordered = sorted(group, key=lambda document: document.id != key)
    pages = tuple(dict.fromkeys(page for document in ordered for page in document.pages))
    return replace(ordered[0], id=key if isinstance(key, str) else ordered[0].id, pages=pages)


def _split(whole: Document, pages: Mapping[str, Page], counts: Sequence[int], account: Account) -> Iterator[Document]:
    """The last of the `counts` holds for all the essays after it."""
    rest = whole.pages
    for count in chain(counts, repeat(counts[-1])):
        if not rest:
            return
        label = whole.id if len(whole.pages) <= counts[0] else pages[rest[0]].name
        if len(rest) < count < len(whole.pages):
            account.note(f"{label} has only {len(rest)} of {count} pages. Check where each essay starts.", "pages_each")
        is_part = len(whole.pages) > counts[0] and label.startswith(f"{whole.id} p")
        yield replace(whole, id=label, pages=rest[:count], is_nameless=is_part or _is_nameless(label))
        rest = rest[count:]


def _account_for(essays: Sequence[Document], account: Account) -> None:
    guessed = [document for document in essays if not _has_owner(document)]
    if piles := [
        f"{document.id} ({len(document.pages)} pages)" for document in guessed if len(document.pages) > _ESSAY_PAGES
    ]:
        question = f"{listed(piles)} may hold a whole class. Say how many pages each student wrote, or 0 for one essay."
        raise OptionError(question, "pages_each")
    if guessed:
        names = [f"{document.id} ({len(document.pages)} pages)" for document in guessed]
        account.note(f"Each of these is taken as one student’s essay: {listed(names)}.", "pages_each")
