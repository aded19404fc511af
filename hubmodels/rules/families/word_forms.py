"""Nouns, verbs, adjectives and adverbs of one family, and comparison."""

from collections.abc import Callable
from functools import partial

from spacy.tokens import Token

from hubmodels.rules.collocations import COUNTRIES, NATIONALITIES
from hubmodels.rules.error_patterns import ErrorPattern, ErrorPatterns, breaks, error
from hubmodels.rules.forms import are_one_family, form, forms, lemmas, relatives, share_lemma, with_ending
from hubmodels.rules.quoting import q, said
from hubmodels.rules.syntax import auxiliaries, child, subject_of
from hubmodels.rules.tokens import between, lemma, near, word_at
from hubmodels.rules.vocabulary import FEELINGS
from hubmodels.text.lexicon import is_word, zipf

_PAIRS = dict(FEELINGS.values())
_CAUSES = {cause: feeling for feeling, cause in _PAIRS.items()}
_NEGATIVE_PREFIXES = ("un", "in", "im", "ir", "il", "dis", "non")
_COMMON_ZIPF = 3.0
_PLAIN = {"better": "good", "best": "good", "worse": "bad", "worst": "bad"}


@breaks("JJ", "VBN", "VBG")
def feeling(word: Token) -> ErrorPatterns:
    reason = "-ed says how someone feels, and -ing describes the thing that makes them feel it"
    if word.lower_ in _PAIRS and (word.pos_ == "ADJ" or child(word, "auxpass") is not None):
        subject = subject_of(word if word.pos_ == "VERB" else word.head)
        is_sure = word_at(word, 1) in ("in", "by", "about", "with", "of") or (subject and subject.lower_ == "i")
        yield error("ed-ing-adjectives", word, _PAIRS[word.lower_], reason, subject, sure=is_sure)
    elif word.lower_ in _CAUSES and word.pos_ == "ADJ":
        subject = subject_of(word.head)
        yield error("ed-ing-adjectives", word, _CAUSES[word.lower_], reason, sure=subject and subject.lower_ == "it")


def _other_class(
    word: Token, is_wrong: Callable[[str], bool], rule: str, reason: str, *evidence: Token
) -> ErrorPattern:
    def fits(written: str) -> bool:
        return written.isalpha() and are_one_family(written, word.lower_) and is_word(written) and is_wrong(written)

    wrong = [other for other in relatives(word.lower_) if fits(other)][:1]
    return error(rule, word, wrong, reason, *evidence, sure=evidence, also=fits)


@breaks("RB", "JJ", "NN", "VB")
def word_class(word: Token) -> ErrorPatterns:
    lower = word.lower_
    head = word.head
    if not word.is_alpha or word.pos_ in ("PROPN", "AUX"):
        return
    if word.tag_ == "RB" and (lower.endswith("ly") or lower == "well"):
        what = f"describe {q(head)}" if head.pos_ in ("VERB", "ADJ", "ADV") else "say how, when or how much"
        reason = f"use an adverb to {what}" if not word.is_sent_start else "use an adverb to open the sentence"
        evidence = (head,) if head.pos_ in ("VERB", "ADJ") and not word.is_sent_start else ()
        yield _other_class(word, lambda other: not other.endswith("ly"), "adverb", reason, *evidence)
    elif word.tag_ == "JJ" or (word.tag_ in ("VBN", "VBG") and word.dep_ in ("amod", "acomp")):
        described = head if word.dep_ == "amod" else subject_of(head) if word.dep_ == "acomp" else None
        described = described if described is not None and described.pos_ in ("NOUN", "PROPN") else None
        reason = f"use an adjective to describe {q(described) if described else 'a person or a thing'}"
        evidence = (head,) if word.dep_ == "acomp" else ()
        yield _other_class(word, _is_no_adjective, "adjective", reason, *evidence)
    elif word.pos_ == "NOUN":
        clue = next((token for token in word.lefts if token.tag_ in ("DT", "PRP$") and token.lower_ != "there"), None)
        reason = f"after {q(clue)}, you need a noun" if clue is not None else "you need a noun here, to name the thing"

        evidence = () if clue is None else (clue,)
        yield _other_class(word, partial(_is_no_noun, lemma(word)), "noun-or-verb", reason, *evidence)
    elif word.pos_ == "VERB":
        reason = "you need a verb here, for the action"
        yield _other_class(word, partial(_is_no_verb, lower), "noun-or-verb", reason, *auxiliaries(word)[-1:])


def _is_no_noun(meant: str, word: str) -> bool:
    classes = lemmas(word)
    return meant not in classes.get("NOUN", ()) and bool(classes) and ("NOUN" not in classes or "ADJ" in classes)


def _is_no_verb(meant: str, word: str) -> bool:
    return not share_lemma(word, meant) and bool(lemmas(word)) and "VERB" not in lemmas(word)


def _is_no_adjective(word: str) -> bool:
    return word == "well" or (bool(lemmas(word)) and "ADJ" not in lemmas(word) and not word.endswith(("ed", "ing")))


@breaks("JJR", "JJS", "RBR", "RBS")
def comparing(word: Token) -> ErrorPatterns:
    lower = word.lower_
    is_top = word.tag_.endswith("S")
    extra, ending = ("most", "est") if is_top else ("more", "er")
    use = "to compare one with all the others" if is_top else "to compare two things"
    if lower in ("more", "most"):
        adjective = near(word, 1)
        if adjective is not None and adjective.tag_ == "JJ" and word.head == adjective:
            place = between(word, adjective)
            if not forms(adjective.lower_, "JJR"):
                reason = f"{q(adjective)} is a long word, so it takes {q(extra)} and no ending"
                yield error("comparing", place, with_ending(adjective.lower_, ending), reason, sure=True)
            yield error("comparing", word, ("more" if is_top else "most", ""), f"use {q(extra)} {use}")
        return
    plain = _PLAIN.get(lower, lemma(word))
    if plain == lower or lower in ("less", "least"):
        return
    reason = f"{q(lower)} already compares, so we do not add {q(extra)}"
    yield error("comparing", word, f"{extra} {said(word)}", reason, sure=True)
    reason = f"{q(plain)} becomes {q(lower)}, without {q(extra)}"
    made_up = with_ending(plain, ending) if lower in _PLAIN else None
    yield error("comparing", word, (f"{extra} {plain}", made_up), reason, sure=True)
    than = near(word, 1) if word_at(word, 1) == "than" else None
    yield error("comparing", word, (plain, form(plain, "JJR" if is_top else "JJS")), f"use {q(lower)} {use}", sure=than)


@breaks("IN")
def than(word: Token) -> ErrorPatterns:
    if word.lower_ == "than":
        others = ("of", "as", "to", "from", "like")
        yield error("comparing", word, "that", "when we compare two things, we use “than”", sure=True, also=others)
    elif word.lower_ == "as" and (word_at(word, -2) in ("as", "same") or word_at(word, -1) == "same"):
        reason = "we say “as … as” and “the same as”"
        yield error("comparing", word, ("than", "like", "that"), reason, sure=True)


@breaks("JJ", "RB", "NN", "VB")
def negative_prefix(word: Token) -> ErrorPatterns:
    for prefix in _NEGATIVE_PREFIXES:
        stem = word.lower_.removeprefix(prefix)
        if stem != word.lower_ and len(stem) > 3 and zipf(stem) >= _COMMON_ZIPF and lemmas(stem):
            wrong = [other + stem for other in _NEGATIVE_PREFIXES if other != prefix]
            rare = [other for other in wrong if zipf(other) < min(_COMMON_ZIPF, zipf(word.lower_) - 0.5)]
            reason = f"the opposite of {q(stem)} starts with {prefix}-"
            typical = rare[:1] if word.pos_ == "ADJ" and "ADJ" in lemmas(stem) else None
            yield error("negative-prefix", word, typical, reason, sure=True, also=rare)


@breaks("NNP", "JJ")
def country(word: Token) -> ErrorPatterns:
    if people := NATIONALITIES.get(word.text):
        reason = f"{q(word)} is the place, and {q(people)} is for its people and things"
        yield error("country-or-people", word, people, reason, sure=word.dep_ == "pobj")
    elif place := COUNTRIES.get(word.text):
        reason = f"{q(word)} is for the people and things of a place, and {q(place)} is the place"
        yield error("country-or-people", word, place, reason)
