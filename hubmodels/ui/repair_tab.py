"""Word repair."""

from html import escape

from hubmodels.assessment.assessor import Assessor
from hubmodels.reports.words import repairs_html
from hubmodels.text.edits import apply_edits
from hubmodels.ui.form import Panels, essay_form


def build(assessor: Assessor) -> None:
    def respond(text: str, mode: str) -> Panels:
        repairs = assessor.repairs(text)
        repaired = f'<h3>Repaired</h3><div class="hm-text">{escape(apply_edits(text, repairs))}</div>'
        return Panels(repaired, repairs_html(text, repairs))

    about = (
        "Finds the words that are not English and says what kind each is. A misspelling is respelt and a name is "
        "kept. A foreign or invented word gets a word that fits its place, which is a guess and not a translation."
    )
    essay_form("repair", about, "Repair", respond, has_modes=False)
