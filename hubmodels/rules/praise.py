"""Finds what a student wrote rightly, to quote it back to them."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from spacy.tokens import Span

from hubmodels.rules.catalogue import RULES
from hubmodels.rules.clause_structures import clause_structures
from hubmodels.rules.codes import code_of
from hubmodels.rules.forms import lemmas
from hubmodels.rules.quoting import opens_sentence, whole_words
from hubmodels.rules.structures import ADJECTIVE_FIRST, structure
from hubmodels.rules.vocabulary import DAYS, MONTHS
from hubmodels.text.edits import Edit, Flag, SentenceState
from hubmodels.text.lexicon import is_word, zipf
from hubmodels.text.parsing import ParsedText
from hubmodels.text.tokens import tokenise

# A quotation with a mark within this many tokens is used only if there is no other.
_MARGIN = 3
# Marks of other kinds, just beside a structure, may be about it.
_HARMLESS_NEIGHBOURS = ("P", "Sp", "Cap", "Art", "RO")
_LONG_WORD = 7
# A rarer word may be a slip for a common one.
_KNOWN_ZIPF = 3.5


@dataclass(frozen=True)
class Structure:
    """`text[start:end]` seems to use the structure `name`, and to keep `rule`.

    One that `is_unchecked` is known to be right only if its sentence is.
    """

    name: str
    rule: str
    start: int
    end: int
    is_unchecked: bool = False

    @property
    def is_elementary(self) -> bool:
        """Whether a first course teaches it."""
        return RULES[self.rule].level == "A1" or self.name == ADJECTIVE_FIRST


def structures_in(written: ParsedText) -> list[Structure]:
    """All that could be praised, the hardest first."""

    def placed(span: Span) -> tuple[int, int]:
        return written.starts[span.start], written.ends[span.end - 1]

    clauses = ((whole_words(span), named) for span, named in clause_structures(written.doc))
    phrases = ((whole_words(span), named) for span, named in structure.find(written.doc))
    return [
        *(Structure(*named, *placed(span), is_unchecked=True) for span, named in clauses),
        *(Structure(*named, *placed(span)) for span, named in phrases if _is_well_written(span)),
    ]


class _Words:
    """A text's tokens, to tell how near a mark is."""

    def __init__(self, text: str) -> None:
        self.tokens = tokenise(text)

    def covering(self, start: int, end: int) -> range:
        """A gap counts against the next token."""
        first = bisect_right(self.tokens, start, key=lambda token: token.end)
        return range(first, max(first + 1, bisect_left(self.tokens, end, key=lambda token: token.start)))

    def marked(self, marks: Iterable[Edit | Flag]) -> set[int]:
        return {place for mark in marks for place in self.covering(mark.start, mark.end)}


def praise(
    text: str, structures: Sequence[Structure], marks: Sequence[Edit | Flag], sentences: Sequence[SentenceState] = ()
) -> list[Structure]:
    """One example of each structure, the best first. Nothing is praised that the student also got wrong.

    The best is the hardest of those that are in no unfinished sentence, far from any mark, and of a kind that the
    student has no trouble with.
    """
    words = _Words(text)
    marked = words.marked(marks)
    spoiling = words.marked(mark for mark in marks if code_of(mark) not in _HARMLESS_NEIGHBOURS)
    rules = {mark.rule for mark in marks}
    codes = {code_of(mark) for mark in marks}
    ranked = []
    for found in structures:
        span = words.covering(found.start, found.end)
        if found.rule in rules or not marked.isdisjoint(span) or not spoiling.isdisjoint((span.start - 1, span.stop)):
            continue
        states = {sentence.state for sentence in sentences if sentence.start < found.end and found.start < sentence.end}
        is_near_mark = not marked.isdisjoint(range(span.start - _MARGIN, span.stop + _MARGIN))
        if "unfinished" in states and _rests_on_meaning(found):
            continue
        if not found.is_unchecked or (states == {"clean"} and not is_near_mark):
            ranked.append((("unfinished" in states, is_near_mark, RULES[found.rule].code in codes), found))
    best: dict[str, Structure] = {}
    for _, found in sorted(ranked, key=lambda item: item[0]):
        best.setdefault(found.rule, found)
    return list(best.values())


def _rests_on_meaning(found: Structure) -> bool:
    """A well-formed tense or verb group can still be the wrong one, as "we like to" is for "we would like to"."""
    return RULES[found.rule].code == "T" or found.rule in ("verb-to", "do-support")


def well_spelt_word(text: str, marks: Sequence[Edit | Flag]) -> tuple[int, int] | None:
    """The span of the longest well-known word with no mark beside it, and that no correction had to supply."""
    words = _Words(text)
    marked = words.marked(marks)
    supplied = {word for mark in marks if isinstance(mark, Edit) for word in mark.replacement.lower().split()}
    candidates = [
        token
        for place, token in enumerate(words.tokens)
        if len(token.form) >= _LONG_WORD and token.form.isalpha() and (token.form.islower() or text.isupper())
        if (word := token.form.lower()) not in supplied and word not in DAYS | MONTHS
        if marked.isdisjoint(range(place - 1, place + 2))
        if lemmas(word) and is_word(word) and zipf(word) >= _KNOWN_ZIPF
    ]
    longest = max(candidates, key=lambda token: len(token.form), default=None)
    return None if longest is None else (longest.start, longest.end)


def _is_well_written(span: Span) -> bool:
    """Spelling, apostrophes, capitals and spaces, which patterns do not see."""
    opens = opens_sentence(span[0])
    wanted = ["I" + word[1:] if word.split("'")[0] == "i" else word for word in span.text.lower().split()]
    wanted = [word.capitalize() if word in DAYS | MONTHS else word for word in wanted]
    wanted[0] = wanted[0][0].upper() + wanted[0][1:] if opens else wanted[0]
    is_all_capitals = span.doc[max(0, span.start - 10) : span.end + 10].text.isupper()
    return (is_all_capitals or span.text == " ".join(wanted)) and all(is_word(word.rstrip(",")) for word in wanted)
