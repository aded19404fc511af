"""Where a school system is to deliver each essay's feedback, so that it can reach no other student."""

import re
from collections.abc import Sequence
from dataclasses import replace

from hubmodels.core.errors import InputError
from hubmodels.documents.layouts import CANVAS, MOODLE, moodle_owner
from hubmodels.documents.records import Document
from hubmodels.documents.rosters import Roster, Worksheet, name_key

_GROUP = re.compile(
    r"\b(groups?|teams?|pairs?|table|gruppe|groupe|[eé]quipe|grupo|equipo|equipa|gruppo|squadra|groep|grupa|grupp?"
    r"|ryhmä|skupina|kelompok|nhóm|группа|команда|група|مجموعة)(?![^\W\d])|小组|小組|グループ|모둠|그룹",
    re.IGNORECASE,
)
# Some Moodles name a group's folder by the group's id, but read every id in a feedback zip as a participant's.
_OTHERS_NUMBER = "some versions of Moodle would give the file to another student, who has that number."
_MAYBE_GROUPS = (
    "these seem to be groups, whose files some versions of Moodle give to other students. "
    "Add the grading worksheet, which shows whether they would."
)
_NO_UPLOAD = "Canvas takes files back only for those who uploaded one."
_NO_NUMBER = "Moodle gives no address for them."
_UNKNOWN = "it is not sure which student that is. Give the essay their name as it is in the class's other files."


class NoAddressError(InputError):
    """Says why a file must be handed back by other means."""


class AddressBook:
    def __init__(self, documents: Sequence[Document], worksheets: Sequence[Worksheet]) -> None:
        self._rosters = {worksheet.system: Roster(worksheet) for worksheet in worksheets}
        self._uploads: dict[str, dict[str, Document]] = {}
        for document in documents:
            if document.reply_stem:
                self._uploads.setdefault(self._student(document), {}).setdefault(document.number, document)
        from_moodle = [document for document in documents if document.system == MOODLE]
        self._seems_grouped = any(_GROUP.search(document.filed_as) for document in from_moodle)
        self._is_individual = any(worksheet.is_individual for worksheet in worksheets)
        if (roster := self._rosters.get(MOODLE)) and not any(map(roster.group_of, from_moodle)):
            self._is_individual |= any(document.reply_stem and roster.slots_of(document) for document in from_moodle)
        systems = dict.fromkeys(document.system for document in documents if document.reply_stem)
        self.systems = list(systems | ({MOODLE: None} if self._is_individual else {}))

    def addressed(self, document: Document) -> Document:
        """The document with a `system` and a `reply_stem` that are safe to use."""
        if not document.system:
            return self._loose(document)
        if not document.reply_stem:
            no_zip = f"hubmodels makes no feedback zip for {document.system.capitalize()}."
            raise NoAddressError({CANVAS: _NO_UPLOAD, MOODLE: _NO_NUMBER}.get(document.system, no_zip))
        if document.system == MOODLE:
            self._check_number(document)
        return document

    def _check_number(self, document: Document) -> None:
        if roster := self._rosters.get(MOODLE):
            holder = roster.row_numbered(document.number)
            if holder and holder not in roster.slots_of(document):
                raise NoAddressError(_OTHERS_NUMBER)
        elif self._seems_grouped:
            raise NoAddressError(_MAYBE_GROUPS)

    def _loose(self, document: Document) -> Document:
        """A file that came by e-mail, say, goes by its writer's other file, or else by their row."""
        uploads = list(self._uploads.get(self._student(document), {}).values())
        if len(uploads) == 1 and not _are_two_people(document, uploads[0]):
            other = self.addressed(uploads[0])
            return replace(document, system=other.system, reply_stem=other.reply_stem, suffix=other.suffix)
        rows = {system: slots[0] for system, roster in self._rosters.items() if (slots := roster.slots_of(document))}
        if MOODLE in rows and self._is_individual:
            owner = moodle_owner(rows[MOODLE].name, rows[MOODLE].number, "file")
            return replace(document, system=MOODLE, reply_stem=owner.reply_stem)
        if MOODLE in rows:
            raise NoAddressError("Moodle may take their number for a group's.")
        raise NoAddressError(_NO_UPLOAD if rows else _UNKNOWN)

    def _student(self, document: Document) -> str:
        """The same for all of one student's files. A worksheet knows of namesakes who have handed nothing in."""
        for system, roster in self._rosters.items():
            if not roster.group_of(document) and (slots := roster.slots_of(document)):
                return f"{system} {slots[0].number}"
        return f"nobody {document.id}" if self._rosters else name_key(document)


def _are_two_people(first: Document, second: Document) -> bool:
    return bool(first.student_id and second.student_id) and first.student_id != second.student_id
