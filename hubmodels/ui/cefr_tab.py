"""The CEFR classifier, with the verb patterns that it counts."""

from hubmodels.assessment.assessor import Assessor
from hubmodels.reports import markup
from hubmodels.reports.words import patterns_html
from hubmodels.text.parsing import parse
from hubmodels.ui.form import Panels, assess_one, essay_form


def build(assessor: Assessor) -> None:
    def respond(text: str, mode: str) -> Panels:
        record = assess_one(assessor, text, ["cefr"], mode)
        patterns = patterns_html(parse(text), record.cefr.level) if record.cefr else ""
        return Panels(markup.warnings_html(record.warnings) + markup.level_html(record.cefr), patterns)

    about = "Places an essay on the CEFR scale, from A1 (beginner) to C2 (proficient)."
    essay_form("cefr", about, "Find the level", respond, has_modes=False)
