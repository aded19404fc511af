"""Checks that a verb agrees with its subject."""

from spacy.tokens import Token

from hubmodels.rules.checks.registry import Fix, check, fix
from hubmodels.rules.conjugation import base_of, present
from hubmodels.rules.forms import UNCOUNTABLE, form, forms, lemmas
from hubmodels.rules.syntax import is_plural, is_question, main_verb
from hubmodels.rules.token_patterns import ADVERB, DETERMINER, NOUN_PHRASE, any_of
from hubmodels.rules.tokens import full_form, lemma, tag_at, word_at, words
from hubmodels.rules.vocabulary import GROUPS, PEOPLE, TIME_UNITS

_OPENER = "because|but|so|if|when|although|while|then|,"
_PLURAL_VERBS = {"is": "are", "was": "were", "has": "have", "does": "do"}
_SINGULAR_VERBS = {plural: singular for singular, plural in _PLURAL_VERBS.items()}
_NOT_ONE = GROUPS | words(
    "minority rest remainder half lot range variety bulk percentage proportion total pair series set kind type sort "
    "amount population generation mix combination fish sheep"
)


def _is_in_past(verb: Token) -> bool:
    nearby = verb.doc[max(0, verb.i - 20) : verb.sent.end]
    return any(token.tag_ == "VBD" or token.lower_ in ("ago", "yesterday", "last") for token in nearby)


@check(f"^ subject=he|she|it {ADVERB}? verb=[a-z]+", f"{_OPENER} subject=he|she|it {ADVERB}? verb=[a-z]+")
def he_likes(subject: Token, verb: Token) -> Fix | None:
    word = full_form(verb)
    if word in ("do", "have", "are") and (word_at(verb, 1) in ("n't", "nt", "not") or not _is_in_past(verb)):
        return fix("agreement", verb, _SINGULAR_VERBS[word])
    is_verb = verb.tag_ in ("VB", "VBP") and base_of(verb, "VB") and word not in (*forms(word, "VBD"), "be", "need")
    is_part = word_at(subject, -1) == "," and word_at(subject, -2) in ("he", "she")
    return fix("agreement", verb, form(word, "VBZ")) if is_verb and not is_part and not _is_in_past(verb) else None


@check(f"^ subject=i|we|they|you {ADVERB}? verb=/VBZ|VBD", f"{_OPENER}|that subject=we|they {ADVERB}? verb=/VBZ|VBD")
def they_like(subject: Token, verb: Token) -> Fix | None:
    if verb.lower_ == "was":
        return None if subject.lower_ == "i" else fix("agreement", verb, "were")
    base = base_of(verb, "VBZ")
    return fix("agreement", verb, present(base, subject)) if base and verb.tag_ == "VBZ" else None


@check(
    "^ my|the|these|many|some|most? /JJ? subject=/NNS verb=is|was|has|does",
    "because|but|if|when my|the|these|many|some|most? subject=people|children|students|parents verb=is|was|has|does",
)
def people_are(subject: Token, verb: Token) -> Fix | None:
    is_people = lemma(subject) in PEOPLE and subject.dep_.startswith("nsubj") and verb.is_alpha
    is_title = tag_at(subject, -1) == "JJ" and word_at(subject, -1).endswith("ing")
    return fix("agreement", verb, _PLURAL_VERBS[verb.lower_]) if is_people and not is_title else None


@check("^ the /JJ? subject=/NN of the|these|those|my|our|their? /JJ? /NNS verb=are|were")
def long_subject(subject: Token, verb: Token) -> Fix | None:
    is_one = subject.lower_ not in _NOT_ONE and subject.head == main_verb(verb) and verb.is_alpha
    return fix("agreement-long-subject", verb, _SINGULAR_VERBS[verb.lower_]) if is_one else None


@check(
    "there verb=is|was also|so|too? many|several|two|three|four|five /JJ* noun=/NNS",
    "^ verb=is|was there any|many /JJ* noun=/NNS !/NN~",
)
def there_are(verb: Token, noun: Token) -> Fix | None:
    is_measure = lemma(noun) in TIME_UNITS | {"mile", "inch", "foot"}
    return None if is_measure else fix("there-is-are", verb, _PLURAL_VERBS[full_form(verb)])


@check(
    f"^ my|your|his|her|our|the|this|every /JJ? subject=/NN {ADVERB}? verb=/VBP|VB",
    f"^ subject=everybody|everyone|nobody|everything {ADVERB}? verb=/VBP",
)
def my_sister_likes(subject: Token, verb: Token) -> Fix | None:
    word = subject.lower_
    is_one = is_plural(subject) is False and subject.lower_ not in _NOT_ONE
    is_clear = subject.dep_ == "nsubj" and main_verb(verb) == subject.head and subject.text[1:].islower()
    is_clear = is_clear and (subject.is_sent_start or lemmas(word).get("NOUN") == (word,))
    if not is_one or not is_clear or not (word in PEOPLE or subject.is_sent_start or verb.tag_ == "VBP"):
        return None
    base = "be" if verb.lower_ == "are" else base_of(verb, "VB")
    is_present = base and verb.lower_ not in (*forms(base, "VBD"), "be") and not _is_in_past(verb)
    return fix("agreement", verb, present(base, subject)) if base and is_present else None


@check(
    f"^ /W~? verb=do not? {NOUN_PHRASE} {ADVERB}? main=/VB", f"^ /W~? verb=does not? {NOUN_PHRASE} {ADVERB}? main=/VB"
)
def does_she(verb: Token, subject: Token, main: Token) -> Fix | None:
    right = present("do", subject)
    is_clear = is_question(verb) and subject.head == main and subject.lower_ not in _NOT_ONE
    return fix("agreement", verb, right) if is_clear and right != verb.lower_ else None


@check("^ why|where|how|when? verb=is|was my|your|his|her|our|their|the|these|those /JJ? subject=/NNS !/NN~|POS")
def are_they(verb: Token, subject: Token) -> Fix | None:
    is_many = verb.is_alpha and (lemma(subject) in PEOPLE or lemma(subject) != subject.lower_) and is_question(verb)
    return fix("agreement", verb, _PLURAL_VERBS[verb.lower_]) if is_many and word_at(subject, 1) != "name" else None


@check(f"^ my|the|these|many|some|most? subject=/NNS who|that|which {ADVERB}? verb=/VBZ")
def people_who(subject: Token, verb: Token) -> Fix | None:
    base = base_of(verb, "VBZ")
    is_many = subject.lower_ == "people" or lemma(subject) != subject.lower_
    return fix("agreement-long-subject", verb, present(base, subject)) if base and is_many else None


@check(f"^ {DETERMINER}? first=/NN|NNP and {DETERMINER}? last=/NN|NNP|PRP {ADVERB}? verb=/VBZ|VBD")
def two_people(first: Token, last: Token, verb: Token) -> Fix | None:
    # "My friend and teacher" is one person.
    are_two = last.lower_ == "i" or (lemma(first) in PEOPLE and tag_at(last, -1) == "PRP$")
    right = _PLURAL_VERBS.get(verb.lower_) or base_of(verb, "VBZ")
    return fix("agreement", verb, right) if are_two else None


@check(f"^ the|this|my|your|his|her|our|their /JJ? subject={any_of(UNCOUNTABLE)} verb=are|were")
def news_is(subject: Token, verb: Token) -> Fix:
    return fix("agreement", verb, _SINGULAR_VERBS[verb.lower_])
