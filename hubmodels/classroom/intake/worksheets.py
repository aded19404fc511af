"""The school systems' worksheets that an assignment keeps."""

from collections.abc import Sequence

from hubmodels.classroom.storage.store import Store
from hubmodels.core.errors import InputError
from hubmodels.core.notices import listed
from hubmodels.documents import Document, Submissions, Worksheet
from hubmodels.documents.rosters import Roster


def add_worksheets(store: Store, assignment_id: int, found: Submissions) -> None:
    """A fresh download replaces the last. Any other is kept only if it has rows that the class's worksheets lack."""
    kept = store.worksheets(assignment_id)
    essays = [file.document for file in store.files(assignment_id)]
    # The answers that were typed into a worksheet are no proof that it is this class's.
    essays += [document for document in found.documents if not (document.system and document.row is not None)]
    added = []
    for new in found.worksheets:
        if old := next((old for old in kept if _is_later_download(new, old)), None):
            kept.remove(old)
            found.note(f"{name_of(new)} takes the place of the earlier worksheet, {name_of(old)}.")
        elif kept and _covered([new], essays) <= _covered(kept, essays):
            found.note(
                f"{name_of(new)} was left out: it seems to be the worksheet of another class or assignment. "
                f"To use it, first remove {listed(list(map(name_of, kept)))}.",
                "remove_worksheet",
            )
            typed = _covered([new], found.documents)
            found.documents = [d for place, d in enumerate(found.documents) if d.row is None or place not in typed]
            continue
        added.append(new)
    store.update_assignment(assignment_id, worksheets=[*kept, *added])


def name_of(worksheet: Worksheet) -> str:
    return worksheet.name or f"{worksheet.system}-grades.csv"


def remove_worksheet(store: Store, assignment_id: int, name: str) -> None:
    with store.transaction():
        worksheets = store.worksheets(assignment_id)
        names = list(map(name_of, worksheets))
        if name not in names:
            raise InputError(f"This assignment has no worksheet called {name}. It has: {listed(names) or 'none'}.")
        del worksheets[names.index(name)]
        store.update_assignment(assignment_id, worksheets=worksheets)


def _is_later_download(new: Worksheet, old: Worksheet) -> bool:
    """It is for the same column of grades, and most of its students are the same."""
    if (new.system, new.header[new.grade_column]) != (old.system, old.header[old.grade_column]):
        return False
    new_numbers, old_numbers = ({slot.number for slot in sheet.slots} for sheet in (new, old))
    return 2 * len(new_numbers & old_numbers) > min(len(new_numbers), len(old_numbers))


def _covered(worksheets: Sequence[Worksheet], documents: Sequence[Document]) -> set[int]:
    rosters = list(map(Roster, worksheets))
    return {place for place, document in enumerate(documents) if any(roster.slots_of(document) for roster in rosters)}
