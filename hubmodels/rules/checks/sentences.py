"""Checks of whole sentences: missing and doubled parts."""

from spacy.tokens import Token

from hubmodels.rules.checks.registry import Fix, check, fix
from hubmodels.rules.conjugation import present
from hubmodels.rules.forms import form, is_always_countable, lemmas
from hubmodels.rules.syntax import PERSONAL, tensed, written_sentence
from hubmodels.rules.token_patterns import BE, STOP, SUBJECT
from hubmodels.rules.tokens import among, between, full_form, lemma, tag_at, word_at
from hubmodels.rules.vocabulary import CLAUSE_NOUNS, PEOPLE, TAKES_CLAUSE


@check(f"the /JJ~? noun=/NN|NNS that|which {SUBJECT} verb=/VB[DPZ] pronoun=it|them {STOP}|yesterday|last|is|was")
def doubled_object(noun: Token, verb: Token, pronoun: Token) -> Fix | None:
    is_thing = is_always_countable(lemma(noun)) and lemma(noun) not in PEOPLE | CLAUSE_NOUNS
    is_same = (noun.tag_ == "NNS") == (pronoun.lower_ == "them") and lemma(verb) not in TAKES_CLAUSE | {"give", "send"}
    is_told = any(lemma(token) in TAKES_CLAUSE | {"so", "such"} for token in noun.doc[noun.sent.start : noun.i])
    return fix("said-twice", pronoun, "") if is_thing and is_same and not is_told else None


@check(
    f"^ last=however {SUBJECT}|there|the|this|some|many|if",
    "^ last=moreover|furthermore|firstly|secondly|thirdly [a-z]+",
    "^ for last=example|instance [a-z]+",
    "^ in last=conclusion|addition !to|of [a-z]+",
    "^ on the other last=hand [a-z]+",
    "^ first of last=all [a-z]+",
    "^ to sum last=up i|we|the|it|there",
)
def opening_comma(last: Token) -> Fix | None:
    return fix("comma-after-opening", last, f"{last},") if last.whitespace_ and last.i < len(last.doc) - 3 else None


@check(
    "^ be=is|was very|really|not|also? /JJ|JJR to|that",
    "^ be=is|was very|really|not|too? raining|snowing|cold|hot|sunny|windy|late|dark",
    "because be=is|was very|really|not? /JJ|JJR to",
    "because be=is|was very|really|not|too? raining|cheap|expensive|easy|difficult|important|fun|late|cold|hot",
)
def missing_it(be: Token) -> Fix | None:
    return None if written_sentence(be)[-1].text != "." else fix("missing-subject", be, f"it {be.lower_}")


@check(
    "^ be=are|were many|some|several|a|two|three",
    "^ be=is|was a|an /JJ? /NN in|near|on|at|next",
    "^ in|near my|our|your|their|this /JJ? /NN ,? be=is|are|was|were not|no|many|lots",
)
def missing_there(be: Token) -> Fix | None:
    sentence = written_sentence(be)
    is_statement = sentence[-1].text == "." and tensed(sentence) == 1
    return fix("missing-subject", be, f"there {be.lower_}") if is_statement else None


@check(
    f"^ my|your|his|her|our|the|this /JJ? subject=/NN|NNS word=very|really|too /JJ {STOP}|and|today|for",
    f"^ subject={SUBJECT} word=very|so|too /JJ !/VB~",
    f"^ subject=i|he|she|it|we|they word=/JJ {STOP}|of|about|with|at|in|to|today",
    "^ subject=i|he|she|we|they word=[a-z]+ing/VBG",
    "^ my|your|his|her|our|the /JJ? subject=/NN|NNS word=[a-z]+ing/VBG _* _* now|moment|today [.]",
    "^ subject=he|she word=a|an|from",
)
def missing_be(subject: Token, word: Token) -> Fix | None:
    sentence = written_sentence(word)
    is_verb = word.tag_ == "JJ" and "VERB" in lemmas(word.lower_)
    if tensed(sentence) or is_verb or sentence[-1].text != ".":
        return None
    return fix("missing-be", word, f"{present('be', subject)} {word}")


@check(
    "^ my|your|his|her|our|the /JJ~? noun=/NN|NNS /NNP? pronoun=he|she|they verb=/VBZ|VBP|VBD",
    "^ my|the /JJ~? noun=/NN|NNS who inner=/VB[DPZ] /RB|IN|DT|JJ|NN~|PRP[$]* pronoun=he|she|they verb=/VBZ|VBP|VBD",
)
def doubled_subject(noun: Token, pronoun: Token, verb: Token, inner: Token | None = None) -> Fix | None:
    is_doubled = lemma(noun) in PEOPLE and (noun.tag_ == "NNS") == (pronoun.lower_ == "they") and verb.is_alpha
    has_no_other_verb = tensed(written_sentence(verb)) == (2 if inner else 1)
    is_reported = inner is not None and lemma(inner) in TAKES_CLAUSE
    return fix("said-twice", pronoun, "") if is_doubled and has_no_other_verb and not is_reported else None


@check(
    f"/NN|NNS where {SUBJECT} verb=/VB[DPZ] /RP|VBN? word=there {STOP}|is|was",
    f"^ the /NN who|whom|that? {SUBJECT} {BE}? verb=/VB~ to|with|about|for word=him|her|it|them is|was",
    f"/NN who|whom i|we|you verb=/VB[DP] you|him|us? to|with|about word=him|her {STOP}",
    f"{BE} too /JJ for? me|us|him|her|them? to verb=/VB word=it|them {STOP}",
)
def doubled_place_or_object(verb: Token, word: Token) -> Fix | None:
    # "It is too late to do it" and "he is too weak to lift it" have an object of their own.
    subject = written_sentence(verb)[0].head
    is_own = word_at(verb, -1) == "to" and (
        subject.tag_ not in ("NN", "NNS") or lemma(subject) in PEOPLE or among(verb.sent, ("for",)) is None
    )
    return None if is_own else fix("said-twice", word, "")


@check("^ first=although|though|because|since")
def joined_twice(first: Token) -> Fix | None:
    second = among(written_sentence(first), ("but",) if "though" in first.lower_ else ("so",))
    if second is None or not (word_at(second, 1) in PERSONAL or tag_at(second, 1) in ("DT", "PRP$")):
        return None
    earlier = first.doc[first.i : second.i - 1]
    is_one_clause = tensed(earlier) == 1 and among(earlier, (",",)) is None and word_at(second, -1) == ","
    return fix("said-twice", second, "") if is_one_clause else None


@check(
    "^ nobody|nothing helper=do|does|did negative=not verb=/VB",
    "helper=do|does|did negative=not adverb=never|hardly verb=/VB",
)
def negative_twice(helper: Token, negative: Token, verb: Token, adverb: Token | None = None) -> Fix:
    right = {"do": verb.lower_, "does": form(verb.lower_, "VBZ"), "did": form(verb.lower_, "VBD")}[helper.lower_]
    return fix("double-negative", between(helper, verb), right and f"{adverb or ''} {right}".strip())


@check("helper=can|could|have|has|will|would negative=not never|hardly")
def negative_adverb(helper: Token, negative: Token) -> Fix:
    return fix("double-negative", between(helper, negative), full_form(helper))


@check(f"not _* word=neither {STOP}")
def either(word: Token) -> Fix:
    return fix("double-negative", word, "either")
