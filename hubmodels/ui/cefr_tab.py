"""The CEFR classifier, with the verb patterns that it counts."""

from hubmodels.assessment.assessor import Assessor
from hubmodels.reports import markup
from hubmodels.text.parsing import parse
from hubmodels.text.verb_patterns import verb_groups
from hubmodels.ui.form import Panels, assess_one, essay_form


def build(assessor: Assessor) -> None:
    def respond(text: str, mode: str) -> Panels:
        record = assess_one(assessor, text, ["cefr"], mode)
        groups = verb_groups(parse(text).doc) if record.cefr else {}
        rows = [(name.replace("_", " "), str(len(found)), ", ".join(found)) for name, found in groups.items()]
        return Panels(
            markup.warnings_html(record.warnings) + markup.level_html(record.cefr),
            markup.table_html(("Verb pattern", "Count", "In the essay"), rows),
        )

    about = "Places an essay on the CEFR scale, from A1 (beginner) to C2 (proficient)."
    essay_form("cefr", about, "Find the level", respond, has_modes=False)
