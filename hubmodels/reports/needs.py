"""Which rules a class broke, and who broke each."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from hubmodels.assessment.records import Assessment
from hubmodels.reports.feedback import Example, example_of
from hubmodels.reports.focus import Topic, sureness, topics_of


@dataclass
class Need:
    """`counts` says how many times each essay, by its place in the class, broke one rule."""

    topic: Topic
    example: Example
    counts: Counter[int] = field(default_factory=Counter)


def needs_of(records: Sequence[Assessment]) -> list[Need]:
    """By how many students broke each rule. Marks that no rule explains come last."""
    needs: dict[str, Need] = {}
    for place, record in enumerate(records):
        for topic in topics_of(record):
            example = example_of(record.text, topic.marks[0])
            need = needs.setdefault(topic.key, Need(topic, example))
            need.example = max(need.example, example, key=lambda found: sureness(found.place))
            need.counts[place] = len(topic.marks)
    return sorted(needs.values(), key=lambda need: (not need.topic.rule, -len(need.counts), -need.counts.total()))
