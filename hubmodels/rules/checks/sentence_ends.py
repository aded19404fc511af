"""Checks for two sentences that are written as one."""

from spacy.tokens import Span, Token

from hubmodels.rules.checks.registry import Fix, check, fix
from hubmodels.rules.syntax import (
    FINITE,
    child,
    clause_opening_at,
    is_question,
    main_verb,
    own_subject,
    tensed,
    written_sentence,
)
from hubmodels.rules.token_patterns import ADVERB, NOUN_PHRASE, any_of
from hubmodels.rules.tokens import among, between, lemma, word_at, words
from hubmodels.rules.vocabulary import CLAUSE_NOUNS, LINKERS, SENTENCE_LINKERS, TAKES_CLAUSE
from hubmodels.text.lexicon import is_word

# After one of these, a further clause may depend on the first.
_OPEN_WORDS = words("so such more as like before after until since once only than now")
_SHORTEST_CLAUSE = 3


def _is_plain_statement(span: Span) -> bool:
    """One main clause that starts with its subject, and that nothing after it could depend on."""
    if (
        len(span) < _SHORTEST_CLAUSE
        or tensed(span) != 1
        or span[0].tag_ not in ("PRP", "PRP$", "DT", "EX", "NNP", "NNS", "NN", "JJ")
    ):
        return False
    verb = main_verb(next(token for token in span if token.tag_ in FINITE))
    is_unfinished = span[-1].tag_ in FINITE or any(lemma(token) in CLAUSE_NOUNS for token in span[:2])
    if is_unfinished or verb.dep_ in ("relcl", "acl", "csubj") or own_subject(verb) is None:
        return False
    return not any(
        token.is_punct
        or token.tag_[0] == "W"
        or token.pos_ == "SCONJ"
        or token.lower_ in _OPEN_WORDS
        or lemma(token) in TAKES_CLAUSE
        or (token == span[-1] and lemma(token) in CLAUSE_NOUNS and word_at(token, -1) not in ("all", "every", "last"))
        for token in span
    )


def _has_no_gap(verb: Token) -> bool:
    """Without a comma, "the hotel we booked" is good English, but it has a gap where the hotel belongs."""
    is_stranded = any(word.tag_ == "IN" and child(word, "pobj") is None for word in verb.subtree)
    if is_stranded or verb.sent[-2].lower_ in ("here", "now") or child(verb, "xcomp", "ccomp"):
        return False
    rest = child(verb, "acomp", "attr", "dobj")
    return rest is not None and rest.lower_ not in ("most", "best") and lemma(verb) not in words("give send call make")


def _new_sentence(first: Token) -> str:
    return f". {first.text[0].upper()}{first.text[1:]}"


@check(f"comma=, first=_ _? _? {ADVERB}? verb=/VB[DPZ]|MD", "comma=, first=please verb=do|[a-z]+/VB")
def comma_splice(comma: Token, first: Token, verb: Token) -> Fix | None:
    sentence = written_sentence(comma)
    head = main_verb(verb)
    before = comma.doc[sentence.start : comma.i]
    after = comma.doc[first.i : sentence.end]
    opens = first.lower_ == "please" or (clause_opening_at(first) == head and first.tag_[0] in "PDNE")
    if not opens or not _is_plain_statement(before) or is_question(verb) or len(after) <= _SHORTEST_CLAUSE:
        return None
    is_reported = lemma(head) in TAKES_CLAUSE and child(head, "dobj", "ccomp", "xcomp") is None
    is_series = any(token.lower_ == "and" and word_at(token, 1) == first.lower_ for token in after)
    if is_reported or is_series or any(token.text in ',"' for token in after) or word_at(before[0], -1) == '"':
        return None
    return fix("comma-splice", between(comma, first), _new_sentence(first))


@check(f"comma=, word={any_of(SENTENCE_LINKERS)} pause=,? {NOUN_PHRASE} {ADVERB}? /VB[DPZ]|MD")
def linker(comma: Token, word: Token, pause: Token | None, subject: Token) -> Fix | None:
    if not _is_plain_statement(comma.doc[written_sentence(comma).start : comma.i]):
        return None
    return fix("comma-splice", between(comma, word), _new_sentence(word) + ("" if pause else ","))


@check(f"last=/NN~|JJ|RB|CD subject=i|he|she|it|we|they {ADVERB}? verb=/VB[DPZ]|MD")
def run_on(last: Token, subject: Token, verb: Token) -> Fix | None:
    sentence = written_sentence(subject)
    head = main_verb(verb)
    if not _is_plain_statement(subject.doc[sentence.start : subject.i]) or is_question(verb):
        return None
    if among(last.doc[max(0, last.i - 3) : last.i], ("and", "but", "or")) is not None or not is_word(last.text):
        return None
    if last.lower_ in LINKERS | {"instead", "also", "then", "maybe", "sometimes"}:
        return None  # It belongs to the second sentence.
    is_closed = last.tag_ == "RB" or last.lower_ in words("late small big cold hot old long expensive beautiful")
    if lemma(head) in TAKES_CLAUSE or not (is_closed or (last.tag_ != "JJ" and _has_no_gap(head))):
        return None
    return fix("run-on", subject, _new_sentence(subject))
