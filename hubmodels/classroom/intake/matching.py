"""Which of the files that arrive are here already, and whose the others are."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from itertools import islice

from hubmodels.classroom.intake import names, roster
from hubmodels.classroom.intake.names import could_be_one_name, have_other_ids, name_words, owner_words, school_id_of
from hubmodels.classroom.storage.identity import digest_of_document
from hubmodels.classroom.storage.store import Assignment, File, Store
from hubmodels.documents import Document

# Keeps the work in step with the class's size, even if everyone hands in the same text.
_MOST_COMPARED = 50


def _number(document: Document) -> Hashable:
    return document.number and (document.system, document.number)


# Surest first, so that each file finds its own before a copy of it can.
_CLUES: tuple[Callable[[Document], Hashable], ...] = (
    _number,
    lambda document: document.student_id and (school_id_of(document), owner_words(document)),
    lambda document: (document.id, document.name),
    owner_words,
)


def come_again(documents: Sequence[Document], files: Sequence[File]) -> dict[int, File]:
    """By its place in `documents`, the file that has the same text from the same student."""
    contents = [(digest_of_document(document), document.problem) for document in documents]
    unclaimed = {file.id: file for file in files}
    found: dict[int, File] = {}

    def claim(clue: Callable[[Document], Hashable], fits: Callable[[Document, Document], bool]) -> None:
        alike: dict[Hashable, list[File]] = defaultdict(list)
        for file in unclaimed.values():
            alike[file.digest, file.document.problem, clue(file.document)].append(file)
        for place, document in enumerate(documents):
            if place not in found and clue(document):
                candidates = alike[*contents[place], clue(document)]
                fitting = (file for file in islice(candidates, _MOST_COMPARED) if fits(document, file.document))
                if match := next(fitting, None):
                    candidates.remove(match)
                    found[place] = unclaimed.pop(match.id)

    for sure_clue in _CLUES:
        claim(sure_clue, lambda new, old: not (new.number and have_other_ids(new, old)))
    claim(lambda document: bool(document.text.strip() or document.pages), _may_have_one_owner)
    # Since a pile first came, the teacher may have moved its boundaries and named its essays.
    holders = {page: file for file in files for page in file.document.pages}
    for place, document in enumerate(documents):
        is_held = bool(document.pages) and holders.keys() >= set(document.pages)
        if is_held and (document.is_nameless or _may_have_one_owner(document, holders[document.pages[0]].document)):
            found.setdefault(place, holders[document.pages[0]])
    return found


def _may_have_one_owner(first: Document, second: Document) -> bool:
    return could_be_one_name(owner_words(first), owner_words(second)) and not have_other_ids(first, second)


class Register:
    """A class's students, by every clue that their files have given."""

    def __init__(self, store: Store, assignment: Assignment, returning: Sequence[File]) -> None:
        """`returning` are the files that have come again, along with those that are to be placed."""
        self._store = store
        self._class_id = assignment.class_id
        self._students = {student.id: student for student in store.students(assignment.class_id)}
        self._by_school_id: dict[str, dict[int, set[frozenset[str]]]] = defaultdict(dict)
        self._by_clue: dict[Hashable, dict[int, Document]] = defaultdict(dict)
        self._present = {file.student_id for file in returning}
        for other in store.assignments(assignment.class_id):
            for file in store.files(other.id):
                self._note_school_id(file.student_id, file.document)
                if other.id == assignment.id:
                    self._note_earlier(file)

    def student_for(self, document: Document) -> int:
        """A new one, unless the file is surely or very likely an earlier one's."""
        student_id = self._by_number(document) or self.with_school_id(document) or self._by_name_or_text(document)
        if student_id is None:
            student = roster.new_student(self._store, self._class_id, document)
            student_id = student.id
            self._students[student_id] = student
        self._present.add(student_id)
        self._note_school_id(student_id, document)
        self._note(_number(document), student_id, document)
        # Teams and Google Classroom give a student's several files only a name.
        if document.name and document.row is None and not document.system:
            self._note(owner_words(document), student_id, document)
        return student_id

    def with_school_id(self, document: Document) -> int | None:
        """An id that comes with another name is not enough."""
        words = name_words(document.name)
        known = self._by_school_id.get(school_id_of(document), {})
        agreeing = [
            student_id
            for student_id, spellings in known.items()
            if not spellings or any(could_be_one_name(words, spelling) for spelling in spellings)
        ]
        if len(agreeing) > 1:
            agreeing = [found for found in agreeing if self._students[found].school_id == school_id_of(document)]
        return _only(agreeing)

    def _by_number(self, document: Document) -> int | None:
        """A group's number, or one from another assignment, can be a student's too."""
        words = name_words(document.filed_as)
        known = self._by_clue.get(_number(document), {})
        return _only([found for found, old in known.items() if could_be_one_name(words, name_words(old.filed_as))])

    def _by_name_or_text(self, document: Document) -> int | None:
        def open_to(clue: Hashable) -> dict[int, Document]:
            known = islice(self._by_clue.get(clue, {}).items(), _MOST_COMPARED)
            return {found: old for found, old in known if not have_other_ids(document, old)}

        named = open_to(owner_words(document))
        if document.row is not None:  # Two rows with one name are namesakes.
            named = {found: old for found, old in named.items() if found not in self._present}
        # Under a mere file name, a text that is here already may be a copy, or the same file renamed.
        alike = [
            found
            for found, old in open_to(digest_of_document(document)).items()
            if found not in self._present and not (document.name and old.name)
        ]
        return _only(list(named)) or _only(alike)

    def _note_earlier(self, file: File) -> None:
        student = self._students[file.student_id]
        for clue in (_number(file.document), owner_words(file.document), file.digest):
            self._note(clue, student.id, file.document)
        if not names.is_nameless(file.document) and student.name != file.document.id:
            self._note(name_words(student.name), student.id, file.document)

    def _note(self, clue: Hashable, student_id: int, document: Document) -> None:
        if clue:
            self._by_clue[clue].setdefault(student_id, document)

    def _note_school_id(self, student_id: int, document: Document) -> None:
        if school_id := school_id_of(document):
            spellings = self._by_school_id[school_id].setdefault(student_id, set())
            if document.name:
                spellings |= {name_words(document.name), name_words(self._students[student_id].name)}


def _only(student_ids: Sequence[int]) -> int | None:
    return student_ids[0] if len(student_ids) == 1 else None
