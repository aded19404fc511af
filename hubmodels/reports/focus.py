"""Which of an essay's marks a student is shown."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain, zip_longest

from hubmodels.assessment.records import Assessment
from hubmodels.core.scales import CEFR_LEVELS
from hubmodels.reports.options import EVERYTHING, SheetOptions
from hubmodels.rules import RULES, Rule, code_of, title_of
from hubmodels.text.edits import Edit, Flag

TOPICS_TAUGHT = 3
USUAL_MAX_MARKS = 15
MECHANICS = ("Sp", "P", "Cap")
# Errors that break a sentence come before those that only spot it.
_WEIGHTS = {"Agr": 3.0, "VF": 3.0, "T": 2.5, "RO": 2.5, "WO": 2.5, "WW": 1.5, "Sp": 1.1, "Cap": 1.1, "P": 0.9}
_USUAL_WEIGHT = 2.0
_NO_RULE_WEIGHT = 0.3
# For each level that a rule is above the student's.
_TOO_HARD_WEIGHT = 0.5
# Twenty misspellings are not twenty times the lesson that one is.
_COUNT_POWER = 0.7
# An error that is made once may be only a slip.
_ONCE_WEIGHT = 0.55
_USUAL_CONFIDENCE = 0.6

Mark = Edit | Flag


@dataclass(frozen=True)
class Topic:
    """An essay's marks under one rule or, where no rule fits, under one code. The surest is first."""

    rule: Rule | None
    code: str
    title: str
    marks: list[Mark]

    @property
    def key(self) -> str:
        return self.rule.id if self.rule else self.code


@dataclass(frozen=True)
class Focus:
    """`marks` are those of the `topics` and all of the teacher's own, in the text's order."""

    topics: list[Topic]
    marks: list[Mark]
    hides_some: bool


def sureness(mark: Mark) -> float:
    return 1.0 if mark.by_teacher else mark.confidence or _USUAL_CONFIDENCE


def has_code(mark: Mark) -> bool:
    """A teacher need not give one."""
    return bool(mark.code) or not mark.by_teacher


def topics_of(record: Assessment, with_hints: bool = False) -> list[Topic]:
    """The one that matters most for this student, at their level, is first."""
    topics: dict[str, Topic] = {}
    for mark in sorted(
        filter(has_code, record.marked_places if with_hints else record.errors), key=sureness, reverse=True
    ):
        topic = Topic(RULES.get(mark.rule or ""), code_of(mark), title_of(mark), [])
        topics.setdefault(topic.key, topic).marks.append(mark)
    level = record.cefr.level if record.cefr else ""
    return sorted(topics.values(), key=lambda topic: _importance(topic, level), reverse=True)


def _importance(topic: Topic, level: str) -> float:
    weight = _WEIGHTS.get(topic.code, _USUAL_WEIGHT) * sum(map(sureness, topic.marks)) ** _COUNT_POWER
    weight *= _ONCE_WEIGHT if len(topic.marks) == 1 else 1
    if topic.rule is None:
        return weight * _NO_RULE_WEIGHT
    above = CEFR_LEVELS.index(topic.rule.level) - CEFR_LEVELS.index(level) if level in CEFR_LEVELS else 0
    return weight * _TOO_HARD_WEIGHT ** max(0, above)


def is_in_focus(topic: Topic, focus: Sequence[str]) -> bool:
    return not {EVERYTHING, topic.code, topic.key}.isdisjoint(focus)


def focus_on(record: Assessment, options: SheetOptions) -> Focus:
    """Under a cap, the topics take turns, so that each keeps its surest marks."""
    topics, cap = topics_of(record, with_hints=EVERYTHING in options.focus), options.max_marks
    if options.focus:
        topics = [topic for topic in topics if is_in_focus(topic, options.focus)]
    else:
        topics, cap = topics[:TOPICS_TAUGHT], USUAL_MAX_MARKS if cap is None else cap
    turns = chain.from_iterable(zip_longest(*(topic.marks for topic in topics)))
    kept = set([mark for mark in turns if mark and not mark.by_teacher][:cap])
    kept |= {mark for mark in record.marked_places if mark.by_teacher}
    shown = [replace(topic, marks=[mark for mark in topic.marks if mark in kept]) for topic in topics]
    marks = [mark for mark in record.marked_places if mark in kept]
    return Focus([topic for topic in shown if topic.marks], marks, len(marks) < len(record.marked_places))
