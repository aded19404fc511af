"""What to do, in the student's own whole words."""

import re

from hubmodels.correction.explanations.pieces import Piece
from hubmodels.rules.vocabulary import MARK_NAMES
from hubmodels.text.normalise import plain

_CONTEXT = 60


def instruction(text: str, piece: Piece) -> str:
    """For a change to `text`."""
    old = plain(piece.old)
    new = plain(piece.new)
    earlier = text[max(0, piece.start - _CONTEXT) : piece.start]
    later = text[piece.end : piece.end + _CONTEXT]
    before = "".join(plain(earlier).split()[-1:])
    after = "".join(plain(later).split()[:1])
    if old == new:
        change = "Change the space" if piece.old and piece.new else "Add a space" if piece.new else "Remove the space"
        return f"{change} after “{before}”" if before else change
    if old and new:
        if old in MARK_NAMES and new in MARK_NAMES:
            return f"Write {_named(new, 'a')}, not {_named(old, 'a')}{f', after “{before}”' if before else ''}"
        if not (old[0].isalnum() and new[0].isalnum() and piece.old[0].isspace() == piece.new[0].isspace()):
            # A mark or a space is hard to find without its word.
            lead = re.sub(r".*\s(?=\S)", "", earlier, flags=re.DOTALL)
            old = plain(lead + piece.old)
            new = plain(lead + piece.new)
        return f"Write “{new}”, not “{old}”"
    change = f"Add {_named(new, 'a')}" if new else f"Remove {_named(old, 'the')}"
    leans_back = not (new or old)[0].isalnum() or not after[:1].isalnum()
    if before and leans_back:
        return f"{change} after “{before}”"
    return f"{change} before “{after.rstrip('.,;:!?') or after}”" if after else change


def _named(words: str, article: str) -> str:
    if words not in MARK_NAMES:
        return f"{article} quotation mark" if words == '"' else f"“{words}”"
    return MARK_NAMES[words] if article == "a" else f"the {MARK_NAMES[words].split(maxsplit=1)[1]}"
