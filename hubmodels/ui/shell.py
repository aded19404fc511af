"""The page around the tabs, and the server."""

import os

import gradio as gr

from hubmodels.assessment.api import shared_assessor
from hubmodels.assessment.assessor import Assessor
from hubmodels.documents.sources import MAX_UNPACKED_BYTES
from hubmodels.reports.markup import STYLE
from hubmodels.ui import assess_tab, cefr_tab, class_tab, corrector_tab, fit_tab, scorer_tab, vocabulary_tab

_MODEL_TABS = {
    "CEFR level": cefr_tab,
    "Trait scores": scorer_tab,
    "Vocabulary": vocabulary_tab,
    "Corrector": corrector_tab,
}
# Uploads are removed as they are read. This catches one whose visitor left before that.
_SWEEP_SECONDS = 600


def build(assessor: Assessor) -> gr.Blocks:
    with gr.Blocks(title="hubmodels", analytics_enabled=False, delete_cache=(_SWEEP_SECONDS, _SWEEP_SECONDS)) as app:
        gr.Markdown("# hubmodels\nLevel, scores and explained corrections for English learners’ writing.")
        own_scorer = gr.State(fit_tab.OwnScorer())
        with gr.Tab("Assess"):
            assess_tab.build(assessor)
        with gr.Tab("Class"):
            class_tab.build(assessor, own_scorer)
        with gr.Tab("Your rubric"):
            fit_tab.build(assessor, own_scorer)
        for title, tab in _MODEL_TABS.items():
            with gr.Tab(title):
                tab.build(assessor)
    return app


def launch(assessor: Assessor | None = None, *, host: str | None = None, port: int | None = None) -> None:
    """Serve the app until interrupted. Unless told otherwise, Gradio listens on loopback."""
    os.environ["GRADIO_ANALYTICS_ENABLED"] = "False"  # Some of Gradio reads this and not the argument.
    # The default theme fetches its fonts from Google.
    theme = gr.themes.Default(primary_hue="blue", font=["system-ui", "sans-serif"], font_mono=["monospace"])
    build(assessor or shared_assessor()).launch(
        server_name=host,
        server_port=port,
        share=False,
        theme=theme,
        css=STYLE,
        max_file_size=MAX_UNPACKED_BYTES,
        footer_links=[],
        ssr_mode=False,
    )
