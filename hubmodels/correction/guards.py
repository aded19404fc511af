"""What a correction may never touch, however sure the model is."""

from collections import Counter
from collections.abc import Iterator

from rapidfuzz.distance import Indel

from hubmodels.correction.alignment import Alignment, Change
from hubmodels.correction.segments import Segment
from hubmodels.text.edits import Edit
from hubmodels.text.lexicon import are_spelling_variants, is_ordinary_word, is_word, zipf
from hubmodels.text.names import is_in_full_name, is_name
from hubmodels.text.word_classes import NUMBER_WORDS

_MAX_GROWTH = 4
_MAX_LOSS = 4
_MAX_QUOTED_TOKENS = 6
_COMMON_ZIPF = 3.5
_NUMBERS = NUMBER_WORDS | frozenset("second third fourth fifth sixth seventh eighth ninth tenth".split())


def protected_tokens(segment: Segment) -> set[int]:
    """Names, numbers, addresses, symbols, quotation marks and foreign words."""
    protected = _foreign_quotations(segment)
    for index, token in enumerate(segment.tokens):
        if token.kind == "word":
            is_kept = not token.form.isascii() or segment.is_stand_in(index) or is_name(segment, index)
            is_kept = is_kept or token.form.lower() in NUMBER_WORDS
        else:
            is_kept = token.kind != "mark" or token.form in '"()%'
        if is_kept:
            protected.add(index)
    return protected


def safe_edits(alignment: Alignment) -> Iterator[tuple[Change, Edit]]:
    """The changes that may be made, each with its edit of the original."""
    protected = protected_tokens(alignment.segment) if alignment.changes else set()
    for change in alignment.changes:
        if _is_safe(alignment, change, protected) and (edit := alignment.edit(change)):
            yield change, edit


def _is_safe(alignment: Alignment, change: Change, protected: set[int]) -> bool:
    segment, old, new = alignment.segment, alignment.old_words(change), alignment.new_words(change)
    if not -_MAX_LOSS <= len(new) - len(old) <= _MAX_GROWTH or (not new and len(old) == len(segment.tokens)):
        return False
    if change.old.start == 0 and new and new[0] not in old and not new[0][0].isalnum():
        return False  # No sentence needs a mark before it, and a dash would make it a list item.
    if any(new.count(mark) > old.count(mark) for mark in '"()'):
        return False  # One half of a pair is never a mend.
    # Beside a stand-in the model is guessing at what it cannot see.
    beside_stand_in = segment.is_stand_in(change.old.start - 1) or segment.is_stand_in(change.old.stop)
    if any(map(segment.is_stand_in, change.old)) or (beside_stand_in and not (old and new)):
        return False
    is_inside = not old and {change.old.start - 1, change.old.start} <= protected
    if is_inside and new in (["."], ["-"]) and change.old.start < len(segment.tokens):
        return False  # It would split a date, an amount or a name.
    return (
        _keeps(segment, [index for index in change.old if index in protected], new)
        and not any(
            alignment.target[i].kind not in ("word", "mark") and alignment.target[i].form not in old for i in change.new
        )
        and not any(_is_invented(word, old) for word in new)
        and not any(are_spelling_variants(before, after) for before in old for after in new)
        and not any(_is_new_number(word, old) for word in new)
        and not _is_layout_artefact(alignment, change)
    )


def _is_invented(word: str, old: list[str]) -> bool:
    stem = word.removesuffix("'s")
    return stem.isalpha() and stem.islower() and word not in old and stem not in old and not is_word(stem)


def _is_new_number(word: str, old: list[str]) -> bool:
    """It may mend a misspelt one, as "fourth" does "forth"."""
    number = word.lower()
    return number in _NUMBERS and all(Indel.normalized_similarity(number, before.lower()) < 0.6 for before in old)


def _keeps(segment: Segment, protected: list[int], new: list[str]) -> bool:
    """A name may gain a possessive, and a common noun may lose a needless capital. A foreign quotation stays whole."""
    if protected and not _foreign_quotations(segment).isdisjoint(protected):
        return False
    counts = Counter(segment.forms[index] for index in protected)
    for index in protected:
        form = segment.forms[index]
        allowed = {form, form + "'s", form.removesuffix("'s"), form.capitalize() if form.islower() else form}
        if is_ordinary_word(form) and zipf(form) > _COMMON_ZIPF and not is_in_full_name(segment, index):
            allowed.add(form.lower())
        if sum(word in allowed for word in new) < counts[form]:
            return False
    return True


def _is_layout_artefact(alignment: Alignment, change: Change) -> bool:
    """The model takes every segment for a whole sentence, but cuts and headings are not."""
    segment, old, new = alignment.segment, alignment.old_words(change), alignment.new_words(change)
    is_case_only = bool(old) and [word.lower() for word in old] == [word.lower() for word in new]
    is_at_open_end = change.old.stop == len(segment.tokens) and (segment.is_cut_at_end or segment.is_heading)
    if is_at_open_end and (not new or not new[-1][0].isalpha()):
        return bool(old or new)
    if change.old.start == 0 and segment.is_cut_at_start:
        return new != ["I"] and (not new or not old or new[0][0].isupper() != old[0][0].isupper())
    return segment.is_heading and is_case_only and old[0][0].isupper()


def _foreign_quotations(segment: Segment) -> set[int]:
    """Short quotations that hold a word which is not English."""
    protected: set[int] = set()
    for quote in "\"'":
        marks = [index for index, form in enumerate(segment.forms) if form == quote]
        for opening, closing in zip(marks[::2], marks[1::2], strict=False):
            inside = range(opening + 1, closing)
            words = [segment.forms[index] for index in inside if segment.tokens[index].kind == "word"]
            if len(inside) <= _MAX_QUOTED_TOKENS and not all(map(is_ordinary_word, words)):
                protected.update(range(opening, closing + 1))
    return protected
