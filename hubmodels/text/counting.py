"""A text's words, as a teacher counts them."""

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


def count_words(text: str) -> int:
    """How many words a text has.

    A hyphenated word, a short form, a number and an address are one word each. Dashes, bullets and stray commas are
    none. Words with no space after the mark between them ("school.We") are two.
    """
    return len(word_spans(text))
