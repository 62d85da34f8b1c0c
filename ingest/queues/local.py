"""Runs the page jobs in this process."""

import asyncio
from collections.abc import Awaitable, Callable

from ingest.core.polling import Poller
from ingest.state.page import Page
from ingest.state.queue import PageQueue

_IN_FLIGHT = 128
"""Enough pages for full batches at every step. The steps have narrower limits of their own."""
_REFILL = 32


class LocalQueue:
    def __init__(
        self,
        pages: PageQueue,
        handle: Callable[[Page], Awaitable[None]],
        halted: Callable[[], object],
        poller: Poller,
    ) -> None:
        self._pages, self._handle, self._halted, self._poller = pages, handle, halted, poller
        self._running = 0
        self._has_room = asyncio.Event()

    async def drain(self) -> None:
        try:
            async with asyncio.TaskGroup() as jobs:
                while (claimed := self._take()) or self._running:
                    self._running += len(claimed)
                    for page in claimed:
                        jobs.create_task(self._work_on(page))
                    self._has_room.clear()
                    await self._poller.wait(self._has_room)
        except ExceptionGroup as group:
            raise group.exceptions[0] from None

    def _take(self) -> list[Page]:
        if self._halted():
            return []
        free = _IN_FLIGHT - self._running
        if free < _REFILL:
            return self._pages.take(_REFILL, named_only=True) if free > -_REFILL else []
        return self._pages.take(free) or ([] if self._running else self._pages.take_suspect())

    async def _work_on(self, page: Page) -> None:
        try:
            await self._handle(page)
        finally:
            self._running -= 1
            if self._running in (0, _IN_FLIGHT - _REFILL):
                self._has_room.set()
