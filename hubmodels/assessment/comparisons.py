"""Warnings that come from comparing an essay with its prompt and with the rest of the class."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from heapq import nsmallest
from typing import TYPE_CHECKING

from hubmodels.assessment.templates import shared_text, with_templates_set_aside
from hubmodels.core.errors import InputError
from hubmodels.core.notices import excerpt, listed
from hubmodels.documents import Document
from hubmodels.text.counting import count_words
from hubmodels.text.oddities import shingles, words_of
from hubmodels.text.screening import refusal, size_refusal

if TYPE_CHECKING:
    from hubmodels.assessment.topic import TopicModel

_SHINGLE_WORDS = 4
_MAX_PROMPT_SHARE = 0.5
_SHORT_WORDS = 30
_MAX_SHARED = 0.4
# Two short answers can be alike by chance.
_MIN_SHARED_SHINGLES = 15
# These keep the work in step with the class's size, even if everyone hands in the same text.
_MAX_USERS = 40
_MAX_SUSPECTS = 8
_NAMED = 3
# A class is taught shorter ones, such as "I look forward to hearing from you soon".
_MIN_PASSAGE_WORDS = 15
NEAR_DUPLICATE = "The text is a near-duplicate of"
SHARED_WITH_CLASS = "Most of the class has this passage word for word, so it is copied unless it is the task"
_MIN_TOPIC_SIMILARITY = 0.18
_OFF_TOPIC = "The text may be off topic: it has little in common with the prompt."
_UNANSWERED = "Nothing was written but the task's own text or a cover block."


def with_comparisons(
    documents: Sequence[Document], prompt: str | None, topic_model: Callable[[], "TopicModel"]
) -> list[Document]:
    """The documents, with what is not their writers' own set aside, and any such warnings added to their notes."""
    if prompt is not None and (reason := size_refusal(prompt) or (not words_of(prompt) and "It has no words.")):
        raise InputError(f"The prompt cannot be used. {reason}")
    documents = with_templates_set_aside(documents, prompt)
    asked = words_of(prompt or "")
    run_words = min(_SHINGLE_WORDS, len(asked))  # A short prompt counts only whole.
    given = set(_fingerprints(asked, run_words))
    topic = topic_model().embed(prompt) if prompt else None
    notes: list[list[str]] = [[] for _ in documents]
    prints: dict[int, set[int]] = {}
    for index, document in enumerate(documents):
        if document.problem or refusal(document.text):
            continue
        text = document.own_text
        words = words_of(text)
        # A template's long task is no fault in a real answer.
        judged = words if len(words) >= _SHORT_WORDS else words_of(document.text)
        if given and (copied := _copied_share(judged, given, run_words)) > _MAX_PROMPT_SHARE:
            notes[index].append(f"{copied:.0%} of the text is a copy of the prompt.")
        elif words and topic is not None and topic_model().embed(text) @ topic < _MIN_TOPIC_SIMILARITY:
            notes[index].append(_OFF_TOPIC)
        if not words:
            documents[index] = replace(document, problem=_UNANSWERED)
        prints[index] = set(_fingerprints(words, _SHINGLE_WORDS)) - given
    in_any_order = sorted(prints, key=lambda index: (documents[index].id, documents[index].text))
    for index, others in _copies({index: prints[index] for index in in_any_order}).items():
        names = sorted(documents[other].id for other in others)
        whose = "others" if len(names) > 1 else "another"
        notes[index].append(f"{NEAR_DUPLICATE} {whose}: {listed(names, _NAMED)}.")
    for own, passages in zip(notes, shared_text(documents), strict=True):
        if sum(map(count_words, passages)) >= _MIN_PASSAGE_WORDS:
            own.append(f"{SHARED_WITH_CLASS}: “{excerpt(max(passages, key=len))}”")
    return [replace(document, notes=(*document.notes, *own)) for document, own in zip(documents, notes, strict=True)]


def _copies(prints: Mapping[int, set[int]]) -> dict[int, set[int]]:
    """For each text, the others that hold much of it, or much of which it holds."""
    counts = Counter(mark for own in prints.values() for mark in own)
    users: dict[int, list[int]] = {}
    for index, own in prints.items():
        for mark in own:
            if counts[mark] > 1 and len(found := users.setdefault(mark, [])) < _MAX_USERS:
                found.append(index)
    copies: dict[int, set[int]] = {}
    places = {index: place for place, index in enumerate(prints)}
    for index, own in prints.items():
        least = max(_MIN_SHARED_SHINGLES, _MAX_SHARED * len(own))
        shared = [mark for mark in own if mark in users]
        if len(shared) < least:
            continue
        suspects = Counter(other for mark in shared for other in users[mark] if other != index)
        for other in nsmallest(_MAX_SUSPECTS, suspects, key=lambda other: (-suspects[other], places[other])):
            if len(own & prints[other]) >= least:
                copies.setdefault(index, set()).add(other)
                copies.setdefault(other, set()).add(index)
    return copies


def _copied_share(words: list[str], given: set[int], size: int) -> float:
    """The share of `words` that lie in a run of `size` whose fingerprint is `given`."""
    starts = (start for start, mark in enumerate(_fingerprints(words, size)) if mark in given)
    return len({start + offset for start in starts for offset in range(size)}) / max(1, len(words))


def _fingerprints(words: list[str], size: int) -> list[int]:
    return list(map(hash, shingles(words, size)))
