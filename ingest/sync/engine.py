"""The way in to a run: the site's lock, the run's row, its queue and its end."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, aclosing, asynccontextmanager
from dataclasses import asdict, dataclass, field

from ingest.core.errors import SiteBusyError
from ingest.queues.base import Queue
from ingest.queues.local import LocalQueue
from ingest.sync.calls.meter import require_prices
from ingest.sync.coordinator.agenda import Progress
from ingest.sync.coordinator.coordinator import Coordinator
from ingest.sync.coordinator.housekeeping import tidy_if_due
from ingest.sync.coordinator.notices import send_alert, send_heartbeat
from ingest.sync.halt import INTERRUPTED
from ingest.sync.jobs.handler import PageHandler
from ingest.sync.report import Report, abridged
from ingest.sync.request import RunRequest
from ingest.sync.run import Run
from ingest.sync.scope import Scope
from ingest.sync.setup import Setup

QueueFactory = Callable[[Run], AbstractAsyncContextManager[Queue]]
_LONG_RUN = 60.0
"""Seconds after which whoever triggered a run is no longer watching, and gets an alert at its end."""


@asynccontextmanager
async def work_here(run: Run) -> AsyncIterator[Queue]:
    async with aclosing(PageHandler(run)) as handler:
        yield LocalQueue(run.site.backlog, handler, run.halt.reason)


@dataclass(frozen=True, slots=True)
class Controls:
    """How the caller follows and stops a run."""

    on_progress: Callable[[Progress], None] | None = None
    interrupt: asyncio.Event = field(default_factory=asyncio.Event)
    """Once set, the run finishes the calls in flight, keeps what they bring, and ends."""


async def sync_site(
    setup: Setup,
    request: RunRequest,
    controls: Controls | None = None,
    *,
    queue: QueueFactory = work_here,
    run_id: str | None = None,
) -> Report:
    """`run_id` names a run that a trigger has stored. Raises SiteBusyError if another run has the site."""
    config, controls = setup.site.config, controls or Controls()
    require_prices(config)
    for url in request.urls:
        Scope(config).require_own(url)

    async with locked_run(setup, request, run_id) as run, queue(run) as working:
        stoppers = asyncio.create_task(_stop_when_due(run, controls.interrupt))
        try:
            report = await Coordinator(run, working, controls.on_progress).conduct()
        finally:
            stoppers.cancel()
        interrupted = report.stopped_because == INTERRUPTED
        if not (request.dry_run or interrupted):
            await send_alert(config, report, even_if_quiet=bool(run_id) and report.seconds > _LONG_RUN)
            if request.whole_site:  # or a server's retries would hide a cron that has stopped
                await send_heartbeat(config, report)
            tidy_if_due(setup.state)
        if interrupted and run_id:
            setup.state.runs.defer(run_id)  # the server owes it an end
        else:
            setup.state.runs.finish(run.id, abridged(report))
    return report


@asynccontextmanager
async def locked_run(setup: Setup, request: RunRequest, run_id: str | None = None) -> AsyncIterator[Run]:
    state, name, local = setup.state, setup.site.config.name, setup.site.local
    with state.lock(name, local=local):
        site = state.sites.ensure(name, local=local)
        state.runs.recover(site.id)
        if run_id and run_id not in (row.id for row in state.runs.unfinished(site.id)):
            raise SiteBusyError(f"Another run of {name} has taken run {run_id} along, and ended it.")
        run_id = run_id or state.runs.add(site.id, asdict(request))
        state.runs.start(run_id, setup.clock())
        yield Run(setup, run_id)


async def _stop_when_due(run: Run, interrupt: asyncio.Event) -> None:
    seconds = run.config.budget.time
    try:
        await asyncio.wait_for(interrupt.wait(), seconds)
        run.halt.stop(INTERRUPTED, urgent=True)
    except TimeoutError:
        reason = f"The run has used its budget.time of {seconds:g} seconds. The next one goes on from here."
        run.halt.stop(reason, urgent=True)
