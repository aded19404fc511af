"""What goes back to a school system: its worksheet filled in, and one zip of feedback that it hands out by name."""

import io
import zipfile
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath

from hubmodels.assessment.comparisons import SHARED_WITH_CLASS
from hubmodels.assessment.records import Assessment
from hubmodels.core.grading import Grading
from hubmodels.core.notices import Notice, excerpt, listed
from hubmodels.core.scales import Scale
from hubmodels.documents import Document, Submissions
from hubmodels.documents.addresses import AddressBook, NoAddressError
from hubmodels.documents.layouts import CANVAS, MOODLE
from hubmodels.reports.folder import Folder
from hubmodels.reports.worksheet import Marked, fill_worksheet

_MOODLE_ORDER = (
    "In Moodle, upload the grading worksheet first and the feedback zip second. "
    "The zip marks each student's grade as changed, and Moodle then skips their row of the worksheet."
)


def return_files(submissions: Submissions) -> list[str]:
    systems = AddressBook(submissions.documents, submissions.worksheets).systems
    return [*_worksheet_files(submissions), *map(_zip_name, systems)]


class Returns:
    def __init__(self, submissions: Submissions, scales: Mapping[str, Scale], grading: Grading) -> None:
        self._submissions = submissions
        self._scales = scales
        self._grading = grading
        self._marked: list[Marked] = []
        self._replies: list[tuple[Document, str]] = []
        self._set_aside: list[str] = []
        self._sharers = 0

    def add(
        self, document: Document, record: Assessment, name: str | None, feedback: str = "", grade: Sequence[str] = ()
    ) -> None:
        """`name` is the file in the output folder that the student should get, if there is one."""
        if self._submissions.worksheets and (record.scores or record.grade or (name and feedback)):
            self._marked.append(Marked(document, record, feedback, grade))
        if name:
            self._replies.append((document, name))
        if record.set_aside:
            self._set_aside.append(max((record.text[start:end] for start, end in record.set_aside), key=len))
        if any(warning.startswith(SHARED_WITH_CLASS) for warning in record.warnings):
            self._sharers += 1

    def write(self, folder: Folder) -> list[str]:
        """Writes the worksheets and zips, and returns notes on all that was not marked or could not go back."""
        notes = self._notes_on_templates()
        for worksheet, name in zip(self._submissions.worksheets, _worksheet_files(self._submissions), strict=True):
            content, found = fill_worksheet(worksheet, self._marked, self._scales, self._grading)
            folder.write(name, content)
            notes += found
        return [*self._submissions.notices, *notes, *self._hand_back(folder)]

    def _notes_on_templates(self) -> list[Notice]:
        notes = []
        if aside := self._set_aside:
            example = excerpt(Counter(aside).most_common(1)[0][0])
            parts = "the task's own text, a cover block or a list of references"
            cause = f"In {len(aside)} of the essays, {parts} was neither scored nor corrected, such as “{example}”."
            notes.append(Notice(cause))
        if self._sharers:
            cause = f"{self._sharers} of the essays share a passage word for word, which was marked as their own."
            notes.append(Notice(f"{cause} If it is the task, give it as the task.", "prompt"))
        return notes

    def _hand_back(self, folder: Folder) -> list[Notice]:
        documents = self._submissions.documents
        sheets = {worksheet.system for worksheet in self._submissions.worksheets}
        if not sheets and not any(document.system for document in documents):
            return []
        book = AddressBook(documents, self._submissions.worksheets)
        zips: dict[str, list[tuple[Document, str]]] = {}
        left: dict[str, list[str]] = {}
        for document, file in self._replies:
            try:
                addressed = book.addressed(document)
                zips.setdefault(addressed.system, []).append((addressed, file))
            except NoAddressError as error:
                left.setdefault(str(error), []).append(document.id)
        for system, replies in zips.items():
            folder.write(_zip_name(system), _zipped(replies, folder))
        notes = [Notice(f"Hand back by other means to {listed(ids)}: {cause}") for cause, ids in left.items()]
        if MOODLE in sheets and MOODLE in zips:
            notes.append(Notice(_MOODLE_ORDER))
        return [*notes, *_notes_on_endings(zips.get(CANVAS, []))]


def _zipped(replies: Sequence[tuple[Document, str]], folder: Folder) -> bytes:
    used = Counter[str]()
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for document, file in replies:
            stem = document.reply_stem
            used[stem] += 1
            count = f" {used[stem]}" if used[stem] > 1 else ""
            # With no date, the same marks make the same file.
            entry = zipfile.ZipInfo(f"{stem}feedback{count}{PurePosixPath(file).suffix}")
            archive.writestr(entry, folder.read(file), zipfile.ZIP_DEFLATED)
    return content.getvalue()


def _notes_on_endings(replies: Sequence[tuple[Document, str]]) -> list[Notice]:
    renamed = [document.id for document, file in replies if document.suffix != PurePosixPath(file).suffix]
    if not renamed:
        return []
    return [
        Notice(
            "Canvas gives a returned file the name of the one that was handed in. To open theirs after a "
            f"download, {listed(renamed)} must change its ending to {PurePosixPath(replies[0][1]).suffix}."
        )
    ]


def _zip_name(system: str) -> str:
    return f"{system}-feedback.zip"


def _worksheet_files(submissions: Submissions) -> list[str]:
    seen = Counter[str]()
    names = []
    for system in (worksheet.system for worksheet in submissions.worksheets):
        seen[system] += 1
        count = f"~{seen[system]}" if seen[system] > 1 else ""
        names.append(f"{system}-grades{count}.csv")
    return names
