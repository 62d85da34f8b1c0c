"""The worker's side. It serves each run with slots of that run's own, so a slow site starves no other."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from typing import Protocol

from procrastinate import JobContext

from ingest.core.polling import wait_at_most
from ingest.queues.workers.job_queue import TASK, JobQueue, RunQueueId, as_state_error
from ingest.queues.workers.timing import Timing
from ingest.state.database import StateError
from ingest.state.page import Page
from ingest.state.queue import SharedPageQueue

_PAGES_PER_JOB = 16
"""One after another. Procrastinate fetches its jobs singly, and at one page each could not fill the slots."""
_RETRY_SECONDS = 2.0
_FORGET_WORKERS_AFTER = 86400.0
"""Procrastinate forgets stalled workers, and one that it has forgotten cannot take a job when it wakes."""

log = logging.getLogger(__name__)


class RunContext(Protocol):
    """What one worker keeps open for one run."""

    def is_ready(self, stage: int) -> bool:
        """Load what the coordinator had stored by this stage. False if the run has halted."""

    def is_over(self) -> bool: ...

    async def handle(self, page: Page) -> None: ...


OpenContext = Callable[[RunQueueId], AbstractAsyncContextManager[RunContext | None]]
"""Gives None for a run that is over, or that it has had to halt."""


class _Consumer:
    """Does this worker's jobs for one run."""

    def __init__(self, run: RunContext, pages: SharedPageQueue, stop: asyncio.Event) -> None:
        self._run, self._pages, self._stop = run, pages, stop
        self._running, self._last_job_at = 0, time.monotonic()

    def may_end(self, idle_timeout: float) -> bool:
        """A run whose coordinator has died is never over, so idleness counts too."""
        idle = time.monotonic() - self._last_job_at
        return not self._running and (idle > idle_timeout or self._run.is_over())

    async def do_job(self, claim: str, stage: int, suspect: bool) -> None:
        self._running += 1
        try:
            for _ in range(1 if suspect else _PAGES_PER_JOB):
                wanted = self._run.is_ready(stage) and not self._stop.is_set()
                if not (wanted and (page := self._pages.take(claim, suspect=suspect))):
                    break
                await self._run.handle(page)
        except StateError as error:
            log.warning("%s", error)
        except Exception as error:
            log.error("A fault in ingest, which is worth reporting: %s", type(error).__name__)
            log.debug("Its details", exc_info=True)
        finally:
            self._running -= 1
            self._last_job_at = time.monotonic()


class Worker:
    def __init__(self, jobs: JobQueue, open_context: OpenContext, slots: int, timing: Timing) -> None:
        """`slots` is the most pages of one run that it works on at once."""
        self._jobs, self._open_context, self._slots, self._timing = jobs, open_context, slots, timing
        self._joined: set[RunQueueId] = set()
        jobs.app.task(name=TASK, pass_context=True)(_do_job)

    async def work(self, stop: asyncio.Event, only: RunQueueId | None = None) -> None:
        """On every run, or on `only` this one. Survives an outage of the database."""
        async with asyncio.TaskGroup() as tasks:
            while not stop.is_set():
                pause = 2 * self._timing.poll
                try:
                    for queue_id in set([only] if only else self._jobs.waiting_runs()) - self._joined:
                        self._joined.add(queue_id)
                        tasks.create_task(self._join(queue_id, stop))
                except StateError as error:
                    log.warning("%s", error)
                    pause = _RETRY_SECONDS
                await wait_at_most(pause, stop)

    async def _join(self, queue_id: RunQueueId, stop: asyncio.Event) -> None:
        try:
            async with self._open_context(queue_id) as run:
                if run:
                    await self._take_jobs(queue_id, run, stop)
                else:
                    self._jobs.cancel_waiting(queue_id)
        except StateError as error:
            log.warning("%s", error)
            await wait_at_most(_RETRY_SECONDS, stop)
        finally:
            self._joined.remove(queue_id)

    async def _take_jobs(self, queue_id: RunQueueId, run: RunContext, stop: asyncio.Event) -> None:
        timing, consumer = self._timing, _Consumer(run, self._jobs.pages(queue_id), stop)
        polling = asyncio.create_task(
            self._jobs.app.run_worker_async(
                queues=[queue_id.name],
                concurrency=self._slots,
                additional_context={"consumer": consumer},
                delete_jobs="always",
                listen_notify=False,  # it would cost a connection for each run
                fetch_job_polling_interval=timing.poll,
                update_heartbeat_interval=timing.heartbeat,
                stalled_worker_timeout=_FORGET_WORKERS_AFTER,
                shutdown_graceful_timeout=timing.shutdown_grace,
                install_signal_handlers=False,
            )
        )
        try:
            while not (stop.is_set() or polling.done() or consumer.may_end(timing.idle_timeout)):
                await wait_at_most(timing.heartbeat, stop)
        finally:
            polling.cancel()  # which gives its jobs `shutdown_grace` seconds
            await asyncio.wait([polling])
        if not polling.cancelled():
            with as_state_error():
                polling.result()


async def _do_job(context: JobContext, *, stage: int, suspect: bool) -> None:
    await context.additional_context["consumer"].do_job(str(context.job.id), stage, suspect)
