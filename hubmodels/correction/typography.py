"""Slips that no model is shown: the full-width marks of East Asian keyboards, and a space missing at a cut."""

from collections.abc import Sequence
from dataclasses import replace

from hubmodels.correction.segments import Segment
from hubmodels.text.edits import Edit
from hubmodels.text.tokens import FULL_WIDTH_MARKS


def with_typography(text: str, segment: Segment, edits: Sequence[Edit]) -> list[Edit]:
    """`edits`, and those that put these slips right."""
    found = _with_english_marks(text, segment, edits)
    if not segment.lacks_space_before:
        return found
    start = segment.tokens[0].start
    if found and found[0].start == start:
        return [replace(found[0], replacement=f" {found[0].replacement.lstrip()}"), *found[1:]]
    return [Edit(start, start, " ", confidence=1.0), *found]


def _with_english_marks(text: str, segment: Segment, edits: Sequence[Edit]) -> list[Edit]:
    """`edits`, and one more for each full-width mark that stands among English words."""
    found = list(edits)
    for index, token in enumerate(segment.tokens):
        if text[token.start] not in FULL_WIDTH_MARKS or index in segment.quoted:
            continue
        if any(edit.start <= token.start < edit.end for edit in edits):
            continue
        # A full-width mark has its space built in.
        place = token.start if token.form == "(" else token.end
        neighbour = text[place - 1 : place] if token.form == "(" else text[place : place + 1]
        is_spaced = not neighbour.isalnum() or any(
            edit.start == place and edit.replacement[:1] == " " for edit in edits
        )
        spaced = " (" if token.form == "(" else f"{token.form} "
        found.append(Edit(token.start, token.end, token.form if is_spaced else spaced, confidence=1.0))
    return sorted(found, key=lambda edit: (edit.start, edit.end))
