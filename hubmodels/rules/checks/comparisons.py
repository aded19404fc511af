"""Checks of comparatives and superlatives."""

from spacy.tokens import Token

from hubmodels.rules.checks.registry import Fix, check, fix
from hubmodels.rules.forms import form, forms, lemmas
from hubmodels.rules.token_patterns import BE, STOP, SUBJECT, any_of
from hubmodels.rules.tokens import between, tag_at, word_at

_SHORT = (
    "bad|big|busy|cheap|clean|cold|easy|fast|funny|good|happy|hard|healthy|heavy|high|hot|large|long|nice|old|"
    "pretty|quick|rich|safe|short|slow|small|smart|strong|tall|warm|young"
)
_MADE_UP = {"badder": "worse", "baddest": "worst", "gooder": "better", "goodest": "best", "worser": "worse"}


@check(
    "/JJR|RBR word=then me|him|us|them|ever|before|others",
    "rather word=then !,",
    "more|less word=then /CD",
    f"{BE} /RB? /JJR word=then the|my|your|his|her|our|their",
    f"/JJR word=that me|him|us|them {STOP}",
)
def than(word: Token) -> Fix:
    return fix("sound-alikes" if word.lower_ == "then" else "comparing", word, "than")


@check("extra=more word=[a-z]+er|worse !/NN~|JJ|HYPH", "extra=most word=[a-z]+est|worst !-")
def double_comparison(extra: Token, word: Token) -> Fix | None:
    tag = "JJR" if extra.lower_ == "more" else "JJS"
    is_compared = any(word.lower_ in forms(base, tag) for base in lemmas(word.lower_).get("ADJ", ()))
    is_amount = word.lower_ in ("later", "earlier", "further", "longer") or word.pos_ == "NOUN"
    # In "the more, the better", "more" belongs to "the".
    is_paired = tag == "JJR" and word_at(extra, -1) == "the"
    return fix("comparing", extra, "") if is_compared and not is_amount and not is_paired else None


@check(
    f"{BE}|be|feel|feels|become|became|get much|even|not? extra=more word={_SHORT} than|in|now|and|{STOP}",
    f"the extra=most word={_SHORT} !-|/JJ|CC|,",
)
def short_adjective(extra: Token, word: Token) -> Fix | None:
    # "More lucky than clever" compares two qualities, and "the most good" is an amount.
    if word_at(word, 1) == "than" and tag_at(word, 2) == "JJ" and not tag_at(word, 3).startswith("NN"):
        return None
    if word.lower_ == "good" and not tag_at(word, 1).startswith("NN") and extra.lower_ == "most":
        return None
    return fix("comparing", between(extra, word), form(word.lower_, "JJR" if extra.lower_ == "more" else "JJS"))


@check(f"word={any_of(_MADE_UP)}")
def made_up(word: Token) -> Fix:
    return fix("comparing", word, _MADE_UP[word.lower_])


@check("as /JJ|RB word=than", f"as /JJ|RB word=like|that me|him|her|us|them|you|mine {STOP}", "the same word=than")
def as_as(word: Token) -> Fix:
    return fix("comparing", word, "as")


@check(
    "the word=/JJR /NN in the world|class|city|country|school",
    f"the word=/JJR /NN {SUBJECT} have|has ever",
    "the word=/JJR of the|my|your|his|her|our|their? all|three|four|five|six",
)
def superlative(word: Token) -> Fix | None:
    base = next(iter(lemmas(word.lower_).get("ADJ", ())), None)
    return fix("comparing", word, form(base, "JJS")) if base and word.lower_ not in ("more", "less", "lower") else None
