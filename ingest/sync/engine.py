"""The way in to a run: the site's lock, the run's row, its queue and its end."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from dataclasses import asdict, dataclass, field
from functools import cache

from ingest.core.errors import SiteBusyError
from ingest.queues.base import Queue
from ingest.queues.local import LocalQueue
from ingest.state.causes import StopCause
from ingest.state.page import Page
from ingest.sync.calls.budget import require_prices
from ingest.sync.context import ProcessLimits, Run, RunRequest, Services
from ingest.sync.report import Report, abridged
from ingest.sync.scope import SiteScope
from ingest.sync.site.alerts import send_alert, send_heartbeat
from ingest.sync.site.coordinator import Coordinator
from ingest.sync.site.gc import collect_garbage_if_due
from ingest.sync.site.scheduler import Progress

QueueFactory = Callable[[Run], AbstractAsyncContextManager[Queue]]
_LONG_RUN = 60.0
"""Seconds after which whoever triggered a run is no longer watching, and gets an alert at its end."""


@asynccontextmanager
async def work_here(run: Run) -> AsyncIterator[Queue]:
    """The steps are imported with the first page, since most nights have none."""

    @cache
    def handler() -> Callable[[Page], Awaitable[None]]:
        from ingest.sync.page.handler import PageHandler

        stack.push_async_callback((made := PageHandler(run)).aclose)
        return made

    async with AsyncExitStack() as stack:
        yield LocalQueue(run.db.queue, lambda page: handler()(page), run.halt.cause, run.limits.poller)


@dataclass(frozen=True, slots=True)
class Controls:
    """How the caller follows and stops a run."""

    on_progress: Callable[[Progress], None] | None = None
    interrupt: asyncio.Event = field(default_factory=asyncio.Event)
    """Once set, the run finishes the calls in flight, keeps what they bring, and ends."""
    limits: ProcessLimits = field(default_factory=ProcessLimits)


async def sync_site(
    services: Services,
    request: RunRequest,
    controls: Controls | None = None,
    *,
    queue: QueueFactory = work_here,
    run_id: str | None = None,
) -> Report:
    """`run_id` names a run that a trigger has stored. Raises SiteBusyError if another run has the site."""
    config, controls = services.site.config, controls or Controls()
    require_prices(config)
    for url in request.urls:
        SiteScope(config).require_own(url)
    for url in request.remove:
        SiteScope(config).require_valid(url)  # it may be on a host that the site has left

    async with locked_run(services, request, run_id, controls.limits) as run, queue(run) as working:
        stoppers = asyncio.create_task(_stop_when_due(run, controls.interrupt))
        try:
            report = await Coordinator(run, working, controls.on_progress).run()
        finally:
            stoppers.cancel()
        cause = run.halt.cause() if report.status == "stopped" else None
        interrupted = cause is not None and cause.code is StopCause.INTERRUPTED
        if not (request.dry_run or interrupted):
            await send_alert(config, report, even_if_quiet=bool(run_id) and report.seconds > _LONG_RUN)
            if request.whole_site:  # or a server's retries would hide a cron that has stopped
                await send_heartbeat(config, report)
            collect_garbage_if_due(services.state)
        if interrupted and run_id:
            services.state.runs.defer(run_id)
        else:
            services.state.runs.finish(run.id, abridged(report))
    return report


@asynccontextmanager
async def locked_run(
    services: Services, request: RunRequest, run_id: str | None = None, limits: ProcessLimits | None = None
) -> AsyncIterator[Run]:
    state, name, local = services.state, services.site.config.name, services.site.local
    with state.lock(name, local=local):
        site = state.sites.ensure(name, local=local)
        state.runs.recover(site.id)
        if run_id and run_id not in (row.id for row in state.runs.unfinished(site.id)):
            raise SiteBusyError(f"Another run of {name} has taken run {run_id} along, and ended it.")
        run_id = run_id or state.runs.add(site.id, asdict(request))
        state.runs.start(run_id, services.clock())
        yield Run(services, run_id, limits)


async def _stop_when_due(run: Run, interrupt: asyncio.Event) -> None:
    seconds = run.config.budget.time
    try:
        await asyncio.wait_for(interrupt.wait(), seconds)
        run.halt.stop(StopCause.INTERRUPTED.of())
    except TimeoutError:
        run.halt.stop(StopCause.TIME_BUDGET.of(seconds))
