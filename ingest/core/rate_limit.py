"""Rate limits for hosts and models. Workers on several machines share theirs through the same Protocol."""

import asyncio
import time
from collections import defaultdict, deque
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import dataclass, field
from typing import Protocol


@dataclass(frozen=True, slots=True)
class RateLimit:
    """At most `allowance` units started in any `period` seconds, and at most `in_flight` calls at once."""

    allowance: int
    period: float
    in_flight: int | None = None


class RateLimiter(Protocol):
    def turn(self, key: str, limit: RateLimit, units: int = 1) -> AbstractAsyncContextManager[None]:
        """Wait, in order of arrival, to start a call. One over the allowance gets a period to itself."""

    async def pause(self, key: str, seconds: float) -> None:
        """Start no call for this long, not even one that already waits."""


@dataclass
class _Queue:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    freed: asyncio.Event = field(default_factory=asyncio.Event)
    starts: deque[tuple[float, int]] = field(default_factory=deque)
    units: int = 0
    in_flight: int = 0
    paused_until: float = 0.0

    def wait_needed(self, limit: RateLimit, units: int) -> float:
        now = time.monotonic()
        while self.starts and self.starts[0][0] + limit.period <= now:
            self.units -= self.starts.popleft()[1]
        if self.starts and self.units + units > limit.allowance:
            return self.starts[0][0] + limit.period - now
        return self.paused_until - now


class LocalRateLimiter:
    """Limits the tasks of one event loop."""

    def __init__(self) -> None:
        self._queues: defaultdict[str, _Queue] = defaultdict(_Queue)

    @asynccontextmanager
    async def turn(self, key: str, limit: RateLimit, units: int = 1) -> AsyncIterator[None]:
        queue = self._queues[key]
        async with queue.lock:
            while limit.in_flight is not None and queue.in_flight >= limit.in_flight:
                queue.freed.clear()
                await queue.freed.wait()
            while (wait := queue.wait_needed(limit, units)) > 0:  # noqa: ASYNC110 (waits for the clock)
                await asyncio.sleep(wait)
            queue.starts.append((time.monotonic(), units))
            queue.units += units
            queue.in_flight += 1
        try:
            yield
        finally:
            queue.in_flight -= 1
            queue.freed.set()

    async def pause(self, key: str, seconds: float) -> None:
        queue = self._queues[key]
        queue.paused_until = max(queue.paused_until, time.monotonic() + seconds)
