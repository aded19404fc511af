"""Prepositions: of time, of place, in phrases, after certain words, and by meaning."""

from spacy.tokens import Token

from hubmodels.rules.collocations import AFTER, DIRECT_VERBS, PHRASES, TAKES, WRONG_PREPOSITIONS
from hubmodels.rules.error_patterns import ErrorPattern, ErrorPatterns, breaks, error
from hubmodels.rules.quoting import phrase, q, said
from hubmodels.rules.syntax import child, is_clause, phrase_start
from hubmodels.rules.tokens import among, between, lemma, near, tag_at, word_at, words
from hubmodels.rules.vocabulary import DAYS, MONTHS, PREPOSITIONS, TIME_UNITS

_CONFUSED = {
    "in": ("on", "at"),
    "on": ("in", "at"),
    "at": ("in", "on"),
    "to": ("in", "for", "at"),
    "for": ("to", "of"),
    "of": ("for", "from"),
    "with": ("to", "by"),
    "about": ("of", "for"),
    "from": ("of", "to"),
    "by": ("from", "with"),
}
_PERIODS = words("spring summer autumn fall winter morning afternoon evening year century month week past future")
_LENGTHS = TIME_UNITS | words("second while time age decade")
_MOVING = words("go come travel move return walk drive fly run get bring take ride rush invite trip way visit welcome")
# After these verbs, the place chooses the preposition.
_ANYWHERE = words("arrive come get go live put take turn work")
_GIVING = words("give send show explain say write lend sell offer pass recommend suggest introduce describe bring")
_PLACES = {
    "in": (
        words(
            "city town country village world room kitchen bedroom classroom house building park garden street area "
            "place forest mountain library shop store restaurant hotel car water sea river pool class countryside "
            "centre center office hospital prison bed box bag picture photo book newspaper magazine film movie"
        ),
        "use “in” for something inside a place, an area or a text",
    ),
    "on": (
        words(
            "table floor wall road street beach island farm bus train plane ship boat bike bicycle screen page "
            "ground roof shelf desk coast side left right map list field court stage planet earth website"
        ),
        "use “on” for a surface, a line, a screen or public transport",
    ),
    "at": (
        words(
            "school home work university college station airport stop party concert meeting door restaurant hotel "
            "table desk beach house cinema theatre office festival wedding top bottom entrance corner gym club"
        ),
        "use “at” for the point or the event where someone is",
    ),
}
_MEANINGS = {
    "about": "gives the topic",
    "against": "means the opposite of “for”, or fighting with",
    "among": "means in a group of several",
    "as": "says what job or role someone or something has",
    "between": "goes with two people, things or times",
    "by": "says who or what does something, or how",
    "for": "says who something is for, or what its purpose or reason is",
    "from": "says where something comes from or starts",
    "like": "means “similar to”, or gives an example",
    "through": "means from one side to the other, or by using something",
    "throughout": "means in every part of a place or a time",
    "until": "says when something stops",
    "via": "means by way of",
    "with": "means together, having or using",
}
_AMOUNTS = words("lot lots plenty couple number thousands hundreds millions rest majority kind kinds type types")
_NO_PREPOSITION = words("home there here abroad downtown somewhere anywhere everywhere outside inside upstairs")
_AFTER_OBJECT = words(
    "spend waste base focus put invest involve compare prefer add connect devote dedicate expose ask pay thank blame "
    "prepare provide accuse remind share help fill associate teach tell learn prevent protect borrow separate stop "
    "save distract keep divide translate turn transform talk speak listen look think agree depend wait worry care"
)
_TIME_OPENERS = words("next last this these every each")
_PREPOSITION_OR_NONE = PREPOSITIONS | {"", "via"}


@breaks("IN", "RP", "TO")
def preposition(word: Token) -> ErrorPatterns:
    if word.lower_ in PREPOSITIONS and word.dep_ not in ("aux", "mark"):
        target = child(word, "pobj", "pcomp")
        found = _phrase(word) or (target and _time(word, target))
        if found is None and target is not None and lemma(word.head) in _ANYWHERE:
            found = _place(word, target) or _before_noun(word, target)
        found = found or _after_word(word, target)
        found = found or (target and (_place(word, target) or _before_noun(word, target) or _meaning(word, target)))
        if found:
            yield found


def _slip(rule: str, word: Token, reason: str, evidence: Token, wrong: tuple[str, ...] = ()) -> ErrorPattern:
    """Only the prepositions in `wrong` are known to be wrong there."""
    typical = wrong or _CONFUSED.get(word.lower_)
    return error(rule, word, typical, reason, evidence, sure=wrong, also=_PREPOSITION_OR_NONE)


def _phrase(word: Token) -> ErrorPattern | None:
    for start, stop in ((0, 4), (0, 3), (0, 2), (-1, 1), (-2, 1)):
        span = word.doc[max(0, word.i + start) : word.i + stop]
        if (text := span.text.lower()) in PHRASES:
            wrong = PHRASES[text] if start == 0 or len(span) == 2 else ()
            return _slip("preposition-phrase", word, f"the phrase is {q(said(span))}", span[-1], wrong)
    return None


def _time(word: Token, target: Token) -> ErrorPattern | None:
    lower = word.lower_
    noun = lemma(target)
    rule = "preposition-time"
    inner = list(between(word, target.right_edge)[:5])
    has_month = among([target, *target.children], MONTHS) is not None or word_at(target, 2) in MONTHS
    is_year = target.text.isdigit() and len(target) == 4
    has_day = any(token.text[0].isdigit() and len(token.text.rstrip("stndrh")) <= 2 for token in inner)
    if lower == "on" and (noun.removesuffix("s") in DAYS | {"day", "birthday"} or among(target.lefts, DAYS)):
        return _slip(rule, word, "use “on” with days", target, ("in", "at"))
    if lower == "on" and has_month and has_day:
        return _slip(rule, word, "use “on” with dates", target, ("in", "at"))
    if lower == "in" and (noun in MONTHS or is_year or noun in _PERIODS):
        reason = "use “in” with months, years, seasons and other long times, and with parts of the day"
        return _slip(rule, word, reason, target, ("on", "at"))
    is_clock = noun in ("o'clock", "am", "pm", "a.m.", "p.m.", "noon", "midnight") or (target.like_num and not is_year)
    if lower == "at" and is_clock:
        return _slip(rule, word, "use “at” with clock times and ages", target, ("in", "on"))
    if lower == "for" and noun in _LENGTHS and among(target.lefts, ("first", "last", "next", "second")) is None:
        return _slip(rule, word, "use “for” to say how long", target, ("since",))
    if lower == "since":
        return _slip(rule, word, "use “since” for the time when something started", target)
    if lower == "in" and noun in _LENGTHS:
        return _slip(rule, word, "use “in” for a period of time", target)
    if lower == "during":
        return _slip(rule, word, "use “during” for something that happens inside a period of time", target)
    return None


def _after_word(word: Token, target: Token | None) -> ErrorPattern | None:
    for head in (near(word, -1), word.head):
        if head is None or head.i > word.i:
            continue
        key = next((key for key in (head.lower_, lemma(head)) if word.lower_ in TAKES.get(key, ())), None)
        # Further off, the phrase may only say where or how: "it changed me in a good way".
        is_own = head.i == word.i - 1 or key in _AFTER_OBJECT
        if key is not None and is_own and (target is None or not is_clause(target) or tag_at(word, 1)[:1] == "W"):
            wrong = WRONG_PREPOSITIONS.get((key, word.lower_), ()) if head.i == word.i - 1 else ()
            reason = f"with this meaning, {q(key)} goes with {q(word.lower_)}"
            return _slip("word-preposition", word, reason, head, wrong)
    head = word.head
    if head.pos_ == "ADJ" and head.tag_ == "JJ" and head.i == word.i - 1 and word.lower_ in _CONFUSED and target:
        return _slip("word-preposition", word, f"with this meaning, {q(head)} goes with {q(word.lower_)}", head)
    return None


def _before_noun(word: Token, target: Token) -> ErrorPattern | None:
    if lemma(target) in AFTER.get(word.lower_, ()):
        reason = f"with this meaning, we use {q(word.lower_)} before {q(target.lower_)}"
        return _slip("preposition-phrase", word, reason, target)
    return None


def _place(word: Token, target: Token) -> ErrorPattern | None:
    lower = word.lower_
    rule = "preposition-place"
    is_after_noun = word.head.pos_ == "VERB" and tag_at(word, -1)[:2] == "NN" and lemma(word.head) in ("get", "take")
    is_moving = (lemma(word.head) in _MOVING and not is_after_noun) or word.head.lower_ == "been"
    if lower == "to" and is_moving and target.pos_ != "VERB":
        wrong = ("at", "in", "") if lemma(word.head) == "go" and word.head.i == word.i - 1 else ()
        return _slip(rule, word, "use “to” for the place where someone goes", word.head, wrong)
    if lower == "into" and word.head.pos_ == "VERB":
        return _slip(rule, word, "“into” shows a move to the inside, or a change", word.head)
    if lower == "in" and target.pos_ == "PROPN" and (child(target, "det") is None or target.text.isupper()):
        return _slip(rule, word, "use “in” with towns, countries, other areas and languages", target)
    if lower in _PLACES and lemma(target) in _PLACES[lower][0]:
        return _slip(rule, word, _PLACES[lower][1], target)
    return None


def _meaning(word: Token, target: Token) -> ErrorPattern | None:
    lower = word.lower_
    head = word.head
    if lower == "by" and word.dep_ == "agent":
        return _slip(
            "preposition-meaning", word, "after a passive, “by” says who or what does it", head, ("of", "from")
        )
    if lower == "of" and head == near(word, -1) and (head.pos_ != "NOUN" or head.lower_ in _AMOUNTS):
        reason = f"we say {q(f'{head.lower_} of')} before these words"
    elif lower == "of" and head == near(word, -1):
        reason = f"“of” joins {q(head)} to the thing that it belongs to or is about"
    elif lower == "by" and target.tag_ == "VBG":
        reason = "“by” and -ing says how someone does something"
    elif lower == "to" and lemma(head) in _GIVING:
        reason = "“to” says who gets something"
    elif lower == "to" and head == near(word, -1):
        return _slip("word-preposition", word, f"with this meaning, {q(lemma(head))} goes with “to”", head)
    elif lower in _MEANINGS and target.tag_ != "JJ" and not is_clause(target):
        reason = f"{q(lower)} {_MEANINGS[lower]}"
        if lower == "as" and among(word.doc[max(0, word.i - 4) : word.i], ("as", "same", "such")):
            return None
    else:
        return None
    return _slip("preposition-meaning", word, reason, head)


def _extra(first: Token, typical: tuple[str, ...], reason: str, evidence: Token, sure: object) -> ErrorPattern:
    others = {f"{word} {first.lower_}" for word in PREPOSITIONS}
    wrong = [f"{word} {said(first)}" for word in typical]
    return error("no-preposition", first, wrong, reason, evidence, sure=sure, also=others)


@breaks("VB")
def direct_object(verb: Token) -> ErrorPatterns:
    first = near(verb, 1)
    target = child(verb, "dobj", "dative")
    if first is not None and target is not None and target.left_edge == first and verb.is_alpha:
        typical = DIRECT_VERBS.get(lemma(verb), ())
        reason = f"with this meaning, {q(lemma(verb))} has no preposition before its object"
        yield _extra(first, typical, reason, verb, sure=True)


@breaks("RB", "NN", "IN", "JJ")
def bare_adverbial(word: Token) -> ErrorPatterns:
    before = near(word, -1)
    first = phrase_start(word)
    following = near(word, 1)
    if before is not None and word.lower_ in _NO_PREPOSITION and before.pos_ in ("VERB", "ADV") and word.dep_ != "expl":
        typical = ("to",) if lemma(before) in ("go", "come", "return", "travel") else ()
        yield _extra(word, typical, f"we use no preposition before {q(word)} here", before, sure=True)
    elif word.dep_ == "npadvmod" and (first.lower_ in _TIME_OPENERS or word.lower_ in ("yesterday", "tomorrow")):
        yield _extra(first, ("in", "on"), f"we use no preposition before {q(said(phrase(word)))}", word, sure=True)
    elif word.lower_ == "because" and following is not None and word.dep_ == "mark":
        yield _extra(following, ("of",), "“because” has no “of” when a subject and a verb follow", word, sure=True)
    elif word.lower_ == "despite" and following is not None:
        yield _extra(following, ("of",), "“despite” has no “of” after it", word, sure=True)
    elif word.lower_ in ("most", "many", "some", "all") and word.head.i == word.i + 1 and word.head.tag_ == "NNS":
        reason = f"{q(word.lower_)} goes straight before a noun; use “of” only before “the”, “my” or a pronoun"
        yield _extra(word.head, ("of",), reason, word, sure=True)
