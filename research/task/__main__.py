"""Measure the ticks for a task's points, and write the figures in docs/results.md."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from hubmodels.assessment.checkpoints import Checkpoints, LoadedModels
from hubmodels.assessment.records import TaskPoint
from hubmodels.assessment.task_points import PointFinder, weighed
from hubmodels.metrics.figures import percent, share, table, write_section
from hubmodels.training.running.options import data_parser
from research.task.tasks import Case, Task, cases_of, load_tasks

_RESULTS = Path(__file__).parents[2] / "docs/results.md"
_FALSE_TICKS = 5
Ticked = list[tuple[Case, TaskPoint]]


def ticked(task: Task, finder: PointFinder) -> Ticked:
    """The whole answers are the class. Each cut one joins it alone."""
    found = [(case, finder.find([case.point], case.text)[0]) for case in cases_of(task)]
    decided = []
    for case, tick in found:
        others = [other for one, other in found if one.point == case.point and not one.is_cut and other is not tick]
        decided.append((case, weighed([tick, *others])[0]))
    return decided


def _covered_ticked(scores: np.ndarray, is_covered: np.ndarray) -> float:
    return float(np.mean(scores[is_covered] > np.percentile(scores[~is_covered], 100 - _FALSE_TICKS)))


def _row(name: str, found: Sequence[tuple[Case, TaskPoint]]) -> list[str]:
    is_covered = np.array([case.is_covered for case, _ in found])
    is_ticked = np.array([tick.is_answered for _, tick in found])
    return [
        f"{name}: {is_covered.sum()} covered, {(~is_covered).sum()} missing",
        share(is_ticked[is_covered]),
        share(is_ticked[~is_covered]),
        percent(_covered_ticked, [tick.chance for _, tick in found], is_covered),
        percent(_covered_ticked, [tick.evidence["nearness"] for _, tick in found], is_covered),
    ]


def results(data: Path, *, on_tuning: bool) -> str:
    finder = LoadedModels(Checkpoints()).point_finder
    found = {task.name: ticked(task, finder) for task in load_tasks(data) if task.is_for_tuning == on_tuning}
    found["**All**"] = [pair for pairs in found.values() for pair in pairs]
    header = ["Task", "Covered points ticked, %", "Missing ones ticked, %"]
    header += [f"Covered ticked when {_FALSE_TICKS}% of missing are", "The same, by nearness alone"]
    return table(header, [_row(name, pairs) for name, pairs in found.items()])


if __name__ == "__main__":
    parser = data_parser(__doc__)
    parser.add_argument("--tuning", action="store_true", help="print the figures for the tasks that it was tuned on")
    options = parser.parse_args()
    figures = results(options.data, on_tuning=options.tuning)
    print(figures)
    if not options.tuning:
        write_section(_RESULTS, "task", figures)
