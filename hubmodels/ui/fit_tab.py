"""Teach the scorer a teacher's own rubric, keep it, and try it."""

from pathlib import Path
from typing import Any

import gradio as gr

from hubmodels.classroom.storage import scorers
from hubmodels.classroom.storage.database import checked_name
from hubmodels.classroom.storage.store import Store
from hubmodels.core.errors import HubmodelsError, InputError
from hubmodels.core.scratch import on_disk
from hubmodels.documents import ReadingOptions, preview_submissions, read_text
from hubmodels.documents.columns import find_column
from hubmodels.models.scorer.key_phrases import rubric_phrases
from hubmodels.reports import markup
from hubmodels.ui.desk.access import Access
from hubmodels.ui.desk.tab import SENDS_SECRET, page_secret
from hubmodels.ui.form import assess_one
from hubmodels.ui.transfers import MODEL_QUEUE, PRIVATE, STATE_SECONDS, Files, taken, with_models

_CHANGED = '<p class="hm-stale" role="status">The scorer does not have your changes yet. Press Fit to use them.</p>'
_NOTICES_CHANGE = f"(summary) => (summary ? {_CHANGED!r} : '')"


@with_models
def _take_table(upload: str) -> tuple[Any, ...]:
    table = taken(upload)
    with on_disk(table) as folder:
        found = preview_submissions([folder], ReadingOptions())
    header = [str(name) for name in found.offers.get("text_column", ())]
    if not header:
        raise found.error or InputError("That is not a table. Give one with a column of essays and a column of marks.")
    marks = find_column(header, ["mark", "score", "grade"])
    essays = gr.Dropdown(header, value=found.chosen.text_column)
    name = next(iter(table))
    return table, essays, gr.Dropdown(header, value=[marks] if marks else []), Path(name).stem, f"Table: {name}"


@with_models
def _take_rubric(upload: str, typed: str) -> str:
    files = taken(upload)
    with on_disk(files) as folder:
        found = rubric_phrases(read_text(folder / next(iter(files))))
    return "\n".join(dict.fromkeys(filter(None, [*map(str.strip, typed.splitlines()), *found])))


def _fit(store: Store, table: Files, name: str, marks: list[str], **options: Any) -> tuple[str, scorers.Scorer]:
    from hubmodels.rubric import fitting

    if not table:
        raise InputError("Upload your marked essays first.")
    name = checked_name(name, "scorer")
    with on_disk(table) as tables, on_disk({}) as out:
        report = fitting.fit(tables / next(iter(table)), marks, out, **options)
        saved = scorers.save_scorer(store, name, scorers.packed(out))
    kept = f"Saved as “{saved.name}”. In Classes you can choose it for an assignment, or save it as a file."
    return markup.list_html([*report.summary.splitlines(), kept]), saved


def build(access: Access, tab: gr.Tab) -> None:
    def menu(store: Store, chosen: int | None) -> gr.Dropdown:
        saved = dict(scorers.saved_scorers(store))
        return gr.Dropdown([(name, key) for key, name in saved.items()], value=chosen if chosen in saved else None)

    def list_scorers(page: str, chosen: int | None, request: gr.Request) -> gr.Dropdown:
        return menu(access.desk(request.headers, page).store, chosen)

    @with_models
    def fit(
        page: str,
        table: Files,
        name: str,
        essays: str | None,
        marks: list[str],
        out_of: str,
        grades: str,
        phrases: str,
        request: gr.Request,
    ) -> tuple[Any, ...]:
        store, order = access.desk(request.headers, page).store, grades.split(",") if grades.strip() else ()
        try:
            options = {"key_phrases": phrases.splitlines(), "grades": order, "out_of": _total(out_of)}
            summary, saved = _fit(store, table, name, marks, text_column=essays, **options)
        except HubmodelsError as error:
            return markup.warnings_html([str(error)]), gr.skip()
        return summary, menu(store, saved.id)

    @with_models
    def try_out(page: str, scorer_id: int | None, text: str, request: gr.Request) -> str:
        if scorer_id is None:
            raise InputError("Fit a scorer first, or choose a saved one.")
        assessor = access.marker.assessor_for(access.desk(request.headers, page).store, scorer_id)
        return markup.scores_html(assess_one(assessor, text, ["scores"]), assessor.scales)

    gr.Markdown("Upload a table of essays that you have marked: at least 20, and 100 work much better.")
    page, table = page_secret(), gr.State(Files(), time_to_live=STATE_SECONDS)
    with gr.Row():
        with gr.Column(min_width=260):
            upload = gr.UploadButton("Upload marked essays", elem_id="fit-table")
            uploaded = gr.Textbox(show_label=False, interactive=False, placeholder="No table yet")
            essays = gr.Dropdown(label="Column of essays", interactive=True, elem_id="fit-essays")
            marks = gr.Dropdown(label="Columns of marks", multiselect=True, interactive=True, elem_id="fit-marks")
            out_of = gr.Textbox("", label="Out of (optional)", placeholder="20", elem_id="fit-out-of")
            grades = gr.Textbox(
                "", label="If your marks are words, list them from worst to best", placeholder="poor, fair, good"
            )
        with gr.Column(min_width=260):
            rubric = gr.UploadButton("Upload a rubric (optional)", elem_id="fit-rubric")
            info = "What a good answer mentions, one on each line. A rubric’s phrases are added to yours."
            phrases = gr.Textbox("", label="Key phrases", info=info, lines=10, interactive=True, elem_id="fit-phrases")
            name = gr.Textbox("", label="A name for the scorer", elem_id="fit-name")
    notice = gr.HTML(elem_id="fit-notice")
    submit = gr.Button("Fit", variant="primary", elem_id="fit-submit")
    summary = gr.HTML(elem_id="fit-summary", min_height=60)
    with gr.Row():
        with gr.Column(min_width=260):
            chosen = gr.Dropdown(label="Try a scorer", interactive=True, elem_id="fit-scorer")
            essay = gr.Textbox("", label="An essay to try it on", lines=6, elem_id="fit-essay")
            trial = gr.Button("Score", elem_id="fit-try")
        with gr.Column(min_width=260):
            result = gr.HTML(elem_id="fit-result", elem_classes="hm-result")

    own: dict[str, Any] = {"js": SENDS_SECRET, **PRIVATE}
    tab.select(list_scorers, [page, chosen], chosen, **own)
    upload.upload(_take_table, upload, [table, essays, marks, name, uploaded], **PRIVATE)
    rubric.upload(_take_rubric, [rubric, phrases], phrases, **PRIVATE, **MODEL_QUEUE)
    changes = [part.change for part in (uploaded, essays, marks, out_of, grades, phrases)]
    gr.on(changes, None, summary, notice, js=_NOTICES_CHANGE, **PRIVATE)
    submit.click(None, None, [summary, notice, result], js="() => ['', '', '']", **PRIVATE)
    inputs = [page, table, name, essays, marks, out_of, grades, phrases]
    submit.click(fit, inputs, [summary, chosen], show_progress_on=summary, **own, **MODEL_QUEUE)
    gr.on([essay.input, chosen.input], None, None, result, js="() => ''", **PRIVATE)
    trial.click(try_out, [page, chosen, essay], result, **own, **MODEL_QUEUE)


def _total(typed: str) -> float | None:
    try:
        return float(typed.replace(",", ".")) if typed.strip() else None
    except ValueError as error:
        raise InputError(f"“Out of” takes a number, not “{typed}”.") from error
