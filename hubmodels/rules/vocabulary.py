"""Classes of words that the rules name. Checks must be certain, so some use only the core of a class."""

import re

from spacy.tokens import Span, Token

from hubmodels.rules.tokens import between, word_at, words

MARK_NAMES = {
    ",": "a comma",
    ".": "a full stop",
    "?": "a question mark",
    "!": "an exclamation mark",
    ";": "a semicolon",
    ":": "a colon",
    "-": "a hyphen",
}
DAYS = words("monday tuesday wednesday thursday friday saturday sunday")
MONTHS = words("january february march april may june july august september october november december")
LANGUAGES = words("arabic chinese english french german italian japanese korean portuguese russian spanish")
PREPOSITIONS = words(
    "about above across after against along among around as at before behind below beside besides between by despite "
    "down during for from in inside into like near of off on onto out outside over since through throughout till to "
    "toward towards under until up upon with within without"
)
BE_FORMS = words("am is are was were")
TIME_UNITS = words("minute hour day week month year")
COORDINATORS = words("and but so or yet")
SENTENCE_LINKERS = words("however moreover furthermore nevertheless therefore")
LINKERS = SENTENCE_LINKERS | words(
    "consequently, additionally, firstly, secondly, thirdly, lastly, finally, unfortunately, fortunately, luckily, "
    "meanwhile, besides, for example, for instance, in addition, in conclusion, in my opinion, on the other hand, "
    "as a result, first of all, to sum up, in fact, in contrast, in other words, in summary, to conclude, all in all, "
    "of course"
)
ONLY_ING = words("avoid consider dislike enjoy finish imagine keep miss practice practise quit recommend risk suggest")
ING_VERBS = ONLY_ING | words("admit delay deny fancy go involve mind postpone spend regret stop waste worth")
ONLY_TO = words("afford agree decide hope manage offer promise refuse want")
TO_VERBS = ONLY_TO | words(
    "advise allow arrange ask attempt choose convince deserve enable encourage expect fail force go have help intend "
    "invite learn need persuade plan prepare pretend remind seem teach tell tend use wish"
)
STATES = words("agree be believe belong contain depend have know like love mean need own prefer seem understand want")
NEVER_PASSIVE = words("appear arrive belong consist die disappear exist happen occur")
NEEDS_OBJECT = words("bring buy enjoy give like make need put recommend take tell want")
PEOPLE = words(
    "actor adult anyone aunt boy brother child cousin doctor driver everyone father friend girl guy kid man mother "
    "neighbor neighbour parent people person player singer sister somebody someone student teacher teenager those "
    "uncle woman worker writer daughter grandfather grandmother grandparent husband son wife"
)
# British English allows "the team are".
GROUPS = words(
    "army audience band class club committee company council couple crew crowd family government group majority number "
    "public staff team youth"
)
_FEELING_VERBS = words(
    "amaze amuse annoy bore confuse depress disappoint embarrass excite exhaust fascinate frighten frustrate interest "
    "relax satisfy shock stress surprise terrify tire worry"
)
# Each verb's word for the feeling, and for its cause: bore, bored, boring.
FEELINGS = {
    verb: (re.sub("(?<![aeiou])y$", "i", verb).removesuffix("e") + "ed", verb.removesuffix("e") + "ing")
    for verb in _FEELING_VERBS
}
# Subject, object, before a noun, alone, reflexive.
PRONOUNS = [
    row.split()
    for row in (
        "i me my mine myself, you you your yours yourself, he him his his himself, she her her hers herself, "
        "it it its its itself, we us our ours ourselves, they them their theirs themselves"
    ).split(",")
]
AS_OBJECT = {row[0]: row[1] for row in PRONOUNS}
AS_SUBJECT = {row[1]: row[0] for row in PRONOUNS} | {"me": "I"}
ONE_OF_A_KIND = words(
    "atmosphere countryside earth environment future internet moon past planet police sky sun universe weather world"
)
BARE_PHRASES = words(
    "at home, at school, at work, at night, at university, at college, to school, to work, to bed, to university, "
    "to college, to church, in bed, in class, in school, after school, from school, from home, by bus, by car, "
    "by train, by plane, by bike, by taxi, on foot, on holiday, on time, have breakfast, have lunch, have dinner, "
    "for breakfast, for lunch, for dinner, play football, play tennis, play basketball, play soccer, watch tv"
)
TAKES_CLAUSE = words(
    "admit agree ask assume assure believe bet convince decide discover doubt expect explain feel figure find forget "
    "guess hear hope imagine inform insist know learn mean notice promise prove realise realize remember remind say "
    "see seem show suggest suppose sure swear teach tell think understand warn wish wonder write glad sorry afraid"
)
CLAUSE_NOUNS = words(
    "belief chance claim day evening fact feeling hope idea impression minute moment month morning news night opinion "
    "place point possibility proof reason second sense sign thing thought time view way week year"
)
_TIMES = DAYS | words("night week weekend month year summer winter spring autumn")


def past_time(verb: Token) -> Span | None:
    """The words that place a verb at a finished time."""
    for word in verb.children:
        if word.lower_ == "yesterday" or (word.lower_ == "ago" and word_at(word.left_edge, -1) != "since"):
            return between(word.left_edge, word)
        if word.dep_ == "npadvmod" and word.lower_ in _TIMES and word.left_edge.lower_ == "last":
            return between(word.left_edge, word)
        if word.lower_ == "in" and re.fullmatch(r"1\d{3}|20[01]\d", word_at(word, 1)):
            return word.doc[word.i : word.i + 2]
    return None
