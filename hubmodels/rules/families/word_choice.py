"""Words that learners take for one another."""

from spacy.tokens import Token

from hubmodels.rules.collocations import CONFUSED, LIGHT_VERBS, WRONG_VERBS
from hubmodels.rules.error_patterns import ErrorPatterns, breaks, error
from hubmodels.rules.forms import form, forms
from hubmodels.rules.quoting import q
from hubmodels.rules.syntax import child, main_verb
from hubmodels.rules.tokens import among, between, full_form, lemma, near, word_at

_NEGATIVES = {
    "any": "no",
    "anything": "nothing",
    "anyone": "no one",
    "anybody": "nobody",
    "anywhere": "nowhere",
    "ever": "never",
}
_HAVE = {"am": "have", "are": "have", "is": "has", "was": "had", "were": "had", "be": "have"}


def _like(word: Token, other: str) -> str | None:
    """`other` in the same form as `word`."""
    return form(other, word.tag_) if word.tag_[:2] == "VB" or word.tag_ == "NNS" else other


@breaks()
def confused(word: Token) -> ErrorPatterns:
    meant = lemma(word) if lemma(word) in CONFUSED else word.lower_
    for meanings in CONFUSED.get(meant, ()):
        for other in (other for other in meanings if other != meant):
            reason = f"{q(meant)} {meanings[meant]}; {q(other)} {meanings[other]}"
            has_person = word_at(word, 1) in ("me", "him", "us", "them")
            yield error("confused-words", word, _like(word, other), reason, sure=other == "say" and has_person)


@breaks("VB")
def set_phrase(verb: Token) -> ErrorPatterns:
    noun = child(verb, "dobj")
    base = lemma(verb)
    if noun is not None and base in LIGHT_VERBS and lemma(noun) in LIGHT_VERBS[base]:
        reason = f"the verb that goes with {q(noun)} is {q(base)}"
        others = {word for other in LIGHT_VERBS.keys() - {base} for word in forms(other, verb.tag_)}
        usual = WRONG_VERBS.get((base, lemma(noun)))
        yield error("set-phrase", verb, usual and _like(verb, usual), reason, noun, sure=True, also=others)
    if base == "find" and word_at(verb, 1) == "out":
        reason = "“find out” means “get new knowledge”, but “know” means “have in your mind already”"
        yield error("confused-words", between(verb, verb.nbor()), form("know", verb.tag_), reason)
    age = near(verb, 1)
    if base == "be" and age is not None and age.like_num and full_form(verb) in _HAVE:
        have = _HAVE[full_form(verb)]
        reason = "we give someone's age with “be”: “I am 15” or “I am 15 years old”"
        if (word_at(age, 1), word_at(age, 2)) == ("years", "old"):
            wrong = (f"{have} {age} years", f"{have} {age} years old", f"{full_form(verb)} {age} years")
            yield error("set-phrase", verb.doc[verb.i : verb.i + 4], wrong, reason, age, sure=True)
        elif word_at(age, 1) in (".", ",", "and", "years") and word_at(verb, -1) in ("i", "he", "she"):
            yield error("set-phrase", between(verb, age), (f"{have} {age} years", f"{have} {age}"), reason, age)


@breaks("DT", "NN", "RB")
def double_negative(word: Token) -> ErrorPatterns:
    if word.lower_ in _NEGATIVES:
        earlier = word.doc[max(word.sent.start, word.i - 6) : word.i]
        negative = among(earlier, ("not", "n't", "never", "without", "nobody"))
        if negative is not None and main_verb(negative.head) in (word, *word.ancestors):
            reason = f"{q(negative)} already makes the sentence negative"
            yield error("double-negative", word, _NEGATIVES[word.lower_], reason, negative, sure=True)
            reason = f"after {q(negative)}, we use {q(word.lower_)}"
            yield error("double-negative", word, word.lower_.replace("any", "some"), reason, negative)
