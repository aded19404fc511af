"""The 31 verb patterns of the ESL Writing Classification project, read off a dependency parse."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from spacy.tokens import Doc, Token

_ASPECTS = ("simple", "continuous", "perfect", "perfect_continuous")
_FORMS = [f"{aspect}_{voice}" for aspect in _ASPECTS for voice in ("active", "passive")]
_GERUND_ROLES = {"csubj": "subject", "csubjpass": "subject", "nsubj": "subject", "pcomp": "pcomp", "xcomp": "xcomp"}
VERB_PATTERNS = (
    *(f"{tense}_{form}" for tense in ("present", "past") for form in _FORMS),
    "present_simple_active_aux",
    "past_simple_active_aux",
    *(f"present_{form}_modal" for form in _FORMS),
    "gerund_subject",
    "gerund_pcomp",
    "gerund_xcomp",
    "will",
    "would",
)

_TENSES = {"VBP": "present", "VBZ": "present", "VBD": "past"}
_WILL_AND_WOULD = {"will": "will", "'ll": "will", "wo": "will", "would": "would", "'d": "would"}


class VerbMatch(NamedTuple):
    pattern: str
    tokens: tuple[int, ...]


def find_verb_patterns(doc: Doc) -> Iterator[VerbMatch]:
    """At most one match per verb group, with the indices of its auxiliaries and main verb."""
    for verb in doc:
        if verb.tag_.startswith("VB") and not _is_auxiliary(verb) and (pattern := verb_pattern(verb)):
            yield VerbMatch(pattern, tuple(token.i for token in _group(verb)))


def verb_groups(doc: Doc) -> dict[str, list[str]]:
    """The words of each match, under its pattern."""
    groups: dict[str, list[str]] = {}
    for match in find_verb_patterns(doc):
        groups.setdefault(match.pattern, []).append(" ".join(doc[index].text for index in match.tokens))
    return groups


def _group(verb: Token) -> list[Token]:
    return [*(child for child in verb.lefts if _is_auxiliary(child)), verb]


def _is_auxiliary(token: Token) -> bool:
    return token.dep_ in ("aux", "auxpass")


def verb_pattern(verb: Token) -> str | None:
    """The pattern of a main verb with its auxiliaries."""
    group = _group(verb)
    first = group[0]
    if first.tag_ == "VBG":
        role = _GERUND_ROLES.get(verb.dep_)
        return f"gerund_{role}" if role else None
    if first.tag_ == "MD":
        return _WILL_AND_WOULD.get(first.lower_) or f"present_{_form(group)}_modal"
    tense = _TENSES.get(first.tag_)
    if tense is None:
        return None
    if first is not verb and first.lemma_ == "do":
        return f"{tense}_simple_active_aux"
    return f"{tense}_{_form(group)}"


def _form(group: list[Token]) -> str:
    """Each auxiliary shows in the form of the verb after it: have done, be doing, be done."""
    perfect = continuous = passive = False
    for auxiliary, following in pairwise(group):
        if following.tag_ == "VBG":
            continuous = True
        elif following.tag_ in ("VBN", "VBD"):
            # "'s" is either "is" or "has"; the parser's label says which.
            is_have = auxiliary.lower_ in ("have", "has", "had", "'ve", "'d")
            if is_have or (auxiliary.lower_ == "'s" and (auxiliary.dep_ == "aux" or following.lower_ == "been")):
                perfect = True
            elif auxiliary.lemma_ in ("be", "get") or auxiliary.dep_ == "auxpass":
                passive = True
    return f"{_ASPECTS[2 * perfect + continuous]}_{'passive' if passive else 'active'}"
