"""Where each mark of one draft lies in the next, and what the student did there."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from hubmodels.assessment.draft_alignment import Alignment, Draft
from hubmodels.assessment.records import Assessment
from hubmodels.rules import code_of
from hubmodels.text.edits import Edit, Flag
from hubmodels.text.normalise import plain

# "The student go" is also mended by "students", so a change this near bears on a word that stays.
NEAR_TOKENS = 2
_CODES_OF_ONE_WORD = ("Sp", "Cap")

Mark = Edit | Flag


@dataclass(frozen=True)
class Place:
    """A mark's `own` tokens lie in `sentence`, between the paired tokens `left` and `right`.

    `now` are the later draft's tokens between those two, from `start` to `end` of its text.
    `kept` are the mark's own tokens there, and None if the student has changed them.
    """

    own: range
    sentence: range
    left: int
    right: int
    now: list[int]
    start: int
    end: int
    kept: list[int] | None
    is_as_advised: bool


class Comparison:
    def __init__(self, earlier: Assessment, later: Assessment) -> None:
        self.old = Draft(earlier.own_text)
        self.new = Draft(later.own_text)
        self.alignment = Alignment(self.old, self.new, earlier.edits)
        self.forward = self.alignment.forward
        self._old_marks = _by_token(self.old, earlier.errors)
        self._new_marks = _by_token(self.new, later.marked_places)

    def place(self, mark: Mark) -> Place | None:
        """None if nothing is left of the mark's sentence."""
        own = self.old.within(mark.start, mark.end)
        sentence = _sentence_at(self.old, mark)
        if own:  # Joining two sentences is one mark across both.
            sentence = range(sentence.start, self.old.sentence_of[own[-1]].stop)
        paired = [index for index in sentence if index in self.forward]
        if not paired:
            return None
        left = max((index for index in paired if index < own.start), default=sentence.start - 1)
        right = min((index for index in paired if index >= own.stop), default=sentence.stop)
        now = self.alignment.between(left, right, sentence)
        start, end = self._new_span(left, right, sentence, now)
        old_start, old_end = _inner_span(self.old, left, right, sentence)

        def reads_as(words: str) -> bool:
            """A missing space counts, but not at either end of a sentence."""
            before, after = ("|" if anchor in sentence else "" for anchor in (left, right))
            expected = self.old.text[old_start : mark.start] + words + self.old.text[mark.end : old_end]
            return plain(before + expected + after) == plain(before + self.new.text[start:end] + after)

        is_untouched = reads_as(self.old.text[mark.start : mark.end])
        is_as_advised = isinstance(mark, Edit) and not is_untouched and reads_as(mark.replacement)
        kept = [self.forward[index] for index in own if index in self.forward]
        stands = bool(kept) and self.new.forms(range(kept[0], kept[-1] + 1)) == self.old.forms(own)
        is_kept = is_untouched or (stands and not is_as_advised)
        return Place(own, sentence, left, right, now, start, end, kept if is_kept else None, is_as_advised)

    def _new_span(self, old_left: int, old_right: int, sentence: range, now: Sequence[int]) -> tuple[int, int]:
        """The characters that stand between the anchors now. If those have parted, the ones after the left."""
        tokens = self.new.tokens
        left, right = (self.forward[index] if index in sentence else None for index in (old_left, old_right))
        if left is not None:
            last = left
            while last + 1 in now:
                last += 1
            return tokens[left].end, tokens[last + 1].start if last + 1 == right else tokens[last].end
        if right is not None:
            return tokens[min([*now, right])].start, tokens[right].start
        return tokens[now[0]].start, tokens[now[-1]].end

    def marks_near(self, place: Place, reach: int) -> list[Mark]:
        """The later draft's marks within `reach` tokens of a place."""
        around = self.new.within(place.start, place.end)
        indices = range(around.start - reach, around.stop + reach)
        return list(dict.fromkeys(mark for index in indices for mark in self._new_marks[index]))

    def marked_again(self, mark: Mark, place: Place) -> Mark | None:
        """A later mark on the place's tokens, in its gap, or beside it with the same code."""
        tokens = place.now if place.kept is None else place.kept

        def unlikeness(other: Mark) -> tuple[bool, bool]:
            return advice(other) != advice(mark), code_of(other) != code_of(mark)

        for other in sorted(self.marks_near(place, 1), key=unlikeness):
            covered = self.new.within(other.start, other.end)
            is_alike = code_of(other) == code_of(mark) and (not covered or mark.start == mark.end)
            touches = other.start <= place.end and place.start <= other.end and (is_alike or not (covered or tokens))
            is_repeated = bool(advice(mark)) and advice(other) == advice(mark) and not place.is_as_advised
            if touches or is_repeated or set(tokens).intersection(covered):
                return other
        return None

    def is_changed_nearby(self, mark: Mark, place: Place) -> bool:
        """Whether the student changed something beside the mark that no other mark asked for."""
        near = [i for i in range(place.own.start - NEAR_TOKENS, place.own.stop + NEAR_TOKENS) if i in place.sentence]
        unasked = [index for index in near if all(other == mark for other in self._old_marks[index])]
        if any(not self._is_same(index) for index in unasked if index not in place.own):
            return True
        gaps = [index for index in unasked if index - 1 in unasked and index not in range(place.left, place.right + 1)]
        gaps += [place.left] if {place.left - 1, place.left} <= set(unasked) else []
        has_new_words = any(self.forward[index] - self.forward[index - 1] != 1 for index in gaps)
        return has_new_words or (place.kept is not None and place.kept != place.now and near == unasked)

    def _is_same(self, index: int) -> bool:
        return index in self.forward and self.old.keys[index] == self.new.keys[self.forward[index]]

    def still_stands(self, mark: Mark, place: Place) -> bool:
        """Whether the mark's words, and those that bear on them, are as they were."""
        if place.kept is None:
            return False
        return code_of(mark) in _CODES_OF_ONE_WORD or not self.is_changed_nearby(mark, place)

    def is_old(self, later_mark: Mark) -> bool:
        """Whether a later mark's words, with their neighbours, were there before, marked or not."""
        own = self.new.within(later_mark.start, later_mark.end)
        sentence = _sentence_at(self.new, later_mark)
        around = [index for index in range(own.start - 1, own.stop + 1) if index in sentence]
        if not around or (first := self.alignment.backward.get(around[0])) is None:
            return False
        before = range(first, min(first + len(around), len(self.old.tokens)))
        return _written(self.old, before) == _written(self.new, around)

    def is_in_same_sentence(self, place: Place) -> bool:
        return _written(self.old, place.sentence) == _written(self.new, self.new_sentence(place))

    def new_sentence(self, place: Place) -> range:
        """The later draft's tokens in the sentences that hold a place."""
        anchors = [self.forward[index] for index in (place.left, place.right) if index in place.sentence]
        indices = place.now or anchors[:1]
        return range(self.new.sentence_of[indices[0]].start, self.new.sentence_of[indices[-1]].stop)

    def quotes(self, places: Sequence[Place]) -> tuple[str, str]:
        """The places of one correction in each draft, with the words around them as far as any later mark."""
        first = places[0]
        last = places[-1]
        sides = [*self._beside(first.left, -1, first.sentence), *self._beside(last.right, 1, last.sentence)]
        inner = range(first.left + 1, last.right)
        now = {index for place in places for index in place.now}
        now |= {self.forward[index] for index in (*inner, *sides) if index in self.forward}
        return _quoted(self.old, [*inner, *sides]), _quoted(self.new, now)

    def _beside(self, anchor: int, step: int, sentence: range) -> list[int]:
        side = list[int]()
        for index in range(anchor, anchor + step * NEAR_TOKENS, step):
            twin = self.forward.get(index) if index in sentence else None
            if twin is None or self._new_marks[twin] or (side and twin != self.forward[side[-1]] + step):
                break
            side.append(index)
        return side


def advice(mark: Mark) -> str | None:
    return mark.replacement if isinstance(mark, Edit) else None


def _by_token(draft: Draft, marks: Iterable[Mark]) -> defaultdict[int, list[Mark]]:
    """A mark between two tokens is listed under the second."""
    found: defaultdict[int, list[Mark]] = defaultdict(list)
    for mark in marks:
        covered = draft.within(mark.start, mark.end)
        for index in covered or [covered.start]:
            found[index].append(mark)
    return found


def _sentence_at(draft: Draft, mark: Mark) -> range:
    """A mark between two sentences belongs to the one that it touches."""
    if not draft.tokens:
        return range(0)
    covered = draft.within(mark.start, mark.end)
    ends_one = not covered and covered.start > 0 and draft.tokens[covered.start - 1].end >= mark.start
    return draft.sentence_of[min(covered.start - 1 if ends_one else covered.start, len(draft.tokens) - 1)]


def _inner_span(draft: Draft, left: int, right: int, sentence: range) -> tuple[int, int]:
    start = draft.tokens[left].end if left in sentence else draft.tokens[sentence[0]].start
    return start, draft.tokens[right].start if right in sentence else draft.tokens[sentence[-1]].end


def _written(draft: Draft, indices: Sequence[int]) -> str:
    return plain(draft.text[slice(*draft.span(indices))])


def _quoted(draft: Draft, indices: Iterable[int]) -> str:
    tokens = [draft.tokens[index] for index in sorted(indices)]
    pieces = (f" {t.form}" if draft.text[t.start - 1 : t.start].isspace() else t.form for t in tokens)
    return re.sub(r"^[\s.,;:!?]+(?=\w)", "", "".join(pieces)).strip()
