"""Other people's words in an essay: quotations that name their source, and the list of references."""

import regex

from hubmodels.text.sentences import Span

_YEAR = r"(?:(?:1[5-9]|20)\d\d[a-z]?\b|n\.d\.)"
_NAME = r"(?!(?:I|He|She|It|We|You|They|My)\b)\p{Lu}[\p{L}'’.-]+"
_QUOTATION = regex.compile(
    r"""(?<!\w)(?:["“„«](?=\S)[^"“”«»\r\n]{1,2000}+["”“»]|['‘](?=\S)(?:[^'‘’\r\n]|\b['’]\b){1,2000}+['’])"""
)
# As in (Lee, 2019, p. 4), (Lee 45), (p. 4), [3] and a raised number.
_CITATION = (
    rf"\((?=[^()\n]{{0,80}}?{_YEAR}|pp?\. ?\d|{_NAME}[^()\n]{{0,60}} \d+(?:[-–]\d+)?\)|[Ii]bid)[^()\n]{{1,120}}\)"
    r"|\[\d[^\[\]\n]{0,20}\]|[¹²³⁰⁴-⁹]+"
)
_SOURCE_AFTER = regex.compile(rf"[.,]? ?(?:{_CITATION})| ?[-–—] ?(?:{_NAME} ?){{1,4}}(?=[\r\n]|$)")
# A story's "Tom said" is no citation: those words are the student's own.
_SOURCE_BEFORE = regex.compile(
    rf"(?:{_NAME} \({_YEAR}[^()\n]{{0,20}}\)|[Aa]ccording to (?:the )?{_NAME}"
    rf"|\b[Aa]s (?:{_NAME} ){{1,4}}(?:said|says|wrote|puts? it)|{_NAME} (?:once (?:said|wrote)|writes|states|argues))"
    r"""[^.!?"“”\n]{0,100}$"""
)
_LOOK_BACK = 200
# A long quotation stands alone after a colon, with no quotation marks, and its source after the full stop.
_BLOCK = regex.compile(rf":[ \t]*[\r\n]\s*+(?P<block>[^\r\n]{{1,4000}}?[.!?] (?:{_CITATION}))[ \t]*(?=[\r\n]|$)")
_HEADING = regex.compile(
    r"^[^\w\r\n]*+(?:\d\d?\.? )?(?:(?:list of )?(?:references?|sources)(?: list| used| cited)?|bibliography"
    r"|works? (?:cited|consulted))[^\w\r\n]*+\r?$",
    regex.IGNORECASE | regex.MULTILINE,
)
_LINE = regex.compile(r"\S[^\r\n]*")
_ENTRY = regex.compile(
    rf"\[\d+\]|[^\w\n]*+(?:\d+[.)] )?(?:(?:\p{{Ll}}+ ){{0,2}}(?:{_NAME} )?{_NAME}, \p{{Lu}}(?:\.|[\p{{L}} ]{{1,25}}\.)"
    rf"|.{{0,120}}?(?:\({_YEAR}|[.,;] {_YEAR}[.;:]|[.,] {_YEAR}$)|.{{0,400}}?(?:https?://|www\.|\bdoi\b))"
)
_FULL_STOP = regex.compile(r"(?r)\.\s*")
# An entry can run on over this many more lines.
_WRAPPED_LINES = 2


def cited_quotations(text: str) -> list[Span]:
    """Where the text quotes a source that it names. Those words must stay as the source has them."""
    spans = [found.span("block") for found in _BLOCK.finditer(text)]
    for found in _QUOTATION.finditer(text):
        start, end = found.span()
        if source := _SOURCE_AFTER.match(text, end):
            spans.append((start, source.end()))
        elif _SOURCE_BEFORE.search(text, max(0, start - _LOOK_BACK), start):
            spans.append((start, end))
    return sorted(spans)


def reference_lists(text: str) -> list[Span]:
    """Each heading such as "References" that follows some writing, with the entries under it."""
    spans = []
    first_line = _LINE.search(text)
    for heading in _HEADING.finditer(text, first_line.end() if first_line else 0):
        if end := _end_of_entries(text, heading.end()):
            spans.append((heading.start(), end))
    return spans


def _end_of_entries(text: str, start: int) -> int | None:
    end = None
    strays = 0
    for line in _LINE.finditer(text, start):
        if _HEADING.fullmatch(line[0]):
            break
        if _ENTRY.match(line[0].rstrip()):
            end = line.end()
            strays = 0
            continue
        strays += 1
        if end is None or strays > _WRAPPED_LINES:
            break
        is_next_line = text[end : line.start()].count("\n") == 1
        if is_next_line and not _FULL_STOP.match(text, 0, end):
            end = line.end()
    return end
