"""What became of each mark between one draft and the next. A tick is given only where the place reads back right."""

from collections.abc import Sequence

from hubmodels.assessment.draft_places import NEAR_TOKENS, Comparison, Mark, Place, advice
from hubmodels.assessment.records import Assessment, DraftMark, Revision
from hubmodels.correction.explanations import explain_edits
from hubmodels.correction.explanations.pieces import differences
from hubmodels.rules import code_of
from hubmodels.text.edits import Edit, corrections
from hubmodels.text.parsing import parse

# With this many words gone from around a mark, the student has cut the passage and not mended it.
_CUT_WORDS = 3
# Following a fix this likely earns a tick even while the rest of its sentence is unfinished.
_TRUSTED = 0.8


def revision(earlier: Assessment, later: Assessment) -> Revision:
    """The fate of each correction of `earlier`. `remaining` and `new` are, between them, the errors of `later`.

    So `later` should have been through `carried_over`. A mark that still stands, and that it lacks, was withdrawn.
    """
    judge = _Judge(earlier, later)
    found = Revision(earlier.id, [], [], [], [])
    for correction in corrections(earlier.errors):
        first = correction[0]
        fates = {judge.fate(mark) for mark in correction}
        if fates == {"fixed"}:
            found.fixed.append(_tracked(first, *judge.quotes(correction)))
        elif fates == {"removed"}:
            found.removed.append(_tracked(first))
        elif "remaining" not in fates and fates != {"withdrawn"}:
            found.changed.append(_tracked(first))
    for mark in later.errors:
        (found.remaining if judge.is_old(mark) else found.new).append(_tracked(mark))
    return found


class _Judge:
    def __init__(self, earlier: Assessment, later: Assessment) -> None:
        self._later = later
        self._errors = set(later.errors)
        self._comparison = Comparison(earlier, later)
        self._places = {mark: place for mark in earlier.errors if (place := self._comparison.place(mark))}
        self._again = {mark: self._comparison.marked_again(mark, place) for mark, place in self._places.items()}
        self._known = set(self._again.values())

    def is_old(self, later_mark: Mark) -> bool:
        return later_mark in self._known or self._comparison.is_old(later_mark)

    def quotes(self, correction: Sequence[Mark]) -> tuple[str, str]:
        return self._comparison.quotes([self._places[mark] for mark in correction])

    def fate(self, mark: Mark) -> str:
        place = self._places.get(mark)
        if place is None:
            return "removed"
        comparison = self._comparison
        lost = comparison.old.word_count(range(place.left + 1, place.right)) - comparison.new.word_count(place.now)
        is_own_change = place.kept is None and not place.is_as_advised
        if is_own_change and lost >= _CUT_WORDS:
            return "removed"
        if (again := self._again[mark]) is not None:
            return "remaining" if again in self._errors else "changed"
        if comparison.still_stands(mark, place):
            return "withdrawn"
        if self._reads_right(mark, place):
            return "fixed"
        if is_own_change and comparison.old.word_count(place.own) and not place.now:
            return "changed" if self._is_explained(mark, place) else "removed"
        return "changed"

    def _reads_right(self, mark: Mark, place: Place) -> bool:
        if place.is_as_advised and mark.by_teacher:
            return True
        # A fresh error beside the place is often the other half of the old one.
        if not all(map(self.is_old, self._comparison.marks_near(place, NEAR_TOKENS))):
            return False
        start, end = self._comparison.new.span(self._comparison.new_sentence(place))
        states = {sentence.state for sentence in self._later.sentences if sentence.start < end and start < sentence.end}
        is_checked = bool(states) and "unfinished" not in states
        if not place.is_as_advised:
            return is_checked and self._is_explained(mark, place)
        is_trusted = isinstance(mark, Edit) and (mark.confidence or 1) >= _TRUSTED
        return is_checked or (is_trusted and not self._comparison.is_changed_nearby(mark, place))

    def _is_explained(self, mark: Mark, place: Place) -> bool:
        """Whether a fitting rule accounts for each change made at the place, or beside it if it stands."""
        old = self._comparison.old
        new = self._comparison.new
        start, end = old.span(place.sentence)
        written = old.text[start:end]
        rewritten = new.text[slice(*new.span(self._comparison.new_sentence(place)))]
        reach = 0 if place.kept is None else NEAR_TOKENS
        around = [index for index in range(place.left - reach, place.right + reach + 1) if index in place.sentence]
        first, last = old.span(around)
        edits = explain_edits(parse(written), differences(written, rewritten))
        made = [edit for edit in edits if edit.start + start <= last and first <= edit.end + start]
        return bool(made) and all(edit.rule and _answers(edit, mark) for edit in made)


def _answers(change: Edit, mark: Mark) -> bool:
    """Whether a change is of the kind that the mark asked for. A flag's kind is only a guess."""
    is_other_way = code_of(mark) == "Agr" and change.code in ("T", "Num")  # "He went" or "the boys go"
    return not isinstance(mark, Edit) or change.code in (code_of(mark), "Extra") or is_other_way


def _tracked(mark: Mark, was: str = "", now: str = "") -> DraftMark:
    return DraftMark(
        mark.start, mark.end, advice(mark), mark.type, mark.explanation, mark.rule, code_of(mark), was, now
    )
