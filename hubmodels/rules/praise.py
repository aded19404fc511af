"""Structures that a student used rightly.

An unmarked sentence is often still wrong, so a quotation holds only words whose forms its pattern has checked.
"""

from bisect import bisect_left
from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

from spacy.tokens import Span, Token

from hubmodels.rules.collocations import TAKES
from hubmodels.rules.forms import form, forms, is_regular_past
from hubmodels.rules.quoting import opens_sentence, whole_words
from hubmodels.rules.token_patterns import ADVERB, BE, DETERMINER, PERSON, SUBJECT, Patterns
from hubmodels.rules.tokens import among, full_form, lemma, tag_at, word_at, words
from hubmodels.rules.vocabulary import PEOPLE, STATES, past_time
from hubmodels.text.edits import Edit, Flag
from hubmodels.text.lexicon import is_word
from hubmodels.text.parsing import ParsedText

# No mark may lie within this many tokens of a quotation.
_MARGIN = 3
_PLURAL_NOUN = "my|your|his|her|our|their|the|more? /NNS"
_PASSIVE = "allowed|asked|born|built|called|chosen|given|invited|made|sent|sold|taken|taught|told|written"


class Praise(NamedTuple):
    """`text[start:end]` uses `structure` rightly. `rule` is the rule that it keeps."""

    structure: str
    rule: str
    start: int
    end: int


Named = tuple[str, str]
_structure: Patterns[Named] = Patterns()


def praise(written: ParsedText, marks: Iterable[Edit | Flag]) -> list[Praise]:
    """One example of each structure, the hardest first. Nothing is praised that the student also got wrong."""
    places = sorted(marks, key=lambda mark: mark.start)
    broken = {mark.rule for mark in places}
    starts = [mark.start for mark in places]
    reach = list(accumulate((mark.end for mark in places), max))
    found: dict[str, Praise] = {}
    for match, (name, rule) in _structure.find(written.doc):
        span = whole_words(match)
        start = written.starts[max(0, span.start - _MARGIN)]
        end = written.ends[min(len(written.doc), span.end + _MARGIN) - 1]
        nearest = bisect_left(reach, start)
        is_marked = nearest < len(places) and starts[nearest] <= end
        if name not in found and rule not in broken and not is_marked and _is_well_written(span):
            found[name] = Praise(name, rule, written.starts[span.start], written.ends[span.end - 1])
    return list(found.values())


def _is_well_written(span: Span) -> bool:
    """Spelling, apostrophes, capitals and spaces, which patterns do not see."""
    opens = opens_sentence(span[0])
    wanted = ["I" + word[1:] if word.split("'")[0] == "i" else word for word in span.text.lower().split()]
    wanted[0] = wanted[0][0].upper() + wanted[0][1:] if opens else wanted[0]
    return span.text == " ".join(wanted) and all(is_word(word.rstrip(",")) for word in wanted)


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


@_structure(f"{PERSON} should|could|would|might|must not? have verb=/VBN")
def modal_perfect(verb: Token) -> Named | None:
    is_right = _is_form(verb, "VBN") and not _is_form(verb, "VB") and among(verb.lefts, ("if",)) is None
    return ("“would have”, “could have” or “should have”", "imagined") if is_right else None


@_structure(
    "if i were you , i would not? verb=/VB",
    f"if {PERSON} had {_PLURAL_NOUN} , {PERSON} would|could not? verb=/VB",
    f"if {PERSON} had more time|money , {PERSON} would|could not? verb=/VB",
)
def second_conditional(verb: Token) -> Named | None:
    return ("“if” with “would”", "imagined") if _is_form(verb, "VB") else None


@_structure(f"if subject={SUBJECT} verb=/VBP|VBZ hard|more|well|them|late? , {SUBJECT} will not? result=/VB")
def first_conditional(subject: Token, verb: Token, result: Token) -> Named | None:
    return ("“if” with “will”", "present-after-if") if _agrees(subject, verb) and _is_form(result, "VB") else None


@_structure(f"subject={SUBJECT} have=have|has not? {ADVERB}|already|ever? been? verb=/VBN|VBG")
def present_perfect(subject: Token, have: Token, verb: Token) -> Named | None:
    is_right = _is_form(verb, "VBG" if word_at(verb, -1) == "been" else "VBN") and verb.lower_ not in ("got", "been")
    up_to_now = among(verb.children, words("never ever already always yet"))
    if (since := among(verb.children, ("since",))) is not None and word_at(since, 1).isdigit():
        up_to_now = since if len(word_at(since, 1)) == 4 else None
    is_right = is_right and up_to_now is not None and past_time(verb) is None and _agrees(subject, have)
    return ("the present perfect", "present-perfect") if is_right else None


@_structure(
    f"subject={SUBJECT} be={BE} not? verb={_PASSIVE} !{DETERMINER}",
    f"can|should|must|will not? be verb={_PASSIVE} !{DETERMINER}",
)
def passive(verb: Token, subject: Token | None = None, be: Token | None = None) -> Named | None:
    agrees = subject is None or be is None or _agrees(subject, be)
    has_time = verb.lower_ != "born" or word_at(verb, -1) in ("was", "were")
    return ("the passive", "passive") if agrees and has_time and tag_at(verb, 1) not in ("NN", "NNS") else None


@_structure("noun=/NNS who verb=/VBP", "noun=someone|somebody|anyone|everyone who verb=/VBZ")
def relative(noun: Token, verb: Token) -> Named | None:
    is_right = lemma(noun) in PEOPLE and _is_form(verb, verb.tag_) and verb.lower_ != "am" and verb.pos_ == "VERB"
    return ("“who” to say more about a person", "relative-pronoun") if is_right and noun.lower_ != "persons" else None


@_structure(
    "instead of verb=/VBG", "forward to verb=/VBG", "without verb=/VBG", "interested in verb=/VBG", "good at verb=/VBG"
)
def ing_after_preposition(verb: Token) -> Named | None:
    is_right = _is_form(verb, "VBG") and verb.dep_ == "pcomp"
    return ("-ing after a preposition", "ing-after-preposition") if is_right else None


@_structure("one of the best|biggest|greatest noun=/NNS !/NN~", "one of the most adjective=/JJ noun=/NNS !/NN~")
def one_of_the(noun: Token, adjective: Token | None = None) -> Named | None:
    is_right = noun.lower_ == form(lemma(noun), "NNS") and not (adjective and forms(adjective.lower_, "JJR"))
    return ("“one of the” with a plural", "plural-after-quantity") if is_right else None


@_structure(
    "allows?|allowed|encourages?|encouraged|asked|told|wants?|wanted me|us|him|them|students|people to verb=/VB"
)
def verb_object_to(verb: Token) -> Named | None:
    return ("a verb with a person and “to”", "verb-to") if _is_form(verb, "VB") else None


@_structure("it is|was very|not? important|easy|difficult|hard|better|possible|necessary to verb=/VB")
def adjective_to(verb: Token) -> Named | None:
    return ("“it is” with an adjective and “to”", "verb-to") if _is_form(verb, "VB") else None


@_structure(f"{BE} much|far? word=/JJR than", f"{BE} much|far? more word=/JJ than")
def comparison(word: Token) -> Named | None:
    is_long = word.tag_ == "JJ" and not forms(word.lower_, "JJR") and len(word) > 6
    is_short = word.tag_ == "JJR" and word.lower_ not in ("more", "less")
    return ("a comparison with “than”", "comparing") if is_long or is_short else None


@_structure(f"subject={PERSON} {ADVERB}? head=enjoys?|avoids?|keeps?|finish|finishes|loves|love verb=/VBG")
def verb_ing(subject: Token, head: Token, verb: Token) -> Named | None:
    is_right = _agrees(subject, head) and _is_form(verb, "VBG") and verb.dep_ == "xcomp"
    return ("a verb with -ing after it", "verb-ing") if is_right else None


@_structure(
    "head=depend|depends|rely|focus|concentrate word=on !/VB|VBP",
    f"{BE} head=interested|afraid|proud|responsible|famous word=in|of|for !/VB|VBP",
    "head=participate|listen|deal word=in|to|with !/VB|VBP",
)
def own_preposition(head: Token, word: Token) -> Named | None:
    is_right = word.lower_ in TAKES.get(head.lower_, TAKES.get(lemma(head), ())) and head.pos_ in ("VERB", "ADJ")
    is_active = head.pos_ == "ADJ" or lemma(head.doc[max(0, head.i - 1)]) != "be"
    return ("a word with its own preposition", "word-preposition") if is_right and is_active else None


@_structure(f"{PERSON} verb=/VBD")
def irregular_past(verb: Token) -> Named | None:
    base = lemma(verb)
    is_irregular = _is_form(verb, "VBD") and not is_regular_past(base, verb.lower_) and base != verb.lower_
    is_story = past_time(verb) is not None or sum(token.tag_ == "VBD" for token in verb.sent) > 1
    is_right = is_irregular and verb.pos_ == "VERB" and base not in STATES | {"do", "get", "say", "tell"} and is_story
    return ("an irregular verb in the past", "irregular-verb") if is_right else None


@_structure("there are many|several|two|three noun=/NNS !/NN~")
def there_are(noun: Token) -> Named | None:
    return ("“there are” with a plural", "there-is-are") if noun.lower_ == form(lemma(noun), "NNS") else None


@_structure(f"subject=he|she {ADVERB}? verb=[a-z]+/VBZ")
def third_person(subject: Token, verb: Token) -> Named | None:
    is_right = verb.pos_ == "VERB" and lemma(verb) not in ("be", "have", "do") and _agrees(subject, verb)
    is_present = all(token.tag_ != "VBD" for token in verb.sent)
    return ("-s on the verb after “he” or “she”", "agreement") if is_right and is_present else None
