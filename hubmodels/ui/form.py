"""The layout that every tab shares: an essay on the left, what the models say beside and below it."""

from collections.abc import Callable, Collection, Iterator, Mapping
from typing import NamedTuple

import gradio as gr

from hubmodels.assessment.assessor import Assessor
from hubmodels.assessment.records import Assessment
from hubmodels.classroom.marking.background import MODEL_LOCK
from hubmodels.core.errors import HubmodelsError
from hubmodels.core.scales import CAREFUL_NOTICE, MODES
from hubmodels.documents import Document
from hubmodels.reports.markup import warnings_html
from hubmodels.ui.examples import EXAMPLES
from hubmodels.ui.transfers import MODEL_QUEUE, PRIVATE, STATE_SECONDS

_STALE = '<p class="hm-stale" role="status">You have changed the text. These results are for the earlier one.</p>'
# It runs in the browser, on every key.
_NOTICES_CHANGE = f"(text, checked) => (checked && text !== checked ? {_STALE!r} : '')"


class Panels(NamedTuple):
    """`copy` is a text to offer for copying. The next request is told of `record`."""

    beside: str
    below: str = ""
    copy: str = ""
    record: Assessment | None = None


class Request(NamedTuple):
    text: str
    mode: str
    last: Assessment | None
    effort: str = "quick"


# An iterator shows each part as soon as it is ready.
Respond = Callable[[Request], Panels | Iterator[Panels]]


def essay_form(
    name: str,
    about: str,
    button: str,
    respond: Respond,
    *,
    has_modes: bool = False,
    examples: Mapping[str, str] = EXAMPLES,
) -> None:
    """`name` is the start of the elements' ids."""
    gr.Markdown(about)
    with gr.Column(elem_classes="hm-results"):
        with gr.Row():
            with gr.Column(min_width=260):
                essay = gr.Textbox("", label="Essay", lines=8, max_lines=16, elem_id=f"{name}-essay")
                info = "Minimal makes only confident corrections. Fluent rewrites more, and is wrong more often."
                mode = gr.Radio(
                    list(MODES), value=MODES[0], label="Mode", info=info, visible=has_modes, elem_id=f"{name}-mode"
                )
                careful = gr.Checkbox(
                    label="Careful", info=CAREFUL_NOTICE, visible=has_modes, elem_id=f"{name}-careful"
                )
                submit = gr.Button(button, variant="primary", elem_id=f"{name}-submit")
                gr.Examples(
                    [[text] for text in examples.values()],
                    essay,
                    label="Made-up examples",
                    example_labels=list(examples),
                    api_visibility="private",
                )
            with gr.Column(min_width=260):
                notice = gr.HTML(elem_id=f"{name}-notice")
                beside = gr.HTML(elem_id=f"{name}-beside", elem_classes="hm-result")
        below = gr.HTML(elem_id=f"{name}-below", elem_classes="hm-result")
        copy = gr.Textbox(
            label="Corrected text", buttons=["copy"], visible=False, elem_id=f"{name}-copy", elem_classes="hm-result"
        )
    checked = gr.Textbox("", visible="hidden")
    last = gr.State(time_to_live=STATE_SECONDS)

    def handle(text: str, mode: str, is_careful: bool, last: Assessment | None) -> Iterator[tuple[object, ...]]:
        for panels in _responses(respond, Request(text or "", mode, last, "careful" if is_careful else "quick")):
            offered = gr.Textbox(panels.copy, visible=bool(panels.copy))
            yield panels.beside, panels.below, offered, text, panels.record or last

    outputs = [beside, below, copy, checked, last]
    submit.click(handle, [essay, mode, careful, last], outputs, show_progress_on=beside, **PRIVATE, **MODEL_QUEUE)
    gr.on([essay.change, checked.change], None, [essay, checked], notice, js=_NOTICES_CHANGE, **PRIVATE)
    keep_in_view(beside, submit)


def keep_in_view(result: gr.HTML, submit: gr.Button) -> None:
    """On a phone the result is under the form, where a visitor would not see that anything had happened."""
    script = f"""() => {{ setTimeout(() => {{
        const result = document.getElementById("{result.elem_id}");
        if (result.innerText.trim() && result.getBoundingClientRect().top > 0.6 * innerHeight) result.scrollIntoView();
    }}, 100); }}"""
    gr.on([submit.click, result.change], None, js=script, **PRIVATE)


def _responses(respond: Respond, request: Request) -> Iterator[Panels]:
    """The lock is never held over a yield, after which Gradio may go on in another thread."""
    try:
        with MODEL_LOCK:
            found = respond(request)
        steps = iter([found] if isinstance(found, Panels) else found)
        while True:
            with MODEL_LOCK:
                panels = next(steps, None)
            if panels is None:
                return
            yield panels
    except HubmodelsError as error:
        yield Panels(warnings_html([str(error)]))


def assess_one(
    assessor: Assessor, text: str, only: Collection[str], mode: str = MODES[0], effort: str = "quick"
) -> Assessment:
    return next(assessor.assess([Document("1", text)], only, mode, effort))
