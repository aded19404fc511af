"""Checks of words that sound alike, where only one of them can stand."""

from collections.abc import Callable

from spacy.tokens import Token

from hubmodels.rules.checks.registry import Fix, check, fix
from hubmodels.rules.forms import lemmas
from hubmodels.rules.quoting import whole_words
from hubmodels.rules.token_patterns import BE, DETERMINER, OBJECT, STOP, SUBJECT
from hubmodels.rules.tokens import between, lemma, tag_at, word_at, words


@check("word=your a|an|the|not|gonna !-", "word=your going to", f"word=your welcome|right|wrong {STOP}")
def you_are(word: Token) -> Fix | None:
    return fix("sound-alikes", word, "you're") if word_at(word, 2) != "-" and tag_at(word, -1) != "IN" else None


@check("word=its a|an|the|not|because|been !-", "word=its very|really|so|too? /JJ~ to|that|for|because")
def it_is(word: Token) -> Fix | None:
    return fix("sound-alikes", word, "it's") if word.head.pos_ != "ADP" and word_at(word, -1) != "do" else None


@check("word=it short=is own")
def its(word: Token, short: Token) -> Fix | None:
    return fix("sound-alikes", between(word, short), "its") if short.text == "'s" else None


@check("word=their is|are|was|were")
def there(word: Token) -> Fix:
    return fix("sound-alikes", word, "there")


@check("before=/VB~|IN|TO word=there noun=/NN|NNS", "before=_ word=there noun=own")
def their(before: Token, word: Token, noun: Token) -> Fix | None:
    is_place = lemma(before) in words("be go get come live stay work move stop sit stand from over out up down around")
    is_time = noun.lower_ in words("today yesterday tomorrow tonight everyday years months days") or (
        "VERB" in lemmas(noun.lower_) and noun.lower_ not in lemmas(noun.lower_).get("NOUN", ()) and noun.tag_ != "NNS"
    )
    return fix("sound-alikes", word, "their") if noun.lower_ == "own" or not (is_place or is_time) else None


@check(f"{BE} not|way|far? word=to much|many|late|hard|young|old|expensive|difficult|big|small|busy|tired")
def too(word: Token) -> Fix:
    return fix("sound-alikes", word, "too")


# The word that was meant, and the places that show it.
_MEANT = {
    "whether": (f"know|wonder|sure|decide|ask|asked word=weather {SUBJECT}|to", "word=weather or not"),
    "weather": ("the word=whether is|was|forecast",),
    "whose": ("^ word=who is /NN|NNS is|are this|that|these|those|it", "word=who is /NN|NNS this|that|it is|was"),
    "through": ("straight|right|go|goes|went|walk|walked|drove|ran|look|looked word=threw the|a|my|it",),
    "they're": (
        f"word=their going|coming|not|always|gonna {STOP}|to|on|home|here",
        "said|says|think|because word=there going|coming",
    ),
    "write": ("please|to|can|will word=right your|me|an?|down !wrong",),
    "piece": ("a|another|one|big|small word=peace of !mind",),
    "wear": (
        "i|we|you|they|must|should word=where glasses|jeans|uniforms",
        "must|should word=where an?|my|your",
        "nothing|what|something to word=where",
    ),
    "where": (f"^ word=were do|does|did|is|are|can {SUBJECT}|the|my|your", f"know word=were {SUBJECT} /VB[DPZ]"),
    "were": ("^ we|they|there word=where /VBG|VBN|JJ|RB|IN|CD",),
    "know": (f"i|we|you|they do|did not word=no|now {STOP}|what|how|why|where|if|the|him|her",),
    "lose": (f"to|will|can|not word=loose weight|money|{OBJECT}",),
    "hear": (f"can|could not? word=here {OBJECT}|you|anything", "to word=here from"),
    "quite": (
        "word=quiet good|nice|big|often|difficult|easy|expensive|interesting|well|sure !/NN~",
        "word=quiet a lot",
    ),
    "quiet": (f"very|be|keep word=quite {STOP}|and|in",),
    "buy": (f"want|wants|need|going|like to word=by {DETERMINER}",),
    "meet": ("to|will|can word=meat you|my|him|her|them|new",),
    "week": (f"last|next|every|this word=weak {STOP}|i|we",),
    "accept": (f"can|will|not|must word=except {OBJECT}",),
    "effect": ("a|an|the|no /JJ~* word=affect on|of|that|in",),
    "by": ("/NN~|VB~|PRP word=bye /VBG",),
    "whole": ("the word=hole day|week|year|time|family|world|class",),
}


def _meaning(right: str) -> Callable[[Token], Fix]:
    return lambda word: fix("sound-alikes", whole_words(word), right)


for _right, _places in _MEANT.items():
    check(*_places)(_meaning(_right))
