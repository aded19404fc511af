"""The desk's place in Gradio's page."""

import gradio as gr

from hubmodels.ui.desk.routes import STATIC

# Gradio rewrites the selectors of any CSS that it is given as such.
HEAD = f"<style>{(STATIC / 'desk.css').read_text('utf-8')}</style>"


def build() -> None:
    gr.HTML('<div id="desk"></div>', js_on_load=(STATIC / "mount.js").read_text("utf-8"), apply_default_css=False)
