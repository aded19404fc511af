"""Gives a teacher's correction the spaces that it needs, since they type only the words."""

import re

# These belong to the word before them, and those to the word after.
_CLOSING = ",;:.?!)]”%"
_OPENING = "([“‘$£€"
_INSIDE_A_WORD = re.compile(r"(?<=\w)\w|(?<=\d[.,:])\d")


def spaced(text: str, start: int, end: int, typed: str) -> tuple[int, int, str]:
    """The span and the replacement that put `typed` in place of `text[start:end]`."""
    before = text[start - 1 : start]
    after = text[end : end + 1]
    if not typed and text[start:end].strip():
        return *_with_spare_space(text, start, end), typed
    if not typed.strip() or typed == text[start:end]:
        return start, end, typed
    if before.isspace():
        typed = typed.lstrip(" ")
    elif _needs_space(text, start, before, typed[0]) and (typed[0].isalnum() or typed[0] in _OPENING):
        typed = f" {typed}"
    if after.isspace():
        typed = typed.rstrip(" ")
    elif _needs_space(text, end, typed[-1], after) and (typed[-1].isalnum() or typed[-1] in _CLOSING):
        typed = f"{typed} "
    return start, end, typed


def _needs_space(text: str, place: int, left: str, right: str) -> bool:
    """Whether two characters that now meet at `place` belong to different words."""
    if not left or not right or left in _OPENING or right in _CLOSING or _INSIDE_A_WORD.match(text, place):
        return False
    had_space = any(map(str.isspace, text[max(0, place - 1) : place + 1]))
    return had_space or ((left.isalnum() or left in _CLOSING) and right.isalnum())


def _with_spare_space(text: str, start: int, end: int) -> tuple[int, int]:
    """Words that are crossed out take one of the spaces around them along."""
    before = text[start - 1 : start]
    after = text[end : end + 1]
    if after == " " and (not before.strip() or before in _OPENING):
        return start, end + 1
    if before == " " and (not after.strip() or after in _CLOSING):
        return start - 1, end
    return start, end
