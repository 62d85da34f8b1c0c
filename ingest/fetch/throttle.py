"""Each host's request rate: that of the site file, unless the host asks for less or slows down."""

import math
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass

from ingest.config.schema import FetchConfig
from ingest.core.errors import BlockedError
from ingest.core.rate_limit import RateLimit, RateLimiter
from ingest.core.urls import host_of
from ingest.vendors.http import retry_after

LONGEST_WAIT = 60.0
"""The longest `Retry-After` that a run sits out, and the longest `Crawl-delay`."""
_PAUSE_UNSTATED = 5.0
_LONGEST_BLOCK = 3600.0
_LONGEST_SLOWDOWN = 10.0
_HARMLESS_LATENCY = 0.5


@dataclass
class _Host:
    crawl_delay: float = 0.0
    blocked_until: float = 0.0
    usual_latency: float | None = None
    recent_latency: float = 0.0


class Throttle:
    """A host and its www twin count as one."""

    def __init__(self, config: FetchConfig, limiter: RateLimiter) -> None:
        self._config = config
        self._limiter = limiter
        self._hosts: defaultdict[str, _Host] = defaultdict(_Host)

    @asynccontextmanager
    async def turn(self, url: str) -> AsyncIterator[None]:
        self._raise_if_blocked(url)
        async with self._limiter.turn(_key(url), self._rate_limit(self._hosts[_key(url)])):
            self._raise_if_blocked(url)
            yield

    def set_crawl_delay(self, url: str, seconds: float) -> None:
        host = self._hosts[_key(url)]
        host.crawl_delay = max(host.crawl_delay, min(seconds, LONGEST_WAIT))

    async def obey_retry_after(self, url: str, status: int, headers: Mapping[str, str]) -> float | None:
        """Pauses the host for the seconds returned. Rather than wait long, the next request stops the run."""
        stated = retry_after(headers) if status == 429 or status >= 500 else None
        if (seconds := _PAUSE_UNSTATED if status == 429 and stated is None else stated) is None:
            return None
        if seconds <= LONGEST_WAIT:
            await self._limiter.pause(_key(url), seconds)
        else:
            self._hosts[_key(url)].blocked_until = time.monotonic() + min(seconds, _LONGEST_BLOCK)
        return seconds

    async def observe(self, url: str, latency: float) -> None:
        """While answers take over twice their usual time, give the host the excess to recover."""
        host = self._hosts[_key(url)]
        if host.usual_latency is None:
            host.usual_latency = host.recent_latency = latency
        host.recent_latency += (latency - host.recent_latency) * 0.5
        host.usual_latency += (latency - host.usual_latency) * 0.05
        excess = min(latency, host.recent_latency) - max(2 * host.usual_latency, _HARMLESS_LATENCY)
        if excess > 0:
            await self._limiter.pause(_key(url), min(excess, _LONGEST_SLOWDOWN))

    def _rate_limit(self, host: _Host) -> RateLimit:
        batch, delay = self._config.batch_size, self._config.delay
        if host.crawl_delay:
            return RateLimit(1, max(host.crawl_delay, delay / batch), batch)
        return RateLimit(batch, delay, batch)

    def _raise_if_blocked(self, url: str) -> None:
        left = self._hosts[_key(url)].blocked_until - time.monotonic()
        if left > 0:
            raise BlockedError(
                f"{host_of(url)} asked for a long pause (Retry-After). Run again in {math.ceil(left / 60)} "
                "minutes or more. If it happens often, raise `fetch.delay`"
            )


def _key(url: str) -> str:
    return "host:" + host_of(url).removeprefix("www.")
