"""What a sheet teaches: a rule for every mark that it shows, examples, and practice."""

import zlib
from dataclasses import dataclass
from itertools import chain, zip_longest

from hubmodels.assessment.records import Assessment
from hubmodels.reports.examples import Example, example_of
from hubmodels.reports.focus import TOPICS_TAUGHT, Focus, Topic, is_beginner
from hubmodels.reports.practice import BANK, Exercise
from hubmodels.reports.spoilers import Spoilers

_ITEMS_ON_A_SHEET = 5
_ITEMS_FOR_A_TOPIC = 3
# For marks that no one rule explains. Each is true of any mark with its code.
_ADVICE = {
    "Sp": "Check the letters and spaces in these words.",
    "P": "Is a comma, a full stop or an apostrophe missing here, or is it wrong?",
    "Cap": "Does this word need a capital letter, or a small one?",
    "RO": "Where does this sentence end, and where does the next one start?",
    "Art": "Look at the small word before the noun. Is it missing, wrong or not needed?",
    "Agr": "Find the subject of this verb. Is it one person or thing, or more?",
    "T": "When does this happen? The verb must show the right time.",
    "VF": "The verb needs another form here. Look at the words before it.",
    "Prep": "A preposition is missing, wrong or not needed here.",
    "Num": "Is this one thing, or more than one?",
    "WF": "The word is right, but it needs another form.",
    "WW": "Try to say this with other words.",
    "WO": "Put these words in another order.",
    "Pron": "Who or what do you mean here? Check the pronoun.",
    "Miss": "Add a word here.",
    "Extra": "Something here is not needed.",
}


@dataclass(frozen=True)
class Point:
    """A rule as one sheet teaches it. It may have the student's `own` example, or a `made_up` one."""

    topic: Topic
    reason: str
    own: Example | None = None
    made_up: Exercise | None = None


def teaching_for(
    record: Assessment, focus: Focus, style: str, spoilers: Spoilers
) -> tuple[list[Point], list[Exercise]]:
    """A point for each topic, and practice on the first few. None of it holds any of the `spoilers`."""
    # The text decides which items, so that neighbours, and next week's sheet, tend to get others.
    draw = zlib.crc32(record.text.encode("utf-8", "replace"))
    points = []
    hands = []
    for place, topic in enumerate(focus.topics):
        reason = reason_for(topic, spoilers)
        if place >= TOPICS_TAUGHT or topic.is_veiled:
            points.append(Point(topic, reason))
            continue
        material = BANK.get(topic.key)
        exercises = material.exercises(is_beginner=is_beginner(record), draw=draw) if material else []
        exercises = [exercise for exercise in exercises if not spoilers.spoil(exercise)]
        if style == "corrected":
            points.append(Point(topic, reason, own=example_of(record, topic)))
        else:
            points.append(Point(topic, reason, made_up=exercises.pop(0) if exercises else None))
        hands.append(exercises[:_ITEMS_FOR_A_TOPIC])
    practice = filter(None, chain.from_iterable(zip_longest(*hands)))
    return points, list(practice)[:_ITEMS_ON_A_SHEET]


def reason_for(topic: Topic, spoilers: Spoilers) -> str:
    if topic.rule is None:
        return _ADVICE[topic.code]
    hint = BANK[topic.key].hint if topic.key in BANK else ""
    return hint if hint and (topic.is_veiled or spoilers.are_in(topic.rule.reason)) else topic.rule.reason
