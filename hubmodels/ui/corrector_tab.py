"""The corrector, with the rounds of fluent mode."""

from hubmodels.assessment.assessor import Assessor
from hubmodels.reports import markup
from hubmodels.ui.form import Panels, assess_one, essay_form


def build(assessor: Assessor) -> None:
    def respond(text: str, mode: str) -> Panels:
        if reason := assessor.refusal(text):
            return Panels(markup.warnings_html([reason]))
        record = assess_one(assessor, text, ["edits"], mode)
        below = markup.explanations_html(record) + markup.rounds_html(record.rounds)
        return Panels(markup.marked_text_html(record), below)

    about = "Corrects grammar, spelling and punctuation, and explains each change."
    essay_form("correct", about, "Correct", respond, has_modes=True)
