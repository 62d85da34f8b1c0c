"""Gathers the items of many pages into few requests, and tells each page how its own items fared."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from ingest.core.errors import PermanentError
from ingest.core.polling import wait_at_most

T = TypeVar("T")


@dataclass(eq=False, slots=True)
class _Ticket:
    unsent: int
    error: Exception | None = None
    settled: asyncio.Event = field(default_factory=asyncio.Event)


class Batcher(Generic[T]):
    def __init__(
        self, send: Callable[[list[T]], Awaitable[None]], *, size: int, in_flight: int, linger: float
    ) -> None:
        """A batch that is not full waits `linger` seconds for more."""
        self._send = send
        self._size, self._linger = size, linger
        self._pending: deque[tuple[_Ticket, T]] = deque()
        self._full = asyncio.Event()
        self._slots = asyncio.Semaphore(in_flight)
        self._dispatcher: asyncio.Task[None] | None = None
        self._requests: set[asyncio.Task[None]] = set()

    async def submit(self, items: Sequence[T]) -> None:
        """Returns or raises only once none of the items is in flight."""
        if not items:
            return
        ticket = _Ticket(len(items))
        self._pending.extend((ticket, item) for item in items)
        if len(self._pending) >= self._size:
            self._full.set()
        if self._dispatcher is None or self._dispatcher.done():
            self._dispatcher = asyncio.create_task(self._dispatch())
        await ticket.settled.wait()
        if ticket.error:
            raise ticket.error

    async def close(self) -> None:
        tasks = [*self._requests, *filter(None, [self._dispatcher])]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _dispatch(self) -> None:
        while self._pending:
            await self._slots.acquire()
            if len(self._pending) < self._size:
                self._full.clear()
                await wait_at_most(self._linger, self._full)
            batch = [self._pending.popleft() for _ in range(min(self._size, len(self._pending)))]
            request = asyncio.create_task(self._deliver(batch))
            self._requests.add(request)
            request.add_done_callback(self._requests.discard)

    async def _deliver(self, batch: list[tuple[_Ticket, T]]) -> None:
        try:
            await self._send_or_halve([(ticket, item) for ticket, item in batch if not ticket.error])
        finally:
            self._slots.release()
        for ticket, _ in batch:
            ticket.unsent -= 1
            if not ticket.unsent:
                ticket.settled.set()

    async def _send_or_halve(self, batch: list[tuple[_Ticket, T]]) -> None:
        """A refused batch is halved until the page at fault stands alone."""
        if not batch:
            return
        tickets = list(dict.fromkeys(ticket for ticket, _ in batch))
        try:
            await self._send([item for _, item in batch])
        except Exception as error:  # noqa: BLE001 (raised again in each page's own task)
            if isinstance(error, PermanentError) and len(tickets) > 1:
                middle = len(tickets) // 2
                for half in (set(tickets[:middle]), set(tickets[middle:])):
                    await self._send_or_halve([entry for entry in batch if entry[0] in half])
            else:
                for ticket in tickets:
                    ticket.error = error
