"""Which word of a second draft each word of the first has become, wherever its sentence has moved."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import groupby

from hubmodels.text.edits import Edit
from hubmodels.text.sentences import sentence_spans
from hubmodels.text.tokens import Token, tokenise

_MIN_LIKENESS = 0.6
# A run-on sentence can become this many.
_CANDIDATES = 10
# A word in more sentences than this says little, and would make the search quadratic.
_MAX_SENTENCES_OF_A_WORD = 50
_STRAY_DISTANCE = 2

Pairs = list[tuple[int, int]]


class Draft:
    """A text's tokens. Each of its `sentences` is a range of them."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = list[Token]()
        self.sentences = list[range]()
        for span in sentence_spans(text):
            first = len(self.tokens)
            self.tokens += tokenise(text, *span)
            if first < len(self.tokens):
                self.sentences.append(range(first, len(self.tokens)))
        self.sentence_of = [sentence for sentence in self.sentences for _ in sentence]
        self.keys = [token.form.casefold() for token in self.tokens]
        self._starts = [t.start for t in self.tokens]
        self._ends = [t.end for t in self.tokens]

    def within(self, start: int, end: int) -> range:
        """The tokens that overlap a span of characters. Between two tokens, an empty range at the second."""
        first = bisect_right(self._ends, start)
        return range(first, max(first, bisect_left(self._starts, end)))

    def span(self, indices: Sequence[int]) -> tuple[int, int]:
        return self.tokens[indices[0]].start, self.tokens[indices[-1]].end

    def word_count(self, indices: Sequence[int]) -> int:
        return sum(self.tokens[index].kind != "mark" for index in indices)

    def forms(self, indices: Sequence[int]) -> tuple[str, ...]:
        return tuple(self.tokens[index].form for index in indices)


class Alignment:
    """`forward` and `backward` pair the tokens of two drafts, one to one. Sentences may be split, joined or moved."""

    def __init__(self, old: Draft, new: Draft, edits: Sequence[Edit]) -> None:
        self.old = old
        self.new = new
        self.forward = dict[int, int]()
        self.backward = dict[int, int]()
        spans = ((old.within(edit.start, edit.end), edit.replacement.strip().casefold()) for edit in edits)
        self._fixes = {span[0]: fix for span, fix in spans if len(span) == 1}
        self._pair_same_sentences()
        self._pair_like_sentences()
        self._pair_substitutes()

    def between(self, left: int, right: int, sentence: range) -> list[int]:
        """What now stands for the old tokens between `left` and `right`, which are paired or outside `sentence`."""
        found = {self.forward[index] for index in range(left + 1, right) if index in self.forward}
        for anchor, step in ((left, 1), (right, -1)):
            if anchor in sentence:
                place = self.forward[anchor]
                own = self.new.sentence_of[place]
                while (place := place + step) in own and left < self.backward.get(place, left + 0.5) < right:
                    found.add(place)
        return sorted(found)

    def _pair(self, pairs: Pairs) -> None:
        self.forward.update(pairs)
        self.backward.update((new, old) for old, new in pairs)

    def _pair_same_sentences(self) -> None:
        waiting: defaultdict[tuple[str, ...], deque[range]] = defaultdict(deque)
        for sentence in self.new.sentences:
            waiting[self.new.forms(sentence)].append(sentence)
        for sentence in self.old.sentences:
            if same := waiting[self.old.forms(sentence)]:
                self._pair(list(zip(sentence, same.popleft(), strict=True)))

    def _pair_like_sentences(self) -> None:
        """The likest go first and keep their words, so that a deleted sentence cannot borrow its neighbour's."""

        def likeness(candidate: tuple[range, range]) -> float:
            return len(self._matches(*candidate)) / sum(map(len, candidate))

        for candidate in sorted(self._candidates(), key=likeness, reverse=True):
            self._pair(self._matches(*candidate))

    def _candidates(self) -> Iterator[tuple[range, range]]:
        index: defaultdict[tuple[str, ...], list[range]] = defaultdict(list)
        for sentence in (sentence for sentence in self.new.sentences if sentence[0] not in self.backward):
            for clue in _clues([self.new.keys[place] for place in sentence]):
                index[clue].append(sentence)
        for sentence in (sentence for sentence in self.old.sentences if sentence[0] not in self.forward):
            written = [self.old.keys[place] for place in sentence]
            meant = [self._fixes.get(place, self.old.keys[place]) for place in sentence]
            holders = (index[clue] for clue in _clues(written) | _clues(meant))
            shared = Counter(other for found in holders if len(found) <= _MAX_SENTENCES_OF_A_WORD for other in found)
            yield from ((sentence, other) for other, _ in shared.most_common(_CANDIDATES))

    def _matches(self, old_sentence: range, new_sentence: range) -> Pairs:
        """The free tokens that two sentences share, or none if neither is much like a stretch of the other."""
        old = [place for place in old_sentence if place not in self.forward]
        new = [place for place in new_sentence if place not in self.backward]
        new_keys = [self.new.keys[place] for place in new]
        present = set(new_keys)
        old_keys = [key if (key := self.old.keys[p]) in present else self._fixes.get(p, key) for p in old]
        blocks = _without_strays(SequenceMatcher(None, old_keys, new_keys).get_matching_blocks()[:-1])
        pairs = [(old[a + step], new[b + step]) for a, b, size in blocks for step in range(size)]
        if not (shared := self.old.word_count([place for place, _ in pairs])):
            return []
        lengths = self.old.word_count(old), self.new.word_count(new)
        shorter = min(lengths)
        longer = max(lengths)
        if shared >= 3 or (shared == shorter and shared > 1):
            old_first, new_first = pairs[0]
            old_last, new_last = pairs[-1]
            stretches = self.old.word_count(range(old_first, old_last)), self.new.word_count(range(new_first, new_last))
            longer = max(shorter, *stretches)
        return pairs if 2 * shared / (shorter + longer) >= _MIN_LIKENESS else []

    def _pair_substitutes(self) -> None:
        for sentence in self.old.sentences:
            gaps = [list(run) for is_paired, run in groupby(sentence, self.forward.__contains__) if not is_paired]
            for gap in gaps:
                if len(others := self.between(gap[0] - 1, gap[-1] + 1, sentence)) == len(gap):
                    self._pair(list(zip(gap, others, strict=True)))


def _clues(keys: Sequence[str]) -> dict[tuple[str, ...], None]:
    """Words and pairs of words, in a steady order."""
    return dict.fromkeys(tuple(keys[start : start + size]) for start in range(len(keys)) for size in (1, 2))


def _without_strays(blocks: Sequence[tuple[int, int, int]]) -> Sequence[tuple[int, int, int]]:
    """Drops a lone "the" or full stop that matches far from the rest."""

    def is_stray(block: tuple[int, int, int], neighbour: tuple[int, int, int]) -> bool:
        return block[2] == 1 and abs(block[0] - block[1] - neighbour[0] + neighbour[1]) > _STRAY_DISTANCE

    while len(blocks) > 1 and is_stray(blocks[-1], blocks[-2]):
        blocks = blocks[:-1]
    while len(blocks) > 1 and is_stray(blocks[0], blocks[1]):
        blocks = blocks[1:]
    return blocks
