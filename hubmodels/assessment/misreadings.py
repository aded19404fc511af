"""Keeps our own misreading of a page from being held against its writer."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import regex

from hubmodels.assessment.records import Assessment, Remark
from hubmodels.documents.transcripts import Span
from hubmodels.rules import code_of
from hubmodels.text.counting import count_words
from hubmodels.text.edits import Edit, Flag, apply_edits, corrections

TOO_DOUBTFUL = (
    "Too many words on the page could not be read surely, so it has no level or suggested grade. "
    "Check the reading in the app, or grade it from the page."
)
MOST_DOUBTFUL = 0.15
# A mark on grammar rests on this many words to each side as well. One on spelling rests on its own word.
_CONTEXT_WORDS = 2
_BEFORE = regex.compile(rf"(?r)(?:\w+[^\w\n]*){{0,{_CONTEXT_WORDS}}}")
_AFTER = regex.compile(rf"(?:[^\w\n]*\w+){{0,{_CONTEXT_WORDS}}}")
_EVEN = 0.5
_FORM_CODES = ("P", "Cap", "RO")
_WORD_CODES = ("WW", "Miss", "Extra")
# The rest rest on where sentences and paragraphs end.
_REMARKS_ON_WORDS = ("too-long", "too-short", "informal-words", "short-forms", "overused-link")


def without_misreadings(record: Assessment) -> Assessment:
    """The record with nothing that rests on a doubtful word, or on a capital or a mark that was not surely seen."""
    if not (record.doubtful or record.unsure_forms):
        return record
    unsafe = [
        mark
        for correction in corrections(record.marked_places)
        if any(_may_be_ours(record, mark) for mark in correction)
        for mark in correction
    ]
    edits = [edit for edit in record.edits if edit not in unsafe]
    # Such a sentence is neither known to be right, nor to need work.
    sentences = [
        sentence
        for sentence in record.sentences
        if not any(map(sentence.holds, unsafe)) and not _overlaps(record.doubtful, sentence.start, sentence.end)
    ]
    flags = [flag for flag in record.flags if flag not in unsafe]
    corrected = apply_edits(record.text, edits)
    record = replace(record, edits=edits, flags=flags, corrected=corrected, sentences=sentences, rounds=[])
    if not is_too_doubtful(record):
        return record
    points = [replace(point, chance=_EVEN) for point in record.task_points]
    warnings = [TOO_DOUBTFUL, *record.warnings]
    return replace(record, cefr=None, scores=None, vocabulary=None, task_points=points, warnings=warnings)


def is_too_doubtful(record: Assessment) -> bool:
    own = [span for span in record.doubtful if not _overlaps(record.set_aside, *span)]
    return len(own) > MOST_DOUBTFUL * count_words(record.own_text)


def safe_remarks(record: Assessment, remarks: Iterable[Remark]) -> list[Remark]:
    """Those that rest on no doubtful word, and on no punctuation that is unsure."""
    if is_too_doubtful(record):
        return []
    return [
        remark
        for remark in remarks
        if not any(_overlaps(record.doubtful, start, end) for start, end in remark.spans)
        and (remark.kind in _REMARKS_ON_WORDS or not record.unsure_forms)
    ]


def _may_be_ours(record: Assessment, mark: Edit | Flag) -> bool:
    if mark.by_teacher:
        return False
    text = record.text
    start = mark.start
    end = mark.end
    # An odd word with no fix, or a wrong or missing one, is just what a misreading of handwriting looks like.
    is_vague = isinstance(mark, Flag) or code_of(mark) in _WORD_CODES
    if is_vague and _overlaps(record.unsure_forms, start - 1, end + 1):
        return True
    if _is_about_form(text, mark):
        # A capital rests on its word alone. Punctuation rests on the gaps beside it too.
        reach = 0 if code_of(mark) == "Cap" else 1
        if _overlaps(record.unsure_forms, start - reach, end + reach):
            return True
    if code_of(mark) != "Sp" or start == end:
        start = _BEFORE.match(text, 0, start).start()
        end = _AFTER.match(text, end).end()
    # A word that was left out is a doubt on the space beside the mark.
    return _overlaps(record.doubtful, start - 1, end + 1)


def _is_about_form(text: str, mark: Edit | Flag) -> bool:
    if code_of(mark) in _FORM_CODES:
        return True
    if not isinstance(mark, Edit):
        return False
    old, new = (regex.sub(r"\s", "", part).lower() for part in (text[mark.start : mark.end], mark.replacement))
    return old == new or regex.sub(r"\w", "", old) != regex.sub(r"\w", "", new)


def _overlaps(spans: Sequence[Span], start: int, end: int) -> bool:
    return any(first < end and start < last for first, last in spans)
