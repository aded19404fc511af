"""Error patterns, which a rule's function yields: how learners break correct English at one place."""

from collections.abc import Callable, Container, Iterable, Iterator
from typing import NamedTuple

from spacy.tokens import Span, Token

Reason = str | Callable[[str], str]


class ErrorPattern(NamedTuple):
    """Learners write one of `wrong` in place of tokens `start` to `stop`.

    `also` accepts the other texts that are the same slip, where they are too many to list. It is given lower-case
    words with short forms written out. A `reason` that depends on what was written is a function of it.
    """

    rule: str
    start: int
    stop: int
    wrong: tuple[str, ...]
    reason: Reason
    evidence: tuple[Token, ...]
    is_sure: bool
    also: Callable[[str], object] | None


ErrorPatterns = Iterator[ErrorPattern]
Breaker = Callable[[Token], ErrorPatterns]
BREAKERS: list[tuple[tuple[str, ...], Breaker]] = []


def breaks(*tags: str) -> Callable[[Breaker], Breaker]:
    """Call the function on each token whose Penn tag starts with one of `tags`, or on all tokens."""

    def register(function: Breaker) -> Breaker:
        BREAKERS.append((tags or ("",), function))
        return function

    return register


def error(
    rule: str,
    place: Token | Span,
    wrong: str | Iterable[str | None] | None,
    reason: Reason,
    *evidence: Token | None,
    sure: object = False,
    also: Callable[[str], object] | Container[str] = (),
) -> ErrorPattern:
    """An empty `wrong` leaves the words out. `sure` says that the text rules out every reading in which it is right."""
    start, stop = (place.i, place.i + 1) if isinstance(place, Token) else (place.start, place.end)
    texts = (wrong,) if isinstance(wrong, str) else dict.fromkeys(wrong or ())
    accepts = also if callable(also) else also.__contains__ if also else None
    found = tuple(text for text in texts if text is not None)
    return ErrorPattern(
        rule, start, stop, found, reason, tuple(t for t in evidence if t is not None), bool(sure), accepts
    )
