"""Tokens as the whole words that a reason quotes or a correction writes."""

from functools import lru_cache
from itertools import pairwise

from spacy.tokens import Doc, Span, Token

from hubmodels.rules.tokens import between, near, word_at
from hubmodels.text.lexicon import as_listed

STOPS = (".", "!", "?")
_LONGEST_QUOTE = 7


def opens_sentence(token: Token) -> bool:
    """The parser also starts sentences where the writer has no stop; those count only if they have a capital."""
    before = near(token, -1)
    if before is not None and before.text in "\"'(" and not before.whitespace_:
        return opens_sentence(before) or (word_at(before, -1) in (",", ":") and token.text[0].isupper())
    if before is None:
        return True
    return bool(token.is_sent_start) and (before.text in STOPS or not token.text[0].islower())


def said(place: Token | Span) -> str:
    """The words as they would stand inside a sentence."""
    first = place if isinstance(place, Token) else place[0]
    keeps_capital = (
        first.text == "I"
        or first.pos_ == "PROPN"
        or not first.text[1:].islower()
        or as_listed(first.lower_) != first.lower_
    )
    if first.text == "A" or (opens_sentence(first) and not keeps_capital):
        return place.text[0].lower() + place.text[1:]
    return place.text


def whole_words(place: Token | Span) -> Span:
    """Widened so that no part of "doesn't" or "she's" is cut off."""
    doc = place.doc
    start, stop = (place.i, place.i + 1) if isinstance(place, Token) else (place.start, place.end)
    return Span(doc, *word_bounds(doc, start, stop))


def word_bounds(doc: Doc, start: int, stop: int) -> tuple[int, int]:
    inner = _inner_tokens(doc)
    while start in inner:
        start -= 1
    while stop in inner:
        stop += 1
    return start, stop


@lru_cache(2)
def _inner_tokens(doc: Doc) -> frozenset[int]:
    """The tokens that carry on a word."""
    return frozenset(
        right.i
        for left, right in pairwise(doc)
        if not left.whitespace_ and left.text[-1].isalnum() and (right.text[-1].isalnum() or right.tag_ == "POS")
    )


def q(place: Token | Span | str) -> str:
    """In quotation marks, as whole words."""
    if isinstance(place, Token) and word_bounds(place.doc, place.i, place.i + 1) == (place.i, place.i + 1):
        return f"“{place.text}”"
    return f"“{place if isinstance(place, str) else whole_words(place).text}”"


def phrase(head: Token) -> Span:
    """A word with all that depends on it, or alone if that is too long to quote."""
    span = between(head.left_edge, head.right_edge)
    while len(span) > 1 and span[-1].is_punct:
        span = span[:-1]
    return span if len(span) <= _LONGEST_QUOTE and span.start <= head.i < span.end else between(head, head)
