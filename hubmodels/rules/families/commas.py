"""Commas that are needed, and commas that are not."""

from itertools import takewhile

from spacy.tokens import Token

from hubmodels.rules.error_patterns import ErrorPattern, ErrorPatterns, breaks, error
from hubmodels.rules.quoting import STOPS, phrase, q, whole_words
from hubmodels.rules.syntax import (
    FINITE,
    SUBJECTS,
    child,
    clause_opening_at,
    finite,
    is_clause,
    main_verb,
    marker,
    own_subject,
    tensed,
)
from hubmodels.rules.tokens import among, between, lemma, near, tag_at, word_at, words
from hubmodels.rules.vocabulary import COORDINATORS, LINKERS

_OTHER_PAUSES = (";", ":")
_OPENING_ROLES = ("advcl", "prep", "advmod", "intj", "npadvmod")
_CLAUSE_OPENERS = words(
    "if when whenever while although though because since as after before until unless whether wherever whereas once"
)
_EXAMPLES = words("such as, for example, for instance, especially, including, like")
_LAST_WORDS = words("too please ok okay right though either respectively")
_SPEECH = words("say ask tell reply shout answer state think explain write")
_NO_PAUSE_AFTER = words("because although but and that if when or whereas while though as like")


@breaks(",")
def comma(mark: Token) -> ErrorPatterns:
    before = near(mark, -1)
    after = near(mark, 1)
    if mark.text == "," and before is not None and after is not None:
        if before.tag_[0] == "W" and before.dep_ != "pobj":
            return  # A word like "how" or "which" opens the next part.
        for kind in (_speech, _linker, _joining, _extra, _opening, _list, _closing, _after_condition, _aside):
            if found := kind(mark, before, after):
                yield found
                return


def _speech(mark: Token, before: Token, after: Token) -> ErrorPattern | None:
    opens_speech = (after.text == '"' and not after.whitespace_) or (after.text.istitle() and after.pos_ != "PROPN")
    if opens_speech and after.text != "I" and (lemma(before) in _SPEECH or lemma(before.head) in _SPEECH):
        return error("comma-extra-information", mark, "", "a comma comes before the words that someone says", after)
    if before.lower_ in ("yes", "no") and (before.is_sent_start or word_at(before, -1) == '"'):
        return error("comma-after-opening", mark, "", f"a comma comes after the answer {q(before)}", before)
    first = before.sent[0]
    if first.lower_ in ("dear", "hi", "hello") and mark.i - first.i <= 4:
        return error("comma-after-opening", mark, "", "a comma comes after a greeting", first, also=(".", ":", "!"))
    return None


def _linker(mark: Token, before: Token, after: Token) -> ErrorPattern | None:
    doc = mark.doc
    for length in (4, 3, 2, 1):
        earlier = doc[max(0, mark.i - length) : mark.i]
        later = doc[mark.i + 1 : mark.i + 1 + length]
        if earlier.text.lower() in LINKERS:
            if earlier[0].is_sent_start or word_at(earlier[0], -1) in (";", "."):
                reason = f"when {q(earlier)} opens a sentence, a comma comes after it"
                return error("comma-after-opening", mark, "", reason, earlier[0], sure=True, also=_OTHER_PAUSES)
            if word_at(earlier[0], -1) in (",", "and", "but"):
                return error("comma-extra-information", mark, "", f"commas keep {q(earlier)} apart from the rest")
        if later and later.text.lower() in LINKERS and word_at(later[-1], 1) == ",":
            return error("comma-extra-information", mark, "", f"commas keep {q(later)} apart from the rest")
    return None


def _joining(mark: Token, before: Token, after: Token) -> ErrorPattern | None:
    if after.lower_ not in COORDINATORS or (after.lower_, word_at(after, 1)) == ("so", "that"):
        return None
    verb = clause_opening_at(near(after, 1))
    if verb is not None and any(is_clause(token) for token in mark.doc[before.sent.start : mark.i]):
        reason = f"{q(after)} joins two full sentences here, so a comma comes before it"
        return error("comma-before-joining-word", mark, "", reason, after, verb, also=_OTHER_PAUSES)
    if after.lower_ == "so" and verb is not None:
        return error("comma-before-joining-word", mark, "", "a comma before “so” shows that the result follows")
    if after.lower_ == "but":
        return error("comma-before-joining-word", mark, "", "a comma before “but” shows that a different idea follows")
    return None


def _extra(mark: Token, before: Token, after: Token) -> ErrorPattern | None:
    rule = "comma-extra-information"
    if after.lower_ in ("which", "who", "whose", "where", "especially") or word_at(after, 1) in ("which", "whom"):
        return error(rule, mark, "", f"the part that starts with {q(after)} only adds extra information", after)
    pair = f"{after.lower_} {word_at(after, 1)}"
    if (after.lower_ in _EXAMPLES or pair in _EXAMPLES) and before.pos_ not in ("SCONJ", "CCONJ"):
        return error(rule, mark, "", "a comma comes before the examples that you add", after)
    if after.lower_ in ("although", "though", "whereas", "while") or pair == "even though":
        return error(rule, mark, "", "a comma comes before a part that adds a different idea", after)
    return None


def _opens_statement(word: Token) -> bool:
    """Elsewhere in a run-on sentence, the part may as well belong to the clause before it."""
    if word_at(word, -1) in ("even", "only", "just"):
        word = word.nbor(-1)
    is_after_joiner = word_at(word, -1) in ("and", "but", "so", "because", "that") and word.tag_ in ("IN", "WRB")
    is_after_pause = tag_at(word, -1) in (",", ":", "``", ".") and word.lower_ != "because"
    is_first_or_second = word.i - word.sent.start <= 1
    return is_first_or_second or is_after_pause or is_after_joiner


def _opening(mark: Token, before: Token, after: Token) -> ErrorPattern | None:
    for opener in (before, *before.ancestors):
        verb = opener.head
        if opener.i > mark.i:
            break
        if opener.dep_ not in _OPENING_ROLES or verb.i < mark.i or verb.pos_ not in ("VERB", "AUX"):
            continue
        subject = own_subject(verb)
        if (subject is None and verb.tag_ != "VB") or (subject is not None and subject.i < mark.i):
            continue
        word = marker(opener) if opener.dep_ == "advcl" else None
        if word is not None:
            if word.lower_ not in _CLAUSE_OPENERS or not _opens_statement(word):
                continue
            reason = f"the part with {q(word)} comes first, so a comma comes after it"
        else:
            opening = between(opener.left_edge, before)
            if not _opens_statement(opening[0]) or any(token.tag_ in FINITE for token in opening):
                continue
            named = f"the opening {'word' if len(opening) == 1 else 'words'}"
            reason = f"a comma comes after {named}{f' {q(opening)}' if len(opening) < 6 else ''}"
        is_sure = word is not None and is_clause(opener) and mark.i - word.i > 4
        return error("comma-after-opening", mark, "", reason, word, sure=is_sure, also=_OTHER_PAUSES)
    return None


def _list(mark: Token, before: Token, after: Token) -> ErrorPattern | None:
    reason = "commas go between the things in a list"
    if before.pos_ == "ADJ" and after.pos_ == "ADJ" and before.dep_ == "amod" and after.dep_ == "amod":
        return error("comma-in-list", mark, "", "a comma goes between two adjectives that describe the same thing")
    start = near(after, 1) if after.lower_ in ("and", "or") else after
    for item in () if start is None else (start, *start.ancestors):
        if item.left_edge != start:
            break
        if item.dep_ == "conj" and len(item.conjuncts) >= 2 and not is_clause(item):
            is_sure = start == after and item.pos_ != "VERB"
            return error("comma-in-list", mark, "", reason, item, sure=is_sure, also=("and", "or", ";"))
    return error("comma-in-list", mark, "", reason) if after.lower_ in ("etc", "etc.") else None


def _closing(mark: Token, before: Token, after: Token) -> ErrorPattern | None:
    rule = "comma-extra-information"
    for word in (after, *after.ancestors):
        if word.dep_ == "appos" and word.left_edge == after and (word.pos_ == "PROPN" or word.head.pos_ == "PROPN"):
            return error(rule, mark, "", f"{q(phrase(word))} is extra information about {q(word.head)}", word)
    for word in (before, *before.ancestors):
        if word.dep_ in ("appos", "relcl") and word_at(word.left_edge, -1) == "," and word.right_edge.i <= mark.i:
            return error(rule, mark, "", f"the extra information about {q(word.head)} ends here", word)
    if after.pos_ == "PROPN" and word_at(after, 1) in STOPS and after.dep_ in ("npadvmod", "appos"):
        return error(rule, mark, "", "a comma keeps the name apart from the rest of the sentence", after)
    earlier = mark.doc[before.sent.start : mark.i]
    if after.tag_ in FINITE and among(earlier, (",",)) and not any(token.tag_ in FINITE for token in earlier):
        return error(rule, mark, "", "the extra information about the subject ends here")
    if after.tag_ == "VBG" and after.dep_ == "advcl":
        return error(rule, mark, "", f"the part that starts with {q(after)} adds extra information", after)
    return None


def _after_condition(mark: Token, before: Token, after: Token) -> ErrorPattern | None:
    """In a long, loose sentence the parse often fails to tie an "if" to the clause after it."""
    earlier = takewhile(lambda token: token.text != ",", reversed(mark.doc[before.sent.start : mark.i]))
    opener = among(earlier, ("if", "when", "although", "while"))
    if opener is None or after.tag_ == "IN" or clause_opening_at(after) is None or opener.i > before.i - 2:
        return None
    if not _opens_statement(opener):
        return None
    return error(
        "comma-after-opening", mark, "", f"the part with {q(opener)} ends here, so put a comma after it", opener
    )


def _aside(mark: Token, before: Token, after: Token) -> ErrorPattern | None:
    """Words that are added to a sentence, in its middle or at its end."""
    rule = "comma-extra-information"
    earlier = mark.doc[before.sent.start : mark.i]
    is_comparison = among(earlier, ("as", "same")) is not None or word_at(after, 1) in ("if", "though")
    if after.lower_ in ("as", "since") and after.dep_ == "mark" and after.head.head.i < mark.i and not is_comparison:
        return error(rule, mark, "", f"a comma comes before {q(after)} when it adds a reason or a comment", after)
    if after.lower_ in _LAST_WORDS and word_at(after, 1) in STOPS:
        return error(rule, mark, "", f"a comma comes before {q(after)} at the end of a sentence", after)
    if after.lower_ == "even" or (after.lower_, word_at(after, 1)) in (("no", "matter"), ("in", "particular")):
        return error(rule, mark, "", "the part after the comma only adds extra information", after)
    if before.lower_ in ("and", "but", "because", "that") and after.tag_ in ("IN", "RB", "WRB"):
        closing = among(mark.doc[after.i : min(after.sent.end, after.i + 10)], (",",))
        if closing is not None and closing.i > after.i:
            return error(rule, mark, "", f"commas keep {q(mark.doc[after.i : closing.i])} apart from the rest")
    is_opening = 0 < len(earlier) < 6 and earlier[0].tag_ in ("IN", "RB") and not tensed(earlier)
    if is_opening and clause_opening_at(after) is not None and not any(token.is_punct for token in earlier):
        return error("comma-after-opening", mark, "", f"a comma comes after the opening, {q(earlier)}")
    return None


@breaks()
def no_comma(word: Token) -> ErrorPatterns:
    before = near(word, -1)
    if before is None or word.is_sent_start or not before.whitespace_ or before.is_punct or word.is_punct:
        return
    if found := _belongs_together(before, word):
        place = whole_words(word)
        yield error("no-comma", place, f", {place.text}", found[0], before, sure=found[1])


def _belongs_together(before: Token, word: Token) -> tuple[str, bool] | None:
    if word.lower_ == "that" and word.tag_ in ("IN", "WDT"):
        return "we put no comma before “that”", True
    if word.lower_ in ("who", "which", "whose", "where") and before.pos_ in ("NOUN", "PRON"):
        return f"the part with {q(word)} tells the reader which you mean, so it has no comma", False
    if before.lower_ in _NO_PAUSE_AFTER and before.pos_ in ("CCONJ", "SCONJ", "ADP"):
        return f"we put no comma straight after {q(before)}", word.dep_ in (*SUBJECTS, "det", "poss")
    verb = main_verb(word)
    subject = own_subject(verb) if finite(verb) == word else None
    if subject is not None and subject.right_edge == before:
        return "we put no comma between a subject and its verb", True
    if before.pos_ in ("VERB", "AUX", "ADP"):
        following = child(before, "dobj", "attr", "acomp", "pobj", "ccomp", "xcomp")
        if following is not None and following.left_edge == word:
            return f"{q(before)} and the words after it belong together", following.dep_ != "ccomp"
    if word.lower_ in ("because", "if", "when", "until") and word.head.head.i < word.i:
        return f"we need no comma before {q(word)} when the main part comes first", False
    if word.lower_ in ("and", "or") and len(word.head.conjuncts) == 1 and not is_clause(word.head.conjuncts[0]):
        return f"{q(word)} does not start a new full sentence here, so it needs no comma", False
    if word.dep_ == "prep" and word.head.i < word.i and word.lower_ not in _EXAMPLES:
        return f"{q(before)} and the words after it belong together", word.lower_ == "of"
    return None
