"""Turns edits into corrections that a student can read: what to write and, where a rule fits, why."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from hubmodels.correction.error_types import error_types
from hubmodels.correction.explanations.grouping import grouped, is_reordering
from hubmodels.correction.explanations.matching import Match, Matcher
from hubmodels.correction.explanations.pieces import Piece, cut, joined
from hubmodels.correction.explanations.wording import instruction
from hubmodels.rules import RULES, code_for_type
from hubmodels.rules.forms import share_lemma
from hubmodels.rules.vocabulary import MARK_NAMES
from hubmodels.text.edits import Edit, apply_edits
from hubmodels.text.parsing import ParsedText, parse

_LEAST_FOR_A_REASON = 0.5
# The other codes' reasons speak only of the words on the page.
_MEANING_CODES = ("Art", "Num", "T", "Prep", "Pron", "WW", "Miss")


def explain_edits(original: ParsedText, edits: Sequence[Edit], corrected: ParsedText | None = None) -> list[Edit]:
    """The same changes as `edits`, one edit for each error, with `type`, `code`, `rule` and `explanation`.

    Edits are joined and split, and each keeps the lowest confidence of those that it came from.
    Pass `corrected` if that text is already parsed.
    """
    text = original.text
    pieces = cut(text, edits)
    if not pieces:
        return []
    corrected = corrected or parse(apply_edits(text, edits))
    groups = grouped(text, pieces, Matcher(corrected))
    wholes = [joined(text, group.run) for group in groups]
    found = [Edit(piece.start, piece.end, piece.new, confidence=_confidence(piece, edits)) for piece in wholes]
    kinds = error_types(original, corrected, found)
    return [
        _explained(text, edit, piece, group.match, kind)
        for edit, piece, group, kind in zip(found, _anchored(wholes), groups, kinds, strict=True)
    ]


def _anchored(pieces: Sequence[Piece]) -> list[Piece]:
    """A mark that is added after removed words is said to follow the word before them."""
    removed = {piece.end: piece.start for piece in pieces if not piece.new}
    return [
        piece._replace(start=removed.get(piece.start, piece.start))
        if not piece.old and piece.new.strip() in MARK_NAMES
        else piece
        for piece in pieces
    ]


def _confidence(piece: Piece, edits: Sequence[Edit]) -> float | None:
    first = bisect_left(edits, piece.start, key=lambda edit: edit.end)
    near = list(takewhile(lambda edit: edit.start <= piece.end, map(edits.__getitem__, range(first, len(edits)))))
    inside = [edit for edit in near if (edit.start < piece.end and piece.start < edit.end) or edit.start == edit.end]
    return min((edit.confidence for edit in inside or near if edit.confidence is not None), default=None)


def _explained(text: str, edit: Edit, piece: Piece, match: Match | None, kind: str) -> Edit:
    fix = instruction(text, piece)
    if match is None or not _is_safe_to_teach(match, edit.confidence):
        code = RULES[match.rule].code if match else _code(piece, kind)
        return replace(edit, type=kind, explanation=f"{fix}.", code=code)
    return replace(edit, type=kind, explanation=f"{fix}: {match.reason}.", rule=match.rule, code=RULES[match.rule].code)


def _is_safe_to_teach(match: Match, confidence: float | None) -> bool:
    """A rule can fit a wrong fix. Where it rests on what the writer meant, only a likely fix gets its reason."""
    rests_on_meaning = RULES[match.rule].code in _MEANING_CODES and not match.is_sure
    return not rests_on_meaning or confidence is None or confidence >= _LEAST_FOR_A_REASON


def _code(piece: Piece, kind: str) -> str:
    old = piece.old.strip()
    new = piece.new.strip()
    if not any(map(str.isalnum, old + new)):
        return "P"
    if old.lower() == new.lower():
        return "Cap"
    if kind == "R:SPELL" and share_lemma(old.lower(), new.lower()):
        return "WF"
    return "WO" if is_reordering(piece) else code_for_type(kind)
