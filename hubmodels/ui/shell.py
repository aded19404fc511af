"""The page around the tabs, and the server."""

import os

import gradio as gr

from hubmodels.assessment.api import shared_assessor
from hubmodels.assessment.assessor import Assessor, Limits
from hubmodels.assessment.checkpoints import Checkpoints
from hubmodels.documents.sources import MAX_UNPACKED_BYTES
from hubmodels.reports.markup import STYLE
from hubmodels.ui import (
    assess_tab,
    cefr_tab,
    class_tab,
    corrector_tab,
    dictionary_tab,
    endpoints,
    fit_tab,
    repair_tab,
    scorer_tab,
    vocabulary_tab,
)

_MODEL_TABS = {
    "CEFR level": cefr_tab,
    "Trait scores": scorer_tab,
    "Vocabulary": vocabulary_tab,
    "Corrector": corrector_tab,
    "Word repair": repair_tab,
    "Dictionary": dictionary_tab,
}
# Uploads are removed as they are read. This catches one whose visitor left before that.
_SWEEP_SECONDS = 600
_QUEUE_PLACES = 32
_HOSTED_LIMITS = Limits(characters=10_000, essays=30)
_HOSTED_UPLOAD_BYTES = 10_000_000
_HOSTED_NOTICE = (
    "**This is a public demo: your text leaves your computer** and is processed on a server. Do not paste or upload "
    f"students’ real work. It takes up to {_HOSTED_LIMITS.characters:,} characters a text and {_HOSTED_LIMITS.essays} "
    "essays a class. Install hubmodels to work in private, with higher limits and your own rubric."
)


def build(assessor: Assessor) -> gr.Blocks:
    with gr.Blocks(title="hubmodels", analytics_enabled=False, delete_cache=(_SWEEP_SECONDS, _SWEEP_SECONDS)) as app:
        gr.Markdown("# hubmodels\nLevel, scores and explained corrections for English learners’ writing.")
        if assessor.limits:
            gr.Markdown(_HOSTED_NOTICE)
        own_scorer = gr.State(fit_tab.OwnScorer())
        with gr.Tab("Assess"):
            assess_tab.build(assessor)
        with gr.Tab("Class"):
            class_tab.build(assessor, own_scorer)
        if not assessor.limits:  # Fitting would hold up every other visitor for minutes.
            with gr.Tab("Your rubric"):
                fit_tab.build(assessor, own_scorer)
        for title, tab in _MODEL_TABS.items():
            with gr.Tab(title):
                tab.build(assessor)
        endpoints.build(assessor)
    return app.queue(max_size=_QUEUE_PLACES)


def launch(
    assessor: Assessor | None = None, *, host: str | None = None, port: int | None = None, hosted: bool = False
) -> None:
    """Serve the app until interrupted. Unless told otherwise, Gradio listens on loopback.

    When `hosted`, as on a Space, it has tighter limits and tells visitors that their text leaves their computer.
    """
    if hosted or "SPACE_ID" in os.environ:
        assessor = Assessor(assessor.models.checkpoints if assessor else Checkpoints(), _HOSTED_LIMITS)
    assessor = assessor or shared_assessor()
    os.environ["GRADIO_ANALYTICS_ENABLED"] = "False"  # Some of Gradio reads this and not the argument.
    # The default theme fetches its fonts from Google.
    theme = gr.themes.Default(primary_hue="blue", font=["system-ui", "sans-serif"], font_mono=["monospace"])
    build(assessor).launch(
        server_name=host,
        server_port=port,
        share=False,
        theme=theme,
        css=STYLE,
        max_file_size=_HOSTED_UPLOAD_BYTES if assessor.limits else MAX_UNPACKED_BYTES,
        footer_links=[],
        ssr_mode=False,
    )
