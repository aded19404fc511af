"""Adds to a record what depends on the task and on the last draft, so that changing those needs no new marking."""

from dataclasses import replace

from hubmodels.assessment.drafts import revision
from hubmodels.assessment.records import Assessment
from hubmodels.assessment.strengths import strengths
from hubmodels.assessment.task_points import task_points
from hubmodels.assessment.whole_text import remarks_on
from hubmodels.reports.class_files import Marking, is_assessed


def finished(marking: Marking, record: Assessment, earlier: Assessment | None = None) -> Assessment:
    """The record as the writers need it. `earlier` is the same student's last draft."""
    if not is_assessed(record):
        return record
    options = marking.options
    return replace(
        record,
        remarks=remarks_on(
            record.own_text, is_formal=options.is_formal, fewest=options.fewest_words, most=options.most_words
        ),
        praise=strengths(record) if marking.is_corrected else [],
        task_points=task_points(options.points, record.own_text),
        revision=revision(earlier, record) if earlier and marking.is_corrected else None,
    )
