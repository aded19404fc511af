"""The verb that a learner meant, and its form for their subject."""

from spacy.tokens import Token

from hubmodels.rules.forms import form, forms, lemmas
from hubmodels.rules.syntax import is_plural
from hubmodels.rules.token_patterns import OBJECT
from hubmodels.rules.tokens import word_at

PERSONS = ("i", "he", "they")
_BE = {"PRESENT": ("am", "is", "are"), "PAST": ("was", "was", "were")}


def base_of(word: Token, *tags: str) -> str | None:
    """The verb of which `word` is one of these forms, by the dictionary alone."""
    bases = lemmas(word.lower_).get("VERB", ()) if word.text.islower() else ()
    if tags != ("VB",) and word.lower_ in bases:
        return None
    return next((base for base in bases if any(word.lower_ in forms(base, tag) for tag in tags)), None)


def is_plain_verb(word: Token) -> bool:
    """A base form that cannot be a noun or an adjective here."""
    is_only_verb = lemmas(word.lower_).keys() == {"VERB"}
    has_object = word_at(word, 1) in OBJECT.split("|") and "ADJ" not in lemmas(word.lower_)
    return base_of(word, "VB") is not None and word_at(word, 1) != "-" and (is_only_verb or has_object)


def _person(subject: Token | None) -> str:
    if subject is None:
        return "he"
    return "i" if subject.lower_ == "i" else "they" if subject.lower_ == "you" or is_plural(subject) else "he"


def inflected(base: str, tag: str, person: str) -> str | None:
    """A verb's form for one of `PERSONS`. `tag` is "PRESENT", "PAST" or a Penn tag."""
    if base == "be" and tag in _BE:
        return _BE[tag][PERSONS.index(person)]
    if tag == "PRESENT":
        return form(base, "VBZ") if person == "he" else base
    return form(base, "VBD" if tag == "PAST" else tag)


def present(base: str, subject: Token | None) -> str | None:
    return inflected(base, "PRESENT", _person(subject))


def past(base: str, subject: Token | None) -> str | None:
    return inflected(base, "PAST", _person(subject))
