"""Sentence-sized pieces of a text, in a form that a seq2seq model can read and copy."""

import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from hubmodels.text.lexicon import is_word, zipf
from hubmodels.text.sentences import sentence_spans
from hubmodels.text.tokens import Token, tokenise

CLOSING_MARKS = frozenset(",.;:!?")
_MAX_TOKENS = 56
_MAX_CHARACTERS = 360
_MAX_TOKEN_LENGTH = 30
_MAX_HEADING_TOKENS = 9
_STAND_IN = "X"
_CLAUSE_OPENERS = frozenset("and but so because then however although when while if".split())
_SUBJECTS = frozenset("i you he she it we they there".split())


@dataclass(frozen=True)
class Segment:
    """`view` is what the model reads. It has one token for each of `tokens`, spelt as in `forms`."""

    tokens: list[Token]
    forms: list[str]
    view: str
    is_cut_at_start: bool
    is_cut_at_end: bool
    is_heading: bool
    is_upper_case: bool

    def is_stand_in(self, index: int) -> bool:
        return 0 <= index < len(self.forms) and self.forms[index] == _STAND_IN != self.tokens[index].form


def segment_text(text: str, can_read: Callable[[str], bool]) -> list[Segment]:
    """Every sentence with English letters in it. A run-on is cut between clauses, never dropped."""
    spans = sentence_spans(text)
    segments = []
    for start, end in spans:
        tokens = _without_outer_symbols(tokenise(text, start, end))
        stands_alone = len(spans) > 1 and text[start - 1 : start] in "\r\n" and text[end : end + 1] in "\r\n"
        is_heading = stands_alone and len(tokens) <= _MAX_HEADING_TOKENS and text[end - 1] not in ".!?"
        for first, last in _cuts(tokens):
            piece = tokens[first:last]
            words = [token.form for token in piece if token.kind == "word"]
            if any(word.isascii() for word in words):
                is_upper_case = len(words) > 1 and all(word.isupper() for word in words) and len("".join(words)) > 5
                forms = _forms(piece, is_upper_case, can_read)
                view = _join(text, piece, forms)
                segments.append(Segment(piece, forms, view, first > 0, last < len(tokens), is_heading, is_upper_case))
    return segments


def _without_outer_symbols(tokens: list[Token]) -> list[Token]:
    inner = [index for index, token in enumerate(tokens) if token.kind != "symbol"]
    return tokens[inner[0] : inner[-1] + 1] if inner else []


def _cuts(tokens: list[Token]) -> Iterator[tuple[int, int]]:
    first = 0
    while first < len(tokens):
        last, characters = first, 0
        while last < min(len(tokens), first + _MAX_TOKENS) and characters < _MAX_CHARACTERS:
            characters += min(len(tokens[last].form), _MAX_TOKEN_LENGTH) + 1
            last += 1
        if last < len(tokens):
            # Leave the remainder enough words to make sense of.
            places = range(first + (last - first) // 2, min(last, len(tokens) - 6) + 1)
            last = max(places, key=lambda place: (_boundary_strength(tokens, place), place), default=last)
        yield first, last
        first = last


def _boundary_strength(tokens: list[Token], place: int) -> int:
    before, after = tokens[place - 1], tokens[place]
    if after.kind == "mark":
        return -1
    opens_clause = after.form.lower() in _CLAUSE_OPENERS
    starts_with_subject = place + 1 < len(tokens) and tokens[place + 1].form.lower() in _SUBJECTS
    return (
        4 * (before.form in (".", "!", "?", ";")) + 2 * (before.form == ",") + opens_clause * (1 + starts_with_subject)
    )


def _forms(tokens: list[Token], is_upper_case: bool, can_read: Callable[[str], bool]) -> list[str]:
    forms = []
    for index, token in enumerate(tokens):
        form = token.form
        if is_upper_case and token.kind == "word":
            form = form.capitalize() if index == 0 or form.partition("'")[0] == "I" else form.lower()
        if not can_read(form):
            form = "".join(char for char in unicodedata.normalize("NFKD", form) if not unicodedata.combining(char))
        is_usable = len(form) <= _MAX_TOKEN_LENGTH and can_read(form) and len(tokenise(form)) == 1
        forms.append(form if is_usable else _STAND_IN)
    return forms


def _join(text: str, tokens: list[Token], forms: list[str]) -> str:
    """Spacing around punctuation is put right here, because the training data leaves it alone."""
    view = forms[0]
    for index in range(1, len(tokens)):
        before, token = tokens[index - 1], tokens[index]
        has_space = any(char.isspace() for char in text[before.end : token.start])
        if token.form in CLOSING_MARKS and before.kind != "symbol" and not _opens_token(tokens, index):
            has_space = False
        elif _lacks_space(tokens, index) or (
            "mark" not in (before.kind, token.kind) and _STAND_IN in forms[index - 1 : index + 1]
        ):
            has_space = True
        view += " " * has_space + forms[index]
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
