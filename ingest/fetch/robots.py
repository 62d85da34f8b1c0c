"""robots.txt, by RFC 9309."""

import asyncio
import logging
import time
from collections import defaultdict

from protego import Protego
from w3lib.encoding import html_to_unicode

from ingest.core.errors import PermanentError, TransientError
from ingest.core.urls import resolve_url, try_resolve_url
from ingest.core.web import KeyValueStore, NotFetched
from ingest.fetch.client import RedirectChain, SiteClient
from ingest.fetch.errors import cut_off, status_error
from ingest.fetch.throttle import Throttle
from ingest.fetch.transport import ROBOT

MAX_BYTES = 2**20
KEPT_FOR = 30 * 86400.0
"""How long the last good copy stands in for a file that cannot be had."""
_FRESH_FOR = 3600.0
_FAILURE_CACHED_FOR = 60.0

log = logging.getLogger(__name__)


class Robots:
    """The file of each origin, requested once however many pages wait for it."""

    def __init__(self, client: SiteClient, throttle: Throttle, saved: KeyValueStore) -> None:
        self._client = client
        self._throttle = throttle
        self._saved = saved
        self._locks: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._known: dict[str, tuple[float, Protego | str]] = {}
        """By address: when to ask again, and the file or why there is none."""

    async def refusal(self, url: str) -> NotFetched | None:
        if (await self._rules(url)).can_fetch(url, ROBOT):
            return None
        return NotFetched(url, "robots", f"robots.txt forbids it. To let it in, allow it for `{ROBOT}` there")

    async def sitemaps(self, url: str) -> list[str]:
        urls = (try_resolve_url(line, resolve_url("/", url)) for line in (await self._rules(url)).sitemaps)
        return list(dict.fromkeys(filter(None, urls)))

    async def _rules(self, url: str) -> Protego:
        """Raises a TransientError while the file cannot be had, because then nothing may be fetched."""
        address = resolve_url("/robots.txt", url)
        async with self._locks[address]:
            if address not in self._known or self._known[address][0] < time.monotonic():
                outcome = await self._load(address)
                lasts = _FAILURE_CACHED_FOR if isinstance(outcome, str) else _FRESH_FOR
                self._known[address] = time.monotonic() + lasts, outcome
        outcome = self._known[address][1]
        if isinstance(outcome, str):
            raise TransientError(outcome)
        return outcome

    async def _load(self, address: str) -> Protego | str:
        try:
            text = await self._download(address)
        except TransientError as error:
            saved_at, _, text = (self._saved.read(address) or "0").partition("\n")
            if abs(time.time() - float(saved_at)) > KEPT_FOR:
                return f"Nothing may be fetched while robots.txt cannot be read. {error}"
            text = text.removeprefix("\ufeff")  # version 0.1 stored the file with its byte order mark
            log.warning("Using the last good copy of %s. %s", address, error)
        else:
            self._saved.write(address, f"{time.time():.0f}\n{text}")
        robots = Protego.parse(text)
        self._throttle.set_crawl_delay(address, robots.crawl_delay(ROBOT) or 0.0)
        return robots

    async def _download(self, address: str) -> str:
        """A file that is not there, as opposed to one that cannot be reached, has no rules."""
        try:
            reply = await self._client.get(RedirectChain(address), lambda _: MAX_BYTES)
        except PermanentError as error:
            log.warning("Going on without robots.txt. %s", error)
            return ""
        if isinstance(reply, NotFetched):
            log.warning("Going on without %s: %s", address, reply.reason)
            return ""
        if reply.status in (408, 429) or reply.status >= 500:
            raise status_error(address, reply.status, reply.body)
        if reply.status >= 300:
            return ""
        if reply.end == "cut_off":
            raise cut_off(address)
        body = reply.body.rpartition(b"\n")[0] if reply.end == "too_large" else reply.body
        _, text = html_to_unicode(reply.content_type, body)
        return text.replace("\0", "")  # PostgreSQL cannot store one
