"""The desk's addresses on Gradio's server."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any
from urllib.parse import quote

from gradio.routes import App
from pydantic import ValidationError
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from hubmodels.classroom.storage.database import GoneError, to_json
from hubmodels.core.errors import HubmodelsError, InputError
from hubmodels.ui.desk import (  # noqa: F401 - They fill CALLS.
    assignments,
    class_table,
    classes,
    grading,
    importing,
    pages,
    panels,
    questions,
    reviewing,
    rubrics,
    scorers,
    settings,
    task,
)
from hubmodels.ui.desk.access import Access, LockedError
from hubmodels.ui.desk.calls import CALLS, Download
from hubmodels.ui.transfers import forget_closed_pages

STATIC = Path(__file__).with_name("static")
_MAX_CALL_BYTES = 1_000_000
_SWEEP_SECONDS = 5
_STATUSES: dict[type[HubmodelsError], int] = {LockedError: 401, GoneError: 410}
_NOT_STORED = {"Cache-Control": "no-store"}


def server_options(access: Access) -> dict[str, Any]:
    """For the FastAPI app that Gradio makes."""
    scripts = {path.relative_to(STATIC).as_posix(): path for path in STATIC.rglob("*.js")}

    async def script(request: Request) -> Response:
        if (path := scripts.get(request.path_params["name"])) is None:
            return Response(status_code=404)
        return Response(path.read_bytes(), media_type="text/javascript", headers={"Cache-Control": "no-cache"})

    async def enter(request: Request) -> Response:
        is_valid = access.redeem(request.path_params["ticket"])
        return RedirectResponse(f"/{access.home}" if is_valid else "/")

    async def answer(request: Request) -> Response:
        if not await request.app.is_authenticated(request):
            return _json({"error": "Open hubmodels in another tab, and sign in again."}, 401)
        function = CALLS.get(request.path_params["name"])
        # Another site's page cannot send this header unasked.
        if function is None or "x-desk-page" not in request.headers:
            return Response(status_code=404)
        try:
            desk = await run_in_threadpool(access.desk, request.headers)
            arguments = await _arguments(request, access.max_upload_bytes)
            return await run_in_threadpool(_response, lambda: function(desk, **arguments))
        except HubmodelsError as error:
            return _json({"error": str(error)}, _STATUSES.get(type(error), 400))

    async def leave(request: Request) -> Response:
        access.leave(request.headers.get("x-desk-page", ""))
        return Response(status_code=204)

    async def sweep(app: App) -> None:
        while True:
            await asyncio.sleep(_SWEEP_SECONDS)
            access.sweep()
            forget_closed_pages(app)

    @asynccontextmanager
    async def lifespan(app: App) -> AsyncIterator[None]:
        sweeping = asyncio.create_task(sweep(app))
        yield
        sweeping.cancel()

    routes = [
        Route("/desk/static/{name:path}", script),
        Route("/desk/enter/{ticket}", enter),
        Route("/desk/call/{name}", answer, methods=["POST"]),
        Route("/desk/leave", leave, methods=["POST"]),
    ]
    return {"routes": routes, "lifespan": lifespan}


async def _arguments(request: Request, max_upload_bytes: int) -> dict[str, Any]:
    """The body is JSON. In an upload that takes one line, and the file follows as `content`."""
    is_upload = request.headers.get("content-type") == "application/octet-stream"
    limit = max_upload_bytes if is_upload else _MAX_CALL_BYTES
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise InputError(f"That is over the limit of {limit // 10**6:,} MB.")
    try:
        if not is_upload:
            return dict(json.loads(body))
        end = body.index(b"\n", 0, _MAX_CALL_BYTES)
        return dict(json.loads(body[:end]), content=bytes(memoryview(body)[end + 1 :]))
    except (ValueError, TypeError) as error:
        raise InputError("The page sent something that is not a call. Reload it.") from error


def _response(job: Callable[[], object]) -> Response:
    try:
        result = job()
    except ValidationError as error:
        raise InputError(f"That cannot be saved. {error.errors()[0]['msg']}.") from error
    if not isinstance(result, Download):
        return _json(result, 200)
    about = quote(json.dumps({"name": result.name, "notes": result.notes}))
    return Response(result.content, media_type="application/octet-stream", headers=_NOT_STORED | {"X-Desk-File": about})


def _json(value: object, status: int) -> Response:
    return Response(to_json(value), status, _NOT_STORED, "application/json")
