"""Decides which small changes are one correction."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hubmodels.correction.explanations.matching import Match, Matcher, full_words
from hubmodels.correction.explanations.pieces import Piece, are_alike, joined
from hubmodels.rules import RULES

_MOST_PIECES = 6
_LONGEST_GAP = 40
# A rule is cheapest. A moved word beats two rules, one for its loss and one for its gain.
_RULE = 1.0
_MOVE = 1.5
_NO_RULE = 10.0
_STANDS_ALONE = ("Sp", "P", "Cap", "RO")


class Group(NamedTuple):
    run: list[Piece]
    match: Match | None


def grouped(text: str, pieces: list[Piece], matcher: Matcher) -> list[Group]:
    """The fewest corrections that leave the fewest changes unexplained."""
    best: list[tuple[float, Group | None]] = [(0.0, None)]
    for stop in range(1, len(pieces) + 1):
        options = [
            (best[stop - len(group.run)][0] + cost, group) for cost, group in _endings(text, pieces, stop, matcher)
        ]
        best.append(min(options, key=lambda option: option[0]))
    groups = []
    stop = len(pieces)
    while (group := best[stop][1]) is not None:
        groups.append(group)
        stop -= len(group.run)
    return _with_rewrites_whole(text, groups[::-1])


def _endings(text: str, pieces: list[Piece], stop: int, matcher: Matcher) -> Iterator[tuple[float, Group]]:
    for start in reversed(range(max(0, stop - _MOST_PIECES), stop)):
        run = pieces[start:stop]
        if len(run) > 1 and (len(gap := text[run[0].end : run[1].start]) > _LONGEST_GAP or set(gap) & set(".!?\n")):
            return
        if match := matcher.match(run, joined(text, run)):
            yield _RULE, Group(run, match)
        elif len(run) == 1:
            yield _NO_RULE, Group(run, None)
        elif _moves_a_word(run[0], run[-1]) or _moves_a_word(run[-1], run[0]):
            is_move = is_reordering(joined(text, run))
            # In "was sad because it is", each verb changes for its own reason, though one becomes the other.
            are_swaps = _are_swaps(run)
            if is_move or not are_swaps:
                yield _MOVE if is_move and not are_swaps else _NO_RULE, Group(run, None)


def _moves_a_word(source: Piece, target: Piece) -> bool:
    lost = {word for word in full_words(source.old) if word.isalnum()} - {"a", "an", "the", *full_words(source.new)}
    return not lost.isdisjoint(set(full_words(target.new)) - set(full_words(target.old)))


def _are_swaps(run: Sequence[Piece]) -> bool:
    return all(len(piece.old.split()) == len(piece.new.split()) == 1 for piece in run)


def is_reordering(piece: Piece) -> bool:
    old, new = ([word for word in full_words(text) if word.isalnum()] for text in (piece.old, piece.new))
    return old != new and sorted(old) == sorted(new)


def _with_rewrites_whole(text: str, groups: list[Group]) -> list[Group]:
    """In a rewritten phrase, a small word that comes or goes is no error of its own."""
    kept: list[Group] = []
    for group in groups:
        while kept and _is_one_rewrite(text, kept[-1], group):
            group = Group(kept.pop().run + group.run, None)
        kept.append(group)
    return kept


def _is_one_rewrite(text: str, first: Group, second: Group) -> bool:
    left = first.run[-1]
    right = second.run[0]
    if left.source != right.source or text[left.end : right.start].strip() or (first.match and second.match):
        return False
    return not any(_stands_alone(text, group) for group in (first, second))


def _stands_alone(text: str, group: Group) -> bool:
    if group.match is None:
        return False
    piece = joined(text, group.run)
    return RULES[group.match.rule].code in _STANDS_ALONE or are_alike(piece.old.strip(), piece.new.strip())
