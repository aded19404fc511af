"""What Gradio's events share. No upload stays on the server's disk, where another visitor might reach it."""

import functools
from collections.abc import Callable, Sequence
from datetime import datetime
from html import escape
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

import gradio as gr
from gradio.routes import App

from hubmodels.classroom.marking.background import MODEL_LOCK
from hubmodels.core.errors import HubmodelsError

Files = dict[str, bytes]
Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
# The tabs' events return pages or work on one visitor's state, so they are no use as routes.
PRIVATE: dict[str, Any] = {"api_visibility": "private"}
# One queue for all tabs, since they share the models.
MODEL_QUEUE: dict[str, Any] = {"concurrency_id": "models", "concurrency_limit": 1}
# What Gradio keeps for a page goes when the page closes, or after this long without use.
STATE_SECONDS = 4 * 3600


def forget_closed_pages(app: App) -> None:
    """Gradio would keep every text that a page sent or was shown, until 10,000 later pages had come."""
    sessions = app.state_holder
    with sessions.lock:
        for key, session in list(sessions.session_data.items()):
            idle = datetime.now() - sessions.time_last_used.get(key, datetime.now())
            if session.is_closed or idle.total_seconds() > STATE_SECONDS:
                del sessions.session_data[key]
                sessions.time_last_used.pop(key, None)


def taken(uploads: Sequence[str] | str | None) -> Files:
    """Moves uploads into memory."""
    files = Files()
    paths = list(map(Path, [uploads] if isinstance(uploads, str) else uploads or ()))
    for path in paths:
        name = path.name if path.name not in files else f"{len(files)}/{path.name}"
        files[name] = path.read_bytes()
    for path in paths:
        path.unlink(missing_ok=True)
    return files


def with_models(handler: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Takes turns with the marking of classes, and shows its errors without a traceback."""

    @functools.wraps(handler)
    def guarded(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        try:
            with MODEL_LOCK:
                return handler(*args, **kwargs)
        except HubmodelsError as error:
            raise gr.Error(escape(str(error)), duration=None, print_exception=False) from error

    return guarded
