"""Checks of direct and indirect questions."""

from spacy.tokens import Token

from hubmodels.rules.checks.registry import Fix, check, fix
from hubmodels.rules.conjugation import base_of, past, present
from hubmodels.rules.syntax import FINITE, is_question, tensed, written_sentence
from hubmodels.rules.token_patterns import ADVERB, BE, DETERMINER, MODAL, NOUN_PHRASE, SUBJECT
from hubmodels.rules.tokens import among, between, tag_at, word_at, words

_ASKING = "where|what|why|how|when"
_OPENINGS = (
    f"^ {_ASKING}",
    "^ what|which time|kind|colou?r|sport|music|language|languages",
    "^ how much|often|long|far|old",
    "^ how many /NNS",
)
_REPORTING = "knows?|knew|wonder(?:s|ed)?|me|remember(?:s|ed)?|forg[eo]t|understands?|ask|asked|idea|sure"


def _is_simple_question(verb: Token) -> bool:
    sentence = written_sentence(verb)
    return sentence[-1].text == "?" and tensed(sentence) <= 1 and verb.is_alpha


def _first_word(subject: Token) -> Token:
    while tag_at(subject, -1) in ("DT", "PRP$", "JJ") and subject.tag_ not in ("PRP", "DT", "PRP$"):
        subject = subject.nbor(-1)
    return subject


@check(*(f"{opening} subject={SUBJECT} verb={BE}|{MODAL}" for opening in _OPENINGS))
def question(subject: Token, verb: Token) -> Fix | None:
    is_direct = _is_simple_question(verb) and verb.whitespace_
    return fix("question-order", between(subject, verb), f"{verb} {subject}") if is_direct else None


@check(f"^ why subject={SUBJECT} helper={BE}|{MODAL}|do|does|did|have|has negative=not")
def negative_question(subject: Token, helper: Token, negative: Token) -> Fix | None:
    right = f"{helper} {subject} not" if negative.lower_ == "not" else f"{helper}n't {subject}"
    is_direct = _is_simple_question(helper) and (negative.lower_ == "not" or helper.lower_ != "am")
    return fix("question-order", between(subject, negative), right) if is_direct else None


@check(
    *(f"{opening} subject={SUBJECT} verb=/VB|VB[PZD]" for opening in _OPENINGS),
    *(f"{opening} {DETERMINER} /JJ? subject=/NN|NNS verb=/VB[PZD]|NNS" for opening in _OPENINGS),
)
def missing_do(subject: Token, verb: Token) -> Fix | None:
    base = base_of(verb, "VBD") or base_of(verb, "VBZ") or base_of(verb, "VB")
    is_helper = base in (None, "be") or tag_at(verb, 1) in ("VB", "VBN") or word_at(verb, 1) in ("not", "n't")
    has_other_verb = tensed(written_sentence(verb)) > (verb.tag_ in FINITE)
    if is_helper or has_other_verb or not _is_simple_question(verb):
        return None
    do = "did" if verb.tag_ == "VBD" else present("do", subject)
    first = _first_word(subject)
    return fix("do-support", between(first, verb), f"{do} {between(first, subject)} {base}")


@check(r"^ what verb=means first=_ _* [?]")
def what_means(verb: Token, first: Token) -> Fix | None:
    rest = verb.doc[first.i : written_sentence(verb).end - 1]
    is_thing = among(rest, words("more most to for")) is None
    return fix("do-support", between(verb, rest[-1]), f"does {rest} mean") if is_thing else None


@check(f"^ /W~? be=am|is|are {NOUN_PHRASE} verb=agree|want|know|mean|understand|believe|need|think|speak|come")
def be_for_do(be: Token, subject: Token, verb: Token) -> Fix | None:
    is_adjective = verb.lower_ == "mean" and word_at(be, -1) != "what"
    return (
        fix("do-support", be, present("do", subject)) if is_question(be) and be.is_alpha and not is_adjective else None
    )


@check(f"^ /W~? /NN|RB|JJ? do|does|did not? {NOUN_PHRASE} {ADVERB}? verb=/VB[ZD]")
def base_form_in_question(subject: Token, verb: Token) -> Fix | None:
    base = base_of(verb, "VBZ", "VBD")
    return fix("base-form", verb, base) if is_question(verb) and base != "be" and subject.tag_ != "NNS" else None


@check(
    f"{_REPORTING} where|why|when verb={BE}|can|will|should {NOUN_PHRASE}",
    f"{_REPORTING} what|how time|old|much|long|far verb={BE}|can|will|should {NOUN_PHRASE}",
    f"{_REPORTING} what|who|how verb={BE}|can|will|should subject=i|you|he|she|we|they",
    f"{_REPORTING} what|who verb=is|was his|her|your|their|my subject=name|address|number|job [.?]",
)
def indirect_question(verb: Token, subject: Token) -> Fix | None:
    is_whole = not tag_at(subject, 1).startswith(("NN", "POS", "CC")) and word_at(subject, 1) != "of"
    if not verb.is_alpha or not is_whole or word_at(subject, 1) in ("that", "is", "was"):
        return None
    noun = between(verb.nbor(), subject).text
    stop = "." if noun.endswith(".") else ""  # The tokenizer takes "I." for an initial.
    return fix("question-order", between(verb, subject), f"{noun.removesuffix('.')} {verb}{stop}")


@check(
    f"{_REPORTING} {_ASKING} do=do|does|did {NOUN_PHRASE} verb=/VB|VBP|NN",
    f"{_REPORTING} what|how time|much|long|often do=do|does|did {NOUN_PHRASE} verb=/VB|VBP|NN",
)
def indirect_question_with_do(do: Token, subject: Token, verb: Token) -> Fix | None:
    base = base_of(verb, "VB")
    right = base and (past(base, subject) if do.lower_ == "did" else present(base, subject))
    return fix("question-order", between(do, verb), f"{between(do.nbor(), subject)} {right}") if right else None
