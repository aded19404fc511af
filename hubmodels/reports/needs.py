"""Which rules a class broke, and who broke each."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from hubmodels.assessment.records import Assessment
from hubmodels.reports.focus import Topic, topics_of


@dataclass
class Need:
    """One rule. `topics` holds each essay's errors against it, by the essay's place in the class."""

    topic: Topic
    topics: dict[int, Topic] = field(default_factory=dict)

    @property
    def counts(self) -> Counter[int]:
        return Counter({place: len(topic.corrections) for place, topic in self.topics.items()})


def needs_of(records: Sequence[Assessment]) -> list[Need]:
    """By how many students broke each rule. Marks that no rule explains come last."""
    needs: dict[str, Need] = {}
    for place, record in enumerate(records):
        for topic in topics_of(record):
            needs.setdefault(topic.key, Need(topic)).topics[place] = topic
    return sorted(needs.values(), key=lambda need: (not need.topic.rule, -len(need.topics), -need.counts.total()))
