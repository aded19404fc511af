"""Breaks correct English by every rule."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from spacy.tokens import Token

from hubmodels.rules import families  # noqa: F401 (registers the rules)
from hubmodels.rules.catalogue import RULES
from hubmodels.rules.error_patterns import BREAKERS, Breaker, ErrorPattern
from hubmodels.rules.quoting import opens_sentence, word_bounds
from hubmodels.text.parsing import ParsedText

_STEMS = {"ca": "can", "wo": "will", "sha": "shall"}
_NO_SHORT_NEGATIVE = ("am", "can", "will", "may", "be", "being", "been")


class Slip(NamedTuple):
    """A learner could write `wrong` in place of `text[start:end]`, which is whole words and marks.

    `evidence` holds the spans that show the error. Only a slip that `is_sure` cannot be read as good English.
    """

    rule: str
    start: int
    end: int
    wrong: str
    evidence: tuple[tuple[int, int], ...]
    is_sure: bool

    def broken(self, text: str) -> str:
        return text[: self.start] + self.wrong + text[self.end :]


def slips(correct: ParsedText, *, only_sure: bool = False, tokens: Iterable[int] | None = None) -> Iterator[Slip]:
    """The slips that learners typically make in a correct text, roughly in its order. They overlap.

    To sample a long text quickly, name the `tokens` to look at.
    """
    for token in correct.doc if tokens is None else map(correct.doc.__getitem__, tokens):
        for _, pattern in ranked_patterns(token):
            if pattern.wrong and (pattern.is_sure or not only_sure):
                yield from slips_of(correct, pattern)


def ranked_patterns(token: Token) -> Iterator[tuple[int, ErrorPattern]]:
    """Each pattern comes with the place of its function among all the rules' functions."""
    for rank, breaker in _breakers(token.tag_):
        for pattern in breaker(token):
            yield rank, pattern


@cache
def _breakers(tag: str) -> list[tuple[int, Breaker]]:
    return [(rank, breaker) for rank, (tags, breaker) in enumerate(BREAKERS) if tag.startswith(tags)]


def slips_of(correct: ParsedText, pattern: ErrorPattern) -> Iterator[Slip]:
    evidence = tuple((correct.starts[token.i], correct.ends[token.i]) for token in pattern.evidence)
    for wrong in pattern.wrong:
        start, end, written = _written(correct, pattern, wrong)
        replaced = correct.text[start:end]
        if written != replaced and "\n" not in replaced:
            yield Slip(pattern.rule, start, end, written, evidence, pattern.is_sure)


def _written(correct: ParsedText, pattern: ErrorPattern, wrong: str) -> tuple[int, int, str]:
    """`wrong` fitted into the text: its spaces, its capital, and the other half of a short form."""
    text = correct.text
    doc = correct.doc
    first, stop = word_bounds(doc, pattern.start, pattern.stop)
    start = correct.starts[first]
    end = correct.ends[stop - 1]
    is_mark = doc[first].is_punct
    head = text[start : correct.starts[pattern.start]]
    tail = text[correct.ends[pattern.stop - 1] : end]
    if head and (not wrong or (wrong[0].isalpha() and not wrong.startswith("n't"))):
        head = _STEMS.get(head, head) + (" " if wrong else "")
    if tail.lower() in ("n't", "n’t") and (not wrong or wrong.split()[-1] in _NO_SHORT_NEGATIVE):
        tail = " not" if wrong else "not"
    written = head + wrong + tail
    opens = text[start].isupper() and opens_sentence(doc[first]) and RULES[pattern.rule].code != "Cap"
    if written:
        if is_mark and written[0].isalpha() and not text[start - 1 : start].isspace():
            written = " " + written
        elif written[0] in ",." and not is_mark and first:
            start = correct.ends[first - 1]
        return start, end, written[0].upper() + written[1:] if opens else written
    if opens and stop < len(doc):
        end = correct.ends[word_bounds(doc, stop, stop + 1)[1] - 1]
        word = text[correct.starts[stop] : end]
        return start, end, word[0].upper() + word[1:]
    if text[start - 1 : start] == " ":
        return start - 1, end, ""
    takes_space = not is_mark and text[end : end + 1] == " "
    return start, end + 1 if takes_space else end, ""
