"""The coordinator's side: keeps a few jobs posted, and takes back the pages of stalled workers."""

import asyncio
import time
from collections.abc import Callable

from ingest.core.wording import several
from ingest.queues.workers.job_queue import JobQueue, RunQueueId
from ingest.queues.workers.timing import Timing

_MOST_WAITING_JOBS = 64
"""The pages stay in our own table, since a long queue slows every fetch of a job."""
_REMINDER_SECONDS = 60.0
NO_WORKER = (
    "No worker is taking its pages, so the run waits. "
    "If none is running, start `ingest worker`, or run with --worker."
)


class WorkerQueue:
    def __init__(
        self,
        jobs: JobQueue,
        queue_id: RunQueueId,
        halted: Callable[[], object],
        warn: Callable[[str], None],
        timing: Timing,
    ) -> None:
        self._jobs, self._queue_id, self._pages = jobs, queue_id, jobs.pages(queue_id)
        self._halted, self._warn, self._timing = halted, warn, timing
        self._stage = 0
        self._next_stall_check = 0.0

    async def drain(self) -> None:
        self._stage += 1
        self._pages.analyze()
        posted, warn_at = 0, time.monotonic() + self._timing.warn_after
        try:
            while True:
                await self._reclaim_stalled()
                if halted := self._halted():
                    self._jobs.cancel_waiting(self._queue_id)
                waiting, running = self._jobs.count(self._queue_id)
                if running or waiting != posted:
                    warn_at = time.monotonic() + self._timing.warn_after
                if not (waiting or running):
                    self._pages.revoke()  # the claims of jobs that lost their database connection
                posted = waiting + (0 if halted else await self._top_up(waiting, running))
                if not (posted or running):
                    return
                if time.monotonic() >= warn_at:
                    warn_at = time.monotonic() + _REMINDER_SECONDS
                    self._warn(NO_WORKER)
                await asyncio.sleep(self._timing.poll)
        except asyncio.CancelledError:
            self._jobs.cancel_waiting(self._queue_id)
            raise

    async def _top_up(self, waiting: int, running: int) -> int:
        """Returns the number of jobs posted."""
        count = max(0, self._pages.waiting(_MOST_WAITING_JOBS) - waiting)
        if count:
            await self._jobs.post(self._queue_id, count, stage=self._stage)
        elif not (waiting or running) and self._pages.waiting(1, suspect=True):
            count = 1
            await self._jobs.post(self._queue_id, count, stage=self._stage, suspect=True)
        return count

    async def _reclaim_stalled(self) -> None:
        if time.monotonic() < self._next_stall_check:
            return
        self._next_stall_check = time.monotonic() + self._timing.heartbeat
        ids = await self._jobs.drop_stalled(self._queue_id, self._timing.heartbeat_timeout)
        if ids and (pages := self._pages.revoke([str(id_) for id_ in ids])):
            self._warn(f"A worker has stopped sending heartbeats. Others take over {several(pages, 'page')}.")
