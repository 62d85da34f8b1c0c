"""Tells an outage from pages that fail on their own account."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable

from ingest.state.causes import StopCause
from ingest.state.page import Stage
from ingest.sync.context import Halt

_STREAK = 8
_SERVICES = {
    Stage.FETCH: "Fetching",
    Stage.RESTRUCTURE: "The language model",
    Stage.EMBED: "Embedding",
    Stage.STORE: "Writing to the index",
}


class Breaker:
    def __init__(self, halt: Halt, reset_failures: Callable[[list[str]], None]) -> None:
        self._halt, self._reset_failures = halt, reset_failures
        self._streaks: defaultdict[Stage, list[str | None]] = defaultdict(list)
        self._worked: set[Stage] = set()
        self._tripped: set[Stage] = set()
        self._lock = asyncio.Lock()

    def succeeded(self, stage: Stage) -> None:
        self._worked.add(stage)
        self._streaks.pop(stage, None)

    async def is_outage(
        self, url: str | None, reason: str, stage: Stage, probe: Callable[[], Awaitable[bool]] | None = None
    ) -> bool:
        """Counts a page's failure. After several in a row, and a failed probe, the run stops.

        `url` is the page whose failure is then taken back.
        """
        async with self._lock:
            if stage in self._tripped:
                return True
            streak = self._streaks[stage]
            streak.append(url)
            if len(streak) < _STREAK:
                return False
            if probe and await probe():
                streak.clear()
                return False
            self._tripped.add(stage)
            self._halt.stop(StopCause.OUTAGE.of(_SERVICES[stage], _STREAK, reason))
            # If it worked earlier in this run, these pages may be at fault, and must not lead the next.
            if stage not in self._worked:
                self._reset_failures(list(filter(None, streak)))
            return True
