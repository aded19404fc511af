"""Articles and other determiners."""

from spacy.tokens import Token

from hubmodels.rules.collocations import PHRASES
from hubmodels.rules.error_patterns import ErrorPatterns, breaks, error
from hubmodels.rules.forms import UNCOUNTABLE, form, indefinite_article, is_always_countable
from hubmodels.rules.quoting import q, said
from hubmodels.rules.syntax import child, is_plural, noun_after, of_object, phrase_start
from hubmodels.rules.tokens import among, between, lemma, near, word_at, words
from hubmodels.rules.vocabulary import BARE_PHRASES, DAYS, MONTHS, ONE_OF_A_KIND

_A = ("a", "an")
_AMOUNTS = words("lot few little bit couple")
_ONLY_ONE = words("same only first second third last next whole main following")
_TWINS = {"this": "these", "these": "this", "that": "those", "those": "that", "another": "other", "other": "another"}
_COUNTING = {"many": "much", "few": "little", "fewer": "less"}
_NOT_COUNTING = {value: key for key, value in _COUNTING.items()}


def _needs_article(noun: Token) -> bool:
    is_in_phrase = noun.dep_ == "conj" or noun.head.lower_ in ("by", "of", "as", "from", "to", "per")
    return noun.tag_ == "NN" and is_always_countable(noun.lower_) and not is_in_phrase


@breaks("DT")
def indefinite(article: Token) -> ErrorPatterns:
    following = near(article, 1)
    if article.lower_ not in ("a", "an") or following is None:
        return
    if following.text.isalnum() and indefinite_article(following.text) == article.lower_:
        is_an = article.lower_ == "an"
        reason = f"{q(following)} starts with a {'vowel' if is_an else 'consonant'} sound"
        yield error("a-an", article, "a" if is_an else "an", reason, following, sure=True)
    noun = noun_after(article)
    if following.lower_ in _AMOUNTS and (noun is None or noun.tag_ != "NN" or noun == following):
        reason = f"the phrase is {q(f'a {following.lower_}')}"
        yield error("article-singular", article, "", reason, sure=following.lower_ in ("lot", "bit"), also=["the"])
    elif following.lower_ in ("hundred", "thousand", "million"):
        yield error("article-singular", article, "", f"we say {q(f'a {following.lower_}')}")
    elif noun is not None and noun.tag_ in ("NN", "NNP"):
        reason = f"{q(noun)} is singular and we can count it here, so it needs “a” or “an”"
        yield error("article-singular", article, "", reason, noun, sure=_needs_article(noun))
        reason = f"you mean any {q(noun)}, or one that is new to the reader"
        yield error("article-singular", article, "the", reason, noun)
        yield error("article-singular", article, "one", "use “one” only when the number is important", noun)


@breaks("DT")
def definite(the: Token) -> ErrorPatterns:
    following = near(the, 1)
    if the.lower_ != "the" or following is None:
        return
    noun = noun_after(the)
    inner = between(following, noun or following)
    a = indefinite_article(following.text) if following.is_alpha else "a"
    best = next((token for token in inner if token.tag_ in ("JJS", "RBS")), None)
    if (word := best or among(inner, _ONLY_ONE)) is not None:
        reason = f"we use “the” before {'a superlative like ' if best else ''}{q(word)}"
        is_sure = noun is not None and (best is not None or word.lower_ == "same") and word.lower_ != "most"
        yield error("the-only-one", the, "", reason, word, sure=is_sure, also=_A)
    elif noun is None:
        yield error("the-known", the, "", "use “the” when the reader knows which you mean", also=_A)
    elif noun.lower_ in ONE_OF_A_KIND and len(inner) == 1:
        reason = f"we say {q('the ' + noun.text)}, because everyone knows which one you mean"
        is_sure = noun.head == near(the, -1) and noun.dep_ == "pobj"
        yield error("the-only-one", the, "", reason, noun, sure=is_sure, also=_A)
    elif noun.pos_ == "PROPN":
        yield error("the-only-one", the, "", f"the name {q(inner)} is used with “the”", noun, also=_A)
    else:
        detail = next((token for token in noun.rights if token.dep_ == "relcl" or token.lower_ == "of"), None)
        if detail is not None:
            reason = f"the words after {q(noun)} tell the reader which you mean, so use “the”"
        else:
            reason = f"use “the” when the reader knows which {q(noun)} you mean"
        yield error("the-known", the, "", reason, noun, detail, sure=_needs_article(noun), also=_A)
        if noun.tag_ == "NN":
            yield error("the-known", the, a, reason, noun, detail)


@breaks("NN")
def bare_noun(noun: Token) -> ErrorPatterns:
    if noun.dep_ in ("compound", "nmod", "amod", "poss") or child(noun, "det") is not None:
        return
    first = phrase_start(noun)
    if not first.is_alpha or word_at(first, -1) in ("the", "a", "an", "-"):
        return
    word = said(first)
    before = near(first, -1)
    the = f"the {word}"
    a = f"{indefinite_article(word)} {word}"
    either_a = {f"a {first.lower_}", f"an {first.lower_}"}
    pair = f"{'' if before is None else lemma(before)} {between(first, noun).text.lower()}"
    if first.tag_ == "PRP$":
        yield error("no-article", first, (the, a), f"we use no article before {q(word)}", sure=True)
    elif first.lower_ in ("next", "last") and noun.dep_ == "npadvmod":
        yield error("no-article", first, the, f"we use no article before {q(said(between(first, noun)))}")
    elif noun.lower_ in ("breakfast", "lunch", "dinner") and first == noun:
        yield error("no-article", first, the, "we use no article with the names of meals", also=either_a)
    elif child(noun, "poss") is not None:
        return
    elif pair in BARE_PHRASES or pair in PHRASES:
        yield error("no-article", first, the, f"the phrase {q(pair)} has no article", before, also=either_a)
    elif noun.pos_ == "PROPN":
        is_date = noun.lower_ in DAYS or noun.lower_ in MONTHS
        yield error("no-article", first, the, f"the name {q(between(first, noun))} has no article", sure=is_date)
    elif noun.tag_ == "NNS":
        reason = f"{q(noun)} is plural, and “a” or “an” means one"
        if child(noun, "nummod") is None and first.lower_ not in ("few", "little", "lots", "more", "most"):
            yield error("no-a-with-plural", first, a, reason, noun, sure=True, also=either_a)
        yield error(
            "no-article", first, the, f"you mean {q(noun.lower_)} in general, not ones that the reader knows", noun
        )
    elif not is_always_countable(noun.lower_):
        reason = f"we do not count {q(noun)} here, so it has no “a” or “an”"
        yield error("no-a-with-plural", first, a, reason, noun, sure=noun.lower_ in UNCOUNTABLE, also=either_a)
        yield error("no-article", first, the, f"you mean {q(noun.lower_)} in general, so use no article", noun)


@breaks("DT")
def second_determiner(word: Token) -> ErrorPatterns:
    if word.lower_ in ("a", "an", "another", "each", "every", "any", "some", "this", "these") and word.dep_ == "det":
        wrong = f"the {word.lower_}"
        reason = f"we use no article before {q(word.lower_)}"
        yield error("no-article", word, wrong, reason, sure=True, also=(f"a {word.lower_}", f"an {word.lower_}"))


@breaks("VBG")
def activity(verb: Token) -> ErrorPatterns:
    if verb.dep_ in ("csubj", "pcomp", "xcomp", "advcl") and not verb.n_lefts:
        yield error(
            "no-article", verb, f"the {said(verb)}", "we use no article before an -ing form that names an activity"
        )


@breaks("JJ")
def no_noun(adjective: Token) -> ErrorPatterns:
    first = adjective.left_edge
    if adjective.dep_ == "acomp" and adjective.tag_ == "JJ" and first.is_alpha:
        reason = f"no noun comes after {q(adjective)}, so it needs no article"
        wrong = f"{indefinite_article(first.text)} {said(first)}"
        yield error("no-article", first, wrong, reason, adjective, sure=True, also=[f"a {first.lower_}"])


@breaks("DT", "JJ", "RB")
def matching_determiner(word: Token) -> ErrorPatterns:
    lower = word.lower_
    noun = noun_after(word)
    if noun is None:
        return
    is_many = noun.tag_ in ("NNS", "NNPS")
    if lower in _TWINS and is_many == (lower in ("these", "those", "other")):
        reason = f"{q(noun)} is {'plural' if is_many else 'singular'}, so it goes with {q(lower)}"
        is_sure = lower != "other" or phrase_start(noun) == word
        yield error("this-these", word, _TWINS[lower], reason, noun, sure=is_sure)
        if lower == "other":
            yield error("this-these", word, "others", "“other” has no -s before a noun", noun, sure=True)
    elif lower in _COUNTING and is_many:
        reason = f"we can count {q(noun)}, so use {q(lower)}"
        yield error("much-many", word, _COUNTING[lower], reason, noun, sure=lower == "many")
    elif lower in _NOT_COUNTING and not is_many and not is_always_countable(noun.lower_):
        reason = f"we cannot count {q(noun)}, so use {q(lower)}"
        yield error("much-many", word, _NOT_COUNTING[lower], reason, noun, sure=True)


@breaks("NN")
def amount(noun: Token) -> ErrorPatterns:
    """Both words change in "many homeworks", and in "an advice"."""
    if noun.lower_ not in UNCOUNTABLE:
        return
    for length in (1, 2, 3):
        start = noun.doc[max(0, noun.i - length) : noun.i]
        if start.text.lower() in ("much", "some", "lots of", "a lot of", "a piece of"):
            plural = form(noun.lower_, "NNS") or noun.text
            wrong = [f"many {plural.removesuffix('s')}s", f"{indefinite_article(noun.text)} {noun}"]
            reason = f"we cannot count {q(noun)}, so it has no plural and does not go with “a” or “many”"
            place = between(start[0], noun)
            yield error("uncountable", place, wrong, reason, noun, sure=True, also=[f"many {noun.lower_}"])


@breaks("NN")
def a_lot_of(lot: Token) -> ErrorPatterns:
    if lot.lower_ == "lot" and word_at(lot, -1) == "a" and word_at(lot, 1) == "of" and (noun := of_object(lot)):
        place = between(lot.nbor(-1), lot.nbor())
        if is_plural(noun):
            yield error("much-many", place, "much", f"we can count {q(noun)}, so it does not go with “much”", noun)
        else:
            yield error("much-many", place, "many", f"we cannot count {q(noun)}, so it does not go with “many”", noun)
            if among(lot.sent, ("not", "n't", "?")) is None:
                yield error("much-many", place, "much", "“much” is for questions and negatives", noun)
