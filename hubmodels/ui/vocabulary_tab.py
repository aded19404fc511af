"""The stand-alone vocabulary scorer."""

from hubmodels.assessment.assessor import Assessor
from hubmodels.assessment.screening import cautions
from hubmodels.reports.markup import warnings_html
from hubmodels.ui.form import Panels, essay_form


def build(assessor: Assessor) -> None:
    def respond(text: str, mode: str) -> Panels:
        score = assessor.vocabulary_score(text)
        shown = f'<h3>Vocabulary</h3><div class="hm-level"><p><strong>{score:.1f}</strong>from 1 to 5</p></div>'
        return Panels(warnings_html(cautions(text)) + shown)

    about = "A small model that scores vocabulary from word counts. The Trait scores tab is more accurate."
    essay_form("vocabulary", about, "Score the vocabulary", respond, has_modes=False)
