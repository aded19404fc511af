"""Questions that several rules ask of a parse."""

from spacy.tokens import Span, Token

from hubmodels.rules.tokens import among, between, near, tag_at

SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass", "expl")
OBJECTS = ("dobj", "pobj", "dative")
FINITE = ("VBZ", "VBP", "VBD", "MD")
PERSONAL = frozenset("i you he she it we they".split())
INDEFINITE = frozenset(
    f"{first}{second}" for first in ("every", "some", "any", "no") for second in ("one", "body", "thing")
)
_SINGULAR = INDEFINITE | set("he she it this that each one neither either another much what".split())
_PLURAL = frozenset("we they these those many both few several others people police".split())
_AMOUNTS = frozenset("lot lots plenty most some all half majority rest none any percent % couple".split())


def child(token: Token, *roles: str) -> Token | None:
    return next((found for found in token.children if found.dep_ in roles), None)


def is_auxiliary(token: Token) -> bool:
    return token.dep_ in ("aux", "auxpass")


def main_verb(token: Token) -> Token:
    return token.head if is_auxiliary(token) else token


def auxiliaries(verb: Token) -> list[Token]:
    return [token for token in verb.lefts if is_auxiliary(token)]


def with_adverb(verb: Token) -> Span:
    """A verb with the adverb just before it, where an auxiliary would go first: "has also seen"."""
    before = near(verb, -1)
    if before is None or before.tag_ != "RB" or before.head != verb or not before.is_alpha:
        return between(verb, verb)
    return between(before if tag_at(verb, -2)[:2] in ("PR", "NN", "WP", "WD") else verb, verb)


def finite(verb: Token) -> Token | None:
    """The word that carries a verb's tense."""
    first = next(iter(auxiliaries(verb)), verb)
    return first if first.tag_ in FINITE else None


def own_subject(verb: Token) -> Token | None:
    subjects = [token for token in verb.children if token.dep_ in SUBJECTS]
    return next((token for token in reversed(subjects) if token.i < verb.i), subjects[0] if subjects else None)


def subject_of(verb: Token) -> Token | None:
    """The subject of a verb or an auxiliary, which a second verb may share with the first."""
    verb = main_verb(verb)
    subject = own_subject(verb)
    if subject is None:
        # In "we use it and drugs make us ill", a noun before the verb is a subject that the parser missed.
        is_shared = verb.dep_ == "conj" and not tag_at(finite(verb) or verb, -1).startswith("NN")
        return subject_of(verb.head) if is_shared else None
    return verb.head if verb.dep_ == "relcl" and subject.lower_ in ("who", "which", "that") else subject


def is_clause(verb: Token) -> bool:
    return own_subject(verb) is not None and finite(verb) is not None


def clause_opening_at(token: Token | None) -> Token | None:
    """The verb of a clause whose first word is `token`, if it has its own subject and tense."""
    if token is None:
        return None
    for verb in (token, *token.ancestors):
        if verb.pos_ in ("VERB", "AUX") and is_clause(verb) and verb.i >= token.i:
            subject = own_subject(verb)
            return verb if subject is not None and subject.left_edge.i >= token.i else None
        if verb.i < token.i:
            break
    return None


def marker(verb: Token) -> Token | None:
    """The "if", "because" or "when" that opens a verb's clause."""
    while verb.dep_ == "conj" and own_subject(verb) is None:
        verb = verb.head
    return next((token for token in verb.lefts if token.dep_ == "mark" or token.tag_ == "WRB"), None)


def is_question(token: Token) -> bool:
    return any(last.text == "?" for last in token.sent[-2:])


def is_plural(head: Token) -> bool | None:
    """Whether a noun phrase takes "are". None if the words do not show it."""
    if child(head, "conj") is not None and head.pos_ == "VERB":
        return None
    if child(head, "conj") is not None:
        return True if among(head.subtree, ("and",)) is not None else None
    if head.lower_ in _AMOUNTS:
        whole = of_object(head)
        return None if whole is None else is_plural(whole)
    if head.lower_ in _PLURAL or head.tag_ in ("NNS", "NNPS") or head.lower_ in ("them", "us"):
        return True
    if head.lower_ in _SINGULAR or head.tag_ in ("NN", "NNP", "VBG"):
        return False
    return True if head.tag_ == "CD" else None


def of_object(head: Token) -> Token | None:
    of = near(head, 1)
    return child(of, "pobj") if of is not None and of.lower_ == "of" else None


def phrase_start(noun: Token) -> Token:
    """The first word of a noun's own phrase, leaving out "only" or "even" before it."""
    inner = [token for token in noun.lefts if token.dep_ in ("det", "poss", "amod", "compound", "nummod", "nmod")]
    return inner[0].left_edge if inner else noun


def noun_after(determiner: Token) -> Token | None:
    noun = determiner.head
    while noun.dep_ in ("compound", "amod", "nmod", "npadvmod", "advmod") and noun.head.i > noun.i:
        noun = noun.head
    return noun if noun.i > determiner.i and noun.pos_ in ("NOUN", "PROPN") else None


def written_sentence(token: Token) -> Span:
    """The sentence up to the writer's own stop, wherever the parser ends it."""
    doc = token.doc
    start = token.i
    end = token.i
    while start and not (doc[start].is_sent_start and not doc[start].text[0].islower()) and token.i - start < 60:
        start -= 1
    while end < len(doc) - 1 and doc[end].text not in ".!?" and end - token.i < 60:
        end += 1
    return doc[start : end + 1]


def tensed(span: Span) -> int:
    return sum(token.tag_ in FINITE for token in span)
