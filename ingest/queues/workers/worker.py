"""The worker's side. It serves each run with slots of that run's own, so a slow site starves no other."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, suppress
from dataclasses import dataclass, field
from typing import Protocol

from procrastinate import JobContext

from ingest.queues.workers.job_queue import TASK, JobQueue, RunQueueId, as_state_error
from ingest.queues.workers.timing import Timing
from ingest.state.database import StateError
from ingest.state.page import Page
from ingest.state.queue import SharedPageQueue

_PAGES_PER_JOB = 16
"""One after another. Procrastinate fetches its jobs singly, and at one page each could not fill the slots."""
_RETRY_SECONDS = 2.0
_LONG_DEAD = 86400.0
"""Procrastinate forgets silent workers, and one that it has forgotten cannot take a job when it wakes."""

log = logging.getLogger(__name__)


class RunContext(Protocol):
    """What one worker keeps open for one run."""

    def is_ready(self, stage: int) -> bool:
        """Take up what the coordinator had learned by this stage. False if the run has halted."""

    def is_over(self) -> bool: ...

    async def handle(self, page: Page) -> None: ...


OpenDesk = Callable[[RunQueueId], AbstractAsyncContextManager[RunContext | None]]
"""Gives None for a run that is over, or that it has had to halt."""


@dataclass(slots=True)
class _Attendance:
    desk: RunContext
    claims: SharedPageQueue
    stop: asyncio.Event
    busy: int = 0
    last_busy: float = field(default_factory=time.monotonic)

    def may_end(self, linger: float) -> bool:
        """A run whose coordinator has died is never over, so idleness counts too."""
        return not self.busy and (time.monotonic() - self.last_busy > linger or self.desk.is_over())


class Worker:
    def __init__(self, jobs: JobQueue, open_desk: OpenDesk, slots: int, timing: Timing) -> None:
        """`slots` is the most pages of one run that it works on at once."""
        self._jobs, self._open_context, self._slots, self._timing = jobs, open_desk, slots, timing
        self._attending: set[RunQueueId] = set()
        jobs.app.task(name=TASK, pass_context=True)(_work_on_pages)

    async def work(self, stop: asyncio.Event) -> None:
        """Outlasts an outage of the database."""
        async with asyncio.TaskGroup() as shifts:
            while not stop.is_set():
                pause = 2 * self._timing.poll
                try:
                    for shift in set(self._jobs.calling()) - self._attending:
                        self._attending.add(shift)
                        shifts.create_task(self._attend(shift, stop))
                except StateError as error:
                    log.warning("%s", error)
                    pause = _RETRY_SECONDS
                await _wait(stop, pause)

    async def _attend(self, shift: RunQueueId, stop: asyncio.Event) -> None:
        try:
            async with self._open_context(shift) as desk:
                if desk:
                    await self._take_jobs(shift, desk, stop)
                else:
                    self._jobs.withdraw(shift)
        except StateError as error:
            log.warning("%s", error)
            await _wait(stop, _RETRY_SECONDS)
        finally:
            self._attending.remove(shift)

    async def _take_jobs(self, shift: RunQueueId, desk: RunContext, stop: asyncio.Event) -> None:
        timing, attendance = self._timing, _Attendance(desk, self._jobs.queue(shift), stop)
        taking = asyncio.create_task(
            self._jobs.app.run_worker_async(
                queues=[shift.queue],
                concurrency=self._slots,
                additional_context={"attendance": attendance},
                delete_jobs="always",
                listen_notify=False,  # it would cost a connection for each run
                fetch_job_polling_interval=timing.poll,
                update_heartbeat_interval=timing.heartbeat,
                stalled_worker_timeout=_LONG_DEAD,
                shutdown_graceful_timeout=timing.farewell,
                install_signal_handlers=False,
            )
        )
        try:
            while not (stop.is_set() or taking.done() or attendance.may_end(timing.linger)):
                await _wait(stop, timing.heartbeat)
        finally:
            taking.cancel()  # which gives its jobs `farewell` seconds
            await asyncio.wait([taking])
        if not taking.cancelled():
            with as_state_error():
                taking.result()


async def _work_on_pages(context: JobContext, *, stage: int, suspect: bool) -> None:
    attendance: _Attendance = context.additional_context["attendance"]
    desk, claim = attendance.desk, str(context.job.id)
    attendance.busy += 1
    try:
        for _ in range(1 if suspect else _PAGES_PER_JOB):
            wanted = desk.is_ready(stage) and not attendance.stop.is_set()
            if not (wanted and (page := attendance.claims.take(claim, suspect=suspect))):
                break
            await desk.handle(page)
    except StateError as error:
        log.warning("%s", error)
    except Exception as error:
        log.error("A fault in ingest, which is worth reporting: %s", type(error).__name__)
        log.debug("Its details", exc_info=True)
    finally:
        attendance.busy -= 1
        attendance.last_busy = time.monotonic()


async def _wait(stop: asyncio.Event, seconds: float) -> None:
    with suppress(TimeoutError):
        await asyncio.wait_for(stop.wait(), seconds)
