"""Runs stored triggers and due retries: one run at a time for a site, and sites side by side."""

import asyncio
import logging
import time
from collections.abc import Callable, Coroutine
from dataclasses import dataclass

from ingest.app.catalog import Catalog, CatalogEntry
from ingest.app.runs import run_site
from ingest.app.triggers import Inbox
from ingest.config.site import Site
from ingest.core.errors import IngestError, SiteBusyError
from ingest.core.polling import wait_at_most
from ingest.core.rate_limit import LocalRateLimiter
from ingest.state.database import StateError
from ingest.state.runs import RunRow
from ingest.state.sites import SiteRow
from ingest.state.state import State
from ingest.sync.context import RunRequest
from ingest.sync.engine import Controls
from ingest.sync.report import Report, abridged, mark_stopped
from ingest.sync.site.alerts import send_alert

log = logging.getLogger(__name__)
_TICK_SECONDS = 0.25
_BUSY_SECONDS = 1.0
_OUTAGE_SECONDS = 5.0
_CHECK_EVERY = 30.0
"""Runs in other processes leave failures too. A check reads every page's row."""
_FIRST_PAUSE, _LONGEST_PAUSE = 300.0, 7200.0


class Runner:
    def __init__(self, state: State, catalog: Catalog, stop: asyncio.Event) -> None:
        self._state, self._catalog, self._stop = state, catalog, stop
        self._inbox = Inbox(state, catalog.folder)
        self._limiter, self._controls = LocalRateLimiter(), Controls(interrupt=stop)
        self._retries = RetryClock(state)
        self._tasks: dict[int, asyncio.Task[None]] = {}

    async def work(self) -> None:
        """Until `stop` is set. A triggered run that is cut short is queued again."""
        async with asyncio.TaskGroup() as group:
            while not self._stop.is_set():
                try:
                    self._start_tasks(group)
                except StateError as error:
                    await self._wait_after(error)
                await wait_at_most(_TICK_SECONDS, self._stop)

    def _start_tasks(self, group: asyncio.TaskGroup) -> None:
        unfinished = self._state.runs.sites_with_unfinished()
        for row in self._state.sites.every():
            if row.id in self._tasks:
                continue
            if row.id in unfinished:
                self._tasks[row.id] = group.create_task(self._work_on(row, self._next_trigger))
            elif self._retries.is_due(row.id):
                self._tasks[row.id] = group.create_task(self._work_on(row, self._due_retries))

    async def _work_on(self, row: SiteRow, work: Callable[[SiteRow], Coroutine[None, None, None]]) -> None:
        try:
            await work(row)
        except SiteBusyError:
            await wait_at_most(_BUSY_SECONDS, self._stop)
        except StateError as error:
            await self._wait_after(error)
        finally:
            del self._tasks[row.id]

    async def _next_trigger(self, row: SiteRow) -> None:
        with self._state.lock(row.name, local=row.local):
            self._state.runs.recover(row.id)
            waiting = self._state.runs.waiting(row.id)
        if not waiting:
            return
        entry = self._catalog.reread(row.name)
        if site := _runnable_as(entry, row):
            await self._run_trigger(site, waiting[0])
            self._retries.check_again(row.id)
        elif (entry is None or entry.why_not_runnable) and self._inbox.is_ours(row.id):
            gone = f"No site file is named {row.name} any more. Put it back, and ask again."
            for run in waiting:
                self._record_stop(run.id, row.name, (entry and entry.why_not_runnable) or gone)
        else:
            await wait_at_most(_OUTAGE_SECONDS, self._stop)  # another server's

    async def _run_trigger(self, site: Site, run: RunRow) -> None:
        report = await self._attempt(site, RunRequest(**run.request), run.id)
        if isinstance(report, str) and (ended := self._record_stop(run.id, site.config.name, report)):
            await send_alert(site.config, ended, even_if_quiet=False)

    async def _due_retries(self, row: SiteRow) -> None:
        site = _runnable_as(self._catalog.reread(row.name), row)
        if site and isinstance(reason := await self._attempt(site, RunRequest(retry="due")), str):
            log.warning("[%s] The due retries were not made: %s", row.name, reason)
        self._retries.tried(row.id)

    async def _attempt(self, site: Site, request: RunRequest, run_id: str | None = None) -> Report | str:
        """The run's report, or why it could not make one."""
        try:
            return await run_site(site, request, self._controls, limiter=self._limiter, run_id=run_id)
        except (SiteBusyError, StateError):
            raise
        except IngestError as error:
            return site.scrub(str(error))
        except Exception as error:  # one site's fault must not stop the others
            log.debug("[%s] The run failed", site.config.name, exc_info=True)
            return (
                f"Stopped unexpectedly: {type(error).__name__}. For the details, serve with INGEST_DEBUG=1."
            )

    def _record_stop(self, run_id: str, name: str, reason: str) -> Report | None:
        row = self._state.runs.get(run_id)
        if row is None or row.report:
            return None
        report = mark_stopped(Report(name, run_id), reason)
        self._state.runs.finish(run_id, abridged(report))
        log.warning("[%s %s] stopped: %s", name, run_id, reason)
        return report

    async def _wait_after(self, error: StateError) -> None:
        log.warning("%s", error)
        await wait_at_most(_OUTAGE_SECONDS, self._stop)


def _runnable_as(entry: CatalogEntry | None, row: SiteRow) -> Site | None:
    """A site has a second row in the state for `--local`."""
    site = entry.site if entry and not entry.why_not_runnable else None
    return site if site and site.local == row.local else None


@dataclass(slots=True)
class _RetrySchedule:
    check_at: float = 0.0
    paused_until: float = 0.0
    pause: float = 0.0


class RetryClock:
    """When a site's failed pages are worth a run of their own."""

    def __init__(self, state: State, now: Callable[[], float] = time.time) -> None:
        self._state, self._now = state, now
        self._schedules: dict[int, _RetrySchedule] = {}

    def is_due(self, site_id: int) -> bool:
        schedule, now = self._schedules.setdefault(site_id, _RetrySchedule()), self._now()
        if schedule.check_at > now + _CHECK_EVERY:  # the clock was set back
            schedule.check_at = schedule.paused_until = 0.0
        if now < max(schedule.check_at, schedule.paused_until):
            return False
        due_at = self._due_at(site_id)
        schedule.check_at = min(due_at, now + _CHECK_EVERY)
        return due_at <= now

    def check_again(self, site_id: int) -> None:
        self._schedules.setdefault(site_id, _RetrySchedule()).check_at = 0.0

    def tried(self, site_id: int) -> None:
        """If the pages are still due, an outage or a missing key is in the way, so the pause grows."""
        schedule = self._schedules[site_id]
        stuck = self._due_at(site_id) <= schedule.check_at
        schedule.pause = min(max(2 * schedule.pause, _FIRST_PAUSE), _LONGEST_PAUSE) if stuck else 0.0
        schedule.paused_until = self._now() + schedule.pause

    def _due_at(self, site_id: int) -> float:
        due_at = self._state.site(site_id).stats.next_retry_at()
        return float("inf") if due_at is None else due_at
