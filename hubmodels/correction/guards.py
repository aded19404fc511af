"""What a correction may never touch, however sure the model is."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from rapidfuzz.distance import Indel

from hubmodels.correction.alignment import Alignment, Change, align
from hubmodels.correction.proposals import Proposal, Sentence
from hubmodels.correction.segments import Segment
from hubmodels.correction.titles import title_tokens
from hubmodels.text.edits import Edit
from hubmodels.text.lexicon import are_spelling_variants, is_ordinary_word, is_word, zipf
from hubmodels.text.names import is_in_full_name, is_name
from hubmodels.text.word_classes import NUMBER_WORDS

_MAX_GROWTH = 4
_MAX_LOSS = 4
_MAX_QUOTED_TOKENS = 6
_COMMON_ZIPF = 3.5
_NUMBERS = NUMBER_WORDS | frozenset("second third fourth fifth sixth seventh eighth ninth tenth".split())
_NEGATIVE = re.compile(r"(?:un|in|im|ir|il|dis|non|a(?!a))([a-z]{4,})")
# English allows "had had", "gave her her book", "etc.," and "p.m.,".
_STUTTER = re.compile(r"(?<!\S)(?!(?:had|that|do|her) )(\S+)(?= \1(?!\S))|(?<!\. \w )(?<!etc )[,;:.?!](?= [,;:.?!])")


def allows(sentence: Sentence, proposals: Sequence[Proposal]) -> bool:
    """Whether the proposals, which do not touch each other, may all be made."""
    if _stutters(sentence.words_after(*proposals)) > _stutters(sentence.segment.forms):
        return False  # Two fixes at one place can both supply what was missing.
    alignment = align(sentence.reading.text, sentence.segment, sentence.rewritten(proposals))
    safe = {change for change, _ in safe_edits(alignment)}
    return all(change in safe for change in alignment.changes if change.old or change.new)


def _stutters(words: Sequence[str]) -> int:
    """How many words and marks are doubled."""
    return len(_STUTTER.findall(" ".join(words).lower()))


def protected_tokens(segment: Segment) -> set[int]:
    """Names, numbers, addresses, symbols, quotation marks, foreign words, and what is not the student's own."""
    return verbatim_tokens(segment) | _kept_words(segment)


def verbatim_tokens(segment: Segment) -> set[int]:
    """Runs that nothing may change or come between."""
    return _foreign_quotations(segment) | title_tokens(segment.forms) | segment.quoted


def _kept_words(segment: Segment) -> set[int]:
    protected = set()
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
    if not alignment.changes:
        return
    verbatim = verbatim_tokens(alignment.segment)
    protected = _kept_words(alignment.segment)
    for change in alignment.changes:
        is_inside = {change.old.start - 1, change.old.start} <= verbatim and not change.old
        if is_inside or not verbatim.isdisjoint(change.old) or not _is_safe(alignment, change, protected):
            continue
        if edit := alignment.edit(change):
            yield change, edit


def _is_safe(alignment: Alignment, change: Change, protected: set[int]) -> bool:
    segment = alignment.segment
    old = alignment.old_words(change)
    new = alignment.new_words(change)
    if not -_MAX_LOSS <= len(new) - len(old) <= _MAX_GROWTH or (not new and len(old) == len(segment.tokens)):
        return False
    if change.old.start == 0 and new and new[0] not in old and not new[0][0].isalnum():
        return False  # No sentence needs a mark before it, and a dash would make it a list item.
    if any(new.count(mark) > old.count(mark) for mark in '"()'):
        return False  # One half of a pair is never a mend.
    if new[:1] == ["'"] and any("'" in word[1:-1] for word in old):
        return False  # It would leave the end of a short form, such as "'re", with no word.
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
        and not any(_loses_negative(word, new) for word in old)
        and not _parts_alternatives(alignment, change)
        and not _is_layout_artefact(alignment, change)
    )


def _loses_negative(word: str, new: list[str]) -> bool:
    """The wrong prefix, as in "unpolite", is not mended by having none."""
    found = _NEGATIVE.fullmatch(word.lower())
    return found is not None and [found[1]] == [after.lower() for after in new]


def _parts_alternatives(alignment: Alignment, change: Change) -> bool:
    """The words on each side of a slash, as in "he/she", may change their form but must stay beside it."""
    forms = alignment.segment.forms
    old = alignment.old_words(change)
    new = alignment.new_words(change)
    if len(old) == len(new) == 1:
        return False
    is_before_slash = forms[change.old.stop : change.old.stop + 1] == ["/"]
    is_after_slash = forms[max(0, change.old.start - 1) : change.old.start] == ["/"]
    return (is_before_slash and old[-1:] != new[-1:]) or (is_after_slash and old[:1] != new[:1])


def _is_invented(word: str, old: list[str]) -> bool:
    stem = word.removesuffix("'s")
    return stem.isalpha() and stem.islower() and word not in old and stem not in old and not is_word(stem)


def _is_new_number(word: str, old: list[str]) -> bool:
    """It may mend a misspelt one, as "fourth" does "forth"."""
    number = word.lower()
    return number in _NUMBERS and all(Indel.normalized_similarity(number, before.lower()) < 0.6 for before in old)


def _keeps(segment: Segment, protected: list[int], new: list[str]) -> bool:
    """A name may gain a possessive, and a common noun may lose a needless capital."""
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
    segment = alignment.segment
    old = alignment.old_words(change)
    new = alignment.new_words(change)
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
