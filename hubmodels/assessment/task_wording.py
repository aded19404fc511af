"""Reads a task as teachers word it: the points that a prompt lists, and the question that each point puts to a text."""

import re

_BULLET = re.compile(r"\s*(?:[-*–]\s|[•·▪●◦]|\(?(?:\d{1,2}|[a-h])[.)]\s)\s*(.+)")
# A list of titles to choose from is not a list of things to cover.
_CHOICE = re.compile(
    r"\b(?:choose|pick|select|answer)\s+(?:only\s+)?(?:one|two|three|any|an?|from)\b"
    r"|\b(?:one|two|three|any|some) of (?:these|the following|the (?:\w+ ){1,2}below)\b",
    re.IGNORECASE,
)
# These are about how to write, or leave the subject open, so no sentence answers them.
_NO_POINT = re.compile(
    r"^(?:write(?! about| what| wh| how)|use|check|read|plan|spend|type|hand|submit|organi[sz]e|avoid)\b"
    r"|^(?:do not|don['’]t) (?!forget)"
    r"|\b\d+ (?:words|minutes|paragraphs|marks|points)\b|\byour own ideas?\b|^\W*$"
    r"|\b(?:spelling|punctuation|grammar|paragraphs?|handwriting)\b",
    re.IGNORECASE,
)
_LEAD_IN = re.compile(
    r"^(?:(?:and|then|also|first|finally|please),? )?"
    r"(?:(?:you|students?|the (?:writer|student)|they) (?:should|must|need to|have to) |"
    r"(?:remember|do not forget|don['’]t forget|try|be sure|make sure) (?:to|you) )?",
    re.IGNORECASE,
)
_VERBS = frozenset(
    """accept advise agree answer apologise apologize apply argue arrange ask choose comment compare complain conclude
    confirm congratulate consider contrast decline define demand describe discuss enquire evaluate explain express give
    greet identify include inform inquire introduce invite justify let list make mention name offer outline persuade
    point present promise propose provide recommend refuse remind reply report request respond say show state suggest
    summarise summarize support talk tell thank warn write""".split()
)
_ASKING_WORDS = frozenset("what when where which who whom whose why how whether if".split())
_AUXILIARIES = frozenset("am is are was were do does did have has can could will would should".split())
_OF_THE_WRITER = {"your": "their", "yours": "theirs", "yourself": "themselves", "yourselves": "themselves"}
_YOU_AS_OBJECT = re.compile(
    r"\b(to|for|with|about|of|at|from|near|helps?|helped|makes?|made|gives?|gave|tell|contact|meet|visit) you\b",
    re.IGNORECASE,
)


def listed_points(prompt: str) -> tuple[str, ...]:
    """The items of the prompt's bulleted or numbered list that say what to write about."""
    lines = prompt.splitlines()
    if any(_CHOICE.search(line) for line in lines if not _BULLET.match(line)):
        return ()
    items = (found[1].strip(" \t,;") for line in lines if (found := _BULLET.match(line)))
    return tuple(dict.fromkeys(item for item in items if not _NO_POINT.search(item)))


def question_for(point: str) -> str:
    """A yes-or-no question about the writer. The point may be an order, a question, a clause or a bare subject."""
    point = _LEAD_IN.sub("", " ".join(point.split())) or point
    words = _about_the_writer(point.rstrip(".,;:!?… "))
    first, space, rest = words.partition(" ")
    first = first.lower()
    if verb := _verb_of(first):
        return f"Does the writer {verb}{space}{rest}?"
    is_inverted = first in _ASKING_WORDS and rest.partition(" ")[0].lower() in _AUXILIARIES
    if point.endswith("?") or first in _AUXILIARIES or is_inverted:
        return f'Does the writer answer the question "{point.rstrip("?")}?"'
    if first in _ASKING_WORDS:
        return f"Does the writer say {first}{space}{rest}?"
    return f"Does the writer mention {words}?"


def _verb_of(word: str) -> str:
    """Checklists also say "Explains why" and "explaining why"."""
    stem = word.removesuffix("ing")
    forms = (word, word.removesuffix("s"), word.removesuffix("es"), stem, f"{stem}e")
    return next((form for form in forms if form in _VERBS), "")


def _about_the_writer(words: str) -> str:
    words = _YOU_AS_OBJECT.sub(r"\1 them", words)
    words = re.sub(r"\byou\b", "they", words, flags=re.IGNORECASE)
    return re.sub(r"\w+", lambda word: _OF_THE_WRITER.get(word[0].lower(), word[0]), words)
