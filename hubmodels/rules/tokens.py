"""A token's word and its neighbours."""

from collections.abc import Iterable

from spacy.tokens import Span, Token

_FULL_FORMS = {"n't": "not", "'m": "am", "'re": "are", "'ve": "have", "'ll": "will", "ca": "can", "wo": "will"}


def words(text: str) -> frozenset[str]:
    """A set of words, or of phrases if `text` has commas."""
    return frozenset(part.strip() for part in (text.split(",") if "," in text else text.split()))


def near(token: Token, offset: int) -> Token | None:
    index = token.i + offset
    return token.doc[index] if 0 <= index < len(token.doc) else None


def word_at(token: Token, offset: int) -> str:
    other = near(token, offset)
    return "" if other is None else other.lower_


def tag_at(token: Token, offset: int) -> str:
    other = near(token, offset)
    return "" if other is None else other.tag_


def between(first: Token, last: Token) -> Span:
    return first.doc[first.i : last.i + 1]


def among(tokens: Iterable[Token], wanted: frozenset[str] | tuple[str, ...]) -> Token | None:
    return next((token for token in tokens if token.lower_ in wanted), None)


def lemma(token: Token) -> str:
    return token.lemma_.lower()


def full_form(token: Token) -> str:
    """The lower-case word that a short form stands for."""
    if token.lower_ == "'s" and token.tag_ == "VBZ":
        return "has" if token.dep_ == "aux" and token.head.tag_ == "VBN" else "is"
    if token.lower_ == "'d":
        return "would" if token.tag_ == "MD" else "had"
    return _FULL_FORMS.get(token.lower_, token.lower_)


def with_comma(word: Token) -> Span:
    """A word with the comma before it, if it has one."""
    return between(word.nbor(-1) if word_at(word, -1) == "," else word, word)
