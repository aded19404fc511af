"""A teacher's changes to one essay. They are kept apart from the models' result, and laid over it."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from hubmodels.assessment.grades import with_acceptance
from hubmodels.assessment.records import Assessment, Comment
from hubmodels.classroom.reviewing.overruling import overruled, teachers_score
from hubmodels.classroom.reviewing.spacing import spaced
from hubmodels.core.errors import InputError
from hubmodels.core.scales import Scale
from hubmodels.rules import CODES, code_of
from hubmodels.text.edits import Edit, Flag, SentenceState, apply_edits, corrections, reviewed_sentences

Mark = Edit | Flag


def key_of(mark: Mark) -> str:
    """The same for the same mark, whenever and by whichever model the essay is marked."""
    return f"{mark.start}:{mark.end}" + (f":{mark.replacement}" if isinstance(mark, Edit) else "")


def rewrite_key(sentence: SentenceState) -> str:
    return f"{sentence.start}:{sentence.end}>{sentence.rewrite}"


def rule_of(mark: Mark) -> str:
    """Marks with no rule are grouped by their code."""
    return mark.rule or code_of(mark)


def _clash(first: Mark, second: Mark) -> bool:
    return (first.start, first.end) == (second.start, second.end) or (
        first.start < second.end and second.start < first.end
    )


def _edits(marks: Iterable[Mark]) -> tuple[Edit, ...]:
    return tuple(mark for mark in marks if isinstance(mark, Edit))


def _flags(marks: Iterable[Mark]) -> tuple[Flag, ...]:
    return tuple(mark for mark in marks if isinstance(mark, Flag))


def _in_order(marks: Iterable[Mark]) -> list[Mark]:
    return sorted(marks, key=lambda mark: (mark.start, mark.end))


@dataclass(frozen=True)
class Review:
    """`verdicts` keep (True) or reject single marks, by key, whatever has been said of their rule.

    `kept_edits` and `kept_flags` are the marks that were kept so. They stay if a later marking does not make them.
    The teacher's own `edits` and `flags` hide any of the models' marks on the same words.
    `accepted` is what was on the screen when they ticked the essay as done, or accepted all the suggested grades.
    `ticks` says, of each of the task's points that they have seen or set, whether it is answered.
    `accepted_draft` is the drafted comment, if they took it as it was for their `end_comment`.
    `criteria` are their marks on the rubric, by each criterion's key.
    """

    verdicts: dict[str, bool] = field(default_factory=dict)
    rejected_rules: tuple[str, ...] = ()
    edits: tuple[Edit, ...] = ()
    flags: tuple[Flag, ...] = ()
    comments: tuple[Comment, ...] = ()
    end_comment: str = ""
    level: str = ""
    scores: dict[str, str] = field(default_factory=dict)
    is_done: bool = False
    accepted: tuple[str, ...] = ()
    kept_edits: tuple[Edit, ...] = ()
    kept_flags: tuple[Flag, ...] = ()
    ticks: dict[str, bool] = field(default_factory=dict)
    accepted_draft: str = ""
    criteria: dict[str, str] = field(default_factory=dict)

    @property
    def own_marks(self) -> list[Mark]:
        return [*self.edits, *self.flags]

    @property
    def kept_marks(self) -> list[Mark]:
        return [*self.kept_edits, *self.kept_flags]

    def _corrections(self, result: Assessment) -> list[list[Mark]]:
        """The models' marks, with those that need each other together. What was kept stands over a later marking."""
        kept = self.kept_marks
        later = [
            correction
            for correction in corrections(result.marked_places)
            if not any(_clash(mark, other) for mark in correction for other in kept)
        ]
        return [*corrections(_in_order(kept)), *later]

    def marks(self, result: Assessment, rejected_by_class: Collection[str]) -> list[tuple[Mark, bool]]:
        """Every mark that is not hidden, in order, and whether it is kept."""
        own = self.own_marks
        rules = {*self.rejected_rules, *rejected_by_class}
        found = dict.fromkeys(own, True)
        for correction in self._corrections(result):
            is_kept = all(self.verdicts.get(key_of(mark), rule_of(mark) not in rules) for mark in correction)
            found |= {mark: is_kept for mark in correction if not any(_clash(mark, other) for other in own)}
        return [(mark, found[mark]) for mark in _in_order(found)]

    def applied(
        self, result: Assessment, scales: Mapping[str, Scale], rejected_by_class: Collection[str] = ()
    ) -> Assessment:
        """The record that the desk shows and that is exported."""
        kept = [mark for mark, is_kept in self.marks(result, rejected_by_class) if is_kept]
        edits = list(_edits(kept))
        record = replace(
            result,
            edits=edits,
            flags=list(_flags(kept)),
            sentences=[
                sentence if self.keeps_rewrite(sentence) else replace(sentence, rewrite=None)
                for sentence in reviewed_sentences(result.sentences, result.marked_places, kept)
            ],
            rounds=result.rounds if edits == result.edits else [],
            corrected=apply_edits(result.text, edits),
            comments=list(self.comments),
            end_comment=self.end_comment,
            task_points=[p.as_seen(self.ticks[p.point]) if p.point in self.ticks else p for p in result.task_points],
        )
        try:
            record = overruled(record, self.level, self.scores, scales)
        except InputError as error:  # Some are still to be typed, or the scorer has changed since.
            record = overruled(record, self.level, {}, scales)
            record = replace(record, warnings=[*record.warnings, f"Your scores do not count yet. {error}"])
        return with_acceptance(record, self.accepted, scales) if self.is_done else record

    def with_verdict(self, result: Assessment, key: str, is_kept: bool) -> Self:
        """Keeps or rejects a mark, along with any that it needs."""
        judged = next((found for found in self._corrections(result) if key in map(key_of, found)), None)
        if judged is None:
            raise InputError("That mark has gone, since the essay was marked again.")
        kept = [mark for mark in self.kept_marks if mark not in judged]
        if is_kept:
            # Each marking numbers its groups afresh, from zero. One that is kept must not join a later one.
            group = -1 - judged[0].start if len(judged) > 1 else None
            kept += [replace(mark, group=group) if isinstance(mark, Edit) else mark for mark in judged]
        verdicts = self.verdicts | dict.fromkeys(map(key_of, judged), is_kept)
        return replace(self, verdicts=verdicts, kept_edits=_edits(kept), kept_flags=_flags(kept))

    def keeps_rewrite(self, sentence: SentenceState) -> bool:
        return self.verdicts.get(rewrite_key(sentence), True)

    def with_rewrite(self, result: Assessment, key: str, is_kept: bool) -> Self:
        """Keeps or drops the rewrite that is offered for a sentence."""
        if key not in (rewrite_key(sentence) for sentence in result.sentences if sentence.rewrite):
            raise InputError("That rewrite has gone, since the essay was marked again.")
        return replace(self, verdicts=self.verdicts | {key: is_kept})

    def with_rule(self, result: Assessment, rule: str, is_kept: bool) -> Self:
        """Keeps or rejects all of a rule's marks, whatever was said of each."""
        judged = [found for found in self._corrections(result) if rule in map(rule_of, found)]
        keys = {key_of(mark) for correction in judged for mark in correction}
        others = tuple(other for other in self.rejected_rules if other != rule)
        verdicts = {key: verdict for key, verdict in self.verdicts.items() if key not in keys}
        return replace(self, verdicts=verdicts, rejected_rules=others if is_kept else (*others, rule))

    def with_mark(self, result: Assessment, start: int, end: int, replacement: str, reason: str, code: str) -> Self:
        """A correction or, where `replacement` is what the student wrote, a flag. It may reword another mark."""
        _check_span(result.text, start, end)
        if code not in CODES:
            raise InputError("Choose the kind of error.")
        start, end, replacement = spaced(result.text, start, end, replacement)
        is_flag = replacement == result.text[start:end]
        if is_flag and start == end:
            raise InputError("Type the words to add.")
        mark: Mark = Flag(start, end, "", reason) if is_flag else Edit(start, end, replacement, "", reason)
        # A rule stays true only of the fix that it was found for.
        same = (m for m in result.marked_places if key_of(m) == key_of(mark) and code_of(m) == code)
        if found := next(same, None):
            mark = replace(mark, type=found.type, rule=found.rule)
        others = [other for other in self.own_marks if not _clash(mark, other)]
        return self._with_own([*others, replace(mark, code=code, by_teacher=True)])

    def without_mark(self, key: str) -> Self:
        return self._with_own([mark for mark in self.own_marks if key_of(mark) != key])

    def _with_own(self, marks: list[Mark]) -> Self:
        return replace(self, edits=_edits(marks), flags=_flags(marks))

    def with_ticks(self, result: Assessment, ticks: Mapping[str, bool]) -> Self:
        """The teacher has seen or set these. A point that the task no longer has is passed over."""
        points = {point.point for point in result.task_points}
        return replace(self, ticks=self.ticks | {point: tick for point, tick in ticks.items() if point in points})

    def with_comment(self, text: str, start: int, end: int, comment: str) -> Self:
        """A blank `comment` removes the one on those words."""
        _check_span(text, start, end)
        if start == end:
            raise InputError("Select the words that the comment is about.")
        comments = [other for other in self.comments if (other.start, other.end) != (start, end)]
        if comment.strip():
            comments.append(Comment(start, end, comment.strip()))
        return replace(self, comments=tuple(sorted(comments, key=lambda found: (found.start, found.end))))

    def with_score(self, trait: str, mark: str, scales: Mapping[str, Scale]) -> Self:
        """A blank `mark` gives the score back to the model. One that is not on the scale is refused, and not kept."""
        if trait not in scales:
            raise InputError(f"This assignment has no score for {trait}.")
        if mark.strip():
            teachers_score(trait, mark, scales[trait])
        scores = {name: found for name, found in (self.scores | {trait: mark.strip()}).items() if found}
        return replace(self, scores=scores)


def _check_span(text: str, start: int, end: int) -> None:
    if not 0 <= start <= end <= len(text):
        raise InputError("Those words are not in the essay.")
