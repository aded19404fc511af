"""Clauses and links that earn a stronger writer praise, the hardest first.

These patterns check no word's form, so they count only in a sentence that has read back as right.
"""

from collections.abc import Iterator

from spacy.tokens import Doc, Span, Token

from hubmodels.rules.structures import Named
from hubmodels.rules.tokens import among, between, word_at

_LONGEST = 16
_CONTRASTS = ("although", "though", "whereas")
_OPENING_LINKS = ("however", "nevertheless", "therefore", "consequently", "moreover", "furthermore")


def clause_structures(doc: Doc) -> Iterator[tuple[Span, Named]]:
    for find in (_not_only, _contrast, _past_perfect, _relative, _condition, _purpose, _opening_link):
        for token in doc:
            if found := find(token):
                span, named = found
                while span[-1].is_punct and len(span) > 1:
                    span = span[:-1]
                if len(span) <= _LONGEST:
                    yield span, named


def _clause_from(first: Token, verb: Token) -> Span:
    return between(first, max(first, verb.right_edge, key=lambda token: token.i))


def _opens_clause(token: Token) -> bool:
    return token.dep_ == "mark" and token.head.dep_ == "advcl" and token.head.i > token.i


def _not_only(token: Token) -> tuple[Span, Named] | None:
    if token.lower_ != "not" or word_at(token, 1) != "only":
        return None
    rest = token.doc[token.i : token.sent.end]
    has_pair = any(word.lower_ == "but" and word_at(word, 1) == "also" for word in rest)
    return (rest, ("“not only” with “but also”", "matching-verbs")) if has_pair else None


def _contrast(token: Token) -> tuple[Span, Named] | None:
    if token.lower_ not in _CONTRASTS or not _opens_clause(token):
        return None
    first = token.nbor(-1) if word_at(token, -1) == "even" else token
    link = between(first, token).text.lower()
    return _clause_from(first, token.head), (f"“{link}” to show a contrast", "fragment")


def _past_perfect(token: Token) -> tuple[Span, Named] | None:
    verb = token.head
    if token.lower_ != "had" or token.dep_ != "aux" or verb.tag_ != "VBN" or verb.lower_ == "got":
        return None
    subjects = [child for child in verb.lefts if child.dep_ in ("nsubj", "nsubjpass")]
    return (_clause_from(subjects[0].left_edge, verb), ("the past perfect", "past-perfect")) if subjects else None


def _relative(token: Token) -> tuple[Span, Named] | None:
    if token.dep_ != "relcl" or token.head.i > token.i or token.head.pos_ not in ("NOUN", "PROPN"):
        return None
    word = token.left_edge.lower_
    if word not in ("which", "whose", "where", "who"):
        return None
    return _clause_from(token.head, token), (f"a clause with “{word}” to add information", "relative-pronoun")


def _condition(token: Token) -> tuple[Span, Named] | None:
    if token.lower_ not in ("if", "unless") or not _opens_clause(token):
        return None
    if not among(token.head.head.children, ("would", "'d", "will", "'ll")):
        return None
    return _clause_from(token, token.head), (f"“{token.lower_}” to give a condition", "imagined")


def _purpose(token: Token) -> tuple[Span, Named] | None:
    words = " ".join(word_at(token, offset) for offset in range(3))
    if words == "in order to" and token.nbor(2).head.tag_ == "VB":
        return _clause_from(token, token.nbor(2).head), ("“in order to” for a purpose", "purpose")
    return None


def _opening_link(token: Token) -> tuple[Span, Named] | None:
    if not token.is_sent_start or token.lower_ not in _OPENING_LINKS or word_at(token, 1) != ",":
        return None
    return token.sent, (f"“{token.text}” to link two sentences", "comma-after-opening")
