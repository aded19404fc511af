"""Which of an essay's marks a student is shown."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, zip_longest

from hubmodels.assessment.records import Assessment
from hubmodels.core.scales import CEFR_LEVELS
from hubmodels.reports.options import EVERYTHING, SheetOptions
from hubmodels.reports.practice import BANK
from hubmodels.rules import RULES, Rule, code_of, title_of
from hubmodels.text.edits import Edit, Flag, corrections

TOPICS_TAUGHT = 3
# A second draft's sheet also marks what is left of this many more.
_TOPICS_RECALLED = 3
USUAL_MAX_MARKS = 15
MECHANICS = ("Sp", "P", "Cap")
# Errors that break a sentence come before those that only spot it.
_WEIGHTS = {"Agr": 3.0, "VF": 2.5, "T": 2.5, "RO": 2.5, "WO": 2.5, "WW": 1.5, "Sp": 1.0, "Cap": 1.0, "P": 0.6}
_USUAL_WEIGHT = 2.0
# A rule of the next level is within reach. This is for each level beyond that.
_TOO_HARD_WEIGHT = 0.4
# Twenty misspellings are not twenty times the lesson that one is.
_COUNT_POWER = 0.7
# An error that is made once may be only a slip.
_ONCE_WEIGHT = 0.5
_KINDRED_SHARE = 0.5
_USUAL_CONFIDENCE = 0.6

Mark = Edit | Flag


@dataclass(frozen=True)
class Topic:
    """An essay's corrections under one rule or, where no rule fits, under one code. The surest is first.

    A correction is one mark, or several edits that need each other.
    One that `is_veiled` is taught without its rule's own words, which are the answer.
    """

    rule: Rule | None
    code: str
    title: str
    corrections: list[list[Mark]]
    is_veiled: bool = False

    @property
    def key(self) -> str:
        return self.rule.id if self.rule else self.code


@dataclass(frozen=True)
class Focus:
    """`marks` are those of the `topics` and all of the teacher's own, in the text's order.

    `places` counts them as corrections.
    """

    topics: list[Topic]
    marks: list[Mark]
    places: int
    hides_some: bool


def sureness(correction: Iterable[Mark]) -> float:
    return min(1.0 if mark.by_teacher else mark.confidence or _USUAL_CONFIDENCE for mark in correction)


def harm_of(code: str) -> float:
    """How much one error with this code gets in a reader's way."""
    return _WEIGHTS.get(code, _USUAL_WEIGHT)


def has_code(mark: Mark) -> bool:
    """A teacher need not give one."""
    return bool(mark.code) or not mark.by_teacher


def is_beginner(record: Assessment) -> bool:
    return record.cefr is not None and record.cefr.shown_levels[0] in CEFR_LEVELS[:2]


def remaining(record: Assessment) -> list[list[Mark]]:
    """The corrections of a second draft that the first had too."""
    spans = {(mark.start, mark.end) for mark in record.revision.remaining} if record.revision else set()
    return [found for found in corrections(record.errors) if any((mark.start, mark.end) in spans for mark in found)]


def topics_of(record: Assessment, marks: Iterable[Mark] | None = None) -> list[Topic]:
    """The essay's errors, or else `marks`, by rule. The one that most harms this student's writing is first."""
    topics: dict[str, Topic] = {}
    for correction in sorted(corrections(record.errors if marks is None else marks), key=sureness, reverse=True):
        labelled = (_labelled(mark, correction) for mark in correction)
        named = {mark.rule or code_of(mark): mark for mark in labelled}
        for mark in filter(has_code, named.values()):
            topic = Topic(RULES.get(mark.rule or ""), code_of(mark), title_of(mark), [])
            topics.setdefault(topic.key, topic).corrections.append(correction)
    return _ranked(list(topics.values()), record.cefr.level if record.cefr else "")


def _labelled(mark: Mark, correction: Sequence[Mark]) -> Mark:
    """An edit with no rule of its own goes by the rule of the edit that needs it."""
    ruled = next((other for other in correction if other.rule), None)
    return mark if mark.rule or ruled is None else replace(mark, rule=ruled.rule, code=ruled.code)


def _ranked(topics: Sequence[Topic], level: str) -> list[Topic]:
    """Five article errors are one weakness even under five rules, so a code's main rule gains from the rest."""
    amounts = {topic.key: sum(map(sureness, topic.corrections)) * _readiness(topic, level) for topic in topics}

    def harm(topic: Topic) -> float:
        kindred = [other for other in topics if other.code == topic.code]
        amount = amounts[topic.key]
        if topic is max(kindred, key=lambda other: (other.rule is not None, amounts[other.key])):
            amount += _KINDRED_SHARE * sum(amounts[other.key] for other in kindred if other is not topic)
        return harm_of(topic.code) * amount**_COUNT_POWER * (_ONCE_WEIGHT if amount <= 1 else 1)

    return sorted(topics, key=lambda topic: (not topic.rule, -harm(topic)))


def _readiness(topic: Topic, level: str) -> float:
    if topic.rule is None or level not in CEFR_LEVELS:
        return 1.0
    return _TOO_HARD_WEIGHT ** max(0, CEFR_LEVELS.index(topic.rule.level) - CEFR_LEVELS.index(level) - 1)


def is_in_focus(topic: Topic, focus: Sequence[str]) -> bool:
    return not {EVERYTHING, topic.code, topic.key}.isdisjoint(focus)


def focus_on(record: Assessment, options: SheetOptions) -> Focus:
    """The marks for a sheet. Under a cap, the topics take turns, so that each keeps its surest corrections."""
    topics = topics_of(record, _usable(record, options))
    if options.style != "corrected":
        topics = list(map(_veiled, topics))
    if options.focus:
        chosen = [topic for topic in topics if is_in_focus(topic, options.focus)]
    else:
        teachable = [topic for topic in topics if topic.rule or _has_answers(topic, options.style)]
        old = set(map(tuple, remaining(record)))
        unmended = [topic for topic in teachable[TOPICS_TAUGHT:] if not old.isdisjoint(map(tuple, topic.corrections))]
        chosen = teachable[:TOPICS_TAUGHT] + unmended[:_TOPICS_RECALLED]
    cap = USUAL_MAX_MARKS if options.max_marks is None and not options.focus else options.max_marks
    teachers = [tuple(found) for found in corrections(record.marked_places) if any(m.by_teacher for m in found)]
    turns = map(tuple, filter(None, chain.from_iterable(zip_longest(*(topic.corrections for topic in chosen)))))
    kept = {*teachers, *[correction for correction in dict.fromkeys(turns) if correction not in teachers][:cap]}
    # A teacher's mark, or an edit that came with another, can bring a topic that was not chosen.
    ordered = sorted(topics, key=lambda topic: topic not in chosen)
    shown = [replace(topic, corrections=[c for c in topic.corrections if tuple(c) in kept]) for topic in ordered]
    marks = [_labelled(mark, correction) for correction in kept for mark in correction]
    marks.sort(key=lambda mark: (mark.start, mark.end))
    return Focus([topic for topic in shown if topic.corrections], marks, len(kept), len(marks) < len(record.errors))


def _veiled(topic: Topic) -> Topic:
    title = BANK[topic.key].veiled_title if topic.key in BANK else ""
    return replace(topic, title=title, is_veiled=True) if title else topic


def _usable(record: Assessment, options: SheetOptions) -> list[Mark]:
    """A beginner's corrected sheet has no mark without an answer, unless it is the teacher's."""
    marks = record.marked_places if EVERYTHING in options.focus else record.errors
    if options.style == "corrected" and is_beginner(record):
        return [mark for mark in marks if isinstance(mark, Edit) or mark.by_teacher]
    return marks


def _has_answers(topic: Topic, style: str) -> bool:
    """With neither a rule nor an answer, a mark tells a student nothing."""
    return style == "corrected" and all(isinstance(found[0], Edit) for found in topic.corrections)
