"""Singular and plural."""

from spacy.tokens import Token

from hubmodels.rules.collocations import PHRASES
from hubmodels.rules.error_patterns import ErrorPatterns, breaks, error
from hubmodels.rules.forms import UNCOUNTABLE, form, forms, indefinite_article, is_always_countable, with_ending
from hubmodels.rules.quoting import q, said
from hubmodels.rules.syntax import child, finite, main_verb, phrase_start
from hubmodels.rules.tokens import among, between, lemma, word_at, words
from hubmodels.rules.vocabulary import BARE_PHRASES

_MANY = words("many several few fewer these those both various numerous")
_OFTEN_MANY = words("all some most more other")
_ONE = words("a an one each every another this that")
_PARTS = words("one each any none some most all many lot lots number variety couple plenty thousands hundreds millions")


def _quantity(noun: Token) -> tuple[str, Token] | None:
    """The words that make a noun plural."""
    for word in noun.lefts:
        is_year = word.text.isdigit() and len(word) == 4
        if word.lower_ in _MANY or (word.dep_ == "nummod" and word.lower_ not in ("one", "1") and not is_year):
            return word.text, word
    part = noun.head.head
    if noun.head.lower_ == "of" and part.lower_ in _PARTS:
        return "a lot of" if part.lower_ == "lot" else f"{part.lower_} of", part
    return None


@breaks("NNS")
def plural(noun: Token) -> ErrorPatterns:
    word = noun.lower_
    single = "person" if word == "people" else lemma(noun)
    if not noun.is_alpha or single == word or noun.dep_ == "compound":
        return
    if word in forms(single, "NNS") and not word.startswith(single.removesuffix("y")):
        reason = f"the plural of {q(single)} is {q(word)}"
        wrong = (f"{single}s", None if word.endswith("s") else f"{word}s")
        yield error("irregular-plural", noun, wrong, reason, sure=word != "people", also=[with_ending(single, "es")])
    elif word == "children":
        yield error("irregular-plural", noun, ("childs", "childrens"), "the plural of “child” is “children”", sure=True)
    is_countable = is_always_countable(single)
    if quantity := _quantity(noun):
        reason = f"after {q(quantity[0])}, a noun that we can count is plural"
        is_sure = quantity[1].head == noun or quantity[1].lower_ in ("one", "many") or is_countable
        yield error("plural-after-quantity", noun, single, reason, quantity[1], sure=is_sure)
        return
    first = phrase_start(noun)
    verb = finite(main_verb(noun.head))
    is_bare = child(noun, "det", "poss") is None
    if (clue := among(noun.lefts, _OFTEN_MANY)) is not None:
        reason = f"{q(clue)} shows that you mean more than one"
    elif noun.dep_.startswith("nsubj") and verb is not None and verb.lower_ in ("are", "were"):
        reason = f"the verb {q(verb)} shows that you mean more than one"
    elif is_bare:
        reason = f"you mean {q(word)} in general, or more than one, so use the plural"
    else:
        reason = "you mean more than one, so use the plural"
    is_sure = is_bare and is_countable and noun.dep_ in ("dobj", "nsubj", "pobj")
    yield error("plural", noun, single, reason, clue, sure=is_sure)
    if is_bare and first.is_alpha:
        rest = f"{said(between(first, noun))[: -len(word)]}{single}"
        wrong = (f"{indefinite_article(rest.split()[0])} {rest}", f"the {rest}")
        yield error("plural", between(first, noun), wrong, reason)


@breaks("NN")
def singular(noun: Token) -> ErrorPatterns:
    word = noun.lower_
    if noun.tag_ != "NN" or not noun.is_alpha:
        return
    if word in UNCOUNTABLE:
        reason = f"we cannot count {q(word)}, so it has no plural"
        yield error("uncountable", noun, None if word == "news" else f"{word}s", reason, sure=True)
        return
    many = form(word, "NNS")
    many = f"{word}s" if many in (None, word) else many
    if (pair := f"{word_at(noun, -1)} {word}") in BARE_PHRASES or pair in PHRASES:
        yield error("singular", noun, many, f"the phrase is {q(pair)}")
    elif word_at(noun, -1) == "of" and word_at(noun, -2) in ("kind", "type", "sort"):
        yield error("singular", noun, many, f"after “{word_at(noun, -2)} of”, we usually use the singular")
    elif word_at(noun, 1) == "-":
        yield error("singular", noun, many, "a noun has no -s when a hyphen joins it to the next word")
    elif noun.dep_ in ("compound", "nmod") and noun.head.i > noun.i:
        yield error("singular", noun, many, f"a noun that describes another noun, here {q(noun.head)}, is singular")
    elif (clue := among(noun.lefts, _ONE)) is not None:
        yield error("singular", noun, many, f"after {q(clue)}, the noun is singular", clue, sure=True)
        if clue.lower_ in ("a", "an") and clue.i < noun.i:
            rest = noun.doc[clue.i + 1 : noun.i].text
            yield error("singular", between(clue, noun), f"{rest} {many}".strip(), "you mean one, so use the singular")
    elif child(noun, "det", "poss") is None and not is_always_countable(word):
        yield error("uncountable", noun, many, f"we do not count {q(word)} with this meaning, so it has no plural")
    else:
        ending = "" if is_always_countable(word) else ", or something that we do not count"
        yield error("singular", noun, many, f"use the singular when you mean one{ending}")


@breaks("JJ", "CD")
def never_plural(word: Token) -> ErrorPatterns:
    if word.is_alpha and word.head.tag_ == "NNS" and word.head.i > word.i and word.lower_ != "other":
        if word.tag_ == "JJ" and word.dep_ == "amod" and word.lower_ not in _MANY:
            yield error("adjective", word, f"{word}s", "an adjective has no plural in English", word.head, sure=True)
        elif word.lower_ in ("hundred", "thousand", "million", "billion"):
            reason = f"{q(word)} has no -s and no “of” after a number"
            yield error("singular", word, f"{word}s", reason, sure=True, also=[f"{word.lower_}s of"])
