"""FCE answers to nine tasks, with the sentences that cover each point.

FCE does not give its tasks, so their points were inferred from the answers. labels.json is model-labelled: for each
answer and point it numbers the sentences that cover it, or has null where the reader could not decide. A point in
`never_cut` runs through a whole answer. The corpora's folder may hold two more tasks, in essays/fce-task-points.
"""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from hubmodels.text.sentences import sentence_spans
from hubmodels.training.data.corpora import find_files, read_json_lines

_NAMES = {"A": "camp", "B": "theatre"}


class Answer(NamedTuple):
    id: str
    text: str
    sentences: list[str]
    covers: list[list[int] | None]

    def without(self, cut: list[int]) -> str:
        return "\n\n".join(sentence for number, sentence in enumerate(self.sentences) if number not in cut)


class Task(NamedTuple):
    name: str
    is_for_tuning: bool
    points: list[str]
    never_cut: list[int]
    answers: list[Answer]


def load_tasks(data: Path) -> list[Task]:
    records = read_json_lines(find_files(data / "gec/fce", "fce[.-]*.json"))
    texts = {(record["id"], record["q"]): record["text"] for record in records}
    tasks = []
    for task in json.loads(Path(__file__).with_name("labels.json").read_bytes()):
        answers = []
        for name, covers in task["covers"].items():
            text = texts[name, task["question"]]
            answers.append(Answer(name, text, [text[start:end] for start, end in sentence_spans(text)], covers))
        tasks.append(Task(task["name"], task["use"] == "tuning", task["points"], task["never_cut"], answers))
    more = data / "essays/fce-task-points/points.json"
    labelled = json.loads(more.read_bytes()) if more.exists() else {"tasks": {}}
    for key, points in labelled["tasks"].items():
        letters = [letter for letter in labelled["letters"] if letter["task"] == key]
        answers = [Answer(one["id"], texts[one["id"], "1"], one["sentences"], one["covers"]) for one in letters]
        tasks.append(Task(_NAMES[key], False, [point["point"] for point in points], [], answers))
    return tasks


class Case(NamedTuple):
    """A point to look for in a text. `is_cut` says that the sentences which covered it were taken out."""

    point: str
    text: str
    is_covered: bool
    is_cut: bool = False


def cases_of(task: Task) -> Iterator[Case]:
    for answer in task.answers:
        for number, (point, covering) in enumerate(zip(task.points, answer.covers, strict=True)):
            if covering is not None:
                yield Case(point, answer.text, bool(covering))
            if covering and number not in task.never_cut:
                yield Case(point, answer.without(covering), is_covered=False, is_cut=True)
