"""Finds what a student wrote rightly, to quote it back to them."""

from collections.abc import Sequence
from typing import NamedTuple

from spacy.tokens import Span

from hubmodels.rules.catalogue import RULES
from hubmodels.rules.codes import code_of
from hubmodels.rules.forms import lemmas
from hubmodels.rules.quoting import opens_sentence, whole_words
from hubmodels.rules.structures import structure
from hubmodels.rules.vocabulary import DAYS, MONTHS
from hubmodels.text.edits import Edit, Flag, SentenceState
from hubmodels.text.lexicon import is_word, zipf
from hubmodels.text.parsing import ParsedText

# A quotation with a mark within this many tokens is used only if there is no other.
_MARGIN = 3
# Marks of other kinds, just beside a structure, may be about it.
_HARMLESS_NEIGHBOURS = ("P", "Sp", "Cap", "Art", "RO")
_LONG_WORD = 7
# A rarer word may be a slip for a common one.
_KNOWN_ZIPF = 3.5


class Praise(NamedTuple):
    """`text[start:end]` uses `structure` rightly. `rule` is the rule that it keeps."""

    structure: str
    rule: str
    start: int
    end: int


def praise(written: ParsedText, marks: Sequence[Edit | Flag], unfinished: Sequence[SentenceState] = ()) -> list[Praise]:
    """One example of each structure, the best first. Nothing is praised that the student also got wrong.

    The best is the hardest of those that are in no `unfinished` sentence, far from any mark, and of a kind that the
    student has no trouble with.
    """
    marked = _marked_tokens(written, marks)
    spoiling = _marked_tokens(written, [mark for mark in marks if code_of(mark) not in _HARMLESS_NEIGHBOURS])
    rules = {mark.rule for mark in marks}
    codes = {code_of(mark) for mark in marks}
    ranked = []
    for match, (name, rule) in structure.find(written.doc):
        span = whole_words(match)
        is_clear = marked.isdisjoint(range(span.start, span.end)) and spoiling.isdisjoint((span.start - 1, span.end))
        if rule not in rules and is_clear and _is_well_written(span):
            is_near_mark = not marked.isdisjoint(range(span.start - _MARGIN, span.end + _MARGIN))
            found = Praise(name, rule, written.starts[span.start], written.ends[span.end - 1])
            is_unchecked = any(sentence.start <= found.start < sentence.end for sentence in unfinished)
            ranked.append(((is_unchecked, is_near_mark, RULES[rule].code in codes), found))
    best: dict[str, Praise] = {}
    for _, found in sorted(ranked, key=lambda item: item[0]):
        best.setdefault(found.rule, found)
    return list(best.values())


def well_spelt_word(written: ParsedText, marks: Sequence[Edit | Flag]) -> tuple[int, int] | None:
    """The span of the longest well-known word with no mark beside it, and that no correction had to supply."""
    marked = _marked_tokens(written, marks)
    supplied = {word for mark in marks if isinstance(mark, Edit) for word in mark.replacement.lower().split()}
    candidates = [
        word
        for word in written.doc
        if len(word) >= _LONG_WORD and word.is_alpha and word.lower_ not in supplied
        if marked.isdisjoint(range(word.i - 1, word.i + 2))
        if lemmas(word.lower_) and is_word(word.lower_) and zipf(word.lower_) >= _KNOWN_ZIPF
        if len(whole_words(word)) == 1 and _is_well_written(whole_words(word))
    ]
    longest = max(candidates, key=len, default=None)
    return None if longest is None else (written.starts[longest.i], written.ends[longest.i])


def _marked_tokens(written: ParsedText, marks: Sequence[Edit | Flag]) -> set[int]:
    """A mark in a gap counts against the next token."""
    spans = (written.token_range(mark.start, mark.end) for mark in marks)
    return {index for first, stop in spans for index in range(first, max(stop, first + 1))}


def _is_well_written(span: Span) -> bool:
    """Spelling, apostrophes, capitals and spaces, which patterns do not see."""
    opens = opens_sentence(span[0])
    wanted = ["I" + word[1:] if word.split("'")[0] == "i" else word for word in span.text.lower().split()]
    wanted = [word.capitalize() if word in DAYS | MONTHS else word for word in wanted]
    wanted[0] = wanted[0][0].upper() + wanted[0][1:] if opens else wanted[0]
    is_all_capitals = span.doc[max(0, span.start - 10) : span.end + 10].text.isupper()
    return (is_all_capitals or span.text == " ".join(wanted)) and all(is_word(word.rstrip(",")) for word in wanted)
