"""A lesson of 45 minutes on the rules that a class most needs."""

import hashlib
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace

from hubmodels.assessment.records import Assessment
from hubmodels.reports.focus import MECHANICS, harm_of, is_beginner, is_in_focus
from hubmodels.reports.needs import Need, needs_of
from hubmodels.reports.options import SheetOptions
from hubmodels.reports.own_sentences import nameless_openers, own_sentences
from hubmodels.reports.practice import BANK, Exercise

MINUTES = 45
_RULES_TAUGHT = 3
_OPENER_MINUTES = 5
_CHOOSING_MINUTES = 4
_FIXING_MINUTES = 3
_CHECKING_MINUTES = 4
_ITEMS_TO_CHOOSE = 3
_ITEMS_TO_FIX = 4
_ITEMS_FROM_AN_ESSAY = 2
# Each student misspells other words, and good writers often leave these marks out.
_LAST_RESORTS = ("spelling", "double-letters", "comma-after-opening", "comma-before-joining-word", "hyphen")
_GAP = "______________"


@dataclass(frozen=True)
class Item:
    """`prompt` is what the students see. The key is `before`, `right` and `after`."""

    id: str
    prompt: str
    before: str
    right: str
    after: str
    is_made_up: bool
    is_left_out: bool


@dataclass(frozen=True)
class Stage:
    title: str
    minutes: int
    notes: list[str]
    items: list[Item] = field(default_factory=list)


@dataclass(frozen=True)
class Plan:
    """It has every item, ticked or not: leaving one out must not bring in another that the teacher has not seen."""

    stages: list[Stage]


class Lesson:
    def __init__(self) -> None:
        self._records: list[Assessment] = []

    def add(self, record: Assessment) -> None:
        self._records.append(replace(record, vocabulary=None))  # The profile is most of a record's size.

    def plan(self, options: SheetOptions) -> Plan:
        """An opener, two exercises on each rule, and writing that needs the rules."""
        needs = _most_needed(needs_of(self._records), options.focus)
        if not needs:
            return Plan([])
        are_beginners = 2 * sum(map(is_beginner, self._records)) > len(self._records)
        openers = nameless_openers(self._records)
        opening = Stage("Warm up", _OPENER_MINUTES, ["Work with a partner. Which is right, a or b? Say why."])
        stages = [opening]
        used: set[str] = set()
        for need in needs:
            made_up = BANK[need.topic.key].exercises(is_beginner=are_beginners)
            opening.items.append(_item(made_up.pop(0), _pair, options))
            to_choose = [_item(exercise, _gapped, options) for exercise in made_up[:_ITEMS_TO_CHOOSE]]
            to_fix = self._own_items(need, openers, used, options)
            to_fix += [_item(exercise, _as_written, options) for exercise in made_up[_ITEMS_TO_CHOOSE:]]
            stages += _rule_stages(need, to_choose, to_fix[:_ITEMS_TO_FIX])
        return Plan(stages + _writing_stages(needs, MINUTES - sum(stage.minutes for stage in stages)))

    def _own_items(self, need: Need, openers: Collection[str], used: set[str], options: SheetOptions) -> list[Item]:
        """A sentence is used once in the lesson, or one item would be another's key."""
        found = [
            (place, own)
            for place, topic in need.topics.items()
            for own in own_sentences(self._records[place], topic, openers)
        ]
        items: list[Item] = []
        writers: Counter[int] = Counter()
        fixes: set[tuple[str, str]] = set()
        for place, own in sorted(found, key=lambda pair: -pair[1].confidence):
            fix = (own.exercise.wrong.lower(), own.exercise.right.lower())
            is_fresh = own.exercise.answer not in used and fix not in fixes
            if is_fresh and writers[place] < _ITEMS_FROM_AN_ESSAY and len(items) < _ITEMS_TO_FIX:
                items.append(_item(own.exercise, _as_written, options, own.written))
                used.add(own.exercise.answer)
                fixes.add(fix)
                writers[place] += 1
        return items


def _most_needed(needs: Sequence[Need], focus: Sequence[str]) -> list[Need]:
    """By how many students broke each rule, and how much that harms a text. Unless asked, one at most is mechanics."""

    def rank(need: Need) -> tuple[bool, bool, float]:
        students = sum(min(count, 3) ** 0.5 for count in need.counts.values())
        return need.topic.key in _LAST_RESORTS, len(need.topics) == 1, -students * harm_of(need.topic.code)

    ranked = sorted((need for need in needs if need.topic.key in BANK), key=rank)
    if focus:
        return [need for need in ranked if is_in_focus(need.topic, focus)][:_RULES_TAUGHT]
    more_mechanics = [need for need in ranked if need.topic.code in MECHANICS][1:]
    return [need for need in ranked if need not in more_mechanics][:_RULES_TAUGHT]


def _rule_stages(need: Need, to_choose: list[Item], to_fix: list[Item]) -> list[Stage]:
    rule = need.topic.rule
    assert rule is not None
    notes = [rule.reason, f"Wrong: {rule.wrong}   Right: {rule.right}", "Choose the right words for each gap."]
    return [
        Stage(rule.title, _CHOOSING_MINUTES, notes, to_choose),
        Stage("Find and fix", _FIXING_MINUTES, ["Each line has one mistake. Write it correctly."], to_fix),
    ]


def _writing_stages(needs: Sequence[Need], minutes: int) -> list[Stage]:
    """They share whatever time the rules have left."""
    rules = "; ".join(f"“{need.topic.title}”" for need in needs)
    tasks = [BANK[need.topic.key].task for need in needs]
    if len(tasks) > 1:
        tasks.insert(0, "Start with the first task. Do the others if you have time.")
    own_text = (minutes - _CHECKING_MINUTES) // 4
    return [
        Stage("Write", minutes - _CHECKING_MINUTES - own_text, tasks),
        Stage("Check", _CHECKING_MINUTES, [f"Read your partner’s sentences. Check only for this: {rules}."]),
        Stage("Your own text", own_text, ["Read your own text again. Find the same kinds of mistake, and fix them."]),
    ]


def _item(exercise: Exercise, prompt: Callable[[Exercise], str], options: SheetOptions, written: str = "") -> Item:
    """An item goes by its sentence as `written`, so that it stays unticked whatever becomes of the corrections."""
    name = _digest(written or exercise.question)
    # Classes that were saved by version 0.1 name an item by its question and its key.
    is_left_out = not {name, _digest(f"{exercise.question}|{exercise.answer}")}.isdisjoint(options.left_out)
    return Item(name, prompt(exercise), exercise.before, exercise.right, exercise.after, not written, is_left_out)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()[:6]


def _as_written(exercise: Exercise) -> str:
    return exercise.question


def _gapped(exercise: Exercise) -> str:
    """The two readings are in an order that says nothing of which is right."""
    first, second = sorted((exercise.wrong, exercise.right), key=lambda words: _digest(exercise.after + words))
    return f"{exercise.before}{_GAP}{exercise.after}   ({first} / {second})"


def _pair(exercise: Exercise) -> str:
    first, second = sorted((exercise.question, exercise.answer), key=_digest)
    return f"a) {first}\nb) {second}"
