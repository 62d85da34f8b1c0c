"""Checks each request's size, rate and credentials before any route sees it.

A path that is not named here needs the main token.
"""

import asyncio
import math
import time
from collections import OrderedDict
from collections.abc import Callable
from typing import NamedTuple
from urllib.parse import parse_qs, urlencode

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ingest.server.dashboard.rendering import render_error
from ingest.server.settings import Settings
from ingest.server.web.credentials import Caller, csrf_token, identify, same

LARGEST_BODY = 256 * 1024
_BODY_SECONDS = 10.0
_OWNERS = {Caller.OWNER, Caller.BROWSER}
_READING = ("/search", "/retrieval", "/mcp", "/mcp/")
_CALLERS = {
    "/login": set(Caller),
    "/chat": {*_OWNERS, Caller.WIDGET},
    "/slack": {Caller.SLACK},
    **{path: {*_OWNERS, Caller.READER} for path in _READING},
}
_DIFY_BAD_HEADER, _DIFY_BAD_KEY = 1001, 1002
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; frame-ancestors 'none'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}
_MOST_REMEMBERED = 10_000


class Rate(NamedTuple):
    burst: int
    per_second: float


RATES = {
    Caller.OWNER: Rate(1000, 50),
    Caller.BROWSER: Rate(200, 20),
    Caller.READER: Rate(200, 20),
    Caller.SLACK: Rate(60, 2),
    Caller.WIDGET: Rate(20, 0.5),
    Caller.ANONYMOUS: Rate(20, 0.5),
}


class AuthMiddleware:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app, self._settings = app, settings
        self._limiter = RequestLimiter()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        request, is_static = Request(scope, receive), scope["path"].startswith("/static/")

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                caching = {"Cache-Control": "no-cache" if is_static else "no-store"}
                MutableHeaders(scope=message).update(_HEADERS | caching)
            await send(message)

        app = self._app
        try:
            body = await _read_body(request)
            if not is_static and scope["path"] != "/healthz":
                self._admit(request, body)
            receive = _replaying(body, receive)
        except HTTPException as refusal:
            app = _refusing(request, refusal)
        except ClientDisconnect:
            return None
        return await app(scope, receive, send_with_headers)

    def _admit(self, request: Request, body: bytes) -> None:
        caller, path = identify(request, body, self._settings), request.scope["path"]
        address = request.client.host if request.client else ""
        if wait := math.ceil(self._limiter.wait_needed(caller, address)):
            raise HTTPException(429, f"Too many requests. Try again in {wait} s.", {"Retry-After": str(wait)})
        if caller not in _CALLERS.get(path, _OWNERS):
            raise HTTPException(401, self._how_to_get_in(path), {"WWW-Authenticate": "Bearer"})
        if "\0" in path or b"%00" in request.scope["query_string"]:
            raise HTTPException(400, "The address has a NUL character in it. Take it out.")
        if caller is Caller.BROWSER and request.method not in ("GET", "HEAD") and path != "/login":
            sent = (
                request.headers.get("X-CSRF-Token") or parse_qs(body.decode("latin-1")).get("csrf", [""])[0]
            )
            if not same(sent, csrf_token(request, self._settings.token)):
                raise HTTPException(
                    403, "This form is not from your session. Reload the page, and try again."
                )

    def _how_to_get_in(self, path: str) -> str:
        if path != "/slack":
            return "The token is missing or wrong. Send the header `Authorization: Bearer TOKEN`."
        if self._settings.slack_secret:
            return "The signature is wrong or over 5 minutes old. Check SLACK_SIGNING_SECRET and the clock."
        return "Slack is not set up. Set SLACK_SIGNING_SECRET, and start the server again."


async def _read_body(request: Request) -> bytes:
    body = bytearray()
    try:
        async with asyncio.timeout(_BODY_SECONDS):
            async for piece in request.stream():
                body += piece
                if len(body) > LARGEST_BODY:
                    raise HTTPException(413, f"The body is over {LARGEST_BODY // 1024} KB. Send less.")
    except TimeoutError:
        raise HTTPException(408, f"The body took over {_BODY_SECONDS:g} s to arrive. Try again.") from None
    return bytes(body)


def _replaying(body: bytes, receive: Receive) -> Receive:
    unread: list[Message] = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return unread.pop() if unread else await receive()

    return replay


def wants_a_page(request: Request) -> bool:
    return "text/html" in request.headers.get("Accept", "")


def _refusing(request: Request, refusal: HTTPException) -> Response:
    if request.scope["path"] == "/retrieval" and refusal.status_code == 401:
        scheme, _, key = request.headers.get("Authorization", "").partition(" ")
        code = _DIFY_BAD_KEY if scheme.lower() == "bearer" and key.strip() else _DIFY_BAD_HEADER
        return JSONResponse({"error_code": code, "error_msg": refusal.detail}, 401, refusal.headers)
    if not wants_a_page(request) or request.scope["path"] in ("/chat", "/slack", *_READING):
        return JSONResponse({"detail": refusal.detail}, refusal.status_code, refusal.headers)
    if refusal.status_code != 401:
        return render_error(refusal.status_code, refusal.detail, refusal.headers)
    page = _page_to_return_to(request)
    return RedirectResponse(f"/login?{urlencode({'next': page})}" if page != "/" else "/login", 303)


def _page_to_return_to(request: Request) -> str:
    """Where to go after signing in. A form is not sent again, so for one this is the page that it was on."""
    if request.method == "GET":
        wanted: bytes = request.scope["raw_path"] + b"?" + request.scope["query_string"]
        return wanted.decode("latin-1").rstrip("?")
    return "/" + "".join(request.headers.get("Referer", "").split("/", 3)[3:])


class RequestLimiter:
    """A token bucket for each kind of caller at each address, so that nobody uses up another's allowance."""

    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self._now = now
        self._buckets: OrderedDict[tuple[Caller, str], tuple[float, float]] = OrderedDict()

    def wait_needed(self, caller: Caller, address: str) -> float:
        """The seconds that the caller must wait.

        0 means that the request may go ahead, and has been counted.
        """
        rate, now = RATES[caller], self._now()
        tokens, then = self._buckets.pop((caller, address), (rate.burst, now))
        tokens = min(rate.burst, tokens + (now - then) * rate.per_second)
        self._buckets[caller, address] = (tokens - 1 if tokens >= 1 else tokens, now)
        if len(self._buckets) > _MOST_REMEMBERED:
            self._buckets.popitem(last=False)
        return max(0.0, 1 - tokens) / rate.per_second
