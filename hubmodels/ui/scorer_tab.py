"""The six-trait scorer."""

from hubmodels.assessment.assessor import Assessor
from hubmodels.reports import markup
from hubmodels.ui.form import Panels, assess_one, essay_form


def build(assessor: Assessor) -> None:
    def respond(text: str, mode: str) -> Panels:
        record = assess_one(assessor, text, ["scores"], mode)
        return Panels(markup.scores_html(record, assessor.scales))

    about = "Scores an essay on the six traits of the ELLIPSE rubric, which was made for US grades 8 to 12."
    essay_form("scores", about, "Score", respond, has_modes=False)
