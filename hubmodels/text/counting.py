"""A text's words, as a teacher counts them."""

from itertools import islice

import regex

_WORD = regex.compile(
    r"""
    (?:https?://|www\.)\S*[\p{L}\p{N}]
    | (?:\p{L}\.)+\p{L}\b                  # e.g., U.S.A.
    | [\p{L}\p{N}] (?:
        [\p{L}\p{M}\p{N}\u00ad]
        | [-‐‑'’‘´`/&_] (?=[\p{L}\p{N}])   # well-known, don't, and/or
        | (?<=\d) [.,:] (?=\d)             # 1,000, 3.5, 10:30
        | (?:\.\w{1,30})? @ [\w-]+ (?:\.[\w-]+)*
        | \. (?:com|org|net|edu)\b
    )*
    """,
    regex.VERBOSE,
)


def word_spans(text: str) -> list[tuple[int, int]]:
    """Where each word starts and ends, without the marks around it."""
    return [word.span() for word in _WORD.finditer(text)]


def count_words(text: str, up_to: int | None = None) -> int:
    """How many words a text has, or `up_to` if that is fewer.

    A hyphenated word, a short form, a number and an address are one word each. Dashes, bullets and stray commas are
    none. Words with no space after the mark between them ("school.We") are two.
    """
    return sum(1 for _ in islice(_WORD.finditer(text), up_to))
