"""Spelling."""

import re
from collections.abc import Iterator
from functools import lru_cache, partial

from rapidfuzz.distance import OSA, Levenshtein
from spacy.tokens import Token

from hubmodels.rules.collocations import CHAT, ONE_WORD, SOUND_ALIKES, TWO_WORDS
from hubmodels.rules.error_patterns import ErrorPatterns, breaks, error
from hubmodels.rules.forms import are_one_family, is_regular_past, share_lemma, with_ending
from hubmodels.rules.quoting import q, whole_words
from hubmodels.rules.tokens import between, lemma, near, word_at
from hubmodels.rules.vocabulary import PREPOSITIONS
from hubmodels.text.lexicon import are_spelling_variants, is_american_form, is_ordinary_word, is_word, zipf

_ENDINGS = {"VBZ": "s", "NNS": "s", "VBD": "ed", "VBN": "ed", "VBG": "ing", "JJR": "er", "JJS": "est"}
_SHORT_FORMS = {"you are": "you're", "they are": "they're", "it is": "it's", "who is": "who's"}
_RARE_ZIPF = 2.7
_POINTING = {"this", "these", "that", "those"}
_DOUBLE = re.compile(r"([a-z])\1")
# Spellings of one sound that learners exchange.
_SOUNDS = [
    (re.compile(pattern), wrong)
    for pattern, wrong in (
        pair.split(">")
        for pair in r"ien>en ie>ei ei>ie ea>e ou>o au>ou ph>f ght>gth ^wh>w ch>c ence>ance ent$>ant "
        r"ful$>full c(?=[ei])>s tion>cion "
        r"(?<=\w\w)e(?=r\w)> (?<=\w\w\w)e(?=ly|ment|$)> (?<=\w\w)i(?=\w\w)>e (?<=\w\w)a(?=\w\w)>e".split()
    )
]


def _letters(word: str) -> str:
    return _DOUBLE.sub(r"\1", word)


@lru_cache(50_000)
def _misspellings(word: str) -> tuple[str, ...]:
    found = (pattern.sub(wrong, word, count=1) for pattern, wrong in _SOUNDS if len(word) > 3)
    return tuple(other for other in found if other != word and not is_word(other))[:3]


@breaks()
def spelling(token: Token) -> ErrorPatterns:
    place = whole_words(token)
    word = place.text.lower()
    if place[0] != token or not word.replace("'", "").isalpha():
        return
    for other, reason in _sound_alikes(word):
        yield error("sound-alikes", place, other, reason, sure=True)
    yield error("chat-spelling", place, CHAT.get(word), "in school writing, use the full word", sure=True)
    pair = f"{word} {word_at(token, 1)}"
    if pair in CHAT:
        yield error(
            "chat-spelling", token.doc[token.i : token.i + 2], CHAT[pair], "in school writing, use the full words"
        )
    for other, reason in _sound_alikes(_SHORT_FORMS.get(pair, "")):
        yield error("sound-alikes", token.doc[token.i : token.i + 2], other, reason, sure=True)
    if word == token.lower_:
        yield from _ending(token)
    single = _DOUBLE.sub(r"\1", word, count=1)
    wrong = single if single != word and not is_word(single) else None
    yield error(
        "double-letters", place, wrong, partial(_doubling, word), sure=True, also=partial(_differs_by_doubles, word)
    )
    typical = _misspellings(word) if token.pos_ != "PROPN" else None
    yield error("spelling", place, typical, partial(_difference, word), sure=True, also=partial(_is_misspelling, word))
    yield error(
        "sound-alikes",
        place,
        None,
        lambda written: f"{q(written)} looks almost the same, but it is a different word",
        also=partial(_is_look_alike, word),
    )


def _sound_alikes(word: str) -> Iterator[tuple[str, str]]:
    for meanings in SOUND_ALIKES.get(word, ()):
        for other in meanings:
            if other != word:
                yield other, f"{q(word)} {meanings[word]}, but {q(other)} {meanings[other]}"


def _ending(token: Token) -> ErrorPatterns:
    word = token.lower_
    base = lemma(token)
    ending = _ENDINGS.get(token.tag_)
    if ending is None or base == word or not word.startswith(base[:-1]) or len(base) < 3:
        return
    if ending == "ed" and not is_regular_past(base, word):
        return
    plain = with_ending(base, ending)
    if word == plain:
        if base.endswith("y"):
            reason = f"the “y” of {q(base)} stays when we add -{ending}"
            wrong = f"{base[:-1]}{'ies' if ending == 's' else 'i' + ending}".replace("ii", "i")
            yield error("spelling-endings", token, wrong, reason, sure=not is_word(wrong))
        return
    if word in ("paid", "laid"):
        reason = f"the past of {q(base)} has a special spelling"
    elif base.endswith("y") and word.startswith(base[:-1] + "i"):
        reason = f"the “y” of {q(base)} changes to {'“ie”' if ending == 's' else '“i”'} before -{ending}"
    elif word == base + base[-1] + ending:
        reason = f"the last letter of {q(base)} is doubled before -{ending}"
    elif word == base[:-1] + ending and base.endswith("e"):
        reason = f"the “e” of {q(base)} is dropped before -{ending}"
    elif word == base + "es":
        reason = f"{q(base)} takes -es, not -s"
    else:
        return
    if not are_spelling_variants(plain, word):
        yield error("spelling-endings", token, plain, reason, sure=not is_word(plain) or plain == "payed")


def _differs_by_doubles(word: str, written: str) -> bool:
    return _letters(written) == _letters(word) and _is_no_word(word, written)


def _is_no_word(word: str, written: str) -> bool:
    """The word list also has abbreviations, names and words like "therefor", which no learner means."""
    is_ordinary = is_ordinary_word(written) or is_american_form(written)
    is_rare = not is_ordinary or zipf(written) < _RARE_ZIPF < zipf(word) - 1.5
    return not is_word(written) or (is_rare and not are_spelling_variants(word, written))


def _doubling(word: str, written: str) -> str:
    missing = [letter for letter in _DOUBLE.findall(word) if written.count(letter * 2) < word.count(letter * 2)]
    if missing:
        return f"this word has a double {q(missing[0])}"
    extra = [letter for letter in _DOUBLE.findall(written) if written.count(letter * 2) > word.count(letter * 2)]
    return f"the {q(extra[0])} is not double here" if extra else "check the double letter"


def _is_misspelling(word: str, written: str) -> bool:
    return (
        written.replace("'", "").isalpha()
        and written != f"{word}a"  # Two words, of which the fix lost one
        and written not in (f"{word}ed", f"{word}ing")  # The fix drops an ending, which is grammar
        and _is_no_word(word, written)
        and OSA.normalized_similarity(word, written) >= (0.5 if word[0] == written[0] else 0.6)
    )


def _difference(word: str, written: str) -> str:
    steps = list(Levenshtein.editops(written, word))
    if len(steps) == 1 and "'" not in word + written:
        step = steps[0]
        if step.tag == "insert":
            return f"the letter {q(word[step.dest_pos])} is missing"
        if step.tag == "replace":
            return f"it is spelt with {q(word[step.dest_pos])} in place of {q(written[step.src_pos])}"
        return f"there is an extra {q(written[step.src_pos])} in your spelling"
    if sorted(written) == sorted(word):
        return "the letters are right, but their order is not"
    return f"it is spelt {'-'.join(word)}"


def _is_look_alike(word: str, written: str) -> bool:
    """A real word that is one slip of the pen away, and no form of the word that was meant."""
    if not written.isalpha() or written[0] != word[0] or OSA.distance(word, written) != 1 or len(word) == 1:
        return False
    is_form = share_lemma(word, written) or are_one_family(word, written) or {word, written} <= PREPOSITIONS
    return (
        not is_form and word.rstrip("sr") != written.rstrip("sr") and {word, written} - {"a", "an"} - _POINTING != set()
    )


def _is_split(word: str, written: str) -> bool:
    """As in "my self", and in "life stile" or "now a day", which also have a slip."""
    joined = re.sub("[ -]", "", written)
    is_near = len(word) > 6 and OSA.distance(word, joined) == 1
    return joined == word or (is_near and joined != written and word not in written and not is_word(joined))


@breaks()
def word_breaks(token: Token) -> ErrorPatterns:
    word = token.lower_
    following = near(token, 1)
    if not token.is_alpha:
        return
    place = whole_words(token)
    whole = place.text.lower()
    if place[0] == token and whole.isalpha():
        yield error(
            "word-breaks",
            place,
            ONE_WORD.get(whole),
            f"{q(whole)} is one word with this meaning",
            sure=True,
            also=partial(_is_split, whole),
        )
    if following is not None and following.is_alpha and token.whitespace_:
        pair = between(token, following)
        joined = word + following.lower_
        reason = f"{q(pair)} is two words with this meaning" if is_word(joined) else "these are two words"
        typical = joined if pair.text.lower() in TWO_WORDS else None
        others = (joined, f"{word} - {following.lower_}")
        yield error("word-breaks", pair, typical, reason, sure=True, also=others)
