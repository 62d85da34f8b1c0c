"""Every refusal is `{"detail": "cause and remedy"}`, or a page that says the same to a browser."""

import logging

from fastapi import Request
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse, Response

from ingest.app.services import StateError
from ingest.app.triggers import RefusedError, RejectReason
from ingest.core.errors import ConfigError, IngestError
from ingest.server.dashboard.rendering import render_error
from ingest.server.web.auth import wants_a_page

HANDLED = (HTTPException, RefusedError, RequestValidationError, StateError, IngestError, Exception)
_STATUS: dict[RejectReason, int] = {
    "invalid": 422,
    "unknown": 404,
    "left_out": 422,
    "paused": 409,
    "broken": 409,
    "crowded": 429,
}

log = logging.getLogger(__name__)


async def explain(request: Request, error: Exception) -> Response:
    status, detail = _status_and_detail(request, error)
    headers = error.headers if isinstance(error, HTTPException) else None
    if wants_a_page(request):
        return render_error(status, detail, headers)
    return JSONResponse({"detail": detail}, status, headers)


def _status_and_detail(request: Request, error: Exception) -> tuple[int, str]:
    match error:
        case HTTPException():
            return error.status_code, error.detail
        case RefusedError():
            return _STATUS[error.reason], str(error)
        case RequestValidationError():
            return 422, _what_is_malformed(error)
        case StateError():
            log.warning("%s", error)
            return 503, "The state database cannot be used now. Try again; the server's log has the cause."
        case IngestError():
            log.warning("%s", error)
            return 409 if isinstance(error, ConfigError) else 503, str(error)
    log.error("%s %s failed with %s", request.method, request.url.path, type(error).__name__)
    log.debug("The details:", exc_info=error)
    return 500, "The request failed unexpectedly. For the details, serve with INGEST_DEBUG=1."


def _what_is_malformed(error: RequestValidationError) -> str:
    first = error.errors()[0]
    if first["type"] == "json_invalid" or (first["loc"] == ("body",) and first["type"] != "value_error"):
        return "The body is not a JSON object. Send one, with the header `Content-Type: application/json`."
    keys = [key for key in first["loc"][1:] if isinstance(key, str)]
    place = f"`{keys[-1]}`" if keys else "The body"
    return f"{place} is not valid: {first['msg'].removeprefix('Value error, ')}."
