"""Finds the titles of books and films, whose grammar and spelling are not the student's."""

import re
from collections.abc import Sequence

from hubmodels.text.word_classes import CLOSED_CLASSES

_OPENERS = frozenset("The A An Of To".split())
_SMALL_WORDS = frozenset("the a an of and in on to for".split())
_QUANTIFIERS = frozenset("many some most all these those my our your his her their other both few two three".split())
_SINGULAR_VERBS = frozenset("is was has does isn't wasn't doesn't".split())
_PLURAL = re.compile(r"[A-Z][a-z]+s|Men|Women")


def title_tokens(forms: Sequence[str]) -> set[int]:
    """The places of the words of titles, and of a singular verb after a plural one ("Little Women is")."""
    found: set[int] = set()
    for place in range(1, len(forms) - 1):
        # Learners give capitals to many a noun, but inside a sentence hardly ever to "the".
        if forms[place] in _OPENERS and forms[place - 1].isalpha() and _is_capitalised(forms[place + 1]):
            found.update(range(place, _end_of_title(forms, place + 1)))
    for place in range(2, len(forms)):
        first, last = forms[place - 2 : place]
        is_title = _is_capitalised(first) and not _is_determiner(first.lower()) and _PLURAL.fullmatch(last)
        if is_title and forms[place] in _SINGULAR_VERBS:
            found.update(range(place - 2, place + 1))
    return found


def _end_of_title(forms: Sequence[str], start: int) -> int:
    stop = start
    for place in range(start, len(forms)):
        if _is_capitalised(forms[place]):
            stop = place + 1
        elif forms[place] not in _SMALL_WORDS:
            break
    return stop


def _is_capitalised(form: str) -> bool:
    return form[0].isupper() and form[1:2].islower()


def _is_determiner(word: str) -> bool:
    return word in _QUANTIFIERS or any(word in members for members in CLOSED_CLASSES.values())
