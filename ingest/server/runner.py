"""Seeing stored triggers and due retries to their end: one run at a time for a site, sites side by side."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from contextlib import suppress

from ingest.app.runs import run_site
from ingest.config.site import Site
from ingest.core.errors import IngestError, SiteBusyError
from ingest.core.rate_limit import LocalRateLimiter
from ingest.server.catalog import Catalog, CatalogEntry
from ingest.server.inbox import Inbox
from ingest.server.retry_clock import RetryClock
from ingest.state.database import StateError
from ingest.state.runs import RunRow
from ingest.state.sites import SiteRow
from ingest.state.state import State
from ingest.sync.context import RunRequest
from ingest.sync.engine import Controls
from ingest.sync.report import Report, abridged, mark_stopped
from ingest.sync.site.alerts import send_alert

_LOGGER = logging.getLogger("ingest")
_TICK_SECONDS = 0.25
_BUSY_SECONDS = 1.0
_OUTAGE_SECONDS = 5.0


class Runner:
    def __init__(self, state: State, catalog: Catalog, inbox: Inbox, stop: asyncio.Event) -> None:
        self._state, self._catalog, self._inbox, self._stop = state, catalog, inbox, stop
        self._limiter = LocalRateLimiter()
        self._retries = RetryClock(state)
        self._turns: dict[int, asyncio.Task[None]] = {}

    async def work(self) -> None:
        """Until `stop` is set. A triggered run that is cut short then goes back in the line."""
        async with asyncio.TaskGroup() as group:
            while not self._stop.is_set():
                try:
                    self._hand_out_turns(group)
                except StateError as error:
                    await self._sit_out(error)
                await self._pause(_TICK_SECONDS)

    def _hand_out_turns(self, group: asyncio.TaskGroup) -> None:
        unfinished = self._state.runs.sites_with_unfinished()
        for row in self._state.sites.every():
            if row.id in self._turns:
                continue
            if row.id in unfinished:
                self._turns[row.id] = group.create_task(self._turn(row, self._next_trigger))
            elif self._retries.is_due(row.id):
                self._turns[row.id] = group.create_task(self._turn(row, self._due_retries))

    async def _turn(self, row: SiteRow, work: Callable[[SiteRow], Coroutine[None, None, None]]) -> None:
        try:
            await work(row)
        except SiteBusyError:
            await self._pause(_BUSY_SECONDS)
        except StateError as error:
            await self._sit_out(error)
        finally:
            del self._turns[row.id]

    async def _next_trigger(self, row: SiteRow) -> None:
        with self._state.lock(row.name, local=row.local):
            self._state.runs.recover(row.id)
            waiting = self._state.runs.waiting(row.id)
        if not waiting:
            return
        entry = self._catalog.reread(row.name)
        if site := _runnable_as(entry, row):
            await self._see_through(site, waiting[0])
            self._retries.look_again(row.id)
        elif (entry is None or entry.obstacle) and self._inbox.is_ours(row.id):
            gone = f"No site file is named {row.name} any more. Put it back, and ask again."
            for run in waiting:
                self._end(run.id, row.name, (entry and entry.obstacle) or gone)
        else:
            await self._pause(_OUTAGE_SECONDS)  # another server's

    async def _see_through(self, site: Site, run: RunRow) -> None:
        report = await self._attempt(site, RunRequest(**run.request), run.id)
        if isinstance(report, str) and (ended := self._end(run.id, site.config.name, report)):
            await send_alert(site.config, ended, even_if_quiet=False)

    async def _due_retries(self, row: SiteRow) -> None:
        site = _runnable_as(self._catalog.reread(row.name), row)
        if site and isinstance(reason := await self._attempt(site, RunRequest(retry="due")), str):
            _LOGGER.warning("[%s] The due retries were not made: %s", row.name, reason)
        self._retries.tried(row.id)

    async def _attempt(self, site: Site, request: RunRequest, run_id: str | None = None) -> Report | str:
        """The run's report, or why it could not make one."""
        controls = Controls(interrupt=self._stop)
        try:
            return await run_site(site, request, controls, limiter=self._limiter, run_id=run_id)
        except (SiteBusyError, StateError):
            raise
        except IngestError as error:
            return site.scrub(str(error))
        except Exception as error:  # one site's fault must not stop the others
            _LOGGER.debug("[%s] The run failed", site.config.name, exc_info=True)
            return (
                f"Stopped unexpectedly: {type(error).__name__}. For the details, serve with INGEST_DEBUG=1."
            )

    def _end(self, run_id: str, name: str, reason: str) -> Report | None:
        row = self._state.runs.get(run_id)
        if row is None or row.report:
            return None
        report = Report(name, run_id)
        mark_stopped(report, reason)
        self._state.runs.finish(run_id, abridged(report))
        _LOGGER.warning("[%s %s] stopped: %s", name, run_id, reason)
        return report

    async def _sit_out(self, error: StateError) -> None:
        _LOGGER.warning("%s", error)
        await self._pause(_OUTAGE_SECONDS)

    async def _pause(self, seconds: float) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._stop.wait(), seconds)


def _runnable_as(entry: CatalogEntry | None, row: SiteRow) -> Site | None:
    """A site has a second row in the state for `--local`."""
    site = entry.site if entry and not entry.obstacle else None
    return site if site and site.local == row.local else None
