"""Everything at once: level, scores and corrections."""

from hubmodels.assessment.assessor import Assessor
from hubmodels.reports import markup
from hubmodels.scales import OUTPUTS
from hubmodels.ui.form import Panels, assess_one, essay_form


def build(assessor: Assessor) -> None:
    def respond(text: str, mode: str) -> Panels:
        record = assess_one(assessor, text, OUTPUTS, mode)
        warnings = markup.warnings_html(record.warnings)
        if record.cefr is None:
            return Panels(warnings)
        return Panels(
            warnings + markup.level_html(record.cefr) + markup.traits_html(record.scores),
            markup.marked_text_html(record) + markup.explanations_html(record) + markup.rounds_html(record.rounds),
        )

    about = "Paste an essay. The results are estimates: check them before a student sees them."
    essay_form("assess", about, "Assess", respond, has_modes=True)
