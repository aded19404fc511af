"""Where sentences end: stops, run-ons, comma splices and fragments."""

from spacy.tokens import Token

from hubmodels.rules.error_patterns import ErrorPatterns, breaks, error
from hubmodels.rules.quoting import STOPS, q, said, whole_words
from hubmodels.rules.syntax import PERSONAL, clause_opening_at, is_clause, marker, own_subject
from hubmodels.rules.tokens import between, near, with_comma, word_at, words
from hubmodels.rules.vocabulary import COORDINATORS, LINKERS

_JOINERS = COORDINATORS | {"because", "as", "since"}
_DEPENDENT = words("because which while whereas although unless until especially such when if so")
_LONG_SENTENCE = 12
_SPLICE = "a comma alone cannot join two full sentences"


def _is_main(verb: Token) -> bool:
    return is_clause(verb) or (verb.tag_ == "VB" and verb.dep_ == "ROOT")


def _clause_before(token: Token) -> bool:
    earlier = token.doc[token.doc[token.i - 1].sent.start : token.i] if token.i else ()
    return any(_is_main(verb) and marker(verb) is None for verb in earlier if verb.pos_ in ("VERB", "AUX"))


def _is_sentence_from(first: Token) -> bool:
    return any(map(_is_main, first.doc[first.i : first.sent.end]))


@breaks(".", ":")
def two_sentences(stop: Token) -> ErrorPatterns:
    first = near(stop, 1)
    if stop.text not in (*STOPS, ";") or first is None or not first.is_alpha:
        return
    if not (_clause_before(stop) and _is_sentence_from(first)):
        return
    place = between(stop, whole_words(first)[-1])
    word = said(place[1:])
    verb = clause_opening_at(first)
    subject = None if verb is None else own_subject(verb)
    # "I think. It is late" joins into good English, and so does a sentence that opens with "if".
    is_open = stop.doc[stop.i - 1].pos_ in ("VERB", "AUX")
    is_sure = subject is not None and subject.left_edge == first and verb is not None and verb.dep_ == "ROOT"
    is_sure = is_sure and not is_open and stop.text in ".;"
    if first.lower_ in _JOINERS and first.doc[first.i : first.i + 3].text.lower() not in LINKERS:
        if stop.i - stop.sent.start >= _LONG_SENTENCE:
            yield error(
                "run-on", place, (f", {word}", word), f"this sentence is long enough, so end it before {q(first)}"
            )
        return
    yield error("comma-splice", place, f", {word}", _SPLICE, subject, verb, sure=is_sure)
    reason = f"one sentence ends at {q(stop.doc[stop.i - 1])}, and a new one starts at {q(first)}"
    yield error("run-on", place, word, reason, subject, verb, sure=is_sure and first.lower_ in PERSONAL | {"there"})


@breaks("CC", "IN", "RB")
def joined_sentences(joiner: Token) -> ErrorPatterns:
    if joiner.lower_ not in _JOINERS or not joiner.i or not _clause_before(joiner):
        return
    verb = clause_opening_at(near(joiner, 1))
    if verb is not None and joiner.text.islower() and word_at(joiner, -1) not in ("well", "such"):
        place = with_comma(joiner)
        is_sure = joiner.lower_ in ("and", "but", "so") and word_at(joiner, 1) in PERSONAL
        yield error("comma-splice", place, ",", _SPLICE, verb, sure=is_sure)
        yield error("run-on", place, "", "two full sentences need a joining word or a full stop between them", verb)


@breaks(".")
def end_mark(stop: Token) -> ErrorPatterns:
    if stop.text not in STOPS or not stop.i:
        return
    if stop.text == "?":
        yield error("end-mark", stop, (".", ""), "a question ends with a question mark", sure=True, also=(",", "!"))
    else:
        is_sure = stop.doc[stop.i - 1].is_alpha and _clause_before(stop)
        yield error("end-mark", stop, "", "the sentence ends here", sure=is_sure)
        yield error("end-mark", stop, None, "the sentence ends here", also=(",", ";", ":"))
        yield error("end-mark", stop, None, "this is not a direct question", also=["?"])
        yield error("end-mark", stop, stop.text * 2, "one mark is enough to end a sentence")


@breaks("IN", "WDT", "WRB", "RB", "JJ")
def fragment(word: Token) -> ErrorPatterns:
    if word.text not in _DEPENDENT or not word.i or word.is_sent_start or not _clause_before(word):
        return
    if word.lower_ in ("so", "such") and word_at(word, 1) not in ("that", "as"):
        return
    place = with_comma(word)
    reason = f"the part that starts with {q(word)} is not a full sentence, so join it to the part before"
    is_last = not any(token.text == "," for token in word.doc[word.i : word.sent.end])
    is_sure = is_last and (word.dep_ == "mark" or len(place) > 1) and word.lower_ != "so"
    yield error("fragment", place, f". {word.text.capitalize()}", reason, word, sure=is_sure)


@breaks(",")
def opening_fragment(comma: Token) -> ErrorPatterns:
    opener = comma.sent[0]
    first = near(comma, 1)
    if first is not None and opener.lower_ in _DEPENDENT and clause_opening_at(first) and not _clause_before(comma):
        place = between(comma, whole_words(first)[-1])
        reason = f"the part that starts with {q(opener)} is not a full sentence, so join it to the part after"
        yield error("fragment", place, f". {first.text[0].upper()}{place[1:].text[1:]}", reason, opener, sure=True)
