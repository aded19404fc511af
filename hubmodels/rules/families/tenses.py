"""The choice of tense. Most changes of tense leave good English, so few of these slips are sure."""

import re
from collections.abc import Callable, Iterator
from itertools import product

from spacy.tokens import Span, Token

from hubmodels.rules.conjugation import PERSONS, inflected
from hubmodels.rules.error_patterns import ErrorPattern, ErrorPatterns, breaks, error
from hubmodels.rules.forms import form, forms, lemmas
from hubmodels.rules.quoting import q
from hubmodels.rules.syntax import auxiliaries, finite, is_auxiliary, is_plural, marker, subject_of, with_adverb
from hubmodels.rules.tokens import among, between, full_form, lemma, word_at, words
from hubmodels.rules.vocabulary import STATES, past_time

# A tense is its auxiliaries and the tag of the verb after them. Capitals stand for a form that suits the subject.
_TENSES = {
    "present": "PRESENT",
    "past": "PAST",
    "present continuous": "be:PRESENT VBG",
    "past continuous": "be:PAST VBG",
    "present perfect": "have:PRESENT VBN",
    "present perfect continuous": "have:PRESENT been VBG",
    "past perfect": "had VBN",
    "past perfect continuous": "had been VBG",
    "will": "will VB",
    "will be": "will be VBG",
    "would": "would VB",
    "would have": "would have VBN",
    "can": "can VB",
    "could": "could VB",
}
_REPORTING = words("say tell think know ask realise realize decide hope believe feel promise notice explain")
_CONDITIONS = words("if when unless until before after once")
_FUTURE_TIME = re.compile(r"\b(tomorrow|next (week|month|year|summer|time|\w+day)|in the future|soon)\b", re.I)
# What each means, and the others that learners write for it.
_MODALS = {
    "should": ("gives advice, or says what is right", ("must", "can", "could", "would", "will")),
    "must": ("says that something is necessary or certain", ("should", "can")),
    "might": ("says that something is possible, but not sure", ("will", "would", "can")),
    "may": ("says that something is possible, but not sure", ("can", "will", "could")),
    "can": ("says that someone is able to do something, or that it is possible", ("may", "will")),
}
_HABITS = words("always usually often sometimes normally")
_HELPERS = words("have has had been do does did will would shall may might must")


def _conjugated(tense: str, base: str, person: str, passive: bool, needs_do: bool) -> list[str]:
    *helpers, last = _TENSES[tense].split()
    if needs_do and not helpers and not passive and base != "be":
        helpers = [f"do:{last}"]
        last = "VB"
    parts = [*helpers, f"be:{last}", f"{base}:VBN"] if passive else [*helpers, f"{base}:{last}"]
    steps = (part.partition(":") for part in parts)
    return [(inflected(word, tag, person) or word) if tag else word for word, _, tag in steps]


class _Group:
    """A main verb with its auxiliaries, and the words among them: "has she never been"."""

    def __init__(self, verb: Token) -> None:
        self.verb = verb
        self.base = lemma(verb)
        self.parts = [*auxiliaries(verb), verb]
        self.place = between(self.parts[0], verb) if len(self.parts) > 1 or self.base == "be" else with_adverb(verb)
        self.middle = [token for token in self.place if token not in self.parts]
        self.passive = any(token.dep_ == "auxpass" for token in self.parts)
        subject = subject_of(verb)
        self.is_inverted = subject is not None and subject in self.middle
        self.needs_do = self.is_inverted or among(self.middle, ("not", "n't")) is not None
        word = "" if subject is None else subject.lower_
        is_many = subject is None or word == "you" or is_plural(subject) or self.parts[0].tag_ == "VBP"
        self.person = "i" if word == "i" else "they" if is_many else "he"
        self.tense = self._tense_of([full_form(token) for token in self.parts])

    def _tense_of(self, written: list[str]) -> str | None:
        if written and self.base != "be":  # "Learnt" and "learned" are one form.
            tag = next((tag for tag in ("VBD", "VBN") if written[-1] in forms(self.base, tag)[1:]), None)
            written = [*written[:-1], form(self.base, tag) or ""] if tag else written
        # The past of "put" is known only by its tag.
        order = ("past", *_TENSES) if self.verb.tag_ == "VBD" else _TENSES
        for tense, person, needs_do in product(order, PERSONS, dict.fromkeys((self.needs_do, False))):
            if len(written) >= _TENSES[tense].count(" ") + 1 and written == _conjugated(
                tense, self.base, person, self.passive, needs_do
            ):
                return tense
        return None

    def written_in(self, tense: str) -> str:
        first, *rest = _conjugated(tense, self.base, self.person, self.passive, self.needs_do)
        middle = [full_form(token) if token.lower_ == "n't" else token.text for token in self.middle]
        return " ".join([first, *middle, *rest] if rest or self.base == "be" else [*middle, first])

    def is_in(self, tenses: tuple[str, ...]) -> Callable[[str], bool]:
        """A test for the same verb in one of `tenses`, or in any other tense if none is given."""

        def test(written: str) -> bool:
            parts = written.split()
            for token in self.middle:
                if full_form(token) not in parts:
                    return False
                parts.remove(full_form(token))
            tense = self._tense_of(parts)
            if tense is None and not tenses:
                return self._is_other_group(parts)
            return tense is not None and tense != self.tense and (not tenses or tense in tenses)

        return test

    def _is_other_group(self, written: list[str]) -> bool:
        """True for the same verb after other auxiliaries, even if they make no tense: "has went"."""
        if written == [self.verb.lower_] and self.verb.tag_ == "VBN" and not self.passive:
            return True
        if len(written) < 2 or self.passive or not _HELPERS.issuperset(written[:-1]):
            return False
        own = [lemma(token) for token in self.parts[:-1]]
        theirs = [lemmas(word).get("VERB", (word,))[0] for word in written[:-1]]
        return theirs != own and self.base in lemmas(written[-1]).get("VERB", ())

    def slip(
        self, rule: str, typical: str, reason: str, *evidence: Token | None, sure: object = False, only: bool = False
    ) -> ErrorPattern:
        """`typical` names tenses, with commas between. With `only`, the reason is true for no others."""
        tenses = tuple(typical.split(", "))
        wrong = [self.written_in(tense) for tense in tenses]
        return error(rule, self.place, wrong, reason, *evidence, sure=sure, also=self.is_in(tenses if only else ()))


@breaks("VB")
def tense(verb: Token) -> ErrorPatterns:
    if is_auxiliary(verb) or finite(verb) is None or not forms(lemma(verb), "VB"):
        return
    group = _Group(verb)
    if group.tense is not None and len(group.middle) <= 3 and (choose := _CHOICES.get(group.tense.split()[0])):
        yield from choose(group)


def _clause(verb: Token) -> Span:
    return between(verb.left_edge, verb.right_edge)


def _neighbours(verb: Token) -> Iterator[Token]:
    """The tensed verbs before this one, nearest first."""
    for token in reversed(verb.doc[max(0, verb.i - 40) : verb.left_edge.i if verb.dep_ == "conj" else verb.i]):
        if token.tag_ in ("VBD", "VBZ", "VBP") and not (is_auxiliary(token) and token.head == verb):
            yield token


def _is_asked(opener: Token) -> bool:
    """True for the "if" that means "whether"."""
    earlier = opener.doc[max(opener.sent.start, opener.i - 3) : opener.i]
    return any(lemma(token) in ("ask", "know", "wonder", "see", "check", "sure") for token in earlier)


def _is_imagined(verb: Token) -> bool:
    while verb.dep_ == "conj":
        verb = verb.head
    opener = marker(verb)
    if lemma(verb.head) in ("wish", "imagine") and verb.head != verb:
        return True
    modals = (full_form(token) for token in verb.sent if token.tag_ == "MD")
    is_condition = opener is not None and opener.lower_ == "if" and not _is_asked(opener)
    return is_condition and not {"would", "could", "might"}.isdisjoint(modals)


def _past(group: _Group) -> ErrorPatterns:
    verb = group.verb
    opener = marker(group.verb)
    if _is_imagined(verb):
        if group.tense == "past perfect":
            reason = "you imagine a different past, so use “had” and the past participle"
            yield group.slip("imagined", "would have, past", reason, opener)
        else:
            reason = "you only imagine this, so the verb after “if” or “wish” is in the past"
            yield group.slip("imagined", "would", reason, opener, sure=opener is not None)
            yield group.slip("imagined", "present", reason, opener)
    elif group.tense == "past continuous":
        reason = "this action was in progress at a time in the past, so use “was” or “were” and -ing"
        yield group.slip("continuous", "past", reason, only=True)
        yield group.slip("past-simple", "present continuous", "this was in the past, so use “was” or “were”")
    elif group.tense != "past":
        reason = "this happened before another time in the past, so use “had” and the past participle"
        yield group.slip("past-perfect", "present perfect, past", reason)
    elif opener is None or opener.lower_ != "if" or _is_asked(opener):
        yield from _past_simple(group)


def _past_simple(group: _Group) -> ErrorPatterns:
    verb = group.verb
    reason = "this is one finished action or situation, so the past simple is enough"
    yield group.slip("past-simple", "past continuous, past perfect", reason, only=True)
    if time := past_time(verb):
        reason = f"{q(time)} is a finished time, so use the past simple"
        yield group.slip("past-simple", "present, present perfect", reason, *time, sure=True)
        return
    earlier = list(_neighbours(verb))[:2]
    if earlier and earlier[0].tag_ == "VBD":
        reason = f"you are writing about the past ({q(earlier[0])}), so stay in the past"
        is_story = len(earlier) == 2 and earlier[1].tag_ == "VBD" and verb.dep_ == "ROOT" and group.base not in STATES
        is_sure = (is_story or (verb.dep_ == "conj" and verb.head.tag_ == "VBD")) and '"' not in verb.sent.text
        yield group.slip("past-simple", "present", reason, earlier[0], sure=is_sure and verb.lower_ != group.base)
    else:
        yield group.slip("past-simple", "present, present perfect", "this is in the past, so use the past simple")


def _present(group: _Group) -> ErrorPatterns:
    verb = group.verb
    opener = marker(group.verb)
    if "perfect" in (group.tense or ""):
        since = among(verb.children, ("since",)) or next(
            (marker(token) for token in verb.children if token.dep_ == "advcl" and token.tag_ == "VBD"), None
        )
        if since is not None and since.lower_ == "since":
            reason = "“since” shows a time from the past up to now, so use the present perfect"
            yield group.slip("present-perfect", "present, present continuous", reason, since, sure=since.dep_ == "prep")
        else:
            reason = "this started or happened in the past and is still true or important now"
            yield group.slip("present-perfect", "past, present", f"{reason}, so use the present perfect")
    elif group.tense == "present continuous":
        if group.base != "go" or not any(token.dep_ == "xcomp" for token in verb.rights):
            reason = "this is in progress now, or is already planned, so use “am”, “is” or “are” and -ing"
            yield group.slip("continuous", "present", reason, among(verb.children, ("now",)))
    else:
        if (
            opener is not None
            and opener.lower_ in _CONDITIONS
            and verb.dep_ in ("advcl", "conj")
            and not _is_asked(opener)
        ):
            reason = f"after {q(opener.lower_)}, use the present, even when you mean the future"
            yield group.slip("present-after-if", "will", reason, opener, sure=verb.dep_ == "advcl", only=True)
            if opener.lower_ in ("if", "unless"):
                reason = f"this can really happen, so use the present after {q(opener.lower_)}"
                yield group.slip("present-simple", "past", reason, opener)
        if group.base in STATES:
            reason = f"{q(group.base)} is a state here, not an action, so it does not take -ing"
            is_sure = group.base not in ("be", "have", "love", "like") and not group.passive
            yield group.slip("present-simple", "present continuous", reason, sure=is_sure, only=True)
        if (habit := among(verb.children, _HABITS)) is not None:
            reason = f"{q(habit)} shows something that happens again and again, so use the present simple"
        elif (earlier := next(_neighbours(verb), None)) and earlier.tag_ == "VBD" and earlier.sent == verb.sent:
            return  # Nothing in the text shows that this is about the present.
        else:
            reason = "this is true now or in general, so use the present simple"
        yield group.slip("present-simple", "past, present continuous", reason, habit)


def _will(group: _Group) -> ErrorPatterns:
    time = _FUTURE_TIME.search(_clause(group.verb).text)
    reason = f"{q(time[0])} shows the future" if time else "this is something that you expect in the future"
    if time or "would" not in group.verb.doc[max(0, group.verb.i - 40) : group.verb.i + 40].text:
        yield group.slip("future", "present, would", f"{reason}, so use “will”")
    else:
        yield group.slip("future", "present", f"{reason}, so use “will”", only=True)


def _would(group: _Group) -> ErrorPatterns:
    verb = group.verb
    modal = q(group.tense.split()[0] if group.tense else "")
    plain = "can" if group.tense == "could" else "will"
    condition = among((token for token in verb.sent if not _is_asked(token)), ("if", "wish"))
    earlier = next(_neighbours(verb), None)
    if condition is not None:
        reason = f"you only imagine this, so use {modal}"
        yield group.slip("imagined", plain, reason, condition)
    elif group.tense == "would" and group.base in ("like", "love", "prefer"):
        yield group.slip("imagined", "will, present", f"“would {group.base}” is a polite way to say what you want")
    elif (lemma(verb.head) in _REPORTING and verb.head.tag_ == "VBD") or (
        earlier is not None and earlier.tag_ == "VBD" and earlier.sent == verb.sent
    ):
        reason = f"you are writing about the past, so {q(plain)} becomes {modal}"
        yield group.slip("modal-in-past", plain, reason, only=True)
    elif group.tense != "could":
        yield group.slip("imagined", "will, present", "“would” shows that you only imagine this")
    elif earlier is not None and earlier.tag_ == "VBD":
        yield group.slip("modal-in-past", "can", "you are writing about the past, so “can” becomes “could”", only=True)
    else:
        yield group.slip("imagined", "can, will", "“could” shows that this is only an idea, not a fact", only=True)


def _can(group: _Group) -> ErrorPatterns:
    yield group.slip("present-simple", "could, would", "this is possible now or in general, so use “can”", only=True)


_CHOICES: dict[str, Callable[[_Group], ErrorPatterns]] = {
    "past": _past,
    "present": _present,
    "will": _will,
    "would": _would,
    "could": _would,
    "can": _can,
}


@breaks("MD")
def modal(word: Token) -> ErrorPatterns:
    meant = full_form(word)
    if meant in _MODALS and not (meant == "must" and word_at(word, 1) in ("not", "n't")):
        meaning, others = _MODALS[meant]
        yield error("modal-meaning", word, others[0], f"{q(meant)} {meaning}", also=others)
