"""The stand-alone vocabulary scorer, and the vocabulary profile."""

from hubmodels.assessment.assessor import Assessor
from hubmodels.reports.markup import warnings_html
from hubmodels.reports.words import profile_html
from hubmodels.text.parsing import parse
from hubmodels.text.screening import cautions
from hubmodels.ui.form import Panels, essay_form


def build(assessor: Assessor) -> None:
    def respond(text: str, mode: str) -> Panels:
        score = assessor.vocabulary_score(text)
        shown = f'<h3>Vocabulary</h3><div class="hm-level"><p><strong>{score:.1f}</strong>from 1 to 5</p></div>'
        return Panels(warnings_html(cautions(text)) + shown, profile_html(text, assessor.profile(parse(text))))

    about = (
        "Profiles an essay’s words, and scores them with a small model. The Trait scores tab’s score is more accurate."
    )
    essay_form("vocabulary", about, "Score the vocabulary", respond, has_modes=False)
