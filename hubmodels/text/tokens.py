"""Words, marks and addresses with their offsets: the units that a correction may change."""

from functools import lru_cache
from typing import Literal, NamedTuple

import regex

from hubmodels.text.normalise import plain

Kind = Literal["address", "number", "word", "mark", "symbol"]
CLOSING_MARKS = frozenset(",.;:!?")
FULL_WIDTH_MARKS = dict(zip("，。、（）？！：；", ",.,()?!:;", strict=True))

_TOKEN = regex.compile(
    r"""
    (?P<address>
        (?:(?:https?|ftp)://|www\.)\S*[\w/]
      | [\w.+-]{1,64}@[\w-]{1,64}(?:\.[\w-]{1,64})+
      | (?:[\w-]{1,64}\.){1,5}(?:com|org|net|edu|gov|info|io|co|uk|de|fr|es|cn|jp|ru|br|html?|pdf|docx?|txt|jpg|png)\b
        (?:[/?]\S*[\w/])?
      | </?\w{1,30}/?> | \{\w{1,30}\} | [@\#]\w+ | [^\W_]{1,30}_\w+
    )
  | (?P<number>\p{L}{0,3}\p{N}(?:[\p{L}\p{N}]|[.,:/‐‑–-](?=\p{N}))*)
  | (?P<word>\p{L}[\p{L}\p{M}\u00ad]*(?:['’´`]\p{L}[\p{L}\p{M}]*)*)
  | (?P<mark>\.{2,}|[.,;:!?()"'“”„‘’´`‐‑–—/&%-](?![\p{M}\u200d])|[，。、（）？！：；])
  | (?P<symbol>(?!\s)\X)
    """,
    regex.VERBOSE,
)


class Token(NamedTuple):
    form: str
    start: int
    end: int
    kind: Kind


def tokenise(text: str, start: int = 0, end: int | None = None) -> list[Token]:
    """Tokens whose `form` is in plain typography. Invisible characters stay in the gaps."""
    matches = _TOKEN.finditer(text, start, end)
    tokens = (Token(_form(match[0]), match.start(), match.end(), match.lastgroup) for match in matches)  # type: ignore[arg-type]
    return [token for token in tokens if token.form]


@lru_cache(10_000)
def _form(written: str) -> str:
    return FULL_WIDTH_MARKS.get(written) or plain(written)
