"""Answers the requests of one page in the browser."""

import asyncio
import contextlib
import logging

from playwright.async_api import Error, Request, Route
from w3lib.encoding import html_to_unicode

from ingest.core.errors import PermanentError, TransientError
from ingest.core.urls import try_resolve_url
from ingest.fetch import media
from ingest.fetch.errors import status_error
from ingest.fetch.subresources import Subresources
from ingest.fetch.transport import HttpResponse

MAX_REQUESTS = 500
_STATIC = ("script", "stylesheet")
_NEEDED_FOR_TEXT = (*_STATIC, "xhr", "fetch")
_TRANSFER_HEADERS = ("content-encoding", "content-length", "transfer-encoding", "connection", "alt-svc")

log = logging.getLogger(__name__)


class RequestInterceptor:
    """The page never leaves its address: a navigation is noted in `destination`, and answered with 204."""

    def __init__(self, document: HttpResponse, subresources: Subresources) -> None:
        self._document = document
        self._subresources = subresources
        self._is_served = self._is_stopped = False
        self._requests = 0
        self.own_requests = 0
        self._open: dict[asyncio.Task[None], Request] = {}
        self.read_only = False
        self.destination: str | None = None
        self.failure: str | None = None
        """Why a script or some data of the site's own did not come."""

    @property
    def pending(self) -> bool:
        return bool(self._open)

    @property
    def pending_own(self) -> bool:
        return any(self._subresources.is_own(request.url) for request in self._open.values())

    async def answer(self, route: Route) -> None:
        task = asyncio.create_task(self._answer(route))
        self._open[task] = route.request
        task.add_done_callback(self._open.pop)

    async def stop(self) -> None:
        self._is_stopped = True
        for task in self._open:
            task.cancel()
        await asyncio.gather(*self._open, return_exceptions=True)

    async def _answer(self, route: Route) -> None:
        with contextlib.suppress(Error):  # the page may give up a request that is under way
            if route.request.is_navigation_request():
                await self._navigate(route)
            elif not self._is_stopped and (reply := await self._load(route.request)):
                await route.fulfill(status=reply.status, headers=_headers(reply), body=reply.body)
            else:
                await route.abort()

    async def _navigate(self, route: Route) -> None:
        request = route.request
        if not self._is_served:
            self._is_served = True
            headers = _headers(self._document) | {"content-type": _document_type(self._document)}
            headers.pop("content-disposition", None)
            await route.fulfill(headers=headers, body=self._document.body)
            return
        is_visit = request.frame.parent_frame is None and request.method == "GET"
        if is_visit and try_resolve_url(request.url) not in ("", self._document.url):
            self.destination = self.destination or request.url
        await route.fulfill(status=204)

    async def _load(self, request: Request) -> HttpResponse | None:
        if request.resource_type not in _NEEDED_FOR_TEXT or (self.read_only and request.method != "GET"):
            return None
        self._requests += 1
        self.own_requests += self._subresources.is_own(request.url)
        if self._requests > MAX_REQUESTS:
            self.failure = f"It made over {MAX_REQUESTS} requests"
            return None
        url, headers = request.url, await request.all_headers()
        try:
            if request.resource_type in _STATIC:
                reply = await self._subresources.static(url, headers)
            else:
                reply = await self._subresources.request(
                    request.method, url, headers, request.post_data_buffer
                )
        except PermanentError as error:
            log.info("Not loaded for %s: %s", self._document.url, error)
            return None
        except TransientError as error:
            self._note_failure(request, str(error))
            return None
        if reply.status == 429 or reply.status >= 500:
            self._note_failure(request, str(status_error(url, reply.status, b"")))
        elif reply.end == "cut_off":
            self._note_failure(request, f"{url} broke off before its end")
        return reply

    def _note_failure(self, request: Request, reason: str) -> None:
        if request.resource_type != "stylesheet" and self._subresources.is_own(request.url):
            self.failure = self.failure or reason


def _headers(reply: HttpResponse) -> dict[str, str]:
    headers = {name: value for name, value in reply.headers.items() if name not in _TRANSFER_HEADERS}
    if "set-cookie" in headers:
        headers["set-cookie"] = "\n".join(reply.headers.get_list("set-cookie"))
    return headers


def _document_type(document: HttpResponse) -> str:
    """Chromium guesses any charset but UTF-8, so that one is stated for it."""
    encoding, _ = html_to_unicode(document.content_type, document.body)
    return media.with_charset(media.HTML, "charset=utf-8" if encoding == "utf-8" else document.content_type)
