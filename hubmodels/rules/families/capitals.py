"""Capital letters."""

from spacy.tokens import Token

from hubmodels.rules.error_patterns import ErrorPatterns, breaks, error
from hubmodels.rules.quoting import opens_sentence, q
from hubmodels.rules.tokens import between, near, word_at
from hubmodels.rules.vocabulary import DAYS, LANGUAGES, MONTHS
from hubmodels.text.lexicon import as_listed, is_ordinary_word

_PEOPLES = ("ish", "ese", "an", "ans", "ch", "ic", "ek")


@breaks()
def capitals(token: Token) -> ErrorPatterns:
    text = token.text
    lower = token.lower_
    if not text[0].isalpha():
        return
    if text == "I":
        yield error("capital-i", token, "i", "the word “I” is always a capital letter", sure=True)
    elif text[0].isupper() and opens_sentence(token):
        stop = near(token, -1)
        reason = "a sentence starts with a capital letter"
        yield error("capital-sentence", token, lower, reason, stop, sure=stop is None or stop.text in ".?!")
        yield error("no-capital", token, text.upper(), "only the first letter of the sentence is a capital")
    elif text[0].isupper():
        yield from _name(token)
    elif token.i and text.islower() and word_at(token, -1) not in ".!?" and token.doc[token.i - 1].whitespace_:
        reason = f"{q(token)} is not a name and does not start the sentence, so it has a small letter"
        is_sure = token.pos_ not in ("NOUN", "PROPN", "ADJ") and word_at(token, -1) != ":"
        yield error("no-capital", token, text.capitalize(), reason, sure=is_sure)
        yield error("no-capital", token, text.upper(), reason)


def _name(token: Token) -> ErrorPatterns:
    lower = token.lower_
    is_sure = not is_ordinary_word(lower) or as_listed(lower) != lower
    if lower.removesuffix("s") in DAYS or lower in MONTHS:
        reason = "days and months start with a capital letter"
        is_sure = True
    elif token.text.isupper() and len(lower) > 1:
        yield error("capital-names", token, (lower, lower.capitalize()), f"we write {q(token)} in capital letters")
        return
    elif (token.pos_ == "ADJ" and lower.endswith(_PEOPLES)) or lower in LANGUAGES:
        reason = "words for languages and nationalities start with a capital letter"
    elif token.pos_ == "PROPN" or is_sure:
        reason = "names and titles start with a capital letter"
    else:
        return
    yield error("capital-names", token, lower, reason, sure=is_sure)
    first = token
    while (before := near(first, -1)) is not None and before.pos_ == "PROPN" and token.i - first.i < 3:
        first = before
        name = between(first, token)
        yield error("capital-names", name, name.text.lower(), "each main word of a name starts with a capital letter")
