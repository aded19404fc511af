"""Sentence spans of raw learner text, found without a parser.

Learners omit capitals and full stops, which makes a parser cut inside the very sentences that
need repair. Punctuation and line shape are steadier signals, and need no model.
"""

import re
from collections.abc import Iterator

Span = tuple[int, int]

_LINE = re.compile(r"[^\n\r\v\f\x85\u2028\u2029]+")
_SENTENCE_END = re.compile(r"""(?<![.!?…])[.!?…]++["'”’)\]]*+(?=\s)|[。？！]++[”’）]*+""")
_ABBREVIATION = re.compile(
    r"(?:\b(?i:mr|mrs|ms|dr|prof|st|vs|approx|et al|pp?|e\.g|i\.e)|\b[A-HJ-Z]|(?:\b[A-Za-z]\.)+[A-Za-z])\.$"
)
_NEXT_CHARACTER = re.compile(r"\s*(\S)")
_LIST_MARKER = re.compile(r"\s*(?:[-*•–]|\(?\d{1,2}[.)]|\(?[a-z]\))\s")
_UNFINISHED = tuple(f" {word}" for word in "a an the my our your their of and or".split())
# Editors and PDF exporters wrap lines between these widths.
_WRAP_WIDTHS = range(28, 131)


def sentence_spans(text: str) -> list[Span]:
    """Start and end of each sentence, without surrounding space. Hard wraps are read across."""
    spans = []
    for start, end in _blocks(text):
        marker = _LIST_MARKER.match(text, start, end)
        if marker:
            start = marker.end()
        for stop in _SENTENCE_END.finditer(text, start, end):
            if _ends_sentence(text, stop):
                spans.append(_trim(text, start, stop.end()))
                start = stop.end()
        spans.append(_trim(text, start, end))
    return [(start, end) for start, end in spans if start < end]


def _ends_sentence(text: str, stop: re.Match[str]) -> bool:
    if _ABBREVIATION.search(text, max(0, stop.start() - 10), stop.end()):
        return False
    following = _NEXT_CHARACTER.match(text, stop.end())
    if not (following and following[1].islower()):
        return True
    # A lower-case word carries on after a quotation, an ellipsis or "etc.".
    return len(stop[0]) == 1 and stop[0] != "…" and not text.endswith("etc", 0, stop.start())


def _blocks(text: str) -> Iterator[Span]:
    """Runs of lines that belong together: a paragraph, a heading, a list item, a greeting."""
    previous = None
    start = 0
    for line in _LINE.finditer(text):
        if line[0].isspace():
            continue
        if previous is None:
            start = line.start()
        elif not _is_wrapped(previous[0], text[previous.end() : line.start()], line[0]):
            yield start, previous.end()
            start = line.start()
        previous = line
    if previous is not None:
        yield start, previous.end()


def _is_wrapped(line: str, gap: str, following: str) -> bool:
    if gap not in ("\n", "\r", "\r\n") or _LIST_MARKER.match(following):
        return False
    line, following = line.strip(), following.strip()
    if line.endswith(_UNFINISHED):
        return True
    if following[0].islower():
        return len(line) >= _WRAP_WIDTHS.start or not line.endswith((",", ":"))
    # A wrap leaves no room for the next word; a heading stops well short of the line below it.
    is_full = len(line) + len(following.split()[0]) >= 0.85 * len(following)
    return is_full and len(line) in _WRAP_WIDTHS and not line.istitle()


def _trim(text: str, start: int, end: int) -> Span:
    piece = text[start:end]
    return start + len(piece) - len(piece.lstrip()), start + len(piece.rstrip())
