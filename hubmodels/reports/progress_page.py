"""A term's progress, for the class and for each student, on a page that prints."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from markupsafe import Markup

from hubmodels.assessment import progress
from hubmodels.assessment.progress import ALL_ERRORS, ERRORS, LEVEL, SCORE, Change, Measure, Work
from hubmodels.core.scales import CEFR_LEVELS, TRAIT_RANGE, TRAITS
from hubmodels.reports.feedback import trait_name
from hubmodels.reports.rendering import macros, render_file
from hubmodels.rules import RULES

_TITLE = "Progress across assignments"
_RULES_SHOWN = 5
_VIEWS = macros("reports/progress.html")
Lines = Mapping[Measure, Mapping[int, float]]


class Trend(NamedTuple):
    """A row of the table. Each point is an assignment's place, a height from 0 to 1, and the value in words."""

    label: str
    points: list[tuple[int, float, str]]
    earlier: str = ""
    later: str = ""
    change: str = ""


def is_progress_page(path: Path) -> bool:
    with path.open("rb") as file:
        return f"<title>{_TITLE}</title>".encode() in file.read(200)


class ProgressReport:
    """`names` are by the keys of each work's essays."""

    def __init__(self, term: Sequence[Work], names: Mapping[str, str]) -> None:
        self._term = term
        self._histories = progress.histories(term)
        self.names = {
            student: names[student] for student in sorted(self._histories, key=lambda key: names[key].casefold())
        }
        self._followed = [
            student for student in self.names if any(len(found) > 1 for found in self._histories[student].values())
        ]

    @property
    def has_comparison(self) -> bool:
        return bool(self._followed)

    def page(self, notes: Sequence[str] = ()) -> bytes:
        """The class, then a side for each student who has two essays or more."""
        body = _VIEWS.everyone(notes, self.class_html(), map(self.student_html, self._followed))
        return render_file("reports/page.html", title=_TITLE, body=body)

    def student_page(self, student: str) -> bytes:
        return render_file("reports/page.html", title=_TITLE, body=self.student_html(student))

    def class_html(self) -> Markup:
        values: dict[Measure, dict[int, list[float]]] = {}
        for history in self._histories.values():
            for measure, readings in history.items():
                for place, reading in readings.items():
                    values.setdefault(measure, {}).setdefault(place, []).append(reading.value)
        lines = {measure: {p: fmean(found[p]) for p in sorted(found)} for measure, found in values.items()}
        changes = progress.class_changes(list(self._histories.values()))
        return _VIEWS.whole_class(self._term, _trends(lines, changes), len(self._followed))

    def student_html(self, student: str) -> Markup:
        history = self._histories[student]
        lines = {measure: {p: reading.value for p, reading in found.items()} for measure, found in history.items()}
        trends = _trends(lines, progress.student_changes(history))
        return _VIEWS.one_student(self.names[student], student, self._term, trends)


def _trends(lines: Lines, changes: Sequence[Change]) -> list[Trend]:
    """The level, the scores, all errors, the commonest rules, and any other rule that has really changed."""
    changed = {change.measure: change for change in changes}
    rules = [measure for measure in lines if measure.kind == ERRORS and measure.name != ALL_ERRORS]
    broken = sorted((rule for rule in rules if any(lines[rule].values())), key=lambda r: -fmean(lines[r].values()))
    shown = [measure for measure in lines if measure not in rules] + broken[:_RULES_SHOWN]
    shown += [rule for rule in broken[_RULES_SHOWN:] if rule in changed and changed[rule].is_real]
    return [_trend(measure, lines[measure], changed.get(measure)) for measure in shown]


def _trend(measure: Measure, line: Mapping[int, float], change: Change | None) -> Trend:
    def written(value: float) -> str:
        if measure.scale and measure.scale.labels:
            return measure.scale.mark(value)
        if measure.kind != LEVEL:
            return f"{value:.1f}"
        halves = round(2 * value)
        return "/".join(CEFR_LEVELS[halves // 2 : (halves + 1) // 2 + 1])

    low, high = _limits(measure, line)
    points = [(place, (value - low) / (high - low), written(value)) for place, value in line.items()]
    if change is None:
        return Trend(_label(measure), points)
    down, up = ("▼ Fewer errors", "▲ More errors") if measure.kind == ERRORS else ("▼ Lower", "▲ Higher")
    direction = up if change.after > change.before else down
    verdict = direction if change.is_real else "No clear change"
    return Trend(_label(measure), points, written(change.before), written(change.after), verdict)


def _limits(measure: Measure, line: Mapping[int, float]) -> tuple[float, float]:
    if measure.kind == LEVEL:
        return 0, len(CEFR_LEVELS) - 1
    if measure.scale:
        return measure.scale.ends
    low, high = TRAIT_RANGE if measure.kind == SCORE and measure.name in TRAITS else (0, 1)
    return min(low, *line.values()), max(high, *line.values())


def _label(measure: Measure) -> str:
    if measure.kind == ERRORS:
        return f"{'All errors' if measure.name == ALL_ERRORS else RULES[measure.name].title} (in 100 words)"
    if measure.scale:
        return measure.name if measure.scale.labels else f"{measure.name} (out of {measure.scale.highest:g})"
    return trait_name(measure.name) if measure.kind == SCORE else "Level"
