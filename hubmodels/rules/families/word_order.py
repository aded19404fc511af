"""Word order."""

from spacy.tokens import Span, Token

from hubmodels.rules.error_patterns import ErrorPatterns, breaks, error
from hubmodels.rules.quoting import q, said, whole_words
from hubmodels.rules.syntax import child, finite, is_question, main_verb, own_subject
from hubmodels.rules.tokens import between, full_form, lemma, near, word_at, words

_MIDDLE_ADVERBS = words(
    "always never often usually sometimes also still already just really ever even rarely only "
    "then probably surely certainly definitely hardly seldom"
)


def _swapped(first: Token | Span, second: Token | Span) -> str:
    return f"{said(second)} {said(first)}"


@breaks("VB", "MD")
def question(word: Token) -> ErrorPatterns:
    verb = main_verb(word)
    subject = own_subject(verb)
    if subject is None or finite(verb) != word:
        return
    noun = between(subject.left_edge, subject.right_edge)
    helper = full_form(word)
    is_helper = word != verb or lemma(word) == "be"
    if noun.start == word.i + 1 and is_helper and is_question(word):
        reason = f"in a question, {q(helper)} comes before the subject"
        wrong = f"{noun} {helper}"
        yield error("question-order", between(word, noun[-1]), wrong, reason, sure=not word.is_sent_start)
    elif noun.start == word.i + 2 and word_at(word, 1) == "n't" and is_question(word):
        negative = whole_words(word)
        reason = f"in a question, {q(said(negative))} comes before the subject"
        others = [f"{noun.text.lower()} {helper} not"]
        yield error(
            "question-order", between(word, noun[-1]), f"{noun} {said(negative)}", reason, sure=True, also=others
        )
    elif noun.end == word.i and subject.tag_[0] != "W":
        asking = next((token for token in verb.lefts if token.left_edge.tag_[0] == "W"), None)
        if asking is not None and not noun[0].is_sent_start and verb.dep_ in ("ccomp", "pcomp", "csubj", "relcl"):
            reason = f"the part with {q(asking.left_edge)} is not a direct question, so the subject comes first"
            wrong = f"{helper} {noun}" if is_helper else f"{'did' if word.tag_ == 'VBD' else 'do'} {noun} {lemma(word)}"
            others = [f"{do} {noun.text.lower()} {lemma(word)}" for do in ("do", "does", "did")]
            place = between(noun[0], word)
            yield error("question-order", place, wrong, reason, asking, sure=True, also=others)
        else:
            wrong = f"{helper} {noun.text}".lower()
            reason = "when the words are not a question, the subject comes before the verb"
            yield error("question-order", between(noun[0], word), None, reason, also=[wrong])


@breaks("RB")
def adverb(word: Token) -> ErrorPatterns:
    before = near(word, -1)
    after = near(word, 1)
    verb = word.head
    if before is None or after is None or not word.is_alpha:
        return
    if word.lower_ in _MIDDLE_ADVERBS:
        if after == verb and verb.pos_ == "VERB":
            reason = f"{q(word)} goes just before the main verb"
            is_sure = word.lower_ in ("always", "never", "usually") or child(verb, "dobj") is not None
            yield error("word-place", between(word, verb), _swapped(word, verb), reason, verb, sure=is_sure)
        elif after.pos_ == "AUX" and before.pos_ == "AUX":
            reason = f"{q(word)} goes straight after {q(full_form(before))}"
            yield error("word-place", between(word, after), _swapped(word, after), reason, before)
        if before.pos_ == "AUX" and before.is_alpha:
            reason = f"{q(word)} goes after {q(before)}"
            yield error("word-place", between(before, word), _swapped(before, word), reason, before)
        elif before.dep_ == "nsubj" and after == verb:
            reason = f"{q(word)} goes between the subject and the main verb"
            yield error("word-place", between(before, word), _swapped(before, word), reason, before)
    if word.lower_ == "enough" and before.pos_ in ("ADJ", "ADV"):
        reason = "“enough” goes after an adjective"
        yield error("word-place", between(before, word), _swapped(before, word), reason, before, sure=True)


@breaks("VB")
def object_first(verb: Token) -> ErrorPatterns:
    target = child(verb, "dobj")
    if target is None or target.left_edge.i != verb.i + 1 or target.pos_ in ("ADJ", "ADV"):
        return
    first = between(target.left_edge, target.right_edge)
    for word in verb.rights:
        if word.left_edge.i == first.end and word.dep_ in ("advmod", "npadvmod", "prep"):
            second = between(word.left_edge, word.right_edge)
            reason = f"the object comes straight after {q(verb)}, before {q(second)}"
            is_sure = word.tag_ == "RB" and len(first) < 4 and word.lower_ not in words("back away home together only")
            yield error(
                "word-place", between(first[0], second[-1]), _swapped(first, second), reason, verb, sure=is_sure
            )


@breaks("JJ", "NN")
def modifier(word: Token) -> ErrorPatterns:
    noun = word.head
    if word.dep_ in ("amod", "compound") and noun.i == word.i + 1 and noun.pos_ == "NOUN" and word.left_edge.is_alpha:
        first = between(word.left_edge, word)
        reason = f"{q(first)} describes {q(noun)}, so it goes before it"
        is_sure = word.pos_ == "ADJ" and child(noun, "prep") is None
        yield error("word-place", between(first[0], noun), _swapped(first, noun), reason, noun, sure=is_sure)
