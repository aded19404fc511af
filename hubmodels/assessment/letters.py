"""A letter's or an e-mail's greeting and sign-off, and whether they suit each other and the task."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hubmodels.assessment.records import Remark
from hubmodels.text.counting import word_spans

LETTER_FAULTS = ("no-greeting", "no-sign-off", "greeting-tone", "sign-off-tone")
# Addresses and a date may come first, and a name and a job title last.
_REACH_CHARACTERS = 300
_NAME_WORDS = 6
_POINTER_WORDS = 5

_ASKS_FOR_LETTER = re.compile(
    r"\b(?:write|send|draft|compose)\s+(?:\w+\s+){0,2}?(?:an?|your|the)\s+(?:[\w-]+\s+){0,2}?(?:letter|e-?mail)\b",
    re.IGNORECASE,
)
_TITLE = r"(?:mr|mrs|ms|miss|misses|mister|dr|prof|professor)\b\.?"
_STRANGER = r"(?:(?:sirs?|madame?)\b(?! (?!or|and|sir|madam)(?-i:[A-Z][a-z]))|to whom it may concern)"
_CHATTY_HELLO = r"(?:hi|hey|hiya|yo|howdy)\b"
_NAME = rf"(?: +(?:{_TITLE}|or\b|and\b|(?-i:[A-Z][\w'’/-]*)))"
_GREETING = re.compile(
    "|".join(
        [
            rf"(?:\b(?-i:Dear|DEAR)|^\W{{0,3}}(?:my )?(?:dear|deer|dera|die?r))(?:est|s)?\b(?:{_NAME}{{1,4}}|,? +\w+)?",
            rf"^ *(?:{_CHATTY_HELLO}|h[ae]llow?\b|greetings\b|good (?:morning|afternoon|evening|day)\b){_NAME}{{0,3}}",
            rf"^ *(?:{_STRANGER}|{_TITLE})(?:[ /]*+[\w.'’]++){{0,5}}(?=[,:;!]|\s*$)",
            r"^ *(?-i:[A-Z])\w+(?: [a-z'’]+){0,4}(?=[,:!][ \r]*$)",
        ]
    ),
    re.IGNORECASE | re.MULTILINE,
)
# Learners misspell these two in many ways. That is a slip of spelling, and no missing sign-off.
_SINCERELY = r"(?:s[ie]n?[cs]i?[ea]r\w*|sinc[ei]\w*le?y)"
_FAITHFULLY = r"(?:f[ae]i?t?h?t?f[ou]+l\w*|fa[iy]?th\w*ly)"
_FORMAL_CLOSE = rf"(?:{_SINCERELY}|{_FAITHFULLY}|true?ly|respectfully|cordially|gr\w+fully)"
_CHATTY_CLOSE = (
    r"(?:loves?|(?:bye[ -]?)*bye(?: for now)?|cheers|xoxo|xxx?|(?:kiss|hug)(?:e?s)?|miss you|take care"
    r"|see (?:you|ya|u)(?: soon| later| then)?)"
)
_NEUTRAL_CLOSE = (
    r"(?:(?:\w+ )?(?:reg[au]+rds?|wh?ishes)|best|yours?(?: \w+){0,2}?|good ?bye|greetings|friend|from(?: \w+){1,3}"
    r"|write (?:me |to me |back )?soon|thank(?:s| you)(?: a lot| again| very much)?)"
)
_LEADING_WORDS = r"(?:(?:with|all|my|the|a|lot(?:'?s)?|of|and|much|many|big|best) +){0,5}"
# A closing stands apart from the sentence before it, and no more than a name follows it.
_SIGN_OFF = re.compile(
    rf"\byou(?:'?re?)?'?s? +{_FORMAL_CLOSE}\b"
    rf"|(?:^|(?<=[.!?,])) *{_LEADING_WORDS}(?:{_FORMAL_CLOSE}(?: +yours?)?|{_CHATTY_CLOSE}|{_NEUTRAL_CLOSE})\b"
    r"(?= *[,.!:;]|(?: (?:from|and) \w+| from)?(?: (?-i:[A-Z])[\w.'’-]*){0,3}\W*$)",
    re.IGNORECASE | re.MULTILINE,
)
_POSTSCRIPT = re.compile(r"(?<!\w)P\.? ?S\b", re.IGNORECASE)


class Frame(NamedTuple):
    """The words that open and close a letter. Either may be absent."""

    greeting: re.Match[str] | None
    sign_off: re.Match[str] | None


def frame_of(text: str) -> Frame:
    start = len(text) - len(text.lstrip())
    greeting = _GREETING.search(text, 0, start + _REACH_CHARACTERS)
    end = len(text.rstrip())
    ends = [end, *(found.start() for found in _POSTSCRIPT.finditer(text, end // 2))][:2]
    closings = (_sign_off(text, greeting.end() if greeting else 0, end) for end in reversed(ends))
    return Frame(greeting, next(filter(None, closings), None))


def _sign_off(text: str, start: int, end: int) -> re.Match[str] | None:
    """The last closing that no sentence follows, or a formal one that comes before that."""
    found = _SIGN_OFF.finditer(text, max(start, end - _REACH_CHARACTERS), end)
    closings = [closing for closing in found if _is_signature(text[closing.end() : end])]
    formal = [closing for closing in closings if _has(_FORMAL_CLOSE, closing)]
    return next(reversed(formal or closings), None)


def _is_signature(rest: str) -> bool:
    """Names, titles and addresses are short lines, or are mostly in capitals."""
    return all(sum(word.islower() for word in line.split()) <= _NAME_WORDS for line in rest.splitlines())


def _has(pattern: str, words: re.Match[str] | None) -> bool:
    return bool(words and re.search(rf"\b{pattern}(?!\w)", words[0], re.IGNORECASE))


def is_letter_task(prompt: str | None, texts: Sequence[str]) -> bool:
    """Whether the prompt asks for a letter or an e-mail, or else most of the class wrote one."""
    if prompt and _ASKS_FOR_LETTER.search(prompt):
        return True
    frames = [frame_of(text) for text in texts if text.strip()]
    letters = sum(_has("dears?", frame.greeting) or all(frame) for frame in frames)
    return letters > len(frames) / 2


def letter_remarks(own_text: str, text: str, *, is_formal: bool) -> Iterator[Remark]:
    """`text` is the student's `own_text` with the task's words left in, which may have supplied either end."""
    words = word_spans(own_text)
    if not words:
        return
    own = frame_of(own_text)
    given = frame_of(text)
    greeting = own.greeting or given.greeting
    sign_off = own.sign_off or given.sign_off
    is_to_stranger = _has(_STRANGER, greeting)
    is_formal = is_formal or is_to_stranger or _has(_TITLE, greeting)
    if greeting is None:
        example = "“Dear Ms Lee,” or “Dear Sir or Madam,”" if is_formal else "“Dear” and a name"
        span = [words[0][0], words[:_POINTER_WORDS][-1][1]]
        yield Remark("no-greeting", f"Your text has no greeting. Start with {example}.", [span])
    elif _has(_CHATTY_HELLO, greeting) and (is_formal or _has(_FORMAL_CLOSE, sign_off)):
        advice = "Start with “Dear”." if is_formal else f"“{_words(sign_off)}” is formal. Choose one style."
        yield Remark("greeting-tone", f"“{_words(greeting)}” is for friends. {advice}", [_span(greeting)])
    fitting = "Yours faithfully" if is_to_stranger else "Yours sincerely" if is_formal else "Best wishes"
    if sign_off is None:
        span = [words[-_POINTER_WORDS:][0][0], words[-1][1]]
        yield Remark("no-sign-off", f"End with closing words, like “{fitting},” and then your name.", [span])
    elif advice := _on_sign_off(greeting, sign_off, fitting, is_formal):
        yield Remark("sign-off-tone", advice, [_span(sign_off)])


def _on_sign_off(greeting: re.Match[str] | None, sign_off: re.Match[str], fitting: str, is_formal: bool) -> str:
    if is_formal and _has(_CHATTY_CLOSE, sign_off):
        return f"“{_words(sign_off)}” is for friends. End with “{fitting},” and your name."
    if is_formal and _has("thanks?", sign_off):
        return f"After “{_words(sign_off)}”, end with “{fitting},” and your name."
    # "Sincerely" alone is American, and follows any greeting.
    is_too_warm = _has(_STRANGER, greeting) and _has(f"yours? +{_SINCERELY}", sign_off)
    is_too_cold = _has(_TITLE, greeting) and not _has(_STRANGER, greeting) and _has(_FAITHFULLY, sign_off)
    if is_too_warm or is_too_cold:
        return f"After “{_words(greeting)}”, we usually end with “{fitting}”."
    return ""


def _words(found: re.Match[str] | None) -> str:
    return " ".join(found[0].split()).strip(',:!-"') if found else ""


def _span(found: re.Match[str]) -> list[int]:
    return [found.end() - len(found[0].lstrip()), found.start() + len(found[0].rstrip())]
