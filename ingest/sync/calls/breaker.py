"""Tells an outage from pages that fail on their own account."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable

from ingest.sync.context import Run

_STREAK = 8


class Breaker:
    def __init__(self, run: Run) -> None:
        self._run = run
        self._streaks: defaultdict[str, list[str | None]] = defaultdict(list)
        self._proven: set[str] = set()
        self._tripped: set[str] = set()
        self._judging = asyncio.Lock()

    def succeeded(self, service: str) -> None:
        self._proven.add(service)
        self._streaks.pop(service, None)

    async def is_outage(
        self,
        service: str,
        url: str | None,
        reason: str,
        still_works: Callable[[], Awaitable[bool]] | None = None,
    ) -> bool:
        """Count a page's failure. After several in a row, and a failed probe, the run stops.

        `url` is the page to pardon in that case.
        """
        async with self._judging:
            if service in self._tripped:
                return True
            streak = self._streaks[service]
            streak.append(url)
            if len(streak) < _STREAK:
                return False
            if still_works and await still_works():
                streak.clear()
                return False
            self._tripped.add(service)
            self._run.halt.stop(
                f"{service} failed for {_STREAK} pages in a row, so the run stopped; "
                f"the next one goes on from here. The last failure: {reason}"
            )
            # If it worked earlier in this run, these pages may be at fault, and must not lead the next.
            if service not in self._proven:
                self._run.db.queue.reset_failures(list(filter(None, streak)), self._run.id)
            return True
