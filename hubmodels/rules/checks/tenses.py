"""Checks of a tense against the words that give the time."""

from spacy.tokens import Token

from hubmodels.rules.checks.registry import Fix, check, fix
from hubmodels.rules.conjugation import base_of, past, present
from hubmodels.rules.forms import form
from hubmodels.rules.syntax import FINITE, auxiliaries, is_question, main_verb, own_subject, tensed, written_sentence
from hubmodels.rules.token_patterns import ADVERB, NOUN_PHRASE, PERSON, STOP, SUBJECT
from hubmodels.rules.tokens import among, between, full_form, lemma, near, tag_at, word_at, words
from hubmodels.rules.vocabulary import CLAUSE_NOUNS, DAYS, MONTHS, STATES, TAKES_CLAUSE, past_time

_MENTAL = STATES | words("remember think hope guess say recall feel wish suppose hear see")
_LASTING = "lived|living|worked|working|known|been|seen|studied|studying"
_STORY_WORDS = "then|suddenly|later|finally"


def _is_start(word: Token) -> bool:
    """Whether a point in time begins here."""
    return word.lower_ in DAYS | MONTHS | {"last", "yesterday"} or (word.text[:2] in ("19", "20") and len(word) == 4)


@check(f"subject={PERSON} have=have|has? {ADVERB}|already? verb=/VBP|VBZ|VBN")
def past_simple(subject: Token, have: Token | None, verb: Token) -> Fix | None:
    time = past_time(verb)
    base = lemma(verb)
    if time is None or auxiliaries(verb) != ([have] if have else []) or verb.dep_ not in ("ROOT", "conj"):
        return None
    # History is often told in the present.
    is_own_time = time[-1].dep_ in ("npadvmod", "advmod") or (have is not None and word_at(time[-1], 1) == ".")
    if not is_own_time or (have is None and (base in _MENTAL or verb.tag_ == "VBN")) or verb.i - (have or verb).i > 1:
        return None
    return None if base == "be" else fix("past-simple", between(have or verb, verb), form(base, "VBD"))


@check(f"^ when have=have|has subject={PERSON} verb=/VBN")
def when_did(have: Token, subject: Token, verb: Token) -> Fix | None:
    is_asked = is_question(verb) and lemma(verb) != "be"
    return fix("past-simple", between(have, verb), f"did {subject} {lemma(verb)}") if is_asked else None


@check(f"^ tomorrow ,? {PERSON} verb=/VBD")
def tomorrow(verb: Token) -> Fix | None:
    is_plain = main_verb(verb) == verb and word_at(verb, 1) not in ("going", "supposed", "planning", "to")
    return fix("future", verb, f"will {lemma(verb)}") if is_plain and lemma(verb) not in TAKES_CLAUSE else None


@check(f"first=/VBD _* _* and {ADVERB}|then? verb=/VBZ")
def and_then(first: Token, verb: Token) -> Fix | None:
    is_joined = verb.dep_ == "conj" and verb.head == first and own_subject(verb) is None and first.dep_ == "ROOT"
    is_now = among(verb.sent, words("now still today since nowadays currently")) is not None
    is_action = lemma(verb) not in STATES | words("live work remain continue hold serve teach") and lemma(first) != "be"
    return fix("past-simple", verb, form(lemma(verb), "VBD")) if is_joined and is_action and not is_now else None


def _earlier_tenses(verb: Token) -> list[str]:
    """The tags of the last three tensed verbs of the paragraph."""
    earlier = verb.doc[max(0, verb.i - 45) : verb.i]
    return [] if '"' in earlier.text or "\n" in earlier.text else [t.tag_ for t in earlier if t.tag_ in FINITE][-3:]


@check(f"^ {_STORY_WORDS} ,? {NOUN_PHRASE} verb=/VBZ|VBP")
def story(subject: Token, verb: Token) -> Fix | None:
    tenses = _earlier_tenses(verb)
    is_action = lemma(verb) not in _MENTAL | words("would like suggest recommend") and main_verb(verb) == verb
    is_story = len(tenses) > 1 and set(tenses) == {"VBD"}
    return fix("past-simple", verb, past(lemma(verb), subject)) if is_story and is_action else None


def _since(verb: Token) -> bool:
    """Whether "since" gives the time at which the verb began, rather than a reason."""
    if (word := among(verb.children, ("since",))) is not None and word.i > verb.i:
        return word.dep_ == "prep" and word_at(word, 1) != "is"
    clauses = (found for found in verb.rights if found.dep_ == "advcl" and among(found.lefts, ("since",)) is not None)
    return any(among(clause.subtree, words("born child kid young little small")) is not None for clause in clauses)


@check(f"{NOUN_PHRASE} helper=am|is|are|do|does|did? negative=not? verb=/VB~")
def present_perfect(subject: Token, helper: Token | None, negative: Token | None, verb: Token) -> Fix | None:
    if helper is not None and (lemma(helper) == "be") != (verb.tag_ == "VBG"):
        return None
    if verb.dep_ != "ROOT" or auxiliaries(verb) != ([helper] if helper else []) or not _since(verb):
        return None
    is_simple = verb.tag_ in ("VBP", "VBZ") and lemma(verb) not in ("be", "seem", "feel")
    if not (is_simple or verb.tag_ == "VBG" or negative is not None) or not (helper or verb).is_alpha:
        return None
    rest = f"been {verb}" if verb.tag_ == "VBG" else form(lemma(verb), "VBN")
    right = f"{present('have', subject)}{' not' if negative else ''} {rest}"
    return fix("present-perfect", between(helper or verb, verb), right) if rest else None


@check(f"^ subject={PERSON} be=am|is|are !/VBG|VBN _ _* word=since")
def been_since(subject: Token, be: Token, word: Token) -> Fix | None:
    is_clear = _is_start(near(word, 1) or word) and be.is_alpha and tensed(between(subject, word)) == 1
    return fix("present-perfect", be, f"{present('have', subject)} been") if is_clear else None


@check(f"^ how long do=do|does subject={PERSON} verb=know|have|own !to")
def how_long(do: Token, subject: Token, verb: Token) -> Fix | None:
    right = f"{present('have', subject)} {subject} {form(verb.lower_, 'VBN')}"
    return fix("present-perfect", between(do, verb), right) if tag_at(verb, 1) in ("DT", "PRP", "PRP$") else None


@check(f"^ how long be=am|is|are subject={PERSON} married|friends|together|ill|sick")
def how_long_been(be: Token, subject: Token) -> Fix:
    return fix("present-perfect", between(be, subject), f"{present('have', subject)} {subject} been")


@check(f"this|it is the first time that? subject={PERSON} verb=/VBP|VBZ")
def first_time(subject: Token, verb: Token) -> Fix | None:
    is_alone = main_verb(verb) == verb and lemma(verb) not in ("have", "be")
    return fix("present-perfect", verb, f"{present('have', subject)} {form(lemma(verb), 'VBN')}") if is_alone else None


@check(
    f"have|has not? been? verb={_LASTING} _* word=for|from _ _? {STOP}",
    f"have|has not verb=/VBN _* word=for|from yesterday|last _? {STOP}",
)
def since_then(verb: Token, word: Token) -> Fix | None:
    is_span = among(word.doc[word.i : word.i + 4], words("years months weeks days to until")) is not None
    return fix("preposition-time", word, "since") if _is_start(word.nbor()) and not is_span else None


@check(
    f"^ opener=if|when|unless|before|after|until {NOUN_PHRASE} modal=will negative=not? verb=[a-z]+",
    f"as soon opener=as {NOUN_PHRASE} modal=will negative=not? verb=[a-z]+",
    f"will|shall _ _* opener=if|when|unless|before|after|until {NOUN_PHRASE} modal=will negative=not? verb=[a-z]+",
)
def present_for_future(opener: Token, subject: Token, modal: Token, negative: Token | None, verb: Token) -> Fix | None:
    base = base_of(verb, "VB")
    earlier = opener.doc[opener.sent.start : opener.i]
    is_asked = any(lemma(word) in TAKES_CLAUSE | CLAUSE_NOUNS | {"check", "depend"} for word in earlier)
    is_polite = opener.lower_ == "if" and (subject.lower_ == "you" or base in ("help", "make"))
    if base is None or is_asked or is_polite or is_question(verb):
        return None
    denied = f"{present('be', subject)} not" if base == "be" else f"{present('do', subject)} not {base}"
    right = present(base, subject) if negative is None else denied
    return fix("present-after-if", between(modal, verb), right)


@check("if subject=i|he|she|it|we|they modal=would have=have? verb=[a-z]+")
def if_would(subject: Token, modal: Token, have: Token | None, verb: Token) -> Fix | None:
    others = [word for word in written_sentence(verb) if word != modal]
    is_asked = any(lemma(word) in TAKES_CLAUSE for word in others if word.i < subject.i)
    if is_asked or is_question(verb) or not any(full_form(word) in ("would", "could") for word in others):
        return None
    if have is not None:
        return fix("imagined", between(modal, have), "had")
    base = base_of(verb, "VB")
    is_wish = base in (None, "like", "help", "prefer", "rather")
    return (
        None if is_wish else fix("imagined", between(modal, verb), "were" if base == "be" else form(base or "", "VBD"))
    )


@check(f"^ if {PERSON} had not? /VBN _* _* , {PERSON} would not? verb=/VB")
def imagined_past(verb: Token) -> Fix | None:
    is_past = lemma(verb) != "have" and past_time(verb) is not None
    return fix("imagined", verb, f"have {form(lemma(verb), 'VBN')}") if is_past else None


@check("if i be=am you ,|i")
def if_i_were_you(be: Token) -> Fix:
    return fix("imagined", be, "were")


@check("^ if i|we verb=had|were|won|lived|knew|could !/VBN|VBG _* _* _* , i|we modal=will")
def unreal_result(verb: Token, modal: Token) -> Fix | None:
    return fix("imagined", modal, "would") if modal.text == "will" else None


@check(f"i wish subject={SUBJECT} verb=have|has|can|am|is|are|know")
def wish(subject: Token, verb: Token) -> Fix | None:
    right = "could" if verb.lower_ == "can" else past(lemma(verb), subject)
    return fix("imagined", verb, right) if verb.is_alpha and subject.lower_ != "you" else None
