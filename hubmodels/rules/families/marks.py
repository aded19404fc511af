"""Apostrophes, spaces and hyphens."""

from spacy.tokens import Token

from hubmodels.rules.error_patterns import ErrorPatterns, breaks, error
from hubmodels.rules.forms import form
from hubmodels.rules.quoting import opens_sentence, q, said, whole_words
from hubmodels.rules.syntax import noun_after
from hubmodels.rules.tokens import between, lemma, near, word_at
from hubmodels.rules.vocabulary import MARK_NAMES

_FULL_WIDTH = {",": "，、", ".": "。．", "?": "？", "!": "！", ":": "：", ";": "；", "(": "（", ")": "）"}


@breaks("RB", "VB", "MD", "PRP")
def short_form(ending: Token) -> ErrorPatterns:
    place = whole_words(ending)
    if "'" in ending.text and len(place) == 2 and place[1] == ending:
        bare = place.text.replace("'", "")
        reason = f"{q(place)} is a short form, so it needs an apostrophe (') for the missing letters"
        yield error("apostrophe-short-form", place, bare, reason, sure=True)
        misplaced = (f"{bare[:-2]}'{bare[-2:]}", f"{bare}'", place.text.replace("'", " "), f"{place[0]} {ending}")
        yield error("apostrophe-short-form", place, misplaced, f"{q(place)} is one word, with its apostrophe here")


@breaks("POS")
def possessive(ending: Token) -> ErrorPatterns:
    owner = near(ending, -1)
    if owner is None or not owner.is_alpha or owner.whitespace_:
        return
    place = between(owner, ending)
    thing = noun_after(owner)
    reason = f"the apostrophe shows whose {q(thing)} you mean" if thing else "the apostrophe shows who has something"
    if ending.text == "'":
        single = form(lemma(owner), "NN") or owner.text.removesuffix("s")
        yield error("apostrophe-possessive", place, (owner.text, single), reason, thing, sure=thing is not None)
        reason = "there is more than one owner, so the apostrophe comes after the -s"
        yield error("apostrophe-possessive", place, (f"{single}'s", f"{owner}'s"), reason)
    else:
        wrong = (f"{owner}s", owner.text, form(lemma(owner), "NNS") if owner.tag_ == "NN" else None)
        yield error("apostrophe-possessive", place, wrong[:1], reason, thing, sure=thing is not None)
        yield error("apostrophe-possessive", place, wrong[1:], reason, thing)
        reason = f"the owner is {q(owner)}, so the apostrophe comes before the -s"
        yield error("apostrophe-possessive", place, f"{owner}s'", reason)


@breaks("NNS", "NNPS", "VBZ")
def no_owner(word: Token) -> ErrorPatterns:
    if word.is_alpha and word.lower_.endswith("s") and word.pos_ != "AUX" and word_at(word, 1) not in ("'", "'s"):
        kind = "a verb" if word.tag_ == "VBZ" else "a plural"
        wrong = (f"{word.text[:-1]}'s", f"{word.lemma_}'s")
        yield error(
            "apostrophe-possessive", word, wrong[1:], f"this is just {kind}, so it has no apostrophe", sure=True
        )
        yield error(
            "apostrophe-possessive", word, (wrong[0], f"{word}'"), f"this is just {kind}, so it has no apostrophe"
        )


@breaks("NN", "JJ")
def describing_noun(word: Token) -> ErrorPatterns:
    is_plural = word.tag_ == "NNS" and not word.lower_.endswith("s")
    if word.is_alpha and word_at(word, 1) != "'s" and (is_plural or word.dep_ in ("compound", "amod")):
        yield error(
            "apostrophe-possessive", word, f"{word}'s", f"{q(word)} is not an owner here, so it has no apostrophe"
        )


@breaks(",", ".", ":")
def spaces(mark: Token) -> ErrorPatterns:
    before = near(mark, -1)
    after = near(mark, 1)
    if mark.text not in MARK_NAMES or mark.text == "-" or before is None or before.whitespace_:
        return
    name = MARK_NAMES[mark.text]
    word = whole_words(before).text
    reason = f"{name} comes straight after the word, with no space before it"
    yield error("spaces", between(whole_words(before)[0], mark), f"{word} {mark}", reason, sure=True)
    if after is None or not mark.whitespace_ or not after.text[0].isalnum():
        return
    following = whole_words(after)
    place = between(mark, following[-1])
    reason = f"we leave a space after {name}"
    yield error("spaces", place, f"{mark}{following}", reason, sure=after.is_alpha)
    both = between(whole_words(before)[0], following[-1])
    yield error("spaces", both, f"{word} {mark}{following}", f"the space comes after {name}, not before it")
    if opens_sentence(after) and said(following) != following.text:
        reason += ", and start the next sentence with a capital letter"
        yield error("spaces", place, f"{mark}{said(following)}", reason, sure=True)


@breaks("HYPH")
def hyphen(mark: Token) -> ErrorPatterns:
    before = near(mark, -1)
    after = near(mark, 1)
    if before is None or after is None or before.whitespace_ or mark.whitespace_ or mark.text != "-":
        return
    last = after
    while word_at(last, 1) == "-" and (further := near(last, 2)) is not None and last.i - mark.i < 6:
        last = further
    for place in (between(before, after), between(before, last)):
        reason = f"{q(between(before, last))} works as one word, so a hyphen joins its parts"
        yield error("hyphen", place, (place.text.replace("-", " "), place.text.replace("-", "")), reason)


@breaks(",", ".", ":", "-LRB-", "-RRB-")
def english_mark(mark: Token) -> ErrorPatterns:
    if mark.text not in _FULL_WIDTH or not mark.i:
        return
    # The wide mark holds its own space, so the slip takes in the words on either side.
    place = between(whole_words(mark.nbor(-1))[0], whole_words(near(mark, 1) or mark)[-1])
    left = mark.doc[place.start : mark.i].text
    right = mark.doc[mark.i + 1 : place.end].text
    wrong = [f"{left}{wide}{gap}{right}".strip() for wide in _FULL_WIDTH[mark.text] for gap in ("", " ")]
    yield error("english-marks", place, wrong, f"English has its own mark, {q(mark.text)}")
