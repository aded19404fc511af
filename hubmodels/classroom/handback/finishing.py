"""Adds to a record what depends on the task and on the last draft, so that changing those needs no new marking."""

from dataclasses import replace

from hubmodels.assessment.drafts import revision
from hubmodels.assessment.letters import letter_remarks
from hubmodels.assessment.misreadings import safe_remarks
from hubmodels.assessment.records import Assessment
from hubmodels.assessment.strengths import strengths
from hubmodels.assessment.whole_text import remarks_on
from hubmodels.reports.class_files import Marking, is_assessed
from hubmodels.reports.comment import drafted_comment


def finished(marking: Marking, record: Assessment, earlier: Assessment | None = None, place: int = 0) -> Assessment:
    """The record as the writers need it. `earlier` is the same student's last draft, and `place` is in the class."""
    if not is_assessed(record):
        return record
    options = marking.options
    text = record.own_text
    on_letter = list(letter_remarks(text, record.text, is_formal=options.is_formal)) if options.is_letter else []
    on_text = remarks_on(text, is_formal=options.is_formal, fewest=options.fewest_words, most=options.most_words)
    record = replace(
        record,
        remarks=sorted(
            safe_remarks(record, [*on_letter, *on_text]), key=lambda remark: not remark.kind.startswith("too-")
        ),
        praise=strengths(record) if marking.is_corrected else [],
        task_points=[tick for tick in record.task_points if tick.point in options.points],
        revision=revision(earlier, record) if earlier and marking.is_corrected else None,
    )
    return replace(record, draft_comment=drafted_comment(record, options, place))
