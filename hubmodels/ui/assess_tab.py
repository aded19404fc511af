"""Everything at once: level, scores and corrections."""

from collections.abc import Iterator
from dataclasses import replace

from hubmodels.assessment.assessor import Assessor
from hubmodels.assessment.carrying_over import carried_over
from hubmodels.assessment.drafts import revision
from hubmodels.assessment.level_evidence import level_evidence
from hubmodels.assessment.redrafts import is_redraft
from hubmodels.assessment.whole_text import remarks_on
from hubmodels.reports import markup
from hubmodels.reports.gradebook import contradiction
from hubmodels.reports.rendering import macros
from hubmodels.ui.form import Panels, Request, assess_one, essay_form

VIEWS = macros("ui/essay.html")


def build(assessor: Assessor) -> None:
    def respond(request: Request) -> Iterator[Panels]:
        record = assess_one(assessor, request.text, ["cefr", "scores"])
        scored = record
        scores = markup.warnings_html([contradiction(record)])
        scores += markup.scores_html(record, assessor.scales)
        yield Panels(scores, VIEWS.waiting() if record.cefr else "")
        if record.cefr:
            record = assess_one(assessor, request.text, ["edits"], request.mode, request.effort)
            last = request.last
            if last and last.text != record.text and is_redraft(last.text, record.text):
                record = carried_over(last, record)
                record.revision = revision(last, record)
            record.remarks = remarks_on(record.text)
            corrections = VIEWS.corrections(record)
            if scored.shown_level:
                scores += VIEWS.evidence(level_evidence(replace(scored, edits=record.edits, flags=record.flags)))
            yield Panels(scores, corrections, record.corrected if record.edits else "", record)

    about = (
        "Paste an essay. The results are estimates: check them before a student sees them. "
        "The very first essay waits for a download of 1.6 GB."
    )
    essay_form("assess", about, "Assess", respond, has_modes=True)
