"""The result for one text. `to_dict` gives a line of results.jsonl."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, Literal

from pydantic import TypeAdapter

from hubmodels.core.results import Level, Score
from hubmodels.core.scales import Scale
from hubmodels.documents.records import blanked
from hubmodels.rules.praise import Structure
from hubmodels.text.edits import LIKELY, Edit, Flag, Round, SentenceState
from hubmodels.text.profile import Profile
from hubmodels.text.screening import is_too_short

RESULTS_FORMAT = 1
TOTAL = "Total"
FATES = ("fixed", "remaining", "new", "removed", "changed")
_SURELY_MISSING = 0.02
_SURELY_ANSWERED = 0.9
_CLEAR_MISS = 0.08
_NARROW_MISS = 0.35
# Whose a grade is. A "fitted" one was suggested from the teacher's own marks, and they have asked for it to be used.
Source = Literal["teacher", "accepted", "fitted", "suggestion"]


@dataclass(frozen=True)
class Comment:
    """What a teacher wrote about `text[start:end]`."""

    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Remark:
    """A fact about the text, said to the student. Each of the `spans` is the start and end of words that show it."""

    kind: str
    text: str
    spans: list[list[int]]


@dataclass(frozen=True)
class TaskPoint:
    """One thing that the task asked for, and the sentence that answers it or else comes nearest.

    `verdict` is "answered" or "missing". `evidence` is what the models made of this essay alone, and `chance` is the
    probability of an answer once that is weighed against the class. `is_seen` says that the teacher has seen the
    verdict, and `by_teacher` that they overruled the models'.
    """

    point: str
    verdict: str
    start: int
    end: int
    evidence: dict[str, float] = field(default_factory=dict)
    chance: float = 0.5
    is_seen: bool = False
    by_teacher: bool = False

    @property
    def is_answered(self) -> bool:
        return self.verdict == "answered"

    @property
    def is_sure(self) -> bool:
        """Whether a comment may state the verdict as a fact."""
        return self.is_seen or not _SURELY_MISSING < self.chance < _SURELY_ANSWERED

    @property
    def lack(self) -> float:
        """How far it counts as missing in a suggested grade. A narrow miss is usually an answer in other words."""
        if self.is_seen or self.is_answered:
            return 0.0 if self.is_answered else 1.0
        return min(1.0, max(0.0, (_NARROW_MISS - self.chance) / (_NARROW_MISS - _CLEAR_MISS)))

    @property
    def is_narrow_miss(self) -> bool:
        return not self.is_answered and self.lack < 1

    def as_seen(self, is_answered: bool) -> "TaskPoint":
        verdict = "answered" if is_answered else "missing"
        return replace(self, verdict=verdict, is_seen=True, by_teacher=verdict != self.verdict)


@dataclass(frozen=True)
class DraftMark:
    """A mark, placed in the last draft that has it. A flag's `replacement` is None.

    `was` and `now` quote the place in each draft, with a few words around it.
    """

    start: int
    end: int
    replacement: str | None
    type: str
    explanation: str
    rule: str | None
    code: str
    was: str = ""
    now: str = ""


@dataclass(frozen=True)
class Revision:
    """What became of the marks of the draft called `previous_id`.

    `removed` ones went with their words, unfixed. At `changed` ones the student wrote something that is neither marked
    nor known to be right.
    """

    previous_id: str
    fixed: list[DraftMark]
    remaining: list[DraftMark]
    new: list[DraftMark]
    removed: list[DraftMark]
    changed: list[DraftMark] = field(default_factory=list)


@dataclass(frozen=True)
class CriterionMark:
    """A mark on a rubric. Where it is suggested, the teacher's own is from `low` to `high` about eight times in ten.

    `mark` is as the teacher would write it. `key` stays the same if the criterion is renamed.
    """

    value: float
    low: float
    high: float
    by_teacher: bool
    mark: str
    out_of: float
    descriptor: str
    key: str
    is_accepted: bool = False


@dataclass(frozen=True)
class RubricGrade:
    """`shown` is the total as people read it. `low` and `high` are the totals of the criteria's.

    A rubric in `letters` has them from worst to best.
    """

    total: float
    out_of: float
    low: float
    high: float
    criteria: dict[str, CriterionMark]
    shown: str
    source: Source
    letters: tuple[str, ...] = ()

    @property
    def on_scales(self) -> dict[str, tuple[float, Scale]]:
        """Each criterion's mark with its scale, and last the total. Letters are numbered from 0."""
        marks = {name: (mark.value, mark.mark, mark.out_of) for name, mark in self.criteria.items()}
        marks[TOTAL] = self.total, self.shown, self.out_of
        if self.letters:
            scale = Scale(0, len(self.letters) - 1, labels=self.letters)
            return {name: (self.letters.index(letter), scale) for name, (_, letter, _) in marks.items()}
        return {name: (value, Scale(0, out_of)) for name, (value, _, out_of) in marks.items()}


def shown_mark(score: Score) -> str:
    return score.mark or f"{score.value:.1f}"


@dataclass
class Assessment:
    """`cefr` and `scores` are None if they were not asked for, or if a warning says why not.

    `key_phrases` gives, for each of a fitted scorer's phrases, the words of the text that match it.
    `overruled` names the marks that a teacher set by hand: "cefr", or traits.
    The `vocabulary` profile comes with the scores.
    `comments` and `end_comment` are a teacher's; their own corrections are among `edits` and `flags`.
    `draft_comment` is a suggestion for the end comment, which no student sees.
    `set_aside` holds the spans of `text` that are not the student's own writing, such as the task.
    `student_id` is the school system's, where it has one that is the same in every assignment.
    `sentences` says which sentences read as right once corrected. It is empty if none was read back.
    `is_accepted` says that the teacher has seen these very scores and warnings, and accepted the grade.
    `scorer` is a digest of the scorer's weights, in a class's results. Only one scorer's scores can be compared.
    `rubric` names the assignment's rubric. Its `grade` takes the scores' place, once every criterion has a mark.
    `level_shift` is how many levels `cefr` was moved up, to follow those that the teacher set on other essays.
    `doubtful` holds the spans that were not read surely from paper, and `unsure_forms` those whose capitals and
    punctuation were not.
    `structures` are all that could be praised, whatever the marks. They are None if the text was not searched.
    `effort` is the one that it was marked with.
    """

    id: str
    text: str
    cefr: Level | None = None
    scores: dict[str, Score] | None = None
    corrected: str = ""
    edits: list[Edit] = field(default_factory=list)
    flags: list[Flag] = field(default_factory=list)
    rounds: list[Round] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    name: str = ""
    key_phrases: dict[str, list[str]] = field(default_factory=dict)
    overruled: list[str] = field(default_factory=list)
    vocabulary: Profile | None = None
    comments: list[Comment] = field(default_factory=list)
    end_comment: str = ""
    student_id: str = ""
    remarks: list[Remark] = field(default_factory=list)
    praise: list[Remark] = field(default_factory=list)
    task_points: list[TaskPoint] = field(default_factory=list)
    revision: Revision | None = None
    set_aside: list[tuple[int, int]] = field(default_factory=list)
    sentences: list[SentenceState] = field(default_factory=list)
    is_accepted: bool = False
    scorer: str = ""
    draft_comment: str = ""
    rubric: str = ""
    grade: RubricGrade | None = None
    level_shift: float = 0.0
    doubtful: list[tuple[int, int]] = field(default_factory=list)
    unsure_forms: list[tuple[int, int]] = field(default_factory=list)
    structures: list[Structure] | None = None
    effort: str = "quick"

    @property
    def own_text(self) -> str:
        return blanked(self.text, self.set_aside)

    @property
    def shown_level(self) -> str:
        """The level as people read it: a teacher's own, "B1" or "A2/B1". It is empty for a text that is too short."""
        if self.cefr is None:
            return ""
        if "cefr" in self.overruled:
            return self.cefr.level
        return "" if is_too_short(self.own_text) else self.cefr.shown

    @property
    def shown_scores(self) -> dict[str, Score]:
        """The scores that people see. A text that is too short keeps only a teacher's marks, or their own scorer's."""
        scores = {} if self.rubric else self.scores or {}
        if not is_too_short(self.own_text):
            return scores
        return {trait: score for trait, score in scores.items() if trait in self.overruled or score.mark is not None}

    @property
    def task_met(self) -> float | None:
        """The share of the task's points that are not held against it, if any were looked for."""
        if not self.task_points:
            return None
        return 1 - sum(point.lack for point in self.task_points) / len(self.task_points)

    @property
    def shown_grade(self) -> RubricGrade | None:
        """The grade that a student may see. A suggestion waits for the teacher."""
        return self.grade if self.grade and self.grade.source != "suggestion" else None

    @property
    def marked_places(self) -> list[Edit | Flag]:
        places: list[Edit | Flag] = [*self.edits, *self.flags]
        return sorted(places, key=lambda place: (place.start, place.end))

    @property
    def errors(self) -> list[Edit | Flag]:
        """The marks that are counted. A flag that is likelier right than wrong is shown, but only as a hint."""
        return [mark for mark in self.marked_places if isinstance(mark, Edit) or (mark.confidence or 1) >= LIKELY]

    def to_dict(self) -> dict[str, Any]:
        line = {"format": RESULTS_FORMAT, **_adapter().dump_python(self, warnings=False)}
        for score in (line["scores"] or {}).values():
            if score["mark"] is None:
                del score["mark"]
        return line

    @classmethod
    def from_dict(cls, line: Mapping[str, Any]) -> "Assessment":
        return _adapter().validate_python(line)


@cache
def _adapter() -> TypeAdapter[Assessment]:
    return TypeAdapter(Assessment)
