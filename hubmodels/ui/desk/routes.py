"""The desk's addresses on Gradio's server."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from importlib.resources import files
from typing import Any
from urllib.parse import quote

from pydantic import ValidationError
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from hubmodels.classroom.storage.database import GoneError, to_json
from hubmodels.core.errors import HubmodelsError, InputError
from hubmodels.ui.desk import assignments, classes, importing, reviewing  # noqa: F401 - They fill CALLS.
from hubmodels.ui.desk.access import Access
from hubmodels.ui.desk.calls import CALLS, Download

STATIC = files("hubmodels.ui.desk") / "static"
_MAX_CALL_BYTES = 1_000_000
_SWEEP_SECONDS = 60
_NOT_STORED = {"Cache-Control": "no-store"}


def server_options(access: Access) -> dict[str, Any]:
    """For the FastAPI app that Gradio makes."""
    scripts = {path.name: path for path in STATIC.iterdir() if path.name.endswith(".js")}

    async def script(request: Request) -> Response:
        if (path := scripts.get(request.path_params["name"])) is None:
            return Response(status_code=404)
        return Response(path.read_bytes(), media_type="text/javascript", headers={"Cache-Control": "no-cache"})

    async def answer(request: Request) -> Response:
        """A file comes as the body, with the other arguments in the query. Anything else comes as JSON."""
        if not await request.app.is_authenticated(request):
            return _json({"error": "Reload the page, and sign in again."}, 401)
        # Another site's page cannot send this header unasked.
        function, page = CALLS.get(request.path_params["name"]), request.headers.get("x-desk-page")
        if function is None or page is None:
            return Response(status_code=404)
        try:
            desk = await run_in_threadpool(access.desk, request.headers, page)
            if request.query_params:
                arguments = {**request.query_params, "content": await _body(request, access.max_upload_bytes)}
            else:
                arguments = _arguments(await _body(request, _MAX_CALL_BYTES))
            return await run_in_threadpool(_response, lambda: function(desk, **arguments))
        except HubmodelsError as error:
            return _json({"error": str(error)}, 410 if isinstance(error, GoneError) else 400)

    async def leave(request: Request) -> Response:
        access.leave(request.headers.get("x-desk-page", ""))
        return Response(status_code=204)

    async def sweep() -> None:
        while True:
            await asyncio.sleep(_SWEEP_SECONDS)
            access.sweep()

    @asynccontextmanager
    async def lifespan(app: object) -> AsyncIterator[None]:
        sweeping = asyncio.create_task(sweep())
        yield
        sweeping.cancel()

    routes = [
        Route("/desk/static/{name}", script),
        Route("/desk/call/{name}", answer, methods=["POST"]),
        Route("/desk/leave", leave, methods=["POST"]),
    ]
    return {"routes": routes, "lifespan": lifespan}


async def _body(request: Request, limit: int) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise InputError(f"That is over the limit of {limit // 10**6:,} MB.")
    return bytes(body)


def _arguments(body: bytes) -> dict[str, Any]:
    try:
        return dict(json.loads(body))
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
