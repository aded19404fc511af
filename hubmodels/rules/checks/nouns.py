"""Checks of articles and number."""

from spacy.tokens import Token

from hubmodels.rules.checks.registry import Fix, check, fix
from hubmodels.rules.forms import NEVER_COUNTED, UNCOUNTABLE, form, indefinite_article, is_always_countable, lemmas
from hubmodels.rules.syntax import noun_after
from hubmodels.rules.token_patterns import BE, STOP, any_of
from hubmodels.rules.tokens import between, lemma, tag_at, word_at, words
from hubmodels.rules.vocabulary import TIME_UNITS
from hubmodels.text.lexicon import is_ordinary_word, is_word, zipf
from hubmodels.text.word_classes import NUMBER_WORDS

_NEVER_COUNTED = any_of(NEVER_COUNTED)
_NOT_A_MODIFIER = "!/NN~|JJ~|HYPH|POS|VBG|VBN !old|and|or"
_JOBS = (
    "accountant|actor|actress|architect|artist|dentist|doctor|driver|engineer|farmer|journalist|lawyer|mechanic|"
    "musician|nurse|pilot|policeman|programmer|scientist|singer|student|teacher|waiter|waitress|writer"
)
_UNITS = TIME_UNITS | words("time thing way reason person place")
_ALSO_SINGULAR = words("means series species data media kinds types")
# British and American speakers differ on these.
_EITHER_ARTICLE = ("histor", "herb", "homage", "horr", "hero", "habit")


@check("article=a|an word=[a-z]+/JJ~|NN|NNP|RB|VBG|VBN|CD")
def a_or_an(article: Token, word: Token) -> Fix | None:
    noun = noun_after(article)
    right = indefinite_article(word.text)
    is_letter = article.text == "A" and not article.is_sent_start
    is_and = article.lower_ == "an" and tag_at(article, -1).startswith(("NN", "JJ"))
    is_spelt_out = len(word) == 3 and word.is_upper and article.text.islower() and not is_ordinary_word(word.lower_)
    is_clear = (
        len(word) > 2 and (word.text[1:].islower() or is_spelt_out) and is_word(word.text) and word.lower_ != "another"
    )
    if word.lower_ == "other":
        return fix("word-breaks", between(article, word), "another") if tag_at(word, 1) != "NNS" else None
    if right == article.lower_ or is_letter or is_and or not is_clear or word.lower_.startswith(_EITHER_ARTICLE):
        return None
    is_bare_adjective = word.tag_ == "JJ" and noun in (None, word) and word_at(word, 1) in (",", ".", "because")
    has_no_article = is_bare_adjective or (noun is not None and (noun.tag_ == "NNS" or noun.lower_ in UNCOUNTABLE))
    return None if has_no_article or not article.whitespace_ else fix("a-an", article, right)


@check(f"/PRP|NN|NNP am|is|was noun={_JOBS} {STOP}|at|in|and", f"to be|become noun={_JOBS} {STOP}|at|in|and|because")
def job(noun: Token) -> Fix | None:
    return fix("article-singular", noun, f"{indefinite_article(noun.text)} {noun}") if noun.text.islower() else None


@check(
    f"on|from|use|using|surf|surfing word=internet {_NOT_A_MODIFIER}",
    f"in|around|over word=world {_NOT_A_MODIFIER}",
    f"in|at|{BE}|have|has word=same /NN~|IN",
)
def only_one(word: Token) -> Fix | None:
    is_name = word.lower_ == "world" and not word.text.islower()
    return None if is_name else fix("the-only-one", word, f"the {word}")


@check("/VB~|IN word=lot of")
def a_lot(word: Token) -> Fix | None:
    return fix("article-singular", word, "a lot") if word.text == "lot" and tag_at(word, -1) != "VBG" else None


@check(
    f"before=_ noun=(?:{_NEVER_COUNTED}|evidence|garbage|pollution|rubbish|slang|software)s",
    f"before=many noun={_NEVER_COUNTED}|money|researches|traffic {_NOT_A_MODIFIER}",
)
def uncountable_plural(before: Token, noun: Token) -> Fix | None:
    single = noun.text.removesuffix("es" if noun.lower_ == "researches" else "s")
    if before.lower_ == "many":
        amount = "much" if word_at(before, -1) in ("how", "too", "so", "as") else "a lot of"
        return fix("uncountable", between(before, noun), f"{amount} {single}")
    is_counted = before.like_num or before.lower_ in ("these", "those", "few", "several") or noun.pos_ == "VERB"
    return None if is_counted or word_at(noun, 1) in ("are", "were") else fix("uncountable", noun, single)


@check(f"article=a|an adjective=/JJ? noun={_NEVER_COUNTED}|news|weather {_NOT_A_MODIFIER} !/VBZ")
def uncountable_article(article: Token, adjective: Token | None, noun: Token) -> Fix | None:
    if noun.lower_ == "knowledge" or (adjective is not None and adjective.lower_ in ("little", "few")):
        return None
    return fix("no-a-with-plural", article, "") if adjective else fix("uncountable", article, "some")


@check(
    f"amount={any_of(NUMBER_WORDS - {'zero'})}|many|several|these|few /JJ* noun=[a-z]+/NN {_NOT_A_MODIFIER}",
    f"amount=one of the|my|your|his|her|our|their most? /JJ~* noun=[a-z]+/NN {_NOT_A_MODIFIER}",
    f"for amount=[2-9]|[1-9][0-9] noun={any_of(TIME_UNITS)} {_NOT_A_MODIFIER}",
)
def plural(amount: Token, noun: Token) -> Fix | None:
    word = noun.lower_
    is_countable = (is_always_countable(word) or word in _UNITS) and word in lemmas(word).get("NOUN", ())
    is_amount = word == "total" or (word == "time" and amount.lower_ == "few")
    is_countable = is_countable and not is_amount and word_at(noun, -1) not in ("next", "last", "free")
    is_group = word in words("family team group class crew head dozen couple percent hundred thousand million")
    is_label = amount.like_num and tag_at(amount, -1) in ("NN", "NNP", "HYPH")
    is_modifier = word_at(amount, -1) in ("a", "an", "top")
    if not is_countable or is_group or is_label or is_modifier or amount.dep_ == "nsubj" or not noun.text.islower():
        return None
    return fix("plural-after-quantity", noun, form(word, "NNS"))


@check(f"word=this /JJ* noun=/NNS {_NOT_A_MODIFIER}")
def these(word: Token, noun: Token) -> Fix | None:
    is_plural = lemma(noun) != noun.lower_ and noun.lower_ not in _ALSO_SINGULAR
    is_verb = "VERB" in lemmas(noun.lower_) and word.head.dep_ not in ("dobj", "pobj")
    is_clear = word.dep_ == "det" and word.head == noun and word_at(noun, 1) not in ("is", "was", "has")
    return fix("this-these", word, "these") if is_plural and is_clear and not is_verb else None


@check(f"too|so|how word=much noun=/NNS {_NOT_A_MODIFIER}")
def many(word: Token, noun: Token) -> Fix | None:
    is_subject = word_at(word, -1) == "how" or noun.dep_.startswith("nsubj")
    is_plural = noun.lower_ == "people" or lemma(noun) != noun.lower_
    return fix("much-many", word, "many") if is_plural and not is_subject else None


@check(f"word=every|each noun=/NNS {_NOT_A_MODIFIER}")
def singular(word: Token, noun: Token) -> Fix | None:
    is_clear = word.head == noun and word.dep_ == "det" and noun.dep_ in ("pobj", "dobj", "npadvmod")
    return fix("singular", noun, lemma(noun)) if is_clear and noun.text.islower() else None


@check(f"once|twice|times noun=day|week|month|year {_NOT_A_MODIFIER}", "^ what noun=/JJ /NN _* _* [!]")
def missing_a(noun: Token) -> Fix | None:
    is_counted = noun.tag_ == "NN" or noun.nbor().lower_ not in UNCOUNTABLE
    return fix("article-singular", noun, f"{indefinite_article(noun.text)} {noun}") if is_counted else None


@check("^ word=sun|moon|sky|weather /VBZ|VBD", f"{BE} word=/JJS /NN in|of")
def missing_the(word: Token) -> Fix | None:
    return None if word.lower_ in ("best", "most", "least") else fix("the-only-one", word, f"the {word.lower_}")


@check(
    f"{BE}|in|to|at|of my|your|his|her|our owner=(?:mother|father|sister|brother|friend|uncle|aunt|mom|dad|parent)s "
    f"[a-z]+/NN|VBP {STOP}|and",
    f"^ both? my|your|his|her|our owner=(?:mother|father|sister|brother|friend|uncle|aunt|mom|dad|parent)s "
    f"[a-z]+/NN|NNS {BE}",
    "owner=childrens|womens|mens /NN|NNS",
)
def owner(owner: Token) -> Fix | None:
    if word_at(owner, 1) in ("today", "yesterday", "tomorrow", "tonight", "everyday", "online"):
        return None
    return fix("apostrophe-possessive", owner, "parents'" if owner.lower_ == "parents" else f"{owner.text[:-1]}'s")


@check("/VB~|IN name=[a-z]+s/NNP~ new|old|best|first|favou?rite|little|big|younger|older /NN|NNS")
def named_owner(name: Token) -> Fix | None:
    stem = name.text[:-1]
    is_first_name = name.text.istitle() and "NOUN" not in lemmas(stem.lower()) and zipf(stem) > zipf(name.text) + 0.7
    return fix("apostrophe-possessive", name, f"{stem}'s") if is_first_name else None


@check(f"word=her|your|our|their mark=is|'s {STOP}")
def hers(word: Token, mark: Token) -> Fix | None:
    return fix("apostrophe-possessive", between(word, mark), f"{word}s") if mark.text == "'s" else None
