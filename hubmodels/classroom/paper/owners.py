"""Whose a nameless page is. A name is proposed from its top line and the class's list, and waits for the teacher."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import regex
from rapidfuzz import fuzz

from hubmodels.classroom.intake import roster
from hubmodels.classroom.intake.names import name_words
from hubmodels.classroom.storage.database import checked_name, to_json
from hubmodels.classroom.storage.store import File, Store
from hubmodels.core.errors import InputError
from hubmodels.text.lexicon import is_ordinary_word

_TOP_WORDS = 14
_TOP_PARAGRAPHS = 3
_MOST_NAME_WORDS = 4
# Of 100: how like a listed name the line must be, and by how much more than like any other.
_LIKE = 75
_LEAD = 10
_LABELLED = regex.compile(
    r"(?<!\b(?:my|his|her|teacher'?s?) )\bname\b[ :;._-]*(.+?)(?=\b(?:class|date|form|group|year)\b|[\d\n]|$)", regex.I
)
_NAME_WORD = regex.compile(r"\p{L}[\p{L}'’-]*")


class Proposal(NamedTuple):
    name: str
    is_listed: bool


def class_list(store: Store, assignment_id: int) -> list[str]:
    """The names in the assignment's worksheets, and of the class's students."""
    students = store.students(store.assignment(assignment_id).class_id)
    listed = [slot.name for worksheet in store.worksheets(assignment_id) for slot in worksheet.slots]
    names = [*(student.name for student in students if not student.is_nameless), *listed]
    return sorted({name_words(name): name for name in reversed(names) if name_words(name)}.values())


def nameless_essays(store: Store, assignment_id: int) -> list[File]:
    students = store.students(store.assignment(assignment_id).class_id)
    nameless = {student.id for student in students if student.is_nameless}
    files = store.files(assignment_id)
    return [file for file in files if file.state == "essay" and file.document.pages and file.student_id in nameless]


def proposals(store: Store, assignment_id: int) -> dict[int, Proposal]:
    """For each nameless essay whose top line gives a name. No name is proposed for two."""
    files = nameless_essays(store, assignment_id)
    names = class_list(store, assignment_id) if files else []
    found = {file.id: proposal for file in files if (proposal := proposed(file.document.text, names))}
    taken = [name_words(essay.document.name) for essay in store.files(assignment_id) if essay.state == "essay"]
    taken += [name_words(proposal.name) for proposal in found.values()]
    return {essay_id: proposal for essay_id, proposal in found.items() if taken.count(name_words(proposal.name)) == 1}


def proposed(text: str, names: Sequence[str]) -> Proposal | None:
    paragraphs = text.split("\n\n")[:_TOP_PARAGRAPHS]
    # A name in the essay's own first sentence is more likely a friend's.
    top = "\n".join(paragraph for paragraph in paragraphs if len(paragraph.split()) <= _TOP_WORDS)
    labelled = _LABELLED.search(top) or _LABELLED.match(text[:60])
    words = _NAME_WORD.findall(labelled[1] if labelled else regex.sub(r"(?im)^(dear|hi|hello)\b.*", "", top))
    scores = sorted(((_likeness(name, words), name) for name in names), reverse=True)
    if scores and scores[0][0] >= _LIKE and all(scores[0][0] - score >= _LEAD for score, _ in scores[1:2]):
        return Proposal(scores[0][1], is_listed=True)
    if not labelled:
        words = _NAME_WORD.findall(regex.split(r"[\d\n]", top)[0])
        if len(words) < 2 or not all(word[0].isupper() for word in words) or any(map(is_ordinary_word, words[:1])):
            return None
    return Proposal(" ".join(words), is_listed=False) if 0 < len(words) <= _MOST_NAME_WORDS else None


def _likeness(name: str, words: Sequence[str]) -> float:
    """To any run of the `words`, in any order."""
    listed = " ".join(sorted(name_words(name)))
    runs = (words[start : start + size] for start in range(len(words)) for size in range(1, _MOST_NAME_WORDS + 1))
    return max((fuzz.ratio(listed, " ".join(sorted(name_words(" ".join(run))))) for run in runs), default=0)


def name_essay(store: Store, essay_id: int, name: str) -> None:
    """It goes to the class's one student of that name, or else to a new one. Its last student keeps their name."""
    name = checked_name(name, "student")
    with store.transaction():
        file = store.file(essay_id)
        if file.document.number:
            raise InputError("The school’s system says whose this essay is. Rename the student under Students.")
        class_id = store.assignment(file.assignment_id).class_id
        others = {found.student_id for found in store.files(file.assignment_id) if found.student_id != file.student_id}
        students = store.students(class_id)
        namesakes = [s for s in students if not s.is_nameless and name_words(s.name) == name_words(name)]
        if len(namesakes) == 1 and namesakes[0].id in others:
            raise InputError(f"{name} has an essay here already. Join the pages to it, or add to the name.")
        document = replace(file.document, name=namesakes[0].name if len(namesakes) == 1 else name, is_nameless=False)
        document = replace(document, id=document.name)
        student = namesakes[0] if len(namesakes) == 1 else roster.new_student(store, class_id, document)
        store.write(
            "UPDATE essays SET document = ?, student_id = ? WHERE id = ?", to_json(document), student.id, essay_id
        )
        store.forget_students_without_essays()
        roster.relabel(store, class_id)


def accept_proposals(store: Store, assignment_id: int) -> None:
    with store.transaction():
        for essay_id, proposal in proposals(store, assignment_id).items():
            name_essay(store, essay_id, proposal.name)
