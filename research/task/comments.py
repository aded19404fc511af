"""Drafted end comments on FCE answers, to be read blind.

The first run marks the answers and keeps them in the cache. `--read` prints those with no label yet, and the
instructions. comment_labels.json holds the labels, which a model gave: "" for a true comment, or else what is false.
"""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from hubmodels import assess
from hubmodels.assessment.checkpoints import Checkpoints, LoadedModels
from hubmodels.assessment.records import Assessment
from hubmodels.assessment.task_points import weighed
from hubmodels.classroom.handback.finishing import finished
from hubmodels.core.scales import TRAIT_SCALES
from hubmodels.documents.submissions import Submissions
from hubmodels.metrics.figures import counted_share, table, write_section
from hubmodels.reports.class_files import Marking
from hubmodels.reports.options import SheetOptions
from hubmodels.training.running.options import data_parser
from research.labels import faults_or_ask, kept_records
from research.task.tasks import Task, load_tasks

_RESULTS = Path(__file__).parents[2] / "docs/results.md"
_LABELS = Path(__file__).with_name("comment_labels.json")
_OUTPUTS = ("cefr", "edits")
_INSTRUCTIONS = """\
Each case has an id, a task's POINTS, a student's TEXT and a teacher's COMMENT on it.
Label it "" if every statement in the comment is true of the text, or else say which is false. A statement is false if
it praises words that are wrong or misnames their structure, says that a point is covered when it is not or the reverse,
or points to words that do not break the rule that it names. Do not judge whether it is the best advice."""


def _marked(task: Task) -> list[Assessment]:
    finder = LoadedModels(Checkpoints()).point_finder
    records = assess([answer.text for answer in task.answers], only=_OUTPUTS)
    by_point = zip(*(finder.find(task.points, record.text) for record in records), strict=True)
    by_essay = zip(*map(weighed, by_point), strict=True)
    return [replace(record, task_points=list(ticks)) for record, ticks in zip(records, by_essay, strict=True)]


def _cases(task: Task, cache: Path) -> Iterator[str]:
    marking = Marking(Submissions([]), _OUTPUTS, TRAIT_SCALES, options=SheetOptions(points=tuple(task.points)))
    for place, record in enumerate(kept_records(cache / f"comments/{task.name}.jsonl", lambda: _marked(task))):
        comment = finished(marking, record, place=place).draft_comment
        yield f"POINTS {'; '.join(task.points)}\n  TEXT {' '.join(record.text.split())}\n  COMMENT {comment}"


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--read", action="store_true")
    options = parser.parse_args()
    cases = [case for task in load_tasks(options.data) for case in _cases(task, options.cache)]
    false = sum(map(bool, faults_or_ask(parser, cases, _LABELS, _INSTRUCTIONS, asks=options.read).values()))
    percents = counted_share(false, len(cases), 1)
    figures = table(["Drafted comments read", "With a false statement", "%"], [[len(cases), false, percents]])
    print(figures)
    write_section(_RESULTS, "comments", figures)


if __name__ == "__main__":
    main()
