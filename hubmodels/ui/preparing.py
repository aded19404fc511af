"""Fetches and loads the models while the teacher brings the essays, and shows how far that has come."""

from concurrent.futures import Future
from threading import Thread

import gradio as gr

from hubmodels.assessment.assessor import Assessor
from hubmodels.classroom.marking.background import MODEL_LOCK
from hubmodels.core.activity import current_activity
from hubmodels.reports.rendering import render


def start(assessor: Assessor) -> Future[None]:
    """On a daemon, so that closing the app need not wait for a download."""
    outcome = Future[None]()

    def prepare() -> None:
        try:
            with MODEL_LOCK:
                assessor.prepare()
        except Exception as error:
            outcome.set_exception(error)
        else:
            outcome.set_result(None)

    Thread(target=prepare, name="preparing", daemon=True).start()
    return outcome


def news(outcome: Future[None]) -> str:
    if not outcome.done():
        return f"{current_activity() or 'Loading the models.'} You can add a class meanwhile."
    return str(outcome.exception() or "")


def build(outcome: Future[None]) -> None:
    def shown() -> tuple[gr.HTML, gr.Timer]:
        is_done = outcome.done()
        text = news(outcome)
        return gr.HTML(render("ui/status.html", text=text), visible=bool(text)), gr.Timer(active=not is_done)

    banner = gr.HTML(elem_id="preparing", visible=False)
    timer = gr.Timer(1)
    timer.tick(shown, outputs=[banner, timer], api_visibility="private", show_progress="hidden", queue=False)
