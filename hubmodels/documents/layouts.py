"""Whose essay a file is, from the way that school systems name their downloads."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePosixPath
from typing import NamedTuple

import regex

from hubmodels.core.notices import OptionError, listed
from hubmodels.documents.receipts import Student, blackboard_files
from hubmodels.documents.records import Account, Document
from hubmodels.documents.sources import Source

MOODLE = "moodle"
CANVAS = "canvas"
BLACKBOARD = "blackboard"
BRIGHTSPACE = "brightspace"
# The students who are in no group have a folder with no number.
_MOODLE = regex.compile(r"(?:^|/)(?P<name>[^/]+?)(?:_(?P<number>\d+))?_assignsubmission_(?P<plugin>[a-z]+)")
_TYPED = r"(?P<typed>(?:text|link)\.html)"
_CANVAS = regex.compile(
    rf"(?P<name>[\w'-]+?)_(?P<late>LATE_)?(?P<number>\d+)_(?:(?P<attachment>\d+)_(?P<own>.+)|{_TYPED})", regex.I
)
_CANVAS_ANONYMOUS = regex.compile(
    rf"(?P<late>LATE_)?(?P<name>anon)_(?P<number>[^\W_]+)_(?:(?P<attachment>\d+)_(?P<own>.+)|{_TYPED})"
)
_WORK = regex.compile(
    r"(essay|task|draft|homework|hw|assignment|writing|text|story|letter|week|unit|lesson|class|test|exam)s?\d*",
    regex.I,
)
_DATE = regex.compile(r"(19|20)\d\d((0[1-9]|1[0-2])[0-3]\d)?|0\d*")
_TEAMS = regex.compile(r"(?:^|/)(Submitted|Working) files/([^/]+)/([^/]+)/(?:Version (\d+)/)?", regex.IGNORECASE)
# A folder's name or the start of a file's: two ids, perhaps the school's own, the student's name, and a date.
_BRIGHTSPACE = regex.compile(
    r"(?:^|/)(?P<number>\d+)-\d{3,} - (?:[^\W_]*\d+(?: - |_))?(?P<name>[^/]+?) ?- [^/-]*\b20\d\d\b[^/]*?\d"
)
_CLASSROOM = " - "


class Submission(NamedTuple):
    """A file, and its document with no text yet."""

    source: Source
    owner: Document


def identify(sources: Sequence[Source], assignment: str | None, account: Account) -> list[Submission]:
    """Teams' drafts, earlier versions and other assignments are left out."""
    files = blackboard_files(_without_indexes(_latest_in_teams(sources, assignment, account), account))
    sources = [source for source, _ in files]
    stems = Counter(source.name.with_suffix("") for source in sources)
    names = Counter(source.name for source in sources)
    titles = Counter(source.name.stem.partition(_CLASSROOM)[2] for source in sources)
    canvas = _canvas_names(sources)

    def owner(source: Source, student: Student | None) -> Document:
        path = source.origin.as_posix()
        if student:
            return _enrolled(BLACKBOARD, student.name, student.user)
        if found := _BRIGHTSPACE.search(path):
            return _enrolled(BRIGHTSPACE, found["name"], found["number"])
        if found := _MOODLE.search(path):
            return moodle_owner(found["name"], found["number"] or "", found["plugin"])
        if found := _TEAMS.search(path):
            return Document(found[2], "", name=found[2])
        if found := canvas.get(source.name):
            return _canvas_owner(found)
        stem = source.name.with_suffix("")
        name, _, title = source.name.stem.partition(_CLASSROOM)
        label = stem if stems[stem] == 1 else source.name if names[source.name] == 1 else _told_apart(source, sources)
        return Document(label.as_posix(), "", name=name if title and titles[title] > 1 else "")

    return _with_distinct_ids([Submission(source, owner(source, student)) for source, student in files])


def _with_distinct_ids(submissions: Sequence[Submission]) -> list[Submission]:
    """A student's several files are told apart by their names or, where those are the same too, by their paths."""
    ids = Counter(owner.id for _, owner in submissions)
    names = Counter((owner.id, source.name.name) for source, owner in submissions)
    found = []
    for source, owner in submissions:
        file = source.name.name if names[owner.id, source.name.name] == 1 else source.name
        found.append(Submission(source, replace(owner, id=f"{owner.id}: {file}") if ids[owner.id] > 1 else owner))
    return found


def _enrolled(system: str, name: str, user: str) -> Document:
    """`user` is the same in every assignment."""
    label = f"{name} ({user})" if name else user
    return Document(label, "", name=name, number=user, student_id=user, system=system, filed_as=name)


def _without_indexes(sources: Sequence[Source], account: Account) -> list[Source]:
    """Brightspace puts a list of the class beside the students' folders."""
    paths = [source.origin.as_posix() for source in sources]
    indexes = {
        PurePosixPath(path[: found.start()], "index.html") for path in paths if (found := _BRIGHTSPACE.search(path))
    }
    kept = [source for source in sources if source.origin not in indexes]
    if len(kept) < len(sources):
        account.note("Not read: Brightspace's index.html, which lists the files and the students' messages to you.")
    return kept


def moodle_owner(name: str, number: str, plugin: str) -> Document:
    # Moodle's importer cuts a name at underscores, and skips hidden files.
    stem = f"{name.replace('_', ' ').lstrip('.~')}_{number}_assignsubmission_{plugin}_" if number else ""
    label = f"{name} ({number})" if number else name
    return Document(label, "", name=name, number=number, system=MOODLE, filed_as=name, reply_stem=stem)


def _canvas_owner(found: regex.Match[str]) -> Document:
    name = found["name"]
    number = found["number"]
    return Document(
        f"{name} ({number})",
        "",
        number=number,
        student_id="" if found.re is _CANVAS_ANONYMOUS else number,
        system=CANVAS,
        filed_as=name,
        reply_stem=found.string[: found.start("own")] if found["own"] else "",
        suffix=PurePosixPath(found.string).suffix.lower(),
    )


def _told_apart(source: Source, sources: Sequence[Source]) -> PurePosixPath:
    """As little of its path as no other file of that name has."""
    others = [other.origin.parts for other in sources if other.name == source.name and other is not source]
    parts = source.origin.parts
    depth = next((n for n in range(1, len(parts)) if all(other[-n:] != parts[-n:] for other in others)), len(parts))
    return PurePosixPath(*parts[-depth:])


def _canvas_names(sources: Sequence[Source]) -> dict[PurePosixPath, regex.Match[str]]:
    """A teacher's own essay_1_2026_ana.txt has Canvas's shape too.

    But Canvas starts with a person, not a kind of work; and its ids are not dates, nor is a file's ever used twice.
    """
    matches = {
        source.name: found
        for source in sources
        if (found := _CANVAS_ANONYMOUS.fullmatch(source.name.name) or _CANVAS.fullmatch(source.name.name))
    }
    distinct = {found.string: found for found in matches.values()}.values()
    uses = Counter((found["name"], found["attachment"]) for found in distinct)
    owners = Counter(name for name, _ in {(found["name"], found["number"]) for found in distinct})

    def is_sure(found: regex.Match[str]) -> bool:
        return bool(found["late"] or found["typed"]) or found.re is _CANVAS_ANONYMOUS

    def is_possible(found: regex.Match[str]) -> bool:
        name = found["name"]
        is_whole_class = len(owners) == 1 and owners[name] > 2
        return not _WORK.fullmatch(name) and uses[name, found["attachment"]] == 1 and not is_whole_class

    def is_likely(found: regex.Match[str]) -> bool:
        return is_possible(found) and not any(_DATE.fullmatch(found[part]) for part in ("number", "attachment"))

    is_download = any(is_sure(found) or is_likely(found) for found in distinct)
    return {name: found for name, found in matches.items() if is_download and (is_sure(found) or is_possible(found))}


def _latest_in_teams(sources: Sequence[Source], wanted: str | None, account: Account) -> list[Source]:
    places = [(source, _TEAMS.search(source.origin.as_posix())) for source in sources]
    submitted = [found for _, found in places if found and found[1].lower() == "submitted"]
    assignments = sorted({found[3] for found in submitted})
    account.offer("assignment", zip(assignments, assignments, strict=True))
    chosen = [name for name in assignments if not wanted or name.casefold() == wanted.strip().casefold()]
    if assignments and len(chosen) != 1:
        raise OptionError(f"Choose one assignment from this Teams download: {', '.join(assignments)}.", "assignment")
    account.choose(assignment=next(iter(chosen), None))
    latest: dict[str, int] = {}
    for found in (found for found in submitted if found[3] in chosen):
        latest[found[2]] = max(latest.get(found[2], 0), int(found[4] or 0))
    if drafting := sorted({found[2] for _, found in places if found and found[3] in chosen} - latest.keys()):
        account.note(f"In Teams, these students have a draft but have not handed it in: {listed(drafting)}.")

    def is_kept(found: regex.Match[str]) -> bool:
        return found[1].lower() == "submitted" and found[3] in chosen and int(found[4] or 0) == latest[found[2]]

    return [source for source, found in places if not found or is_kept(found)]
