"""A tab for each kind of model. One with no view of its own shows what its pipeline gives."""

import json
from functools import partial

import gradio as gr

from hubmodels.assessment.assessor import Assessor
from hubmodels.core.registry import KINDS, Kind
from hubmodels.reports import markup
from hubmodels.text.edits import apply_edits
from hubmodels.text.parsing import parse
from hubmodels.text.screening import cautions
from hubmodels.ui import dictionary_tab, words
from hubmodels.ui.assess_tab import VIEWS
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
        record = assess_one(assessor, request.text, ["edits"], request.mode)
        below = VIEWS.reasons(record) + VIEWS.rounds(record.rounds)
        return Panels(VIEWS.marked_text(record), below, record.corrected if record.edits else "")

    about = "Corrects grammar, spelling and punctuation, and explains each change."
    essay_form("correct", about, "Correct", respond, has_modes=True)


def _word_repair(assessor: Assessor) -> None:
    def respond(request: Request) -> Panels:
        repairs = assessor.repairs(request.text)
        repaired = words.VIEWS.repaired(apply_edits(request.text, repairs))
        return Panels(repaired, words.VIEWS.repairs(request.text, repairs))

    about = (
        "Finds the words that are not English and says what kind each is. A misspelling is respelt and a name is "
        "kept. A foreign or invented word gets a word that fits its place, which is a guess and not a translation."
    )
    essay_form("repair", about, "Repair", respond)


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
}


def build(assessor: Assessor) -> None:
    for kind in KINDS.values():
        with gr.Tab(kind.title):
            _VIEWS.get(kind.name, partial(_plain, kind))(assessor)
