"""Pronouns."""

from spacy.tokens import Token

from hubmodels.rules.error_patterns import ErrorPatterns, breaks, error
from hubmodels.rules.quoting import q
from hubmodels.rules.syntax import OBJECTS, child, finite, noun_after, own_subject
from hubmodels.rules.tokens import lemma, tag_at, word_at
from hubmodels.rules.vocabulary import PEOPLE, PRONOUNS

_MADE_UP = {"himself": ("hisself",), "themselves": ("themself", "theirselves", "theirself"), "ourselves": ("ourself",)}
_MEANINGS = {
    "it": "one thing or idea",
    "they": "more than one person or thing",
    "he": "one man or boy",
    "she": "one woman or girl",
    "we": "yourself and other people",
    "you": "the reader, or people in general",
    "i": "yourself",
}


@breaks("PRP")
def personal(pronoun: Token) -> ErrorPatterns:
    word = pronoun.lower_
    row = next((row for row in PRONOUNS if word in row), None)
    if row is None:
        return
    noun = noun_after(pronoun) if pronoun.tag_ == "PRP$" else None
    if noun is not None:
        column = 2
        reason = f"before a noun like {q(noun)}, use {q(word)} to say whose it is"
        yield error("pronoun-form", pronoun, ("the", ""), f"use {q(word)} to say whose {q(noun)} you mean", noun)
    elif word == row[4]:
        column = 4
        reason = f"use {q(word)} when the subject and the object are the same"
        yield error("pronoun-form", pronoun, _MADE_UP.get(word), f"the word for {q(row[0])} is {q(word)}", sure=True)
    elif word == row[0] and pronoun.dep_ in ("nsubj", "nsubjpass") and finite(pronoun.head) is not None:
        column = 0
        reason = f"this is the subject of {q(pronoun.head)}, so use {q(pronoun.text)}"
    elif word == row[0] and pronoun.dep_ == "conj" and pronoun.head.dep_ in ("nsubj", "nsubjpass"):
        column = 0
        reason = f"this is part of the subject, so use {q(pronoun.text)}"
    elif word == row[1] and (pronoun.dep_ in OBJECTS or pronoun.dep_ == "nsubj"):
        column = 1
        reason = f"after a verb or a preposition, use {q(word)}"
    else:
        return
    is_short = word_at(pronoun, 1).startswith("'")
    others = [other for other in row if other != word and (column != 4 or other == row[1])]
    typical = row[1] if column in (0, 4) else "I" if row[0] == "i" else row[0]
    yield error(
        "pronoun-form",
        pronoun,
        typical if typical.lower() != word else None,
        reason,
        pronoun.head,
        sure=column != 4 and not is_short,
        also=others,
    )
    rivals = {other[column] for other in PRONOUNS if other is not row}
    rivals |= {"this", "that"} if row[0] == "they" and column < 2 else set()
    follows_plural = any(token.tag_ == "NNS" for token in pronoun.doc[pronoun.sent.start : pronoun.i])
    if row[0] == "they" and not follows_plural:  # It also stands for one person: "a child and their family".
        rivals -= {*PRONOUNS[2], *PRONOUNS[3]}
    swapped = {"it": PRONOUNS[6], "they": PRONOUNS[4], "he": PRONOUNS[3], "she": PRONOUNS[2]}.get(row[0])
    reason = f"you mean {_MEANINGS[row[0]]}, so use {q('I' if word == 'i' else word)}"
    yield error("pronoun-match", pronoun, swapped and swapped[column], reason, also=rivals)


@breaks("WP", "WDT")
def relative(word: Token) -> ErrorPatterns:
    verb = word.head.head if word.dep_ == "poss" else word.head
    if word.lower_ == "which" and word.dep_ == "pobj" and tag_at(word, -2).startswith("NN"):
        reason = "after a noun and a preposition, use “which”"
        yield error("relative-pronoun", word, ("what", "that"), reason, sure=True)
    elif verb.dep_ != "relcl":
        if word.lower_ == "which" and word_at(word, -1) == ",":
            yield error("relative-pronoun", word, ("that", "what"), "after a comma, use “which” to add information")
        elif word.lower_ == "what":
            yield error("relative-pronoun", word, None, "“what” means “the thing that”", also=("that", "which"))
    if verb.dep_ != "relcl":
        return
    noun = verb.head
    lower = word.lower_
    is_person = lemma(noun) in PEOPLE
    if lower == "who":
        reason = "use “who” for people"
        others = ("that", "whom", "whose", "what")
        yield error("relative-pronoun", word, "which", reason, noun, sure=is_person, also=others)
    elif lower == "whose":
        yield error("relative-pronoun", word, ("who", "which"), "“whose” shows who has something", noun, sure=True)
    elif lower in ("which", "that"):
        yield error("relative-pronoun", word, "what", f"after {q(noun)}, use {q(lower)}, not “what”", noun, sure=True)
        if not is_person and noun.pos_ == "NOUN":
            yield error("relative-pronoun", word, "who", f"use {q(lower)} for things, and “who” for people", noun)
        if lower == "which" and word_at(word, -1) == ",":
            yield error("relative-pronoun", word, "that", "after a comma, use “which” to add information", sure=True)
    if own_subject(verb) == word and child(verb, "mark") is None:
        reason = f"{q(lower)} joins {q(verb)} to {q(noun)}, and we cannot leave it out here"
        yield error("relative-pronoun", word, "", reason, noun, sure=True)
        yield error("relative-pronoun", word, None, reason, also=("it", "they", "he", "she"))


@breaks("WRB")
def where(word: Token) -> ErrorPatterns:
    if word.lower_ == "where" and word.head.dep_ == "relcl":
        yield error("relative-pronoun", word, ("that", "which"), "“where” means “in which”", word.head.head)
