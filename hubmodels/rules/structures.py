"""Structures that earn praise, the hardest first. Each function names its structure and rule if the words are right.

An unmarked sentence is often still wrong, so a pattern takes in only words whose forms it has checked.
"""

from spacy.tokens import Token

from hubmodels.rules.collocations import TAKES
from hubmodels.rules.forms import UNCOUNTABLE, form, forms, indefinite_article, is_regular_past, lemmas
from hubmodels.rules.syntax import PERSONAL, tensed
from hubmodels.rules.token_patterns import ADVERB, BE, DETERMINER, PERSON, SUBJECT, Patterns, any_of
from hubmodels.rules.tokens import among, full_form, lemma, tag_at, word_at, words
from hubmodels.rules.vocabulary import DAYS, MONTHS, PEOPLE, STATES, past_time
from hubmodels.text.word_classes import NUMBER_WORDS

ADJECTIVE_FIRST = "an adjective before its noun"
_PLURAL_NOUN = "my|your|his|her|our|their|the|more? /NNS"
_PASSIVE = "allowed|asked|born|built|called|chosen|given|invited|made|sent|sold|taken|taught|told|written"
_NOT_DESCRIBING = words("other few little same own much many more main only first last next whole")
_SELDOM_COUNTED = UNCOUNTABLE | words(
    "air chocolate clothing coffee english food grammar hair help milk nature people permission police rain shopping "
    "snow staff tea technology training transport transportation travel vocabulary water work writing"
)
_NO_NOUN = "!/NN~|JJ|HYPH|POS"
_PLACES = "beach|cinema|gym|hospital|library|market|museum|park|restaurant|station|supermarket|theatre|zoo"

Named = tuple[str, str]
structure: Patterns[Named] = Patterns()


def _agrees(subject: Token, verb: Token) -> bool:
    word = full_form(verb)
    is_single = subject.lower_ in ("he", "she", "it")
    if subject.dep_ not in ("nsubj", "nsubjpass") or word_at(subject, -1) in ("and", "or", "of"):
        return False
    if subject.lower_ == "i" and lemma(verb) == "be":
        return word in ("am", "was")
    return word != "am" and is_single == (word == "was" or word in forms(lemma(verb), "VBZ"))


def _is_form(verb: Token, tag: str) -> bool:
    return verb.lower_ in forms(lemma(verb), tag)


def _is_adjective(word: Token) -> bool:
    return word.lower_ in lemmas(word.lower_).get("ADJ", ()) and word.lower_ not in _NOT_DESCRIBING


def _describes(adjective: Token | None) -> bool:
    """Whether "bored" or "boring" is meant cannot be checked."""
    return adjective is None or (_is_adjective(adjective) and not adjective.lower_.endswith(("ed", "ing")))


def _is_one(article: Token, adjective: Token | None, noun: Token) -> bool:
    """Whether "a" or "an" suits its noun and the next sound."""
    is_countable = noun.lower_ in lemmas(noun.lower_).get("NOUN", ()) and noun.lower_ not in _SELDOM_COUNTED
    sounds_right = indefinite_article(article.nbor().text) == article.lower_
    return is_countable and sounds_right and (adjective is None or _is_adjective(adjective))


def _is_many(noun: Token) -> bool:
    is_plural = noun.lower_ != lemma(noun) and noun.lower_ == form(lemma(noun), "NNS")
    return noun.lower_ == "people" or (is_plural and lemma(noun) not in UNCOUNTABLE)


@structure(f"{PERSON} should|could|would|might|must not? have verb=/VBN")
def modal_perfect(verb: Token) -> Named | None:
    is_right = _is_form(verb, "VBN") and not _is_form(verb, "VB") and among(verb.lefts, ("if",)) is None
    return ("“would have”, “could have” or “should have”", "imagined") if is_right else None


@structure(
    "if i were you , i would not? verb=/VB",
    f"if {PERSON} had {_PLURAL_NOUN} , {PERSON} would|could not? verb=/VB",
    f"if {PERSON} had more time|money , {PERSON} would|could not? verb=/VB",
)
def second_conditional(verb: Token) -> Named | None:
    return ("“if” with “would”", "imagined") if _is_form(verb, "VB") else None


@structure(f"if subject={SUBJECT} verb=/VBP|VBZ hard|more|well|them|late? , {SUBJECT} will not? result=/VB")
def first_conditional(subject: Token, verb: Token, result: Token) -> Named | None:
    return ("“if” with “will”", "present-after-if") if _agrees(subject, verb) and _is_form(result, "VB") else None


@structure(f"subject={SUBJECT} have=have|has not? {ADVERB}|already|ever? been? verb=/VBN|VBG")
def present_perfect(subject: Token, have: Token, verb: Token) -> Named | None:
    is_right = _is_form(verb, "VBG" if word_at(verb, -1) == "been" else "VBN") and verb.lower_ not in ("got", "been")
    up_to_now = among(verb.children, words("never ever already always yet"))
    if (since := among(verb.children, ("since",))) is not None and word_at(since, 1).isdigit():
        up_to_now = since if len(word_at(since, 1)) == 4 else None
    is_right = is_right and up_to_now is not None and past_time(verb) is None and _agrees(subject, have)
    return ("the present perfect", "present-perfect") if is_right else None


@structure(
    f"subject={SUBJECT} be={BE} not? verb={_PASSIVE} !{DETERMINER}",
    f"can|should|must|will not? be verb={_PASSIVE} !{DETERMINER}",
)
def passive(verb: Token, subject: Token | None = None, be: Token | None = None) -> Named | None:
    agrees = subject is None or be is None or _agrees(subject, be)
    has_time = verb.lower_ != "born" or word_at(verb, -1) in ("was", "were")
    return ("the passive", "passive") if agrees and has_time and tag_at(verb, 1) not in ("NN", "NNS") else None


@structure("noun=/NNS who verb=/VBP", "noun=someone|somebody|anyone|everyone who verb=/VBZ")
def relative(noun: Token, verb: Token) -> Named | None:
    is_right = lemma(noun) in PEOPLE and _is_form(verb, verb.tag_) and verb.lower_ != "am" and verb.pos_ == "VERB"
    return ("“who” to say more about a person", "relative-pronoun") if is_right and noun.lower_ != "persons" else None


@structure(
    "instead of verb=/VBG", "forward to verb=/VBG", "without verb=/VBG", "interested in verb=/VBG", "good at verb=/VBG"
)
def ing_after_preposition(verb: Token) -> Named | None:
    is_right = _is_form(verb, "VBG") and verb.dep_ == "pcomp"
    return ("-ing after a preposition", "ing-after-preposition") if is_right else None


@structure("one of the best|biggest|greatest noun=/NNS !/NN~", "one of the most adjective=/JJ noun=/NNS !/NN~")
def one_of_the(noun: Token, adjective: Token | None = None) -> Named | None:
    is_right = noun.lower_ == form(lemma(noun), "NNS") and not (adjective and forms(adjective.lower_, "JJR"))
    return ("“one of the” with a plural", "plural-after-quantity") if is_right else None


@structure("allows?|allowed|encourages?|encouraged|asked|told|wants?|wanted me|us|him|them|students|people to verb=/VB")
def verb_object_to(verb: Token) -> Named | None:
    return ("a verb with a person and “to”", "verb-to") if _is_form(verb, "VB") else None


@structure("it is|was very|not? important|easy|difficult|hard|better|possible|necessary to verb=/VB")
def adjective_to(verb: Token) -> Named | None:
    return ("“it is” with an adjective and “to”", "verb-to") if _is_form(verb, "VB") else None


@structure(f"{BE} much|far? word=/JJR than", f"{BE} much|far? more word=/JJ than")
def comparison(word: Token) -> Named | None:
    is_long = word.tag_ == "JJ" and not forms(word.lower_, "JJR") and len(word) > 6
    is_short = word.tag_ == "JJR" and word.lower_ not in ("more", "less")
    return ("a comparison with “than”", "comparing") if is_long or is_short else None


@structure(f"subject={PERSON} {ADVERB}? head=(?:enjoy|avoid|keep|love|like|hate)s?|finish|finishes verb=/VBG")
def verb_ing(subject: Token, head: Token, verb: Token) -> Named | None:
    is_right = _agrees(subject, head) and _is_form(verb, "VBG") and verb.dep_ == "xcomp"
    return ("a verb with -ing after it", "verb-ing") if is_right else None


@structure(
    "head=depend|depends|rely|focus|concentrate word=on !/VB|VBP",
    f"{BE} head=interested|afraid|proud|responsible|famous word=in|of|for !/VB|VBP",
    "head=participate|listen|deal word=in|to|with !/VB|VBP",
)
def own_preposition(head: Token, word: Token) -> Named | None:
    is_right = word.lower_ in TAKES.get(head.lower_, TAKES.get(lemma(head), ())) and head.pos_ in ("VERB", "ADJ")
    is_active = head.pos_ == "ADJ" or lemma(head.doc[max(0, head.i - 1)]) != "be"
    return ("a word with its own preposition", "word-preposition") if is_right and is_active else None


@structure(f"{PERSON} verb=/VBD")
def irregular_past(verb: Token) -> Named | None:
    base = lemma(verb)
    is_irregular = _is_form(verb, "VBD") and not is_regular_past(base, verb.lower_) and base != verb.lower_
    is_story = past_time(verb) is not None or sum(token.tag_ == "VBD" for token in verb.sent) > 1
    is_right = is_irregular and verb.pos_ == "VERB" and base not in STATES | {"do", "get", "say", "tell"} and is_story
    return ("an irregular verb in the past", "irregular-verb") if is_right else None


@structure("there are many|several|two|three noun=/NNS !/NN~")
def there_are(noun: Token) -> Named | None:
    return ("“there are” with a plural", "there-is-are") if noun.lower_ == form(lemma(noun), "NNS") else None


@structure(f"subject=he|she {ADVERB}? verb=[a-z]+/VBZ")
def third_person(subject: Token, verb: Token) -> Named | None:
    is_right = verb.pos_ == "VERB" and lemma(verb) not in ("be", "have", "do") and _agrees(subject, verb)
    is_present = all(token.tag_ != "VBD" for token in verb.sent)
    return ("-s on the verb after “he” or “she”", "agreement") if is_right and is_present else None


@structure(
    f"word=because subject={SUBJECT} verb={BE} not? very|so|really? adjective=/JJ {_NO_NOUN} !/VB~|IN|TO",
    f"word=because subject={PERSON} really? verb=(?:like|love|enjoy)(?:s|) it|them|him|you !/VB~",
    f"word=because subject={PERSON} really? verb=(?:like|love|want|need)(?:s|) to action=/VB",
)
def because(
    word: Token, subject: Token, verb: Token, adjective: Token | None = None, action: Token | None = None
) -> Named | None:
    is_joined = word.text.islower() and tensed(word.doc[word.sent.start : word.i]) > 0
    is_right = (
        is_joined and _describes(adjective) and _agrees(subject, verb) and (action is None or _is_form(action, "VB"))
    )
    return ("“because” to give a reason", "fragment") if is_right else None


@structure("i|we would like|love to verb=/VB", "could|would you please? verb=/VB me|us")
def polite(verb: Token) -> Named | None:
    is_right = _is_form(verb, "VB") and verb.lower_ not in words("like mind explain say suggest recommend")
    name = "“would like” or “would love” for a wish" if word_at(verb, -1) == "to" else "“would” or “could” to be polite"
    return (name, "imagined") if is_right else None


@structure(
    f"^ yesterday ,? {PERSON} verb=/VBD",
    f"^ last night|week|weekend|month|year|summer ,? {PERSON} verb=/VBD",
    f"^ two|three|four|five days|weeks|months|years ago ,? {PERSON} verb=/VBD",
)
def past_simple(verb: Token) -> Named | None:
    is_right = _is_form(verb, "VBD") and verb.pos_ == "VERB"
    return ("the past simple for a finished time", "past-simple") if is_right else None


@structure(f"subject={PERSON} {ADVERB}? head=(?:want|need|hope|like|love|plan)s?|decided|wanted|tried to verb=/VB")
def verb_to(subject: Token, head: Token, verb: Token) -> Named | None:
    is_right = (head.tag_ == "VBD" or _agrees(subject, head)) and _is_form(verb, "VB")
    return ("“to” before a second verb", "verb-to") if is_right else None


@structure(f"subject={PERSON} be=am|is|are not? going to verb=/VB")
def going_to(subject: Token, be: Token, verb: Token) -> Named | None:
    is_right = _agrees(subject, be) and _is_form(verb, "VB") and verb.lower_ not in ("school", "work", "bed")
    return ("“going to” for a plan", "future") if is_right else None


@structure(f"subject={PERSON} adverb=always|usually|often|never|sometimes verb=/VBP|VBZ")
def frequency(subject: Token, adverb: Token, verb: Token) -> Named | None:
    is_right = _agrees(subject, verb) and _is_form(verb, "VBZ" if verb.tag_ == "VBZ" else "VB") and verb.pos_ == "VERB"
    return (f"“{adverb.lower_}” before the verb", "word-place") if is_right else None


@structure(f"subject={PERSON} have=have|has|had to verb=/VB")
def have_to(subject: Token, have: Token, verb: Token) -> Named | None:
    is_right = (have.lower_ == "had" or _agrees(subject, have)) and _is_form(verb, "VB")
    return ("“have to” with a verb", "verb-to") if is_right else None


@structure(f"{BE} the word=/JJS /NN {_NO_NOUN}", f"{BE} the most word=/JJ /NN {_NO_NOUN}")
def superlative(word: Token) -> Named | None:
    is_long = word.tag_ == "JJ" and _is_adjective(word) and not forms(word.lower_, "JJS") and len(word) > 6
    is_short = word.tag_ == "JJS" and any(word.lower_ in forms(b, "JJS") for b in lemmas(word.lower_).get("ADJ", ()))
    return ("a superlative", "comparing") if (is_long or is_short) and word.lower_ not in ("most", "least") else None


@structure(f"subject={PERSON} do=do|does not verb=/VB !/VB~")
def negative(subject: Token, do: Token, verb: Token) -> Named | None:
    is_right = _agrees(subject, do) and _is_form(verb, "VB") and verb.pos_ == "VERB"
    return ("“do not” or “does not” before a verb", "do-support") if is_right else None


@structure(f"{PERSON} modal=can|should|must not? verb=/VB !/VB~")
def modal(modal: Token, verb: Token) -> Named | None:
    is_right = _is_form(verb, "VB") and verb.pos_ == "VERB" and modal.head == verb
    return (f"“{full_form(modal)}” with the base form of a verb", "base-form") if is_right else None


@structure(
    f"there is article=a|an adjective=/JJ? noun=/NN {_NO_NOUN} !of|and|,", f"there are a lot of noun=/NNS {_NO_NOUN}"
)
def there_is(noun: Token, article: Token | None = None, adjective: Token | None = None) -> Named | None:
    is_right = _is_one(article, adjective, noun) if article else _is_many(noun)
    return ("“there is” or “there are”", "there-is-are") if is_right else None


@structure(f"subject=i|he|she be=am|is [1-9][0-9]?|{any_of(NUMBER_WORDS)} years old !/NN~")
def age(subject: Token, be: Token) -> Named | None:
    return ("“be” to give an age", "set-phrase") if _agrees(subject, be) else None


@structure(
    f"word=on {any_of(DAYS)} {_NO_NOUN}",
    f"word=in {any_of(MONTHS)} {_NO_NOUN} !/CD",
    f"word=in the morning|afternoon|evening {_NO_NOUN} !of",
    "word=at /CD o'clock",
)
def time(word: Token) -> Named:
    return f"“{word.lower_}” to say when", "preposition-time"


@structure(f"subject={PERSON} {ADVERB}? verb=go|goes|went to the {_PLACES} {_NO_NOUN}")
def going(subject: Token, verb: Token) -> Named | None:
    is_right = verb.lower_ == "went" or _agrees(subject, verb)
    return ("“to” for the place where someone goes", "preposition-place") if is_right else None


@structure(f"article=a|an very? adjective=/JJ noun=/NN {_NO_NOUN}")
def adjective_first(article: Token, adjective: Token, noun: Token) -> Named | None:
    is_right = _is_one(article, adjective, noun) and tag_at(article, -1) not in ("DT", "PRP$", "RB", "JJ", "CD")
    return (ADJECTIVE_FIRST, "word-place") if is_right else None


@structure(f"amount={any_of(NUMBER_WORDS)}|many|several noun=/NNS {_NO_NOUN}", f"amount=a lot of noun=/NNS {_NO_NOUN}")
def plural(amount: Token, noun: Token) -> Named | None:
    is_right = _is_many(noun) and tag_at(amount, -1) not in ("CD", "HYPH")
    return ("a plural for more than one", "plural-after-quantity") if is_right else None


@structure("^ for example ,", "^ in my opinion ,", "^ first of all ,", "^ finally ,")
def opening() -> Named:
    return "opening words with their comma", "comma-after-opening"


@structure(
    "^ my favou?rite? subject=/NN be=is !/VB|VBP",
    f"^ my|our|the|this subject=/NN|NNS be={BE} very|really|so|quite? adjective=/JJ {_NO_NOUN} !/VB~",
    f"subject={SUBJECT} be={BE} very|really|so|quite adjective=/JJ {_NO_NOUN} !/VB~",
)
def subject_and_be(subject: Token, be: Token, adjective: Token | None = None) -> Named | None:
    if subject.lower_ in PERSONAL:
        agrees = _agrees(subject, be)
    else:
        is_many = _is_many(subject) and word_at(subject, -1) != "this"
        is_one = subject.tag_ == "NN" and subject.lower_ in lemmas(subject.lower_).get("NOUN", ())
        agrees = (
            is_many if be.lower_ in ("are", "were") else is_one and be.lower_ != "am" and subject.lower_ != "police"
        )
    is_right = agrees and _describes(adjective) and subject.head == be
    return (f"“{full_form(be)}” with its subject", "agreement") if is_right else None
