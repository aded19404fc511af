"""Checks of prepositions and other words that go together."""

from spacy.tokens import Token

from hubmodels.rules.checks.registry import Fix, check, fix
from hubmodels.rules.collocations import COUNTRIES, WRONG_PREPOSITIONS, WRONG_VERBS
from hubmodels.rules.conjugation import present
from hubmodels.rules.forms import form, lemmas, relatives
from hubmodels.rules.token_patterns import BE, DETERMINER, MODAL, NOUN_PHRASE, OBJECT, PERSON, STOP, any_of
from hubmodels.rules.tokens import between, full_form, lemma, word_at, words
from hubmodels.rules.vocabulary import AS_OBJECT, DAYS, MONTHS, PEOPLE
from hubmodels.text.lexicon import is_word

_DAY = any_of(DAYS)
_MONTH = any_of(MONTHS - {"may"})
_RIGHT = {(word, wrong): right for (word, right), wrongs in WRONG_PREPOSITIONS.items() for wrong in wrongs}
# The wrong preposition can also open a phrase of its own: "interested at first", "depends in part on".
_OWN_PHRASE = "!first|all|least|part|large|some|any|no|course|time|times|one|this|that|turn|fact|general|order !/CD"
_RIGHT_VERBS = {(wrong, noun): right for (right, noun), wrong in WRONG_VERBS.items()}
_PEOPLES = any_of(COUNTRIES).lower()
_ORDINAL = "[1-3]?[0-9](?:st|nd|rd|th|)|first|second|third|[a-z]+th"
_VERBS = {"choice": "choose", "advice": "advise", "belief": "believe", "analysis": "analyse", "loss": "lose"}
_STATES = {"reason": "right", "hunger": "hungry", "thirst": "thirsty"}
_NOT_A_MODIFIER = "!/NN~|HYPH|POS"


@check(
    f"head=interested word=on|about {_OWN_PHRASE}",
    f"head=depends?|depended|depending|consist|consists word=of|from {_OWN_PHRASE}",
    f"head=afraid|scared|jealous|proud|capable|aware|addicted word=from|about|on {_OWN_PHRASE}",
    f"head=participates?|participated|participating word=to|on {_OWN_PHRASE} !/VB",
    f"get|got|getting head=rid word=from {_OWN_PHRASE}",
)
def word_preposition(head: Token, word: Token) -> Fix:
    return fix(
        "word-preposition", word, _RIGHT.get((head.lower_, word.lower_)) or _RIGHT.get((lemma(head), word.lower_))
    )


@check(
    "verb=discuss(?:es|ed|ing)?|mention(?:s|ed)/VB~ word=about !/CD",
    f"verb=contact(?:s|ed)?|affect(?:s|ed)?|resembles?/VB~ word=with|on|to {DETERMINER}|me|him|us|you|them",
    "verb=tell|tells|ask|asks word=to me|him|us|them",
    f"verb=go|goes|went|going|come|came|comes word=to home|abroad|there {_NOT_A_MODIFIER}",
    "verb=despite word=of",
    f"verb=near word=of {DETERMINER}",
)
def no_preposition(verb: Token, word: Token) -> Fix | None:
    is_stranded = verb.tag_ == "VBN" or verb.dep_ in ("relcl", "acl")
    return None if is_stranded and lemma(verb) != "discuss" else fix("no-preposition", word, "")


@check("verb=listen|listens|listening|listened word=music|me|him|them|us", "verb=explain|explains|explained word=me|us")
def missing_to(verb: Token, word: Token) -> Fix | None:
    return None if verb.pos_ != "VERB" else fix("word-preposition", word, f"to {word}")


@check(
    "word=in|at the other hand ,",
    "word=in the contrary",
    f"word=in the internet {_NOT_A_MODIFIER}",
    f"go|goes|went|come|came|walk _* word=by foot {_NOT_A_MODIFIER}",
    f"watch|watched|see|saw|seen _* word=in tv|television {_NOT_A_MODIFIER}",
)
def phrase_with_on(word: Token) -> Fix:
    return fix("preposition-phrase", word, "on")


@check("^ word=on|at|for my opinion")
def phrase_with_in(word: Token) -> Fix:
    return fix("preposition-phrase", word, "in")


@check(f"word=on|at {_MONTH} {STOP}|and !/CD")
def in_months(word: Token) -> Fix | None:
    return fix("preposition-time", word, "in") if word.dep_ == "prep" and word_at(word, -1) != "look" else None


@check(f"word=since /CD|JJ minutes|hours|days|weeks|months|years {STOP}|and|now")
def since(word: Token) -> Fix:
    return fix("preposition-time", word, "for")


@check(f"verb=say|says|said me|him|us|them that|{DETERMINER}|to")
def tell(verb: Token) -> Fix | None:
    return fix("confused-words", verb, form("tell", verb.tag_)) if verb.tag_.startswith("VB") else None


@check(
    f"{PERSON} (?:sing|speak|drive|dance|walk|talk|write|cook|swim)s?|sang|spoke|drove very|really|so word=/JJ {STOP}"
)
def adverb(word: Token) -> Fix | None:
    lower = word.lower_
    right = "well" if lower == "good" else f"{lower[:-1]}ily" if lower.endswith("y") else f"{lower}ly"
    is_flat = lower in words("fast hard late early long high low little much far loud close")
    return fix("adverb", word, right) if is_word(right) and not is_flat else None


@check(
    f"do|does|did|can not verb=/VB word=nothing|nobody|nowhere {STOP}|about|to|in|at|for|else",
    f"/PRP|NN~|VB[PZ] never verb=/VB~ word=nothing|nobody|nowhere {STOP}|about|to|in|at|for|else|without|when",
)
def double_negative(verb: Token, word: Token) -> Fix | None:
    is_meant = verb.lower_ in ("do", "say") and full_form(word.doc[verb.i - 2]) == "can"
    return None if is_meant else fix("double-negative", word, "any" + word.lower_.removeprefix("no"))


@check(
    f"word=in|at (?:{_DAY})(?:s|) {STOP}|morning|afternoon|evening|night|and|i|we|he|she|they",
    f"word=in|at the? {_ORDINAL} of? {_MONTH}",
    f"word=in|at {_MONTH} the? [1-3]?[0-9](?:st|nd|rd|th)",
    f"word=in|at my|your|his|her birthday {_NOT_A_MODIFIER}",
)
def on_days(word: Token) -> Fix | None:
    return fix("preposition-time", word, "on") if word.dep_ == "prep" else None


@check(
    f"word=on|at the morning|afternoon|evening {STOP}|and|i|we", f"born word=on|at (?:19|20)[0-9][0-9] {STOP}|in|and"
)
def in_times(word: Token) -> Fix:
    return fix("preposition-time", word, "in")


@check("word=in|on /CD o'clock", f"word=on night {STOP}|and")
def at_times(word: Token) -> Fix | None:
    return fix("preposition-time", word, "at") if word.dep_ == "prep" else None


@check("arrives?|arrived word=to the|school|work|my|our")
def arrive_at(word: Token) -> Fix:
    return fix("word-preposition", word, "at")


@check(
    f"{BE}|get|got head=married word=with an?|my|him|her !child|son|daughter|baby",
    f"head=similar|allergic word=with|at {OBJECT}",
)
def adjective_to(head: Token, word: Token) -> Fix:
    return fix("word-preposition", word, "to")


@check(
    f"{BE} not? very|really|so? good|bad word=in maths?|english|sports?|football|tennis|cooking|drawing {STOP}|and|but"
)
def good_at(word: Token) -> Fix:
    return fix("word-preposition", word, "at")


@check(
    f"wait|waits|waiting|waited word=me|him|us|them|you {STOP}|at|in|outside|here",
    "wait|waiting word=your answer|reply|letter|email",
)
def wait_for(word: Token) -> Fix:
    return fix("word-preposition", word, f"for {word}")


@check(
    f"{NOUN_PHRASE} verb=have|has age=/CD years=years old=old {STOP}|and",
    f"^ my|his|her|our? subject=/NN|PRP verb=have|has age=/CD years=years {STOP}|and",
)
def age(subject: Token, verb: Token, age: Token, years: Token, old: Token | None = None) -> Fix | None:
    be = present("be", subject)
    if old is not None:
        return fix("set-phrase", verb, be)
    is_person = subject.lower_ in PEOPLE | {"i", "he", "she"}
    return fix("set-phrase", between(verb, years), f"{be} {age} years old") if is_person else None


@check(
    f"subject={PERSON} verb=have|has word={any_of(_STATES)}|hungry|thirsty|afraid|sleepy|cold|hot {STOP}|and|because"
)
def have_for_be(subject: Token, verb: Token, word: Token) -> Fix:
    return fix("set-phrase", between(verb, word), f"{present('be', subject)} {_STATES.get(word.lower_, word)}")


@check(
    f"verb=do|does|did|doing|make|makes|made|making|say|says|said|put|puts|lose|lost me|us? {DETERMINER}|many? /JJ? "
    f"noun=/NN|NNS {STOP}|[?]|in|and|when|at|of|to|for|before|after|every|this|last|yesterday|because"
)
def light_verb(verb: Token, noun: Token) -> Fix | None:
    right = _RIGHT_VERBS.get((lemma(verb), lemma(noun)))
    is_object = noun.dep_ == "dobj" and noun.head == verb and verb.pos_ == "VERB"
    return (
        fix("set-phrase", verb, form(right, verb.tag_) if verb.tag_ != "VBP" else right)
        if right and is_object
        else None
    )


@check("^ word=how do|does you|we|they call this|that|it|these")
def what_do_you_call(word: Token) -> Fix:
    return fix("set-phrase", word, "what")


@check(f"verb=borrow|borrows|borrowed|learn|learns|learned|learnt me|him|us {DETERMINER}|how|to|english")
def giver(verb: Token) -> Fix | None:
    right = "lend" if lemma(verb) == "borrow" else "teach"
    return fix("confused-words", verb, form(right, verb.tag_)) if verb.tag_.startswith("VB") else None


@check(f"(?:work|stud|tr|train)(?:s|y|ies|ied|ed|ing|ying|) very|so|really? word=hardly {STOP}|and|to|for|every")
def hard(word: Token) -> Fix:
    return fix("adverb", word, "hard")


@check(
    "tastes?|tasted|smells?|smelled|sounds?|seems|seem very|so|really? word=[a-z]+ly/RB [.!]",
    "tastes?|tasted|smells?|smelled|sounds?|sounded very|so|really? word=[a-z]+ly/RB ,? so|and|but|today",
)
def adjective(word: Token) -> Fix | None:
    right = next((found for found in relatives(word.lower_) if "ADJ" in lemmas(found)), None)
    return None if "ADJ" in lemmas(word.lower_) else fix("adjective", word, right)


@check(f"{MODAL}|to word={any_of(_VERBS)} {OBJECT}|you")
def verb_for_noun(word: Token) -> Fix:
    return fix("noun-or-verb", word, _VERBS[word.lower_])


@check(
    f"lives?|lived|living|born|stayed|staying in word={_PEOPLES} {STOP}|with|for|since|now|when|because",
    f"{PERSON} am|are|come|came from word={_PEOPLES} {STOP}|and",
    f"moved|travell?ed|flew to word={_PEOPLES} {STOP}|with|for|last|when|because",
)
def country(word: Token) -> Fix:
    return fix("country-or-people", word, COUNTRIES[word.lower_.title()])


@check(f"{PERSON} will|would? {BE}|be very|so? word=pleasure to|that")
def pleased(word: Token) -> Fix:
    return fix("adjective", word, "pleased")


@check("to|for|with|about word=we|they|he|she [.!?]")
def object_form(word: Token) -> Fix:
    return fix("pronoun-form", word, AS_OBJECT[word.lower_])
