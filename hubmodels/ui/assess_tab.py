"""Everything at once: level, scores and corrections."""

from collections.abc import Iterator

from hubmodels.assessment.assessor import Assessor
from hubmodels.reports import markup
from hubmodels.ui.form import Panels, assess_one, essay_form


def build(assessor: Assessor) -> None:
    def respond(text: str, mode: str) -> Iterator[Panels]:
        record = assess_one(assessor, text, ["cefr", "scores"])
        scores = markup.scores_html(record, assessor.scales)
        yield Panels(scores, "<p>Correcting…</p>" if record.cefr else "")
        if record.cefr:
            record = assess_one(assessor, text, ["edits"], mode)
            corrections = markup.marked_text_html(record) + markup.explanations_html(record)
            yield Panels(scores, corrections + markup.rounds_html(record.rounds))

    about = "Paste an essay. The results are estimates: check them before a student sees them."
    essay_form("assess", about, "Assess", respond, has_modes=True)
