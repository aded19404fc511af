"""Checks of the form that a verb takes after other words."""

from spacy.tokens import Token

from hubmodels.rules.checks.registry import Fix, check, fix
from hubmodels.rules.collocations import TAKES
from hubmodels.rules.conjugation import base_of, is_plain_verb, present
from hubmodels.rules.forms import form, forms, lemmas
from hubmodels.rules.syntax import PERSONAL, auxiliaries
from hubmodels.rules.token_patterns import ADVERB, BE, MODAL, NOUN_PHRASE, OBJECT, PERSON, STOP, SUBJECT, any_of
from hubmodels.rules.tokens import among, between, lemma, word_at, words
from hubmodels.rules.vocabulary import AS_OBJECT, AS_SUBJECT, FEELINGS, NEVER_PASSIVE, ONLY_ING, ONLY_TO


@check(f"/PRP|NN|NNS|NNP modal={MODAL} not? to=to verb=[a-z]+")
def modal_to(modal: Token, to: Token, verb: Token) -> Fix | None:
    earlier = modal.doc[max(modal.sent.start, modal.i - 5) : modal.i]
    # "We do what we can to help" is right.
    is_cut_short = among(earlier, words("what whatever all everything anything as best way how most every any the"))
    is_modal = modal.tag_ == "MD" and (is_cut_short is None or modal.lower_ in ("must", "should"))
    return fix("no-to", to, "") if is_modal and base_of(verb, "VB") else None


@check("let|lets|make|makes|made me|him|us|you|them to=to verb=/VB")
def make_to(to: Token, verb: Token) -> Fix | None:
    return fix("no-to", to, "") if word_at(to, -1) != "them" or word_at(to, -2).startswith("let") else None


@check(
    f"helper=do|does|did not {ADVERB}? verb=[a-z]+",
    f"/PRP|NN|NNS|NNP|WP helper={MODAL}/MD not? {ADVERB}? verb=[a-z]+",
    "want|wants|wanted|need|needs|have|has|going|try|able|decided helper=to verb=[a-z]+/VB~",
)
def base_form(helper: Token, verb: Token) -> Fix | None:
    base = base_of(verb, "VBZ", "VBD")
    if base is None or base == "be" or verb.pos_ not in ("VERB", "AUX") or verb.lower_ == "got":
        return None
    # "It can used" may lack "be", and "those who can helps" is no verb group.
    may_be_passive = (
        lemma(helper) != "do" and verb.lower_ in forms(base, "VBN") and word_at(helper, -1) not in PERSON.split("|")
    )
    is_group = helper.head in (verb, verb.head) and helper.dep_ == "aux" and word_at(verb, 1) not in ("by", "-")
    is_group = is_group and helper.lower_ != "'d"  # It may be "had".
    return fix("base-form", verb, base) if is_group and not may_be_passive else None


@check(
    f"{SUBJECT} have|has|had not? {ADVERB}|already|ever? verb=[a-z]+/VBD|VBN",
    f"^ /W~? have|has not? {NOUN_PHRASE.replace('subject=', '')} {ADVERB}|already|ever? verb=[a-z]+/VBD|VBN",
)
def participle(verb: Token) -> Fix | None:
    base = base_of(verb, "VBD")
    is_past_only = base not in (None, "be") and verb.lower_ not in forms(base, "VBN") and not verb.lower_.endswith("t")
    is_past_only = is_past_only or verb.lower_ == "went"
    has_gap = verb.head.dep_ == "relcl" or not auxiliaries(verb)
    return fix("participle", verb, form(base, "VBN")) if base and is_past_only and not has_gap else None


@check(f"^ subject={PERSON} negative=not|no verb=like|want|know|have|understand|need|think|agree")
def do_support(subject: Token, negative: Token, verb: Token) -> Fix:
    return fix("do-support", negative, f"{present('do', subject)} not")


@check(f"^ {NOUN_PHRASE} negative=not verb=[a-z]+", f"but|and|because|so subject={PERSON} negative=not verb=[a-z]+")
def did_not(subject: Token, negative: Token, verb: Token) -> Fix | None:
    base = base_of(verb, "VBD")
    is_past_only = base not in (None, "be") and verb.lower_ not in forms(base, "VBN")
    return fix("do-support", between(negative, verb), f"did not {base}") if is_past_only and negative.is_alpha else None


@check(f"{PERSON} must|can|should|will not? verb=[a-z]+ing/VBG")
def modal_with_ing(verb: Token) -> Fix | None:
    return fix("base-form", verb, base_of(verb, "VBG")) if auxiliaries(verb) and verb.lower_ != "going" else None


@check("head=suggests?|suggested person=me|you|him|her|us|them to=to verb=/VB")
def suggest(head: Token, person: Token, to: Token, verb: Token) -> Fix | None:
    # "They suggested him to lead the team" puts him forward.
    is_advice = person.lower_ in ("me", "you", "us") or word_at(head, -1) in ("i", "would")
    return fix("suggest", between(person, to), f"that {AS_SUBJECT[person.lower_]}") if is_advice else None


@check("in charge word=for|to verb=[a-z]+")
def in_charge_of(word: Token, verb: Token) -> Fix | None:
    if verb.tag_ == "VBG":
        return fix("preposition-phrase", word, "of")
    # "They put her in charge to save money" gives a purpose.
    is_role = lemma(word.doc[max(0, word.i - 3)]) == "be" and (verb.tag_ == "VB" or is_plain_verb(verb))
    return (
        fix("preposition-phrase", between(word, verb), f"of {form(verb.lower_, 'VBG')}")
        if is_role and base_of(verb, "VB")
        else None
    )


@check("i be=am verb=agreed|disagreed")
def am_agreed(be: Token, verb: Token) -> Fix:
    return fix("be-with-verb", between(be, verb), verb.lower_.removesuffix("d"))


@check(f"{PERSON} {BE}|feel|feels|felt very|so|really word={any_of(FEELINGS)} {STOP}|and|because|about|with|in")
def bare_feeling(word: Token) -> Fix:
    return fix("adjective", word, FEELINGS[word.lower_][0])


@check(
    "look|looks|looking|looked forward to verb=[a-z]+",
    "without|by|of|about|after|before|from to=to? verb=[a-z]+",
    "interested|good in|at verb=[a-z]+",
)
def ing_after_preposition(verb: Token, to: Token | None = None) -> Fix | None:
    before = word_at(to or verb, -1)
    is_stranded = (
        before in ("about", "after", "before", "by", "from", "of")
        and word_at(to or verb, -2) != "instead"
        and (verb.doc[(to or verb).i - 1].dep_ not in ("prep", "agent") or to is not None)
    )
    is_verb = is_plain_verb(verb) or (before == "to" and verb.tag_ == "VB")
    if (
        is_stranded
        or not is_verb
        or (to is None and verb.lower_ == form(verb.lower_, "VBN"))
        or verb.tag_ in ("VBP", "NN", "NNS", "IN")
    ):
        return None
    return fix("ing-after-preposition", between(to or verb, verb), form(verb.lower_, "VBG"))


@check(
    f"/PRP|NNS {ADVERB}|not? head=(?:want|need|decide|refuse|promise|forg[eo]t|hope)(?:s|ed|d|) verb=[a-z]+",
    "would head=like verb=[a-z]+",
    "it is|was very|really|not? head=better|important|easy|difficult|hard|necessary|possible|impossible verb=[a-z]+",
)
def verb_to(head: Token, verb: Token) -> Fix | None:
    is_verb = is_plain_verb(verb) and verb.tag_ != "VBP" and verb.lower_ not in forms(verb.lower_, "VBN")
    is_open = head.dep_ not in ("relcl", "advcl", "csubj") and word_at(head, -1) != "if"
    return fix("verb-to", verb, f"to {verb}") if is_verb and is_open and verb.lower_ not in ("help", "like") else None


@check(f"i|we {BE}|feel|felt very|so|really? word=boring|interesting|exciting|confusing|tiring after=in|about|with|of")
def feeling(word: Token, after: Token) -> Fix:
    return fix("ed-ing-adjectives", word, word.text.removesuffix("ing") + "ed")


@check(
    "^ the|this|that|my|our /JJ|NN? book|day|film|game|job|journey|lecture|lesson|match|movie|news|story|trip is|was "
    f"not? very|so|really|too? word=bored|confused|disappointed|excited|interested|surprised|tired {STOP}|that|and|but"
)
def cause_of_feeling(word: Token) -> Fix:
    return fix("ed-ing-adjectives", word, word.text.removesuffix("ed") + "ing")


_NEVER_WITH_BE = words("agree disagree depend belong seem consist want know believe understand prefer need hate think")


@check(f"{NOUN_PHRASE} be=am|is|are negative=not? adverb=totally|completely|strongly|really? verb=[a-z]+")
def be_with_verb(subject: Token, be: Token, negative: Token | None, adverb: Token | None, verb: Token) -> Fix | None:
    base = next(iter(lemmas(verb.lower_).get("VERB", ())), "")
    # After a noun, "is" may introduce a verb: "the thing to do is agree".
    is_own = subject.lower_ in PERSONAL or (subject.left_edge.is_sent_start and base != "need")
    is_action = subject.lower_ in PERSON.split("|") and is_plain_verb(verb) and verb.lower_ not in forms(base, "VBN")
    if not is_own or not (base in _NEVER_WITH_BE or (is_action and negative is not None)):
        return None
    if verb.lower_ not in (base, form(base, "VBZ")) or subject.dep_ not in ("nsubj", "nsubjpass"):
        return None
    if among(verb.doc[max(0, subject.i - 2) : subject.i], words("what who where how whatever as")) is not None:
        return None
    parts = (f"{present('do', subject)} not" if negative else "", adverb.text if adverb else "")
    right = " ".join([*filter(None, parts), base if negative else present(base, subject) or base])
    return fix("be-with-verb", between(be, verb), right)


@check(f"{NOUN_PHRASE} be=was|were verb=[a-z]+ed !upon|by")
def never_passive(subject: Token, be: Token, verb: Token) -> Fix | None:
    is_reached = verb.lower_ == "arrived" and word_at(verb, 1) == "at" and subject.tag_ != "PRP"
    is_clear = base_of(verb, "VBD") in NEVER_PASSIVE and subject.left_edge.tag_[0] != "W" and not is_reached
    return fix("passive", be, "") if is_clear else None


@check(
    f"head=(?:{any_of(ONLY_ING)})(?:e?s|e?d|e|) to=to verb=[a-z]+/VB",
    "head=mind to=to verb=/VB",
    "head=give|gives|gave up to=to verb=smoke|drink|eat|play|study",
    "can not head=stand to=to verb=/VB",
)
def verb_ing(head: Token, to: Token, verb: Token) -> Fix | None:
    is_active = head.pos_ == "VERB" and head.tag_ != "VBN" and head.dep_ not in ("relcl", "advcl", "acl")
    return fix("verb-ing", between(to, verb), form(verb.lower_, "VBG")) if is_active else None


@check(
    f"/PRP|NN~|RB|MD head=(?:{any_of(ONLY_TO)})(?:s|e?d|) to=to? verb=[a-z]+ing/VBG",
    "would head=like to=to? verb=[a-z]+ing/VBG",
)
def to_for_ing(head: Token, to: Token | None, verb: Token) -> Fix | None:
    base = base_of(verb, "VBG")
    is_verb = verb.dep_ in ("xcomp", "pcomp", "advcl") and head.pos_ == "VERB"
    if base is None or not is_verb or head.dep_ in ("relcl", "acl") or (to is not None and lemma(head) == "agree"):
        return None
    return fix("verb-to", between(to or verb, verb), f"to {base}")


@check(
    f"{PERSON}|not|really|just head=want|wants|wanted word=that subject={PERSON} will|should? verb=/VB|VBP|VBZ|VBD",
    f"would really? head=like word=that subject={PERSON} will|would|should? verb=/VB|VBP|VBZ|VBD",
    f"/NN~ head=want|wants|wanted word=that subject={PERSON} will|should? verb=/VB|VBP|VBZ|VBD",
)
def want_someone_to(head: Token, word: Token, subject: Token, verb: Token) -> Fix | None:
    is_plain = verb.is_alpha and word_at(verb, 1) not in ("not", "n't") and head.dep_ != "relcl"
    return fix("verb-to", between(word, verb), f"{AS_OBJECT[subject.lower_]} to {lemma(verb)}") if is_plain else None


@check("word=for to=to? verb=[a-z]+")
def purpose(word: Token, to: Token | None, verb: Token) -> Fix | None:
    if not is_plain_verb(verb) or verb.tag_ == "VBP" or verb.lower_ in words("example instance work free fear like"):
        return None
    if "NOUN" in lemmas(verb.lower_) and verb.tag_ != "VB":
        return None
    is_thanked = among(word.doc[max(0, word.i - 4) : word.i], words("thank thanks sorry")) is not None
    if is_thanked or word_at(word, -1) in ("is", "are"):
        return fix("ing-after-preposition", between(to or verb, verb), form(verb.lower_, "VBG"))
    is_own = "for" in TAKES.get(lemma(word.head), ()) or lemma(word.head) == "use"
    return None if is_own else fix("purpose", between(word, to or word), "to")


@check(f"go|goes|went|come|comes|came to the? /NN~ word=for verb=[a-z]+ing {OBJECT}")
def purpose_of_going(word: Token, verb: Token) -> Fix | None:
    base = base_of(verb, "VBG")
    place = word_at(word, -1)
    is_punished = place in ("prison", "jail", "court", "hell", "trial")
    return fix("purpose", between(word, verb), f"to {base}") if base and not is_punished else None
