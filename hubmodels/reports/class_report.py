"""One page on the whole class: who needs a look, the levels and scores, and what to teach next."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from markupsafe import Markup

from hubmodels.assessment.records import Assessment, TaskPoint
from hubmodels.core.scales import CEFR_LEVELS, Scale, weak_notice
from hubmodels.reports import exams
from hubmodels.reports.examples import Example, example_of
from hubmodels.reports.feedback import draft_counts, shared_names, shown_name
from hubmodels.reports.focus import sureness
from hubmodels.reports.gradebook import doubts
from hubmodels.reports.needs import Need, needs_of
from hubmodels.reports.options import SheetOptions
from hubmodels.reports.rendering import render, render_file

_RULES_SHOWN = 10
_EXAMPLES_TRIED = 5
_REMARKS = {
    "too-long": "Over the word limit",
    "too-short": "Under the word limit",
    "no-greeting": "No greeting",
    "greeting-tone": "A greeting in the wrong register",
    "no-sign-off": "No sign-off",
    "sign-off-tone": "A sign-off that does not suit",
    "informal-words": "Informal words",
    "short-forms": "Contractions",
    "one-paragraph": "No paragraphs",
    "long-paragraph": "A very long paragraph",
    "lone-sentences": "Each sentence on its own line",
    "long-sentence": "A very long sentence",
    "short-sentences": "Many short sentences in a row",
    "few-links": "A passage with no linking words",
    "same-start": "Sentences that start alike",
    "overused-link": "One linking word overused",
}


class ClassReport:
    def __init__(self, scales: Mapping[str, Scale], options: SheetOptions | None = None) -> None:
        self._scales = dict(scales)
        self._options = options or SheetOptions()
        self._records: list[Assessment] = []

    def add(self, record: Assessment) -> None:
        self._records.append(replace(record, vocabulary=None))  # The profile is most of a record's size.

    def page(self, notes: Sequence[str]) -> bytes:
        return render_file("reports/page.html", title="Class report", body=self.body(notes))

    def body(self, notes: Sequence[str]) -> Markup:
        shared = shared_names(record.name for record in self._records)
        essays = [(shown_name(record, shared), record) for record in self._records]
        remarks: dict[str, list[str]] = {}
        points: dict[str, list[tuple[str, TaskPoint, str]]] = {}
        scores: dict[str, list[float]] = {}
        for name, record in essays:
            for remark in record.remarks:
                remarks.setdefault(_REMARKS[remark.kind], []).append(name)
            for point in record.task_points:
                points.setdefault(point.point, []).append((name, point, record.text[point.start : point.end]))
            for trait, score in record.shown_scores.items():
                scores.setdefault(trait, []).append(score.value)
            for criterion, (value, scale) in record.shown_grade.on_scales.items() if record.shown_grade else ():
                scores.setdefault(criterion, []).append(value)
                self._scales[criterion] = scale
        needs = needs_of(self._records)
        shown = [need for need in needs if need.topic.rule][:_RULES_SHOWN] or needs[:_RULES_SHOWN]
        levels = Counter(record.shown_level for record in self._records if record.shown_level)
        return render(
            "reports/class_report.html",
            notes=notes,
            options=self._options,
            names=[name for name, _ in essays],
            doubtful=[(name, " ".join(reasons)) for name, record in essays if (reasons := doubts(record))],
            drafts=[(name, draft_counts(record)) for name, record in essays if record.revision],
            needs=shown,
            example=self._example,
            other_needs=needs[len(shown) :],
            remarks=sorted(remarks.items(), key=lambda item: -len(item[1])),
            levels=dict(sorted((dict.fromkeys(CEFR_LEVELS, 0) | levels).items())) if levels else {},
            exams=exams,
            quartiles={trait: np.percentile(values, [25, 50, 75]) for trait, values in scores.items()},
            scales=self._scales,
            weak=weak_notice(self._scales),
            points=points,
            comments=[(name, r.draft_comment) for name, r in essays if r.draft_comment and not r.end_comment],
        )

    def _example(self, need: Need) -> Example:
        places = sorted(need.topics, key=lambda place: -sureness(need.topics[place].corrections[0]))
        examples = (example_of(self._records[place], need.topics[place]) for place in places[:_EXAMPLES_TRIED])
        return max(examples, key=lambda example: example.fullness)
