"""Cuts edits into their smallest changes: a word, a mark or a space."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import regex
from rapidfuzz.distance import Indel

from hubmodels.rules.forms import share_lemma
from hubmodels.text.edits import Edit, apply_edits
from hubmodels.text.word_classes import CLOSED_CLASSES

_LETTER = r"[\p{L}\p{N}\p{M}'’´`]"
_UNIT = regex.compile(rf"{_LETTER}+|\s+|\X")
_IS_LETTER = regex.compile(_LETTER).match
_LONGEST_WORD = 100
# Aligning is quadratic, and a longer rewrite has no parts worth explaining.
_MOST_UNITS = 60


class Piece(NamedTuple):
    """`old`, at `start` in the original, becomes `new`, at `at` in the corrected text. `source` numbers its edit."""

    start: int
    at: int
    old: str
    new: str
    source: int

    @property
    def end(self) -> int:
        return self.start + len(self.old)

    @property
    def new_end(self) -> int:
        return self.at + len(self.new)


def joined(text: str, run: Sequence[Piece]) -> Piece:
    """One piece for several, with the unchanged text between them."""
    first = run[0]
    old = text[run[0].start : run[-1].end]
    new = apply_edits(old, [Edit(piece.start - first.start, piece.end - first.start, piece.new) for piece in run])
    return first._replace(old=old, new=new)


def differences(original: str, corrected: str) -> list[Edit]:
    """Edits that turn one text into the other, word by word."""
    old, new = (regex.findall(rf"(?:{_LETTER}+|\S)\s*|\s+", text) for text in (original, corrected))
    edits = []
    start = 0
    for step in Indel.opcodes(old, new):
        end = start + sum(map(len, old[step.src_start : step.src_end]))
        if step.tag != "equal":
            edits.append(Edit(start, end, "".join(new[step.dest_start : step.dest_end])))
        start = end
    return edits


def cut(text: str, edits: Sequence[Edit]) -> list[Piece]:
    pieces: list[Piece] = []
    shift = 0
    for source, edit in enumerate(_in_whole_words(text, edits)):
        start = edit.start
        for old, new in _steps(text[edit.start : edit.end], edit.replacement):
            piece = Piece(start, start + shift, old, new, source)
            if old != new and pieces and _capital_follows(text, pieces[-1], piece):
                pieces[-1] = joined(text, [pieces[-1], piece])
            elif old != new:
                pieces.append(piece)
            start = piece.end
            shift = shift + len(new) - len(old)
    return pieces


def _in_whole_words(text: str, edits: Sequence[Edit]) -> Iterator[Edit]:
    """Edits that touch or share a word become one, and none begins or ends inside a word."""
    runs: list[tuple[int, int, list[Edit]]] = []
    for edit in edits:
        start = edit.start
        end = edit.end
        new = edit.replacement
        if _IS_LETTER(text[start : start + 1]) or _IS_LETTER(new + text[end : end + 1]):
            while start > max(0, edit.start - _LONGEST_WORD) and _IS_LETTER(text[start - 1]):
                start -= 1
        if _IS_LETTER(text[end - 1 : end]) or _IS_LETTER((text[edit.start - 1 : edit.start] + new)[-1:]):
            while end < edit.end + _LONGEST_WORD and _IS_LETTER(text[end : end + 1]):
                end += 1
        members = [edit]
        while runs and start <= runs[-1][1]:
            first, last, earlier = runs.pop()
            earlier += members
            start = min(start, first)
            end = max(end, last)
            members = earlier
        runs.append((start, end, members))
    for start, end, members in runs:
        inner = [Edit(edit.start - start, edit.end - start, edit.replacement) for edit in members]
        yield Edit(start, end, apply_edits(text[start:end], inner))


def _capital_follows(text: str, first: Piece, second: Piece) -> bool:
    """True if `second` changes a capital only because `first` changed where the sentence starts."""
    if second.old.strip().lower() != second.new.strip().lower() or text[first.end : second.start].strip():
        return False
    if second.old.strip() == second.new.strip() or "\n" in text[first.end : second.start]:
        return False
    gains = second.new.strip()[0].isupper()
    longer, shorter = (first.old.strip(), first.new.strip()) if gains else (first.new.strip(), first.old.strip())
    return shorter.endswith((".", "!", "?")) or (
        not shorter and (longer[:1].isupper() or (longer == "," and not gains))
    )


def _steps(old_text: str, new_text: str) -> list[tuple[str, str]]:
    """Both texts as pairs of parts. A space that comes or goes with a word stays with it."""
    old = _UNIT.findall(old_text)
    new = _UNIT.findall(new_text)
    is_split_word = len(new_text.split()) > 1 and _UNIT.findall(old_text.strip()) == ["".join(new_text.split())]
    if is_split_word or max(len(old), len(new)) > _MOST_UNITS:
        return [(old_text, new_text)]
    steps: list[tuple[str, str]] = []
    waits = False
    for one, other in _aligned(old, new):
        is_space = one != other and not (one + other).strip()
        last = steps[-1] if steps else ("", "")
        wants_space = (
            last[0] != last[1] and not all(last) and _IS_LETTER(last[0] + last[1]) and " " not in "".join(last)
        )
        if (is_space and wants_space) or (waits and one != other):
            steps[-1] = (last[0] + one, last[1] + other)
            waits = False
        else:
            if waits and len(steps) > 1 and steps[-2][0] != steps[-2][1]:
                steps[-2:] = [(steps[-2][0] + last[0], steps[-2][1] + last[1])]
            steps.append((one, other))
            waits = is_space
    if waits and len(steps) > 1 and steps[-2][0] != steps[-2][1]:
        steps[-2:] = [(steps[-2][0] + steps[-1][0], steps[-2][1] + steps[-1][1])]
    return steps


def _aligned(old: list[str], new: list[str]) -> list[tuple[str, str]]:
    best: dict[tuple[int, int], tuple[float, int, int]] = {(0, 0): (0.0, 0, 0)}
    for i in range(len(old) + 1):
        for j in range(i == 0, len(new) + 1):
            moves = [(a, b) for a, b in ((1, 1), (1, 0), (0, 1)) if a <= i and b <= j]
            best[i, j] = min(
                (best[i - a, j - b][0] + _cost(old[i - 1] if a else "", new[j - 1] if b else ""), a, b)
                for a, b in moves
            )
    steps = []
    i = len(old)
    j = len(new)
    while i or j:
        _, a, b = best[i, j]
        steps.append((old[i - 1] if a else "", new[j - 1] if b else ""))
        i = i - a
        j = j - b
    return steps[::-1]


def _cost(old: str, new: str) -> float:
    if old == new:
        return 0
    if not (old + new).strip():
        return 0.125
    if not old or not new:
        return 1
    if old.isspace() or new.isspace() or bool(_IS_LETTER(old)) != bool(_IS_LETTER(new)):
        return 3
    old = old.lower()
    new = new.lower()
    if old == new:
        return 0.25
    return 1.125 if are_alike(old, new) or any({old, new} <= kind for kind in CLOSED_CLASSES.values()) else 1.75


def are_alike(old: str, new: str) -> bool:
    return Indel.normalized_similarity(old, new) > 0.6 or share_lemma(old, new)
