"""GET on a site's own hosts: throttled, retried, and checked again at every redirect."""

import asyncio
import random
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

import httpx

from ingest.core.errors import PermanentError
from ingest.core.urls import Hosts, InvalidUrlError, host_of, resolve_url
from ingest.core.web import NotFetched, Redirect, Validators
from ingest.fetch.errors import ConnectionFailedError
from ingest.fetch.throttle import LONGEST_WAIT, Throttle
from ingest.fetch.transport import HttpResponse, SizeLimit, Transport
from ingest.vendors.http import retry_after

MAX_REDIRECTS = 10
BACKOFF = (0.5, 1.5)
"""Seconds before each quick retry. Longer waits are the retry schedule's job."""
_MOST_FUTILE_RETRIES = 100
"""After so many in a row, the failures are no passing hitches, and more requests would only load the host."""
_WORTH_A_RETRY = frozenset({408, 429, 500, 502, 503, 504, 520, 521, 522, 523, 524})

UrlFilter = Callable[[str], Awaitable[NotFetched | None]]
"""Why a URL may not be requested, if it may not."""


@dataclass
class RedirectChain:
    """The hops from the address that was asked for to the present one."""

    url: str
    redirect: Redirect | None = None
    earlier: list[str] = field(default_factory=list)
    cookies: httpx.Cookies = field(default_factory=httpx.Cookies)
    """They last for one chain, so that one page's language or currency never affects the next."""

    def move(self, location: str, *, permanent: bool) -> None:
        self.earlier.append(self.url)
        try:
            self.url = resolve_url(location, self.url)
        except InvalidUrlError:
            raise PermanentError(
                f"{self.url} redirects to {location[:200]!r}, which is no web address. Exclude it"
            ) from None
        # A page may send us back to itself once, with a cookie.
        if len(self.earlier) > MAX_REDIRECTS or self.earlier.count(self.url) > 1:
            raise PermanentError(
                f"{self.earlier[0]} redirects in a loop, or over {MAX_REDIRECTS} times. Mend or exclude it"
            )
        self.redirect = "permanent" if permanent and self.redirect != "temporary" else "temporary"
        if self.url == self.earlier[0]:
            self.redirect = None


class SiteClient:
    def __init__(self, transport: Transport, throttle: Throttle, hosts: Hosts) -> None:
        self._transport = transport
        self._throttle = throttle
        self._hosts = hosts
        self._futile_retries = 0

    async def get(
        self,
        chain: RedirectChain,
        limit: SizeLimit,
        url_filter: UrlFilter | None = None,
        validators: Validators | None = None,
    ) -> HttpResponse | NotFetched:
        """The reply at the end of the chain, whatever its status."""
        while True:
            if refusal := self.foreign(chain.url) or (await url_filter(chain.url) if url_filter else None):
                return replace(refusal, redirect=chain.redirect)
            reply = await self._with_retries(chain, limit, _conditions(chain.url, validators))
            if reply.location is None:
                return reply
            chain.move(reply.location, permanent=reply.status in (301, 308))

    def foreign(self, url: str) -> NotFetched | None:
        if self._hosts.owns(url):
            return None
        reason = f"it leads to another host. Add {host_of(url)} to `hosts` if that is part of the site"
        return NotFetched(url, "other_host", reason)

    async def _with_retries(
        self, chain: RedirectChain, limit: SizeLimit, headers: Mapping[str, str]
    ) -> HttpResponse:
        backoffs = BACKOFF if self._futile_retries < _MOST_FUTILE_RETRIES else ()
        for number, backoff in enumerate(backoffs):
            with suppress(ConnectionFailedError):
                if not _is_worth_a_retry(reply := await self._once(chain, limit, headers)):
                    if number:
                        self._futile_retries = 0
                    return reply
            self._futile_retries += 1
            await asyncio.sleep(backoff * random.uniform(0.5, 1))
        reply = await self._once(chain, limit, headers)
        if backoffs and not _is_worth_a_retry(reply):
            self._futile_retries = 0
        return reply

    async def _once(self, chain: RedirectChain, limit: SizeLimit, headers: Mapping[str, str]) -> HttpResponse:
        async with self._throttle.turn(chain.url):
            reply = await self._transport.send(chain.url, limit, headers, cookies=chain.cookies)
            # Still holding the slot, or the next request would start before the pause does.
            await self._throttle.obey_retry_after(chain.url, reply.status, reply.headers)
            if reply.status == 200:
                await self._throttle.observe(chain.url, reply.latency)
        return reply


def _is_worth_a_retry(reply: HttpResponse) -> bool:
    if reply.status == 200:
        return reply.end == "cut_off"
    return reply.status in _WORTH_A_RETRY and (retry_after(reply.headers) or 0) <= LONGEST_WAIT


def _conditions(url: str, validators: Validators | None) -> dict[str, str]:
    if validators is None or validators.url != url:
        return {}
    headers = {"If-None-Match": validators.etag, "If-Modified-Since": validators.last_modified}
    return {
        name: value for name, value in headers.items() if value and value.isascii() and value.isprintable()
    }
