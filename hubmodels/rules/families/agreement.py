"""Verbs that agree with their subjects."""

from spacy.tokens import Token

from hubmodels.rules.error_patterns import ErrorPatterns, breaks, error
from hubmodels.rules.forms import UNCOUNTABLE, form, forms, lemmas
from hubmodels.rules.quoting import phrase, q
from hubmodels.rules.syntax import (
    INDEFINITE,
    PERSONAL,
    child,
    finite,
    is_plural,
    main_verb,
    marker,
    of_object,
    subject_of,
)
from hubmodels.rules.tokens import between, full_form, lemma, tag_at, word_at
from hubmodels.rules.vocabulary import GROUPS

_OTHER_FORMS = {"am": ("is", "are"), "is": ("are",), "are": ("is",), "was": ("were",), "were": ("was",)}


@breaks("VBZ", "VBP", "VBD", "VB")
def agreement(verb: Token) -> ErrorPatterns:
    word = full_form(verb)
    head = main_verb(verb)
    # The tagger often takes a second present verb for a base form: "they come and go".
    is_second = verb.tag_ == "VB" and verb.dep_ == "conj" and verb.head.tag_ == "VBP" and head == verb
    if not (finite(head) == verb or is_second) or (verb.tag_ == "VBD" and word not in _OTHER_FORMS):
        return
    is_singular = verb.tag_ == "VBZ" or word == "was"
    base = "have" if word == "has" else lemma(verb)
    wrong = _OTHER_FORMS.get(word) or ((base,) if is_singular else forms(word, "VBZ")[:1])
    subject = subject_of(verb)
    if subject is None or (subject.lower_ not in PERSONAL | {"there"} and is_plural(subject) is None):
        is_present = verb.tag_ == "VBZ" or (verb.tag_ == "VBP" and subject is not None and word != "am")
        if is_present and tag_at(verb, -1) != "MD" and word_at(verb, -1) != "to":
            number = "singular, like “he”, “she” or “it”" if is_singular else "plural, like “they”"
            yield error("agreement", verb, None, f"the subject of this verb is {number}", also=wrong)
        if subject is None or subject.tag_ != "VBG":
            return
    is_sure = base == "be" or form(base, "VBD") != base
    if subject.dep_ == "expl" or subject.lower_ == "there":
        yield from _there(verb, wrong, is_singular)
    elif found := _reason(subject, verb, is_singular):
        opener = marker(head)
        is_wish = word in ("was", "were") and opener is not None and opener.lower_ in ("if", "though")
        is_sure = is_sure and not is_wish and lemma(subject) not in GROUPS | {"none"}
        also = ("am", "be") if base == "be" and verb.tag_ != "VBD" else ()
        yield error(found[0], verb, wrong, found[1], subject, sure=is_sure, also=also)


def _there(verb: Token, wrong: tuple[str, ...], is_singular: bool) -> ErrorPatterns:
    thing = child(main_verb(verb), "attr")
    if thing is None or (child(thing, "conj") is not None and is_plural(thing) and thing.tag_ != "NNS"):
        return
    if is_plural(thing) == (not is_singular):
        named = of_object(thing) if thing.lower_ in ("lot", "lots", "plenty") else thing
        reason = f"the verb agrees with {q(named or thing)}, which is {'singular' if is_singular else 'plural'}"
        yield error("there-is-are", verb, wrong, reason, thing, sure=True)


def _reason(subject: Token, verb: Token, is_singular: bool) -> tuple[str, str] | None:
    word = subject.lower_
    has_partner = child(subject, "conj") is not None
    if word in PERSONAL and not has_partner:
        fits = is_singular == (word in ("he", "she", "it")) or (word, verb.lower_) == ("i", "was")
        ending = "ends in -s" if is_singular and lemma(verb) != "be" else "has no -s"
        named = q("I" if word == "i" else word)
        if lemma(verb) == "be":
            return ("agreement", f"{q(full_form(verb))} is the form of “be” that goes with {named}") if fits else None
        return ("agreement", f"with {named}, the present simple verb {ending}") if fits else None
    first = subject.left_edge.lower_
    opens_with_ing = subject.tag_ == "NNS" and first.endswith("ing") and "VERB" in lemmas(first)
    if not is_singular and subject.tag_ == "VBG" and has_partner:
        return "agreement-long-subject", "the subject is more than one activity, so the verb is plural"
    if is_singular and (subject.tag_ == "VBG" or opens_with_ing):
        activity = between(subject.left_edge, subject) if opens_with_ing else phrase(subject)
        return "agreement-long-subject", f"the subject is one activity, {q(activity)}, so the verb is singular"
    if is_plural(subject) != (not is_singular):
        return None
    if has_partner:
        names = phrase(subject) if len(phrase(subject)) > 1 else None
        return "agreement", f"the subject{f' {q(names)}' if names else ''} is more than one, so the verb is plural"
    number = "singular, like “he”, “she” or “it”" if is_singular else "plural, like “they”"
    if word in INDEFINITE or word in UNCOUNTABLE:
        return "agreement", f"{q(subject)} always takes a singular verb"
    if subject == main_verb(verb).head and main_verb(verb).dep_ == "relcl":
        return "agreement-long-subject", f"the verb goes with {q(subject)}, which is {number}"
    whole = of_object(subject)
    if whole is not None and is_plural(subject) == is_plural(whole) and subject.tag_ != "NNS" and not is_singular:
        return "agreement", f"the subject is about {q(whole)}, which is {number}"
    if any(token.dep_ in ("prep", "relcl", "acl") and token.i < verb.i for token in subject.rights):
        return "agreement-long-subject", f"the main word of the subject is {q(subject)}, which is {number}"
    return "agreement", f"the subject {q(subject)} is {number}"
