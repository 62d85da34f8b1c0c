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
    """At most `allowance` units started in any `period` seconds, and at most `in_flight` turns at once."""

    allowance: int
    period: float
    in_flight: int | None = None


class RateLimiter(Protocol):
    def turn(self, key: str, pace: RateLimit, units: int = 1) -> AbstractAsyncContextManager[None]:
        """Wait in line for a turn. One that exceeds the allowance gets a period to itself."""

    async def pause(self, key: str, seconds: float) -> None:
        """Start no turn for this long, not even one that already waits."""


@dataclass
class _Line:
    head: asyncio.Lock = field(default_factory=asyncio.Lock)
    freed: asyncio.Event = field(default_factory=asyncio.Event)
    starts: deque[tuple[float, int]] = field(default_factory=deque)
    units: int = 0
    in_flight: int = 0
    paused_until: float = 0.0

    def wait_needed(self, pace: RateLimit, units: int) -> float:
        now = time.monotonic()
        while self.starts and self.starts[0][0] + pace.period <= now:
            self.units -= self.starts.popleft()[1]
        if self.starts and self.units + units > pace.allowance:
            return self.starts[0][0] + pace.period - now
        return self.paused_until - now


class LocalRateLimiter:
    """Paces the tasks of one event loop."""

    def __init__(self) -> None:
        self._lines: defaultdict[str, _Line] = defaultdict(_Line)

    @asynccontextmanager
    async def turn(self, key: str, pace: RateLimit, units: int = 1) -> AsyncIterator[None]:
        line = self._lines[key]
        async with line.head:
            while pace.in_flight is not None and line.in_flight >= pace.in_flight:
                line.freed.clear()
                await line.freed.wait()
            while (wait := line.wait_needed(pace, units)) > 0:  # noqa: ASYNC110 (waits for the clock)
                await asyncio.sleep(wait)
            line.starts.append((time.monotonic(), units))
            line.units += units
            line.in_flight += 1
        try:
            yield
        finally:
            line.in_flight -= 1
            line.freed.set()

    async def pause(self, key: str, seconds: float) -> None:
        line = self._lines[key]
        line.paused_until = max(line.paused_until, time.monotonic() + seconds)
