"""What became of each mark between one draft and the next."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from hubmodels.assessment.draft_alignment import Alignment, Draft
from hubmodels.assessment.records import FATES, Assessment, DraftMark, Revision
from hubmodels.rules import code_of
from hubmodels.text.edits import Edit, Flag
from hubmodels.text.normalise import plain

# With this many words gone from around a mark, the student has cut the passage and not mended it.
_CUT_WORDS = 3
# "The student go" is also mended by "students", so a change this near can fix a word that stays.
_NEAR_TOKENS = 2
_CODES_OF_ONE_WORD = ("Sp", "Cap")
_QUOTED_TOKENS = 2

Mark = Edit | Flag


@dataclass(frozen=True)
class _Place:
    """A mark's `own` tokens lie in `sentence`, between `left` and `right`. `now` are the new tokens between those."""

    own: range
    sentence: range
    left: int
    right: int
    now: list[int]


def revision(earlier: Assessment, later: Assessment) -> Revision:
    """A mark is fixed only if the student changed its place, and that now reads as advised or is no longer marked."""
    comparison, fates = _Comparison(earlier, later), {fate: list[DraftMark]() for fate in FATES}
    known = set[Mark]()
    for mark in earlier.errors:
        fate, found = comparison.fate(mark)
        if isinstance(found, DraftMark):
            fates[fate].append(found)
        else:
            known.add(found)
    for mark in later.errors:
        # An error in an untouched sentence was there before, whether it was marked or not.
        is_old = mark in known or comparison.is_in_untouched_sentence(mark)
        fates["remaining" if is_old else "new"].append(_tracked(mark, mark.start, mark.end))
    fates["remaining"].sort(key=lambda mark: (mark.start, mark.end))
    return Revision(earlier.id, **fates)


class _Comparison:
    def __init__(self, earlier: Assessment, later: Assessment) -> None:
        self.old, self.new = Draft(earlier.own_text), Draft(later.own_text)
        self.alignment = Alignment(self.old, self.new, earlier.edits)
        self.forward = self.alignment.forward
        self._old_marks, self._new_marks = _by_token(self.old, earlier), _by_token(self.new, later)

    def fate(self, mark: Mark) -> tuple[str, DraftMark | Mark]:
        """With the later draft's own mark, if that is what it has become."""
        place = self._place(mark)
        if place is None:
            return "removed", _tracked(mark, mark.start, mark.end)
        start, end = _inner_span(self.old, place.left, place.right, place.sentence)
        new_start, new_end = self._new_span(place)
        text, now = self.old.text, self.new.text[new_start:new_end]
        is_untouched = self._reads_as(text[start:end], now, place)
        if not is_untouched and isinstance(mark, Edit):
            advised = text[start : mark.start] + mark.replacement + text[mark.end : end]
            if self._reads_as(advised, now, place):
                return "fixed", self._fixed(mark, place)
        kept = [self.forward[index] for index in place.own if index in self.forward]
        stands = bool(kept) and self.new.forms(range(kept[0], kept[-1] + 1)) == self.old.forms(place.own)
        lost = self.old.word_count(range(place.left + 1, place.right)) - self.new.word_count(place.now)
        should_go = not mark.replacement.strip() if isinstance(mark, Edit) else code_of(mark) == "Extra"
        is_gone = self.old.word_count(place.own) and not place.now and not should_go
        if not (is_untouched or stands) and (lost >= _CUT_WORDS or is_gone):
            return "removed", _tracked(mark, mark.start, mark.end)
        if again := self._marked_again(mark, kept if stands else place.now, new_start, new_end):
            return "remaining", again
        if (is_untouched or stands) and not self._is_mended_nearby(mark, place, is_untouched):
            span = (self.new.tokens[kept[0]].start, self.new.tokens[kept[-1]].end) if kept else (new_start, new_start)
            return "remaining", _tracked(mark, *span)
        return "fixed", self._fixed(mark, place)

    def is_in_untouched_sentence(self, mark: Mark) -> bool:
        sentence = _sentence_at(self.new, mark)
        source = self.alignment.backward.get(sentence[0]) if sentence else None
        return source is not None and _words(self.old, self.old.sentence_of[source]) == _words(self.new, sentence)

    def _place(self, mark: Mark) -> _Place | None:
        """None if nothing is left of the mark's sentence."""
        own, sentence = self.old.within(mark.start, mark.end), _sentence_at(self.old, mark)
        if own:  # Joining two sentences is one mark across both.
            sentence = range(sentence.start, self.old.sentence_of[own[-1]].stop)
        if not any(index in self.forward for index in sentence):
            return None
        before, after = range(own.start - 1, sentence.start - 1, -1), range(own.stop, sentence.stop)
        left = next((index for index in before if index in self.forward), sentence.start - 1)
        right = next((index for index in after if index in self.forward), sentence.stop)
        return _Place(own, sentence, left, right, self.alignment.between(left, right, sentence))

    def _new_span(self, place: _Place) -> tuple[int, int]:
        """The characters that stand between the anchors now. If those have parted, the ones after the left."""
        tokens, now = self.new.tokens, place.now
        left, right = (self.forward[i] if i in place.sentence else None for i in (place.left, place.right))
        if left is not None:
            last = left + sum(index == left + step for step, index in enumerate([i for i in now if i > left], 1))
            return tokens[left].end, tokens[last + 1].start if last + 1 == right else tokens[last].end
        if right is not None:
            return tokens[min([*now, right])].start, tokens[right].start
        return tokens[now[0]].start, tokens[now[-1]].end

    def _reads_as(self, expected: str, now: str, place: _Place) -> bool:
        """A missing space counts, but not at either end of a sentence."""
        left, right = ("|" * (anchor in place.sentence) for anchor in (place.left, place.right))
        return plain(left + expected + right) == plain(left + now + right)

    def _marked_again(self, mark: Mark, tokens: Sequence[int], start: int, end: int) -> Mark | None:
        """A later mark on these tokens, in this gap, or beside them with the same code."""
        around, own = self.new.within(start, end), set(tokens)
        nearby = (other for index in range(around.start - 1, around.stop + 1) for other in self._new_marks[index])
        for other in sorted(
            nearby, key=lambda other: (_advice(other) != _advice(mark), code_of(other) != code_of(mark))
        ):
            covered = self.new.within(other.start, other.end)
            is_alike = code_of(other) == code_of(mark) and (not covered or mark.start == mark.end)
            touches = other.start <= end and start <= other.end and (is_alike or not (covered or tokens))
            if touches or own.intersection(covered) or _advice(other) == _advice(mark) is not None:
                return other
        return None

    def _is_mended_nearby(self, mark: Mark, place: _Place, is_untouched: bool) -> bool:
        """Whether the student changed something beside the mark that no other mark asked for."""
        if mark.by_teacher or code_of(mark) in _CODES_OF_ONE_WORD:
            return False
        near = [i for i in range(place.own.start - _NEAR_TOKENS, place.own.stop + _NEAR_TOKENS) if i in place.sentence]
        unasked = [index for index in near if all(other == mark for other in self._old_marks[index])]
        is_changed = any(i not in self.forward or self.old.keys[i] != self.new.keys[self.forward[i]] for i in unasked)
        return is_changed or (not is_untouched and near == unasked)

    def _fixed(self, mark: Mark, place: _Place) -> DraftMark:
        """Quotes stop short of any other mark, so that no error is shown as part of a success."""
        sides = []
        for anchor, step in ((place.left, -1), (place.right, 1)):
            side = list[int]()
            for index in range(anchor, anchor + step * _QUOTED_TOKENS, step):
                twin = self.forward.get(index, -1) if index in place.sentence else -1
                is_next = twin >= 0 and (not side or twin == self.forward[side[-1]] + step)
                if not is_next or self._new_marks[twin]:
                    break
                side.append(index)
            sides += side
        was = [*range(place.left + 1, place.right), *sides]
        now = [*place.now, *(self.forward[index] for index in sides)]
        return _tracked(mark, mark.start, mark.end, _quoted(self.old, was), _quoted(self.new, now))


def _advice(mark: Mark) -> str | None:
    return mark.replacement if isinstance(mark, Edit) else None


def _by_token(draft: Draft, record: Assessment) -> defaultdict[int, list[Mark]]:
    """A mark between two tokens is listed under the second."""
    marks: defaultdict[int, list[Mark]] = defaultdict(list)
    for mark in record.errors:
        covered = draft.within(mark.start, mark.end)
        for index in covered or [covered.start]:
            marks[index].append(mark)
    return marks


def _sentence_at(draft: Draft, mark: Mark) -> range:
    """A mark between two sentences belongs to the one that it touches."""
    if not draft.tokens:
        return range(0)
    covered = draft.within(mark.start, mark.end)
    ends_one = not covered and covered.start > 0 and draft.tokens[covered.start - 1].end >= mark.start
    return draft.sentence_of[min(covered.start - ends_one, len(draft.tokens) - 1)]


def _inner_span(draft: Draft, left: int, right: int, sentence: range) -> tuple[int, int]:
    start = draft.tokens[left].end if left in sentence else draft.tokens[sentence[0]].start
    return start, draft.tokens[right].start if right in sentence else draft.tokens[sentence[-1]].end


def _words(draft: Draft, sentence: range) -> str:
    return plain(draft.text[draft.tokens[sentence[0]].start : draft.tokens[sentence[-1]].end])


def _quoted(draft: Draft, indices: Sequence[int]) -> str:
    tokens = [draft.tokens[index] for index in sorted(indices)]
    pieces = (" " * draft.text[token.start - 1 : token.start].isspace() + token.form for token in tokens)
    return re.sub(r"^[\s.,;:!?]+(?=\w)", "", "".join(pieces)).strip()


def _tracked(mark: Mark, start: int, end: int, was: str = "", now: str = "") -> DraftMark:
    return DraftMark(start, end, _advice(mark), mark.type, mark.explanation, mark.rule, code_of(mark), was, now)
