"""A tab for each kind of model. One with no view of its own shows what its pipeline gives."""

import json
from functools import partial

import gradio as gr

from hubmodels.assessment.assessor import Assessor
from hubmodels.core.registry import KINDS, Kind
from hubmodels.reports import markup
from hubmodels.text.edits import apply_edits
from hubmodels.text.parsing import parse
from hubmodels.text.screening import cautions, language_warnings
from hubmodels.ui import dictionary_tab, words
from hubmodels.ui.assess_tab import VIEWS
from hubmodels.ui.examples import REPAIR_EXAMPLES
from hubmodels.ui.form import Panels, Request, assess_one, essay_form


def _cefr(assessor: Assessor) -> None:
    def respond(request: Request) -> Panels:
        record = assess_one(assessor, request.text, ["cefr"])
        patterns = words.patterns_html(parse(request.text), record.cefr.level) if record.cefr else ""
        return Panels(markup.scores_html(record, {}), patterns)

    about = "Places an essay on the CEFR scale, from A1 (beginner) to C2 (proficient)."
    essay_form("cefr", about, "Find the level", respond)


def _scorer(assessor: Assessor) -> None:
    def respond(request: Request) -> Panels:
        return Panels(markup.scores_html(assess_one(assessor, request.text, ["scores"]), assessor.scales))

    about = "Scores an essay on the six traits of the ELLIPSE rubric, which was made for US grades 8 to 12."
    essay_form("scores", about, "Score", respond)


def _vocabulary(assessor: Assessor) -> None:
    def respond(request: Request) -> Panels:
        text = request.text
        shown = words.VIEWS.score(assessor.vocabulary_score(text))
        profile = words.profile_html(text, assessor.profile(parse(text)))
        return Panels(markup.warnings_html(cautions(text)) + shown, profile)

    about = (
        "Profiles an essay’s words, and scores them with a small model. The Trait scores tab’s score is more accurate."
    )
    essay_form("vocabulary", about, "Score the vocabulary", respond)


def _corrector(assessor: Assessor) -> None:
    def respond(request: Request) -> Panels:
        if reason := assessor.refusal(request.text):
            return Panels(markup.warnings_html([reason]))
        record = assess_one(assessor, request.text, ["edits"], request.mode, request.effort)
        below = VIEWS.reasons(record) + VIEWS.rounds(record.rounds)
        return Panels(VIEWS.marked_text(record), below, record.corrected if record.edits else "")

    about = "Corrects grammar, spelling and punctuation, and explains each change."
    essay_form("correct", about, "Correct", respond, has_modes=True)


def _word_repair(assessor: Assessor) -> None:
    def respond(request: Request) -> Panels:
        text = request.text
        repairs = assessor.repairs(text)
        repaired = apply_edits(text, repairs)
        beside = markup.warnings_html(language_warnings(text)) + words.VIEWS.repaired(text, repairs)
        return Panels(beside, words.VIEWS.repairs(text, repairs), repaired if repaired != text else "")

    about = (
        "Finds the words that are not English. A misspelling is respelt, a common Spanish, French, Portuguese, Italian "
        "or German word is translated, and an invented word gets one that fits. Names, dishes and quotations are kept."
    )
    essay_form("repair", about, "Repair", respond, examples=REPAIR_EXAMPLES)


def _tagger(assessor: Assessor) -> None:
    def respond(request: Request) -> Panels:
        return Panels(words.doubts_html(request.text, assessor.predict("tagger", request.text)["words"]))

    about = "Shades each word by how likely it is to be wrong. The Corrector tab offers the fixes."
    essay_form("tagger", about, "Find the errors", respond)


def _plain(kind: Kind, assessor: Assessor) -> None:
    def respond(request: Request) -> Panels:
        found = json.dumps(assessor.predict(kind.name, request.text), indent=2, ensure_ascii=False)
        return Panels(VIEWS.data(found))

    essay_form(kind.name, f"What the `{kind.task}` pipeline gives for a text.", "Run", respond)


_VIEWS = {
    "cefr": _cefr,
    "scorer": _scorer,
    "vocabulary": _vocabulary,
    "corrector": _corrector,
    "word_repair": _word_repair,
    "dictionary": dictionary_tab.build,
    "tagger": _tagger,
}


def build(assessor: Assessor) -> None:
    for kind in KINDS.values():
        with gr.Tab(kind.title):
            _VIEWS.get(kind.name, partial(_plain, kind))(assessor)
