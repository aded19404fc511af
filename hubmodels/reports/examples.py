"""One of a student's own errors, quoted to show a rule."""

import re
from dataclasses import dataclass

from hubmodels.assessment.records import Assessment
from hubmodels.reports.focus import Mark, Topic, sureness
from hubmodels.text.edits import Edit
from hubmodels.text.normalise import plain

_SENTENCE_BREAK = re.compile(r"(?<=[.?!])\s|[\r\n]")
_CONTEXT_WORDS = 5
_CONTEXT_CHARACTERS = 60
_ENOUGH_WORDS = 3
_NEARLY_AS_SURE = 0.1
_MOST_TRIED = 10


@dataclass(frozen=True)
class Example:
    """A correction in its place: runs of words, each with its mark if it has one."""

    parts: list[tuple[str, Mark | None]]

    @property
    def words(self) -> str:
        return plain("".join(words for words, _ in self.parts))

    @property
    def fullness(self) -> int:
        """The words shown on either side, up to what is enough. A side that is not cut short has enough."""
        sides = (self.parts[0][0], self.parts[-1][0])
        counts = (len(re.findall(r"\w\S*", side)) if "…" in side else _ENOUGH_WORDS for side in sides)
        return sum(min(count, _ENOUGH_WORDS) for count in counts)

    @property
    def is_scrap(self) -> bool:
        """Whether it has too few words to be found in the text, or to show anything."""
        return self.fullness < _ENOUGH_WORDS

    @property
    def explanation(self) -> str:
        """A doubt with neither an answer nor a rule has nothing to explain."""
        marks = (mark for _, mark in self.parts if mark and (isinstance(mark, Edit) or mark.rule or mark.by_teacher))
        return " ".join(mark.explanation for mark in marks)


def example_of(record: Assessment, topic: Topic) -> Example:
    """One of the topic's surest answers: the first that can be quoted with enough words to show the rule."""
    answers = [found for found in topic.corrections if isinstance(found[0], Edit)] or topic.corrections
    sure = [found for found in answers if sureness(found) >= sureness(answers[0]) - _NEARLY_AS_SURE]
    examples = (_in_context(record, found) for found in sure[:_MOST_TRIED])
    return max(examples, key=lambda example: example.fullness)


def _in_context(record: Assessment, marks: list[Mark]) -> Example:
    """With a few words around it. It stops short of other errors, which would look right."""
    text = record.text
    first = marks[0].start
    last = marks[-1].end
    others = [mark for mark in record.errors if mark not in marks]
    start = max([0, first - _CONTEXT_CHARACTERS, *(mark.end for mark in others if mark.end <= first)])
    end = min([last + _CONTEXT_CHARACTERS, *(mark.start for mark in others if mark.start >= last)])
    before = _SENTENCE_BREAK.split(text[start:first])[-1]
    after = _SENTENCE_BREAK.split(text[last:end])[0]
    left = " ".join(before.split(" ")[-_CONTEXT_WORDS - 1 :])
    right = " ".join(after.split(" ")[: _CONTEXT_WORDS + 1])
    opens = first == len(left) or (left == before != text[start:first])
    closes = last + len(right) == len(text) or right.endswith((".", "?", "!")) or right == after != text[last:end]
    parts: list[tuple[str, Mark | None]] = [(left if opens else f"… {left.lstrip()}", None)]
    position = first
    for mark in marks:
        parts += [(text[position : mark.start], None), (text[mark.start : mark.end], mark)]
        position = mark.end
    parts.append((right if closes else f"{right.rstrip()} …", None))
    return Example(parts)
