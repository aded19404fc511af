"""Parts that a clause must have, and must have only once."""

from spacy.tokens import Token

from hubmodels.rules.error_patterns import ErrorPatterns, breaks, error
from hubmodels.rules.quoting import phrase, q, said, whole_words
from hubmodels.rules.syntax import PERSONAL, child, clause_opening_at, finite, is_plural, main_verb, marker, own_subject
from hubmodels.rules.tokens import among, between, full_form, lemma, near, tag_at, with_comma, word_at, words
from hubmodels.rules.vocabulary import NEEDS_OBJECT, PEOPLE

_WOMEN = words("aunt daughter girl grandmother mother sister wife woman")
_RESUMED = words("it them him her")


@breaks("PRP", "EX")
def subject_or_object(word: Token) -> ErrorPatterns:
    verb = word.head
    following = near(word, 1)
    if word.dep_ in ("nsubj", "nsubjpass", "expl") and finite(verb) is not None and following is not None:
        reason = f"the verb {q(full_form(finite(verb) or verb))} needs a subject"
        is_sure = verb.dep_ != "conj" and (finite(verb) or verb).tag_ != "VBP" and word.i < verb.i
        if word.whitespace_:
            yield error("missing-subject", word, "", reason, verb, sure=is_sure)
        elif following.text.startswith("'"):
            yield error("missing-subject", between(word, following), full_form(following), reason, verb, sure=is_sure)
        if word.dep_ == "expl" and lemma(following) == "be":
            reason = "use “there” and “be” to say that something exists"
            wrong = (f"it {full_form(following)}", "have")
            others = ("has", "it has", "there have", "there has", "they are", "had", "exist", "exists")
            yield error("there-is-are", between(word, following), wrong, reason, also=others)
    elif word.dep_ in ("dobj", "pobj", "dative") and word.tag_ == "PRP" and word.is_alpha:
        yield error(
            "missing-subject", word, "", f"{q(verb)} needs an object here", verb, sure=lemma(verb) in NEEDS_OBJECT
        )


@breaks("VB")
def be(verb: Token) -> ErrorPatterns:
    if lemma(verb) != "be" or verb.dep_ == "auxpass":
        return
    if verb.dep_ == "aux" and verb.head.tag_ == "VBG":
        reason = f"{q(verb.head)} cannot be the verb alone: it needs a form of “be” before it"
    elif (rest := child(verb, "acomp", "attr", "prep", "advmod", "xcomp", "ccomp", "advcl")) is not None:
        kind = f"the adjective {q(rest)}" if rest.pos_ == "ADJ" else ""
        reason = f"{kind} needs a form of “be” before it" if kind else "this part of the sentence needs a verb"
    else:
        return
    yield error("missing-be", verb, "", reason, own_subject(main_verb(verb)), sure=verb.head.dep_ != "ccomp")


@breaks("CC")
def joining_word(word: Token) -> ErrorPatterns:
    last = next((token for token in word.head.rights if token.dep_ == "conj" and token.i > word.i), None)
    if word.lower_ not in ("and", "or") or last is None or not word.i or clause_opening_at(near(word, 1)):
        return
    if len(last.conjuncts) > 1:
        reason = f"put {q(word.lower_)} before the last thing in a list"
    else:
        reason = f"use {q(word.lower_)} to join two things or two actions"
    yield error("missing-and", with_comma(word), (",", ""), reason, last)


@breaks()
def repeated(word: Token) -> ErrorPatterns:
    if word.is_alpha and len(whole_words(word)) == 1:
        is_sure = word.pos_ in ("DET", "ADP", "CCONJ", "PART") and word.lower_ != "that"
        yield error("said-twice", word, f"{said(word)} {said(word)}", "you wrote this word twice", sure=is_sure)


@breaks("VB", "MD")
def doubled(word: Token) -> ErrorPatterns:
    verb = main_verb(word)
    subject = own_subject(verb)
    if subject is None:
        return
    if finite(verb) == word and subject.right_edge.i < word.i and subject.lower_ not in PERSONAL and word.is_alpha:
        place = whole_words(near(word, -1) or word) if tag_at(word, -1) == "RB" else whole_words(word)
        noun = verb.head if verb.dep_ == "relcl" else subject
        pronoun = (
            "they" if is_plural(noun) else "she" if lemma(noun) in _WOMEN else "he" if lemma(noun) in PEOPLE else "it"
        )
        others = {f"{mark}{other} {full_form(place[0])}" for other in PERSONAL for mark in ("", ", ")}
        named = phrase(subject) if subject.pos_ == "VERB" else subject
        reason = f"{q(named)} is already the subject, so we do not add a pronoun"
        wrong = f"{pronoun} {place[0]}"
        is_sure = subject.dep_ != "expl" and place[0].i == subject.right_edge.i + 1
        yield error("said-twice", place[0], wrong, reason, subject, sure=is_sure, also=others)
    has_gap = child(verb, "dobj", "ccomp", "xcomp") in (None, *verb.lefts)
    if word == verb and verb.dep_ == "relcl" and subject.tag_[0] != "W" and has_gap:
        reason = f"{q(verb.head)} is already the object, so we do not add a pronoun"
        wrong = f"{verb} {'them' if is_plural(verb.head) else 'it'}"
        others = {f"{verb.lower_} {other}" for other in _RESUMED}
        is_sure = among(verb.lefts, ("that", "which")) is not None and child(verb, "prep") is None
        yield error("said-twice", verb, wrong, reason, verb.head, sure=is_sure, also=others)
    for clause in verb.lefts if word == verb else ():
        opener = marker(clause) if clause.dep_ == "advcl" else None
        if opener is not None and opener.lower_ in ("although", "though", "because", "since", "as"):
            extra = "but" if "though" in opener.lower_ else "so"
            reason = f"{q(opener)} already joins the two parts, so we do not add {q(extra)}"
            first = subject.left_edge
            yield error("said-twice", first, f"{extra} {first}", reason, opener, sure=word_at(first, -1) == ",")
