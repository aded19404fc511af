"""Checks of single words: apostrophes, capitals and endings."""

import re

from spacy.tokens import Token

from hubmodels.rules.checks.registry import Fix, check, fix
from hubmodels.rules.collocations import TWO_WORDS
from hubmodels.rules.forms import form, is_regular_past, lemmas
from hubmodels.rules.quoting import whole_words
from hubmodels.rules.token_patterns import SUBJECT
from hubmodels.rules.tokens import between, lemma, near, tag_at, word_at, words
from hubmodels.rules.vocabulary import DAYS, LANGUAGES, MONTHS
from hubmodels.text.lexicon import as_listed, is_ordinary_word, is_word, zipf

_SHORT_FORMS = {
    word.replace("'", "").lower(): word
    for word in words(
        "don't doesn't didn't isn't aren't wasn't weren't can't won't couldn't wouldn't shouldn't haven't hasn't "
        "hadn't mustn't I'm I've you're you've you'll they're they've they'll we've he's she's that's there's what's"
    )
}
_JOINED = {pair.replace(" ", ""): pair for pair in TWO_WORDS}
_CHAT = {"cuz": "because", "coz": "because", "pls": "please", "plz": "please", "ppl": "people"}
_NAMES = (DAYS | MONTHS | LANGUAGES) - {"may", "march", "august"}
_ENDINGS = (("ed", "VBD"), ("ing", "VBG"), ("s", "NNS"), ("s", "VBZ"), ("er", "JJR"), ("est", "JJS"))
_SELF_WORDS = "esteem|confidence|respect|control|image|worth|interest|defen[cs]e|discipline|study|\\w+(?:ness|ion|ment)"
_NEVER_TWICE = "the|a|an|to|of|and|for|with|i|we|they|he|she|my|should|would|could|must"
_COMMON_ZIPF = 4.0
_RARE_ZIPF = 2.3


def _stands_alone(word: Token) -> bool:
    """Not part of an address, a formula or a hyphenated word."""
    place = whole_words(word)
    before = near(place[0], -1)
    after = near(place[-1], 1)
    is_free = before is None or bool(before.whitespace_) or before.text in '",.'
    return is_free and (after is None or bool(place[-1].whitespace_) or after.text in '.,!?"')


@check("word=[a-z]+")
def one_word(word: Token) -> Fix | None:
    place = whole_words(word)
    text = place.text
    lower = text.lower()
    if place[0] != word or not (text.islower() or text.istitle()) or not _stands_alone(word):
        return None
    if lower in _SHORT_FORMS and not (lower == "wont" and word_at(word, 2) == "to"):
        return fix("apostrophe-short-form", place, _SHORT_FORMS[lower])
    if word.text == "i" and word_at(word, -1) != "(" and word_at(word, 1) not in (".", ")"):
        return fix("capital-i", word, "I")
    if not text.islower() and not word.is_sent_start:
        return None
    if lower in _JOINED:
        return fix("word-breaks", place, _JOINED[lower])
    if lower in _CHAT:
        return fix("chat-spelling", place, _CHAT[lower])
    is_name = word.pos_ in ("PROPN", "ADJ") and zipf(lower) >= _COMMON_ZIPF + 0.3 and as_listed(lower) != lower
    if text in _NAMES or (text.islower() and is_name and len(text) > 4 and text != "internet"):
        return fix("capital-names", place, text.capitalize()) if word_at(word, 1) not in ("fries", "toast") else None
    if len(place) > 1:
        return None
    if not is_word(lower) or lower == "payed":
        return _plural_adjective(word, lower) or _ending(word, lower) or _long_adjective(word, lower)
    # The word list has a few rarities such as "hided", which no learner means.
    found = _ending(word, lower) if lower.endswith("ed") and zipf(lower) < _RARE_ZIPF else None
    return found if found and found.rule == "irregular-verb" else None


def _plural_adjective(word: Token, lower: str) -> Fix | None:
    """As in "expensives tickets"."""
    stem = lower.removesuffix("s")
    is_adjective = stem != lower and lemmas(stem).keys() == {"ADJ"} and zipf(stem) >= _COMMON_ZIPF
    return fix("adjective", word, stem) if is_adjective and tag_at(word, 1) == "NNS" else None


def _long_adjective(word: Token, lower: str) -> Fix | None:
    """As in "expensiver" and "beautifulest"."""
    for ending, adverb in (("er", "more"), ("est", "most")):
        stem = lower.removesuffix(ending)
        for base in (stem, stem + "e", re.sub("ll$", "l", stem)) if stem != lower else ():
            if len(base) > 5 and "ADJ" in lemmas(base) and zipf(base) >= _COMMON_ZIPF:
                is_compared = word_at(word, 1) == "than" or (ending == "est" and word_at(word, -1) == "the")
                return fix("comparing", word, f"{adverb} {base}") if is_compared else None
    return None


def _ending(word: Token, lower: str) -> Fix | None:
    """A word that is no word, but a known one with a regular ending: "buyed", "childs", "stoping"."""
    for ending, tag in _ENDINGS:
        stem = lower.removesuffix(ending)
        if stem == lower or len(stem) < 2:
            continue
        if tag == "VBD" and any(lemma(t) in ("have", "be") for t in word.doc[max(0, word.i - 2) : word.i]):
            tag = "VBN"
        stems = [stem, stem + "e"] if ending != "s" else [stem]
        stems += [stem[:-1], stem[:-1] + "e"] if stem[-1] == stem[-2] and ending in ("ed", "ing") else []
        stems += [stem[:-1] + "y"] if lower.endswith("ied") else []
        # "Tooked" and "childrens" have two endings.
        stems += [base for base in lemmas(stem).get("VERB" if ending == "ed" else "NOUN", ()) if ending in ("ed", "s")]
        for base in stems:
            right = form(base, tag)
            is_common = right and max(zipf(right), zipf(base) - 0.5) >= _COMMON_ZIPF and is_ordinary_word(right)
            if right and is_common and right != base and base != "be":
                return _ending_fix(word, base, right, tag)
    return None


def _ending_fix(word: Token, base: str, right: str, tag: str) -> Fix | None:
    if tag == "NNS" and tag_at(word, 1).startswith("NN"):
        return None  # It may be an owner: "the citys streets".
    if tag in ("VBD", "VBN") and not is_regular_past(base, right):
        return fix("irregular-verb", word, right)
    if right.startswith(base[:-1]) and right != "children" and not right.endswith("ves"):
        return fix("spelling-endings", word, right)
    return fix("irregular-plural" if tag == "NNS" else "comparing", word, right)


@check("_ stop=[.!?] word=[a-z]+", "_ stop=[.!?] ^ word=[a-z]+")
def sentence_start(stop: Token, word: Token) -> Fix | None:
    before = word_at(stop, -1)
    is_new = word.is_sent_start and stop.whitespace_ and before.isalpha() and zipf(before) >= _COMMON_ZIPF
    is_plain = (
        word.text.islower()
        and len(word) > 1
        and is_ordinary_word(word.text)
        and len(before) > 1
        and _stands_alone(word)
    )
    return fix("capital-sentence", word, word.text.capitalize()) if is_new and is_plain and before != "etc" else None


@check(f"^ word={SUBJECT}|there|my|our|the|this")
def text_start(word: Token) -> Fix | None:
    """Only a whole sentence counts: a line or a quotation may be the end of one."""
    root = word.sent.root
    is_whole = word.sent[-1].text in ".!?" and any(child.dep_ in ("nsubj", "expl") for child in root.lefts)
    is_plain = word.i == 0 and word.text.islower() and len(word) > 1 and _stands_alone(word)
    return fix("capital-sentence", word, word.text.capitalize()) if is_whole and is_plain else None


@check(f"first=my|your|him|her|it|our|them second=self|selves !-|{_SELF_WORDS}", "first=with second=out !of|-")
@check("first=some|any|every second=thing|where !-", "first=every second=body !- !/NN~")
def split_word(first: Token, second: Token) -> Fix | None:
    whole = first.lower_ + ("selves" if first.lower_ in ("our", "them") else second.lower_)
    return fix("word-breaks", between(first, second), whole) if is_word(whole) else None


@check("first=now a last=days", "first=through last=out the|my|his|her|our|their|history|life", "first=how last=ever ,")
def split_adverb(first: Token, last: Token) -> Fix:
    whole = between(first, last)
    return fix("word-breaks", whole, "".join(token.lower_ for token in whole))


@check(f"first={_NEVER_TWICE} second={_NEVER_TWICE}")
def twice(first: Token, second: Token) -> Fix | None:
    is_twice = first.text == second.text and first.whitespace_ and not second.is_sent_start
    # In "we we're", the second has an ending that needs it.
    extra = second if len(whole_words(second)) == 1 else first
    return fix("said-twice", extra, "") if is_twice and (first.dep_ != "prep" or first.lower_ == "of") else None


@check("^ word=lets verb=/VB|VBP", "^ word=let s verb=/VB|VBP")
def let_us(word: Token, verb: Token) -> Fix | None:
    return (
        fix("apostrophe-short-form", whole_words(word), "let's") if whole_words(word).text.lower() == "lets" else None
    )
