"""The page around the tabs, and the server."""

import os
from importlib.resources import files

import gradio as gr

from hubmodels.assessment.api import shared_assessor
from hubmodels.assessment.assessor import Assessor
from hubmodels.ui import assess_tab, cefr_tab, corrector_tab, scorer_tab, vocabulary_tab

_TABS = {
    "Assess": assess_tab,
    "CEFR level": cefr_tab,
    "Trait scores": scorer_tab,
    "Vocabulary": vocabulary_tab,
    "Corrector": corrector_tab,
}


def build(assessor: Assessor) -> gr.Blocks:
    with gr.Blocks(title="hubmodels", analytics_enabled=False) as app:
        gr.Markdown("# hubmodels\nLevel, scores and explained corrections for English learners’ writing.")
        for title, tab in _TABS.items():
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
        css=(files("hubmodels.reports") / "style.css").read_text("utf-8"),
        footer_links=[],
        ssr_mode=False,
    )
