"""The coordinator's side: keeps a few jobs posted, and takes back the pages of silent workers."""

import asyncio
import time
from collections.abc import Callable

from ingest.queues.workers.job_queue import JobQueue, RunQueueId
from ingest.queues.workers.timing import Timing

_POSTED = 64
"""The backlog stays in our own table, since a long queue slows every fetch of a job."""
_REMINDER_SECONDS = 60.0
NO_WORKER = "No worker has come for its pages, so the run waits. If none is alive, start `ingest worker`."


class WorkerQueue:
    def __init__(
        self,
        jobs: JobQueue,
        shift: RunQueueId,
        halted: Callable[[], object],
        warn: Callable[[str], None],
        timing: Timing,
    ) -> None:
        self._jobs, self._shift, self._backlog = jobs, shift, jobs.queue(shift)
        self._halted, self._warn, self._timing = halted, warn, timing
        self._stage = 0
        self._next_roll_call = self._next_warning = 0.0

    async def drain(self) -> None:
        self._stage += 1
        self._backlog.analyze()
        self._expect_workers()
        posted = 0
        try:
            while True:
                await self._call_the_roll()
                if halted := self._halted():
                    self._jobs.withdraw(self._shift)
                untaken, taken = self._jobs.count(self._shift)
                if taken or untaken != posted:
                    self._expect_workers()
                if not (untaken or taken):
                    self._backlog.revoke()  # of jobs that lost the database on their way
                posted = untaken + (0 if halted else await self._top_up(untaken, taken))
                if not (posted or taken):
                    return
                self._warn_if_deserted()
                await asyncio.sleep(self._timing.poll)
        except asyncio.CancelledError:
            self._jobs.withdraw(self._shift)
            raise

    async def _top_up(self, untaken: int, taken: int) -> int:
        """Returns the number of jobs posted."""
        count = max(0, self._backlog.waiting(_POSTED) - untaken)
        if count:
            await self._jobs.post(self._shift, count, stage=self._stage)
        elif not (untaken or taken) and self._backlog.waiting(1, suspect=True):
            count = 1
            await self._jobs.post(self._shift, count, stage=self._stage, suspect=True)
        return count

    async def _call_the_roll(self) -> None:
        if time.monotonic() < self._next_roll_call:
            return
        self._next_roll_call = time.monotonic() + self._timing.heartbeat
        ids = await self._jobs.drop_stalled(self._shift, self._timing.silence)
        if ids and (pages := self._backlog.revoke([str(id_) for id_ in ids])):
            self._warn(f"A worker has fallen silent. Its {pages:,} pages go to the others.")

    def _expect_workers(self) -> None:
        self._next_warning = time.monotonic() + self._timing.patience

    def _warn_if_deserted(self) -> None:
        if time.monotonic() >= self._next_warning:
            self._next_warning = time.monotonic() + _REMINDER_SECONDS
            self._warn(NO_WORKER)
