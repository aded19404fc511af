"""Passages as the sentences that a proposer reads and rewrites."""

from collections.abc import Callable
from dataclasses import dataclass

import regex

from hubmodels.text.citations import cited_quotations, reference_lists
from hubmodels.text.lexicon import is_word, zipf
from hubmodels.text.passages import STAND_IN, Passage, passages
from hubmodels.text.tokens import CLOSING_MARKS, FULL_WIDTH_MARKS, Token

# A citation, as in "(Okoro & Lind, 2019)" and "et al. (2021, pp. 14-16)".
_CITATION = regex.compile(r"(?:et al\. )?\((?:\p{Lu}[^()\n]{1,60}, )?(?:(?:19|20)\d\d|pp?\. ?\d)[^()\n]{0,80}\)")
# Chinese, Japanese or Korean, with its own punctuation.
_EAST_ASIAN = regex.compile(r"(?:[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}]++[，。、？！：；]?)++")


@dataclass(frozen=True)
class Segment(Passage):
    """`view` is what a model reads. It has one token for each of `tokens`, spelt as in `forms`.

    `quoted` holds the places of the tokens that are not the student's own English, such as a cited quotation.
    One that `lacks_space_before` it was cut from the last just where a space is missing, so no view shows that.
    """

    view: str
    quoted: frozenset[int] = frozenset()
    lacks_space_before: bool = False


def segment_text(text: str, can_read: Callable[[str], bool] = bool) -> list[Segment]:
    """The text's sentences, less those that are wholly quoted."""
    is_copied = bytearray(len(text))
    inline = [found.span() for pattern in (_CITATION, _EAST_ASIAN) for found in pattern.finditer(text)]
    for start, end in (*cited_quotations(text), *reference_lists(text), *inline):
        is_copied[start:end] = b"\1" * (end - start)
    segments = []
    earlier: list[Token] = []
    for found in passages(text, can_read):
        quoted = frozenset(place for place, token in enumerate(found.tokens) if is_copied[token.start])
        if any(token.kind == "word" and place not in quoted for place, token in enumerate(found.tokens)):
            view = _join(text, found.tokens, found.forms)
            is_cramped = found.is_cut_at_start and 0 not in quoted and _is_cramped(text, earlier, found.tokens[0])
            segments.append(Segment(**vars(found), view=view, quoted=quoted, lacks_space_before=is_cramped))
        earlier = found.tokens
    return segments


def _is_cramped(text: str, earlier: list[Token], first: Token) -> bool:
    tokens = [*earlier[-2:], first]
    return text[first.start - 1] in CLOSING_MARKS and _lacks_space(tokens, len(tokens) - 1)


def _join(text: str, tokens: list[Token], forms: list[str]) -> str:
    """Spacing around punctuation is put right here, because the training data leaves it alone."""
    view = forms[0]
    for index in range(1, len(tokens)):
        before = tokens[index - 1]
        token = tokens[index]
        has_space = any(char.isspace() for char in text[before.end : token.start])
        # A full-width mark has its space built in.
        has_space |= text[token.start] == "（" or (text[before.start] in FULL_WIDTH_MARKS and before.form != "(")
        if token.form in CLOSING_MARKS and before.kind != "symbol" and not _opens_token(tokens, index):
            has_space = False
        elif _lacks_space(tokens, index) or (
            "mark" not in (before.kind, token.kind) and STAND_IN in forms[index - 1 : index + 1]
        ):
            has_space = True
        view += f" {forms[index]}" if has_space else forms[index]
    return view


def _opens_token(tokens: list[Token], index: int) -> bool:
    """True for the mark in ".5" or ":)", which belongs to what follows it."""
    if index + 1 == len(tokens) or tokens[index + 1].start > tokens[index].end:
        return False
    following = tokens[index + 1]
    return following.kind == "number" or (tokens[index].form in ":;" and len(following.form) == 1)


def _lacks_space(tokens: list[Token], index: int) -> bool:
    if index < 2 or tokens[index].kind != "word" or tokens[index - 2].kind not in ("word", "number"):
        return False
    before, mark, word = (token.form for token in tokens[index - 2 : index + 1])
    if mark != ".":
        return mark in ",;!?" or (mark == ":" and len(word) > 1)
    if len(before) == 1 or (len(word) == 1 and word not in "IA"):
        return False  # e.g., U.S., Ph.D
    return is_word(word) if word[0].isupper() else min(zipf(before), zipf(word)) > 4.5
