"""Finds the edits that need each other, by reading one without the other."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from hubmodels.correction.corrector import consult
from hubmodels.correction.proposals import Proposer, Sentence
from hubmodels.correction.segments import segment_text
from hubmodels.models.predictor import Reading
from hubmodels.text.edits import LIKELY, Edit, SentenceState, apply_edits

# Codes of the edits that are right whatever happens around them.
_STANDS_ALONE = ("Sp", "Cap", "P")
_MOST_WORDS_BETWEEN = 2
_CONTEXT_WORDS = 6
_WORD = re.compile(r"\S+")


@dataclass
class _Without:
    """A sentence with all its edits but one. `spans` places in it the new words of the edits close to that one."""

    left_out: Edit
    spans: dict[Edit, tuple[int, int]]
    sentences: list[Sentence]

    def needy(self) -> Iterator[Edit]:
        """The edits whose own words now read as wrong."""
        doubted = [
            token
            for sentence in self.sentences
            for opinion in sentence.opinions.values()
            for token, doubt in zip(sentence.segment.tokens, opinion.doubts, strict=False)
            if doubt >= LIKELY
        ]
        for edit, (start, end) in self.spans.items():
            # A dropped word leaves only the next one to be judged.
            if any(token.start < max(end, start + 2) and start < token.end for token in doubted):
                yield edit


def linked(
    text: str, edits: Sequence[Edit], sentences: Sequence[SentenceState], readers: Sequence[Proposer]
) -> list[Edit]:
    """The explained `edits`, with a `group` for those that need each other. It is the start of the first of them."""
    trials: list[_Without] = []
    for sentence in sentences:
        first = bisect_left(edits, sentence.start, key=lambda edit: edit.start)
        stop = bisect_right(edits, sentence.end, key=lambda edit: edit.start)
        trials += _trials(text, sentence, list(filter(sentence.holds, edits[first:stop])))
    consult(readers, [trial.sentences for trial in trials])
    groups: dict[Edit, set[Edit]] = {}
    for trial in trials:
        for edit in trial.needy():
            members = groups.get(edit, {edit}) | groups.get(trial.left_out, {trial.left_out})
            groups |= dict.fromkeys(members, members)
    return [
        replace(edit, group=min(member.start for member in groups[edit])) if edit in groups else edit for edit in edits
    ]


def _trials(text: str, sentence: SentenceState, edits: Sequence[Edit]) -> Iterator[_Without]:
    close: dict[Edit, list[Edit]] = {}
    for first, second in combinations([edit for edit in edits if edit.code not in _STANDS_ALONE], 2):
        if len(text[first.end : second.start].split()) <= _MOST_WORDS_BETWEEN:
            close.setdefault(first, []).append(second)
            close.setdefault(second, []).append(first)
    for left_out, neighbours in close.items():
        start, end = _stretch(text, sentence, [left_out, *neighbours], edits)
        made = [edit for edit in edits if edit is not left_out and start <= edit.start and edit.end <= end]
        shifted = [Edit(edit.start - start, edit.end - start, edit.replacement) for edit in made]
        spans = {}
        shift = -start
        for edit in made:
            if edit in neighbours:
                spans[edit] = (edit.start + shift, edit.start + shift + len(edit.replacement))
            shift += len(edit.replacement) - (edit.end - edit.start)
        reading = Reading(apply_edits(text[start:end], shifted))
        yield _Without(left_out, spans, [Sentence(reading, segment) for segment in segment_text(reading.text)])


def _stretch(text: str, sentence: SentenceState, close: Sequence[Edit], edits: Sequence[Edit]) -> tuple[int, int]:
    """The `close` edits with some words on each side. A run-on would otherwise be read whole for every one."""
    first = min(edit.start for edit in close)
    last = max(edit.end for edit in close)
    stop = max(sentence.end, edits[-1].end)
    before = [word.start() for word in _WORD.finditer(text, sentence.start, first)]
    after = [word.end() for word in _WORD.finditer(text, last, stop)]
    start = before[-_CONTEXT_WORDS] if len(before) > _CONTEXT_WORDS else sentence.start
    end = after[_CONTEXT_WORDS - 1] if len(after) > _CONTEXT_WORDS else stop
    cut = [edit for edit in edits if edit.start < end and start < edit.end]
    return min([start, *(edit.start for edit in cut)]), max([end, *(edit.end for edit in cut)])
