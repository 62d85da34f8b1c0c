"""The scripts, styles and data that a page asks for while it is rendered."""

import asyncio
from collections.abc import Mapping

from ingest.core.urls import Hosts, host_of, resolve_url
from ingest.fetch.client import RedirectChain
from ingest.fetch.errors import too_large
from ingest.fetch.throttle import Throttle
from ingest.fetch.transport import MAX_PAGE_BYTES, HttpResponse, Transport

_AT_ONCE = 12
_CACHE_BYTES = 32 * 2**20
_SET_BY_THE_TRANSPORT = ("host", "content-length", "connection", "user-agent")


class Subresources:
    """They are not throttled, and may come from a public CDN, as for any visitor."""

    def __init__(self, transport: Transport, throttle: Throttle, hosts: Hosts) -> None:
        self._transport = transport
        self._throttle = throttle
        self._hosts = hosts
        self._slots = asyncio.Semaphore(_AT_ONCE)
        self._cache: dict[str, HttpResponse] = {}
        self._room = _CACHE_BYTES
        self.user_agent = transport.user_agent

    def is_own(self, url: str) -> bool:
        return url.startswith("http") and self._hosts.owns(resolve_url(url))

    async def static(self, url: str, headers: Mapping[str, str]) -> HttpResponse:
        """A script or a style sheet, which most pages of a site share."""
        reply = self._cache.get(url) or await self.request("GET", url, headers, None)
        is_good = reply.status == 200 and reply.end == "whole"
        may_keep = "no-store" not in reply.headers.get("cache-control", "")
        if is_good and may_keep and url not in self._cache and len(reply.body) <= self._room:
            self._cache[url] = reply
            self._room -= len(reply.body)
        return reply

    async def request(
        self, method: str, url: str, headers: Mapping[str, str], content: bytes | None
    ) -> HttpResponse:
        """Redirects are followed here, so that each hop's address is checked."""
        chain = RedirectChain(resolve_url(url))
        headers = {name: value for name, value in headers.items() if name not in _SET_BY_THE_TRANSPORT}
        while True:
            async with self._slots:
                reply = await self._transport.send(
                    chain.url, lambda _: MAX_PAGE_BYTES, headers, method=method, content=content
                )
            if reply.location is None:
                break
            chain.move(reply.location, permanent=False)
            if host_of(chain.url) != host_of(reply.url):
                headers = {}
            if reply.status not in (307, 308):
                method, content = "GET", None
        if self._hosts.owns(reply.url):
            await self._throttle.obey_retry_after(reply.url, reply.status, reply.headers)
        if reply.status == 200 and reply.end == "too_large":
            raise too_large(reply.url, MAX_PAGE_BYTES)
        return reply
