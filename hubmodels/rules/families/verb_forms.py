"""The form that a verb takes after other words."""

from spacy.tokens import Token

from hubmodels.rules.collocations import TAKES
from hubmodels.rules.conjugation import past, present
from hubmodels.rules.error_patterns import ErrorPatterns, breaks, error
from hubmodels.rules.forms import form, forms, is_regular_past, lemmas, with_ending
from hubmodels.rules.quoting import q
from hubmodels.rules.syntax import (
    FINITE,
    auxiliaries,
    child,
    is_question,
    main_verb,
    own_subject,
    subject_of,
    with_adverb,
)
from hubmodels.rules.tokens import between, full_form, lemma, near, tag_at, word_at, words
from hubmodels.rules.vocabulary import AS_OBJECT, AS_SUBJECT, BE_FORMS, ING_VERBS, NEVER_PASSIVE, PREPOSITIONS, TO_VERBS
from hubmodels.text.lexicon import is_word, zipf

_EITHER = words("like love hate prefer start begin continue try remember forget")
_MOVING = words("go come travel move return use stop study work save call visit run meet leave write")
_BARE = words("make let see hear watch")
_BEFORE_TO = words("forward addition comes committed")
_RARER_ZIPF = 1.5
_TAGS = ("VB", "VBZ", "VBD", "VBN", "VBG")


def _other_forms(verb: Token, *tags: str) -> list[str]:
    base, own = (_ing_base(verb), "VBG") if verb.tag_ == "NN" else (lemma(verb), verb.tag_)
    found = (form(base, tag) for tag in tags or _TAGS)
    return [word for word in found if word and word != verb.lower_ and word not in forms(base, own)]


def _ing_base(word: Token) -> str:
    """The tagger takes many -ing forms for nouns."""
    bases = lemmas(word.lower_).get("VERB", ()) if word.lower_.endswith("ing") else ()
    return next((base for base in bases if word.lower_ in forms(base, "VBG")), word.lower_)


@breaks("VBD", "VBN")
def irregular(verb: Token) -> ErrorPatterns:
    base = lemma(verb)
    word = verb.lower_
    if verb.is_alpha and base != "be" and not is_regular_past(base, word) and word in forms(base, verb.tag_):
        name = "past" if verb.tag_ == "VBD" else "past participle"
        reason = f"{q(base)} is an irregular verb, and its {name} is {q(word)}"
        made_up = with_ending(base, "ed")
        # The dictionary also has rarities such as "waked".
        if made_up not in forms(base, verb.tag_) or zipf(made_up) < zipf(word) - _RARER_ZIPF:
            others = (f"{base}{base[-1]}ed", with_ending(word, "ed"), f"{base[:-1]}ied")
            yield error("irregular-verb", verb, made_up, reason, sure=not is_word(made_up), also=others)
        if verb.tag_ == "VBD" and not auxiliaries(verb) and main_verb(verb) == verb:
            yield error("irregular-verb", verb, [word for word in _other_forms(verb, "VBN") if word != base], reason)


@breaks("VB")
def after_auxiliary(verb: Token) -> ErrorPatterns:
    group = [*auxiliaries(main_verb(verb)), main_verb(verb)]
    if verb not in group[1:] or not verb.is_alpha:
        return
    helper = group[group.index(verb) - 1]
    word = full_form(helper)
    named = q(word if helper.text.startswith("'") else helper)
    if verb.tag_ == "VB" and (helper.tag_ == "MD" or lemma(helper) == "do" or word == "to"):
        wrong = _other_forms(verb) + (["are", "am", "were"] if verb.lower_ == "be" else [])
        reason = f"after {named}, use the base form of the verb"
        yield error("base-form", verb, wrong, reason, helper, sure=word != "to" or word_at(helper, -1) != "used")
        if word not in ("to", "ought"):
            yield error("no-to", verb, f"to {verb}", f"after {named}, use the verb without “to”", helper, sure=True)
        if helper.tag_ == "MD" and verb.lower_ != "be":
            reason = f"{named} goes straight before the verb, with no “be”"
            yield error("be-with-verb", verb, f"be {verb}", reason, helper, sure="ADJ" not in lemmas(verb.lower_))
    elif verb.tag_ == "VBN" and word in ("have", "has", "had", "having"):
        reason = f"after {named}, use the past participle"
        yield error("participle", verb, _other_forms(verb), reason, helper, sure=True)
        reason = "this tense is made with “have” and the past participle, not with “be”"
        yield error("participle", helper, None, reason, also=BE_FORMS | {"be"})
        if lemma(verb) in NEVER_PASSIVE:
            yield error("passive", verb, f"been {verb}", f"{q(lemma(verb))} has no passive", sure=True)
    elif verb.tag_ == "VBN" and helper.dep_ == "auxpass" and verb.lower_ != "gone":
        yield from _passive(verb, helper)
    elif verb.tag_ == "VBG" and lemma(helper) == "be":
        reason = f"for an action in progress, {named} is followed by the -ing form"
        yield error("participle", verb, _other_forms(verb, "VB", "VBZ"), reason, helper, sure=True)
        yield error("participle", verb, _other_forms(verb, "VBN", "VBD"), reason, helper)
        reason = "the -ing form goes with “be”, not with “have” or “do”"
        yield error("participle", helper, None, reason, also=("have", "has", "had", "do", "does", "did"))


def _passive(verb: Token, helper: Token) -> ErrorPatterns:
    is_phrase = verb.lower_ == "supposed" or (verb.lower_ == "used" and lemma(helper) == "get")
    if is_phrase and word_at(verb, 1) == "to":
        reason = f"the phrase is “{lemma(helper)} {verb.lower_} to”"
        yield error("set-phrase", verb, verb.lower_[:-1], reason, helper, sure=True)
        yield error("set-phrase", helper, "", reason, verb)
        return
    reason = f"the passive is {q(lemma(helper) if lemma(helper) == 'get' else 'be')} and the past participle"
    yield error("passive", verb, _other_forms(verb, "VB", "VBD", "VBZ"), reason, helper, sure=True)
    reason = "the subject does not do this action, so use the passive: “be” and the past participle"
    yield error("passive", verb, _other_forms(verb, "VBG"), reason, helper)
    yield error("passive", helper, "", reason, verb, sure=helper.tag_ == "VB" or child(verb, "agent") is not None)
    place = between(helper, verb)
    middle = verb.doc[helper.i + 1 : verb.i].text
    active = {f"{middle} {word}".strip().lower() for word in _other_forms(verb)}
    active |= {f"{have} {place[1:].text.lower()}" for have in ("have", "has", "had")}
    yield error("passive", place, None, reason, also=active)


@breaks("VBP", "VBZ", "VBD")
def no_be(verb: Token) -> ErrorPatterns:
    base = lemma(verb)
    if verb.pos_ != "VERB" or auxiliaries(verb) or main_verb(verb) != verb or subject_of(verb) is None or base == "be":
        return
    is_past = verb.tag_ == "VBD"
    be = (past if is_past else present)("be", subject_of(verb))
    group = ("was", "were") if is_past else ("am", "is", "are")
    reason = f"{q(verb)} is the main verb, so it needs no form of “be” before it"
    place = with_adverb(verb)
    adverb = f" {place[0].lower_}" if len(place) > 1 else ""
    wrong = {f"{helper}{adverb} {word}" for helper in group for word in (base, verb.lower_)}
    passives = {f"{helper}{adverb} {form(base, 'VBN')}" for helper in BE_FORMS}
    if (typical := f"{be}{adverb} {base}") not in passives:
        is_sure = "ADJ" not in lemmas(base)
        yield error("be-with-verb", place, typical, reason, sure=is_sure, also=wrong - passives)
    reason = "an -ing form cannot be the main verb alone, so use the simple form"
    yield error("participle", verb, form(base, "VBG"), reason, sure=verb.dep_ == "ROOT")
    reason = "the subject does this action, so the verb is not passive"
    mistaken = f"{be}{adverb} {form(base, 'VBN')}" if base in NEVER_PASSIVE else None
    yield error("passive", place, mistaken, reason, sure=True, also=passives)


@breaks("VBP", "VBZ", "VBD")
def do_support(do: Token) -> ErrorPatterns:
    verb = do.head
    if lemma(do) != "do" or do.dep_ != "aux" or verb.i < do.i:
        return
    be = (past if do.tag_ == "VBD" else present)("be", subject_of(verb))
    if word_at(do, 1) in ("not", "n't"):
        place = do.doc[do.i : do.i + 2]
        reason = f"to make {q(verb)} negative, use {q(do.lower_ + ' not')}"
        yield error("do-support", place, ("not", "no"), reason, verb, sure=subject_of(verb) is not None)
        reason = f"{q(verb)} is a main verb, so its negative is made with “do”, not with “be”"
        yield error("be-with-verb", do, be, reason, sure=True, also=BE_FORMS)
    elif is_question(do) and (subject := own_subject(verb)) is not None and do.i < subject.i:
        reason = f"a question with {q(verb)} needs “do”, “does” or “did” before the subject"
        yield error("do-support", do, "", reason, verb, sure=do.i > do.sent.start)
        yield error("do-support", do, be, reason, verb, sure=True)


def _is_preposition(token: Token) -> bool:
    """The parser takes any "to" before -ing for one, so a word must ask for that."""
    if token.lower_ != "to":
        return token.lower_ in PREPOSITIONS and token.tag_ == "IN"
    if (word_at(token, -1), tag_at(token, -1)) == ("used", "VBD"):
        return False
    askers = {word_at(token, -1), token.head.lower_, lemma(token.head)}
    return any(word in _BEFORE_TO or "to" in TAKES.get(word, ()) for word in askers)


@breaks("VBG", "NN")
def ing_form(verb: Token) -> ErrorPatterns:
    base = _ing_base(verb)
    head = verb.head
    if verb.tag_ != "VBG" and (verb.tag_ != "NN" or verb.n_lefts or verb.dep_ == "compound"):
        return
    if verb.i and lemma(verb.nbor(-1)) == "suggest":
        return  # That has its own rule.
    if auxiliaries(verb) or base == verb.lower_ or (verb.dep_ in ("aux", "auxpass") and auxiliaries(head)[0] != verb):
        return
    clause = main_verb(verb)
    before = near(verb, -1)
    head = clause.head
    while before is not None and before.lower_ in ("not", "just", "always", "only", "really"):
        before = near(before, -1)
    wrong: tuple[str, ...] = (base, f"to {base}")
    others = {*_other_forms(verb), f"to {verb.lower_}"}
    if before is not None and _is_preposition(before) and clause.dep_ != "amod":
        reason = f"after the preposition {q(before)}, use the -ing form"
        is_sure = clause.dep_ == "pcomp" and before.lower_ != "about"
        wrong = wrong[: 1 if before.lower_ == "to" else 2]
        yield error("ing-after-preposition", verb, wrong, reason, before, sure=is_sure, also=others)
        if before.lower_ != "to" and head == before and before.head == near(before, -1):
            reason = f"we say {q(between(before.head, before))}, and then the -ing form"
            yield error("ing-after-preposition", between(before, verb), f"to {base}", reason, before.head)
    elif before is not None and before.lower_ == "than":
        yield error("ing-as-noun", verb, wrong, "you compare two activities, so use the -ing form", before)
    elif clause.dep_ == "conj" and _ing_base(head) != head.lower_:
        reason = f"it is joined to {q(head)}, so it also ends in -ing"
        yield error("matching-verbs", verb, wrong, reason, head, sure=head.dep_ == "pcomp", also=others)
    elif lemma(head) in ING_VERBS and head.i < verb.i and clause.dep_ in ("xcomp", "dobj", "advcl", "ccomp"):
        reason = f"after {q(head)}, the next verb ends in -ing"
        is_sure = head == before and lemma(head) not in ("stop", "go")
        yield error("verb-ing", verb, wrong, reason, head, sure=is_sure, also=others)
    elif lemma(head) in _EITHER and head == before:
        reason = f"after {q(head)}, use the -ing form, or “to” and the verb"
        yield error("verb-ing", verb, base, reason, head, sure=True, also=others)
        yield error("verb-ing", verb, f"to {base}", f"with this meaning, {q(head)} takes the -ing form", head)
    elif clause.dep_ in ("csubj", "nsubj", "csubjpass") or (verb.is_sent_start and head.dep_ == "nsubj"):
        reason = "this activity is the subject of the sentence, so use the -ing form"
        yield error("ing-as-noun", verb, base, reason, head, sure=clause.dep_ == "csubj", also=others)
        yield error("ing-as-noun", verb, f"to {base}", reason, head)
    elif clause.dep_ == "acl" and head.i < verb.i:
        yield error("ing-as-noun", verb, wrong, f"the -ing form describes {q(head)} here", head, also=others)


@breaks("TO")
def infinitive(to: Token) -> ErrorPatterns:
    verb = near(to, 1)
    before = near(to, -1)
    if verb is None or before is None or verb.tag_ != "VB" or to.dep_ != "aux":
        return
    clause = main_verb(verb)
    place = between(to, verb)
    head = clause.head
    ing = form(lemma(verb), "VBG")
    bare = (verb.text, ing)
    others = {f"{word} {rest}" for word in ("for", "of", "in", "at", "on", "and", "for to") for rest in bare}
    others |= set(_other_forms(verb))
    adjective = before if before.pos_ == "ADJ" else child(head, "acomp") if lemma(head) == "be" else None
    if lemma(head) in TO_VERBS | _EITHER and head.i < to.i and clause.dep_ in ("xcomp", "ccomp"):
        reason = f"after {q(head)}, use “to” and the base form of the verb"
        yield error("verb-to", place, verb.text, reason, head, sure=lemma(head) != "help", also=others)
        yield error("verb-to", place, ing, reason, head, sure=lemma(head) in TO_VERBS - {"need", "go", "have", "use"})
    elif adjective is not None and (adjective == before or head.i < adjective.i < to.i):
        has_it = (subject := subject_of(head)) is not None and subject.lower_ == "it" and lemma(head) == "be"
        reason = f"after {'“it is” and ' if has_it else ''}an adjective like {q(adjective)}, use “to” and the verb"
        yield error("verb-to", place, verb.text, reason, adjective, sure=True, also=others)
    elif before.pos_ == "VERB" and "to" in TAKES.get(lemma(before), ()):  # "Listen to live music" misleads the tagger.
        yield error("word-preposition", to, "", f"{q(lemma(before))} goes with “to”", before)
    elif clause.dep_ == "advcl" or (lemma(head) in _MOVING and head.pos_ == "VERB") or before.lower_ == "order":
        reason = "use “to” and the verb to say why someone does something"
        yield error("purpose", place, (f"for {verb}", f"for to {verb}"), reason, head, sure=True)
        yield error("purpose", place, (f"for {ing}", verb.text), reason, head, also=others)
    elif clause.dep_ in ("acl", "relcl", "xcomp", "ccomp") and head.i < to.i:
        word = before if before.tag_.startswith("W") else head
        reason = f"after {q(word)}, use “to” and the verb here"
        yield error("verb-to", place, verb.text, reason, word, sure=word == before, also=others)
        yield error("verb-to", place, f"for {verb}", reason, word, sure=True)


@breaks("VB")
def bare_infinitive(verb: Token) -> ErrorPatterns:
    head = verb.head
    if verb.tag_ not in ("VB", "VBN") or auxiliaries(verb) or head.i >= verb.i:
        return
    if verb.tag_ == "VB" and lemma(head) in _BARE and verb.dep_ in ("ccomp", "xcomp") and verb.i > head.i + 1:
        reason = f"after “{lemma(head)} someone”, use the base form of the verb, without “to”"
        yield error("no-to", verb, f"to {verb}", reason, head, sure=True)
        is_sure = verb.lower_ != "be" and lemma(head) in ("make", "let")
        yield error("base-form", verb, _other_forms(verb), reason, head, sure=is_sure)
    elif verb.tag_ == "VB" and lemma(head) == "help" and verb.dep_ in ("ccomp", "xcomp"):
        reason = "after “help”, use the base form of the verb"
        yield error("base-form", verb, _other_forms(verb), reason, head)
    elif verb.dep_ == "conj" and head.tag_ == verb.tag_ and own_subject(verb) is None:
        if any(token.tag_ in FINITE for token in verb.doc[head.i : verb.i]):
            return  # It may be joined to that verb instead.
        reason = f"it is joined to {q(head)}, so it has the same form"
        yield error("matching-verbs", verb, [*_other_forms(verb), f"to {verb}"], reason, head)
    elif verb.tag_ == "VBN" and verb.dep_ == "acl" and word_at(verb, 1) != "to":
        reason = f"the action is done to {q(head)}, so use the past participle"
        yield error("passive", verb, _other_forms(verb), reason, head)


@breaks("PRP")
def someone_to(person: Token) -> ErrorPatterns:
    head = near(person, -1)
    if head is None or lemma(head) not in ("want", "like") or word_at(person, 1) != "to" or tag_at(person, 2) != "VB":
        return
    verb = person.nbor(2)
    subject = AS_SUBJECT.get(person.lower_, person.text)
    groups = (verb.text, *_other_forms(verb), *(f"{modal} {verb}" for modal in ("will", "would", "should", "can")))
    others = {f"{that}{subject} {group}".lower() for that in ("that ", "") for group in groups}
    reason = f"after {q(head)}, use the person, “to” and the verb, with no “that”"
    yield error("verb-to", between(person, verb), f"that {subject} {verb}", reason, head, sure=True, also=others)


@breaks("VB")
def suggest(head: Token) -> ErrorPatterns:
    first = near(head, 1)
    if lemma(head) not in ("suggest", "recommend", "propose") or first is None:
        return
    is_sure = lemma(head) == "suggest"
    if first.tag_ == "VBG" or (first.tag_ == "NN" and _ing_base(first) != first.lower_):
        wrong = [f"{person}to {_ing_base(first)}" for person in ("you ", "me ", "him ", "her ", "us ", "them ", "")]
        reason = f"after {q(head)}, use the -ing form, with no person and no “to”"
        yield error("suggest", first, (wrong[0], wrong[-1]), reason, head, sure=is_sure, also=wrong)
        return
    subject = near(first, 1) if first.lower_ == "that" else first
    if subject is None or "nsubj" not in (subject.dep_, subject.head.dep_):
        return
    subject = subject if subject.dep_ == "nsubj" else subject.head
    last = subject.nbor() if word_at(subject, 1) == "should" else subject
    if tag_at(last, 1) in ("VB", "VBP") and subject.i > head.i:
        person = AS_OBJECT.get(subject.lower_) or between(subject.left_edge, subject).text
        reason = f"after {q(head)}, use a subject and a verb, with no “to”"
        verb = last.nbor()
        wrong = [f"{person} to {verb}", f"to {person} to {verb}", f"that {person} to {verb}"]
        yield error("suggest", between(first, verb), wrong, reason, head, sure=is_sure)
