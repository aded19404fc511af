"""Tells a new draft of a text from another text, by the wording that they share."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from hubmodels.text.oddities import shingles, words_of

_SHINGLE_WORDS = 3
_MIN_SHARED = 0.3
# Keeps the work in step with the class's size, whatever phrases everyone uses.
_MAX_USERS = 40


def redrafts(firsts: Sequence[str], seconds: Sequence[str]) -> Iterator[tuple[int, int]]:
    """The places of the pairs that share much of their wording."""
    users: dict[int, list[int]] = defaultdict(list)
    sizes = []
    for first, text in enumerate(firsts):
        runs = _runs(text)
        sizes.append(len(runs))
        for run in runs:
            users[run].append(first)
    for second, text in enumerate(seconds):
        runs = _runs(text)
        shared = Counter(first for run in runs for first in users.get(run, [])[:_MAX_USERS])
        for first, count in shared.items():
            if count >= _MIN_SHARED * min(len(runs), sizes[first]):
                yield first, second


def is_redraft(first: str, second: str) -> bool:
    return any(redrafts([first], [second]))


def first_draft_of(text: str, earlier: Sequence[str]) -> int | None:
    """Which of a student's `earlier` essays it follows: the only one, or the only one that it is a new draft of."""
    if len(earlier) == 1:
        return 0
    found = [first for first, _ in redrafts(earlier, [text])]
    return found[0] if len(found) == 1 else None


def _runs(text: str) -> set[int]:
    return set(map(hash, shingles(words_of(text), _SHINGLE_WORDS)))
