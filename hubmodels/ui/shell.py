"""The page around the tabs, and the server."""

import os
import sys
import webbrowser
from concurrent.futures import Future
from importlib.resources import files

import gradio as gr

from hubmodels.assessment.api import shared_assessor
from hubmodels.assessment.assessor import Assessor, Limits
from hubmodels.assessment.checkpoints import Checkpoints
from hubmodels.classroom.marking.background import Marker
from hubmodels.classroom.storage.store import Store
from hubmodels.reports.markup import STYLE
from hubmodels.ui import assess_tab, endpoints, model_tabs, preparing
from hubmodels.ui.desk import tab as desk_tab
from hubmodels.ui.desk.access import Access, is_loopback
from hubmodels.ui.desk.routes import server_options

# Uploads are removed as they are read. This catches one whose visitor left before that.
_SWEEP_SECONDS = 600
_QUEUE_PLACES = 32
# An upload is one value in SQLite, which holds less than a gigabyte.
_UPLOAD_BYTES = 990_000_000
_HOSTED_LIMITS = Limits(characters=10_000, essays=30)
_HOSTED_UPLOAD_BYTES = 10_000_000
_HOSTED_NOTICE = (
    "**This is a public demo: your text leaves your computer** and is processed on a server. Do not paste or upload "
    f"students’ real work. It takes up to {_HOSTED_LIMITS.characters:,} characters a text and {_HOSTED_LIMITS.essays} "
    "essays a class. Install hubmodels to work in private, with higher limits and your own rubric."
)
_HEADING = "<h1>hubmodels</h1><p>Level, scores and explained corrections for English learners’ writing</p>"


def build(assessor: Assessor, prepared: Future[None] | None = None) -> gr.Blocks:
    sweeps = (_SWEEP_SECONDS, _SWEEP_SECONDS)
    with gr.Blocks(title="hubmodels", analytics_enabled=False, delete_cache=sweeps, fill_width=True) as app:
        gr.HTML(_HEADING, elem_id="heading", apply_default_css=False)
        if assessor.limits:
            gr.Markdown(_HOSTED_NOTICE)
        if prepared:
            preparing.build(prepared)
        with gr.Tab("Classes", elem_id="classes-tab"):
            desk_tab.build()
        with gr.Tab("One essay", elem_classes="hm-form"):
            assess_tab.build(assessor)
        with gr.Tab("The models", elem_classes="hm-form"), gr.Tabs():
            model_tabs.build(assessor)
        endpoints.build(assessor)
    return app.queue(max_size=_QUEUE_PLACES)


def launch(
    assessor: Assessor | None = None,
    *,
    host: str | None = None,
    port: int | None = None,
    hosted: bool = False,
    inbrowser: bool = False,
) -> None:
    """Serve the app until interrupted. Unless told otherwise, it listens on loopback.

    There the classes open only from the address that it prints, which holds a secret.
    On any other address it keeps classes only if HUBMODELS_PASSWORD is set, and then asks everyone for that.
    When `hosted`, as on a Space, it keeps nothing, has tighter limits, and tells visitors where their text goes.
    With `inbrowser` someone is waiting, so it fetches and loads the models at once.
    """
    if hosted := hosted or "SPACE_ID" in os.environ:
        assessor = Assessor(assessor.models.checkpoints if assessor else Checkpoints(), _HOSTED_LIMITS)
    assessor = assessor or shared_assessor()
    host = host or os.environ.get("GRADIO_SERVER_NAME", "127.0.0.1")
    password = os.environ.get("HUBMODELS_PASSWORD", "")
    store = Store.open() if not hosted and (password or is_loopback(host)) else None
    access = Access(Marker(assessor), store, password, _HOSTED_UPLOAD_BYTES if hosted else _UPLOAD_BYTES)
    if store:
        access.marker.resume(store)
    elif not hosted:
        print("Others can reach this address, so no class will be kept. To keep them, set HUBMODELS_PASSWORD.")
    os.environ["GRADIO_ANALYTICS_ENABLED"] = "False"  # Some of Gradio reads this and not the argument.
    # The default theme fetches its fonts from Google.
    theme = gr.themes.Default(primary_hue="blue", font=["system-ui", "sans-serif"], font_mono=["monospace"])
    theme.set(block_info_text_color="*neutral_500")  # The default is too pale to read.
    app = build(assessor, preparing.start(assessor) if inbrowser else None)
    _, address, _ = app.launch(
        server_name=host,
        server_port=port,
        share=False,
        quiet=True,
        inline=False,
        prevent_thread_lock=True,
        auth=access.sign_in if password else None,  # type: ignore[arg-type]
        auth_message="Give any name, and the password that hubmodels was started with.",
        app_kwargs=server_options(access),
        blocked_paths=[str(store.path)] if store else None,
        theme=theme,
        css=STYLE + (files("hubmodels.ui") / "app.css").read_text("utf-8"),
        head=desk_tab.HEAD,
        max_file_size=access.max_upload_bytes,
        footer_links=[],
        run_history=False,  # It would leave essays in the browser.
        ssr_mode=False,
    )
    root = address.rstrip("/")
    print(f"hubmodels is running at {root}/{access.home}", flush=True)
    if inbrowser:
        webbrowser.open(f"{root}/desk/enter/{access.ticket}")
    if not hasattr(sys, "ps1"):  # A prompt or a notebook keeps the server alive by itself.
        app.block_thread()
