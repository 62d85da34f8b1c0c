"""A `RateLimiter` that all the processes on one database share, first come first served.

Each step is one statement, so a process that freezes holds no lock, and its turns lapse.
"""

import asyncio
import uuid
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

import sqlalchemy as sa

from ingest.core.polling import wait_at_most
from ingest.core.rate_limit import RateLimit
from ingest.queues.workers.schema import install_once
from ingest.state.database import Database, StateError

_POLL_SECONDS = (0.02, 1.0)
"""The least and the most time between two polls of a turn that waits."""
_WAITER_TIMEOUT = 3.0
"""Seconds without a poll after which a turn loses its place in the queue."""

_TAKE = sa.text(
    "SELECT ingest_take_turn(:turn, :key, :units, :allowance, :period, :in_flight, :patience, :lease)"
)
_SET_LEASE = sa.text("UPDATE ingest_turns SET held_until = ingest_now() + :seconds WHERE id = ANY(:turns)")
_PAUSE = sa.text("""
    INSERT INTO ingest_pauses AS pause VALUES (:key, ingest_now() + :seconds)
    ON CONFLICT (line) DO UPDATE SET until = greatest(pause.until, excluded.until)""")


@dataclass
class _LocalWaiters:
    first: asyncio.Lock = field(default_factory=asyncio.Lock)
    freed: asyncio.Event = field(default_factory=asyncio.Event)


class SharedRateLimiter:
    def __init__(self, database: Database, *, lease: float = 15.0) -> None:
        """The turns that a dead process had in flight are free again after `lease` seconds."""
        install_once(database, "ingest_turns", Path(__file__).with_suffix(".sql").read_text())
        self._database, self._lease = database, lease
        self._waiters: defaultdict[str, _LocalWaiters] = defaultdict(_LocalWaiters)
        self._in_flight: set[uuid.UUID] = set()
        self._renewal: asyncio.TimerHandle | None = None

    @asynccontextmanager
    async def turn(self, key: str, limit: RateLimit, units: int = 1) -> AsyncIterator[None]:
        waiters, turn = self._waiters[key], uuid.uuid4()
        await self._begin(waiters, turn, key, limit, units)
        if limit.in_flight is None:
            yield
            return
        self._in_flight.add(turn)
        self._renewal = self._renewal or self._renew_later()
        try:
            yield
        finally:
            self._in_flight.remove(turn)
            self._set_lease([turn], 0.0)
            waiters.freed.set()

    async def pause(self, key: str, seconds: float) -> None:
        self._database.change(_PAUSE, {"key": key, "seconds": seconds})

    async def _begin(
        self, waiters: _LocalWaiters, turn: uuid.UUID, key: str, limit: RateLimit, units: int
    ) -> None:
        times = {"lease": self._lease, "patience": _WAITER_TIMEOUT}
        values = asdict(limit) | times | {"turn": turn, "key": key, "units": units}
        least, most = _POLL_SECONDS
        async with waiters.first:  # each process has one turn at most in the shared queue
            try:
                while (wait := self._database.value(_TAKE, values)) is not None:
                    waiters.freed.clear()
                    await wait_at_most(min(max(wait, least), most), waiters.freed)
            except asyncio.CancelledError:
                self._set_lease([turn], 0.0)
                raise

    def _renew_later(self) -> asyncio.TimerHandle:
        return asyncio.get_running_loop().call_later(self._lease / 3, self._renew)

    def _renew(self) -> None:
        self._renewal = None
        if self._in_flight:
            self._set_lease(list(self._in_flight), self._lease)
            self._renewal = self._renew_later()

    def _set_lease(self, turns: list[uuid.UUID], seconds: float) -> None:
        with suppress(StateError):  # they lapse by themselves
            self._database.change(_SET_LEASE, {"turns": turns, "seconds": seconds})
