"""Several machines: a run that hands its pages to workers, and the worker that takes them."""

import asyncio
import logging
import secrets
import socket
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, aclosing, asynccontextmanager, nullcontext
from functools import partial

from ingest.app.services import connect, open_state
from ingest.config.environment import Environment
from ingest.config.site import Site
from ingest.core.errors import ConfigError, IngestError, missing_extra
from ingest.queues.base import Queue
from ingest.queues.workers.timing import Timing
from ingest.state.causes import StopCause
from ingest.state.database import StateError
from ingest.state.page import Page
from ingest.state.state import State
from ingest.sync.calls.retry import RetryPolicy
from ingest.sync.context import Run
from ingest.sync.engine import QueueFactory
from ingest.sync.page.handler import PageHandler

try:
    from ingest.queues.workers.dispatch import WorkerQueue
    from ingest.queues.workers.job_queue import JobQueue, RunQueueId, open_job_queue
    from ingest.queues.workers.worker import Worker
except ImportError as error:
    raise missing_extra("Working on several machines", "postgres") from error

_OWN_SLOTS = 64

log = logging.getLogger(__name__)


def on_workers(site: Site, timing: Timing | None = None, *, here_too: bool = False) -> QueueFactory:
    """With `here_too`, this process is one of the run's workers."""
    site.portable()  # now, so that a secret in the site file is refused before the run begins

    @asynccontextmanager
    async def queue(run: Run) -> AsyncIterator[Queue]:
        def warn(message: str) -> None:
            run.log(message, logging.WARNING)

        async with open_job_queue(run.state.database, _database_url(site.env)) as jobs:
            jobs.clear(run.db.id)
            run.state.runs.update(run.id, settings=run.services.site.portable())
            queue_id = RunQueueId(run.db.id, run.id, secrets.token_hex(2))
            async with _working_on(run, jobs, queue_id, timing or Timing()) if here_too else nullcontext():
                yield WorkerQueue(jobs, queue_id, run.halt.cause, warn, timing or Timing())

    return queue


@asynccontextmanager
async def _working_on(run: Run, jobs: JobQueue, queue_id: RunQueueId, timing: Timing) -> AsyncIterator[None]:
    """A worker for this run alone, with the run's own connections."""
    stop = asyncio.Event()

    def halt_if_early(_: object) -> None:
        if not stop.is_set():  # or the run would wait for ever
            run.halt.stop(StopCause.WORKER_UNFIT.of(socket.gethostname(), "It ended before the run."))

    async with aclosing(PageHandler(run)) as handler:
        context = _RunContext(run, handler)
        worker = Worker(jobs, lambda _: nullcontext(context), _OWN_SLOTS, timing)
        working = asyncio.create_task(worker.work(stop, only=queue_id))
        working.add_done_callback(halt_if_early)
        try:
            yield
        finally:
            stop.set()
            await working


async def work(env: Environment, stop: asyncio.Event, *, slots: int, timing: Timing | None = None) -> None:
    """Work on the pages of every run, until `stop` is set."""
    url = _database_url(env)
    with open_state(env) as state:
        async with open_job_queue(state.database, url) as jobs:
            log.info("Waiting for pages.")
            await Worker(jobs, partial(_open_context, env, state), slots, timing or Timing()).work(stop)


class _RunContext:
    def __init__(self, run: Run, handler: PageHandler) -> None:
        self._run, self._handler = run, handler
        self._stage = 0

    def is_ready(self, stage: int) -> bool:
        if stage > self._stage:
            self._run.reload()
            self._stage = stage
        return not self._run.halt.cause()

    def is_over(self) -> bool:
        row = self._run.state.runs.get(self._run.id)
        return row is None or row.status != "running"

    async def handle(self, page: Page) -> None:
        await self._handler(page)


@asynccontextmanager
async def _open_context(
    env: Environment, state: State, queue_id: RunQueueId
) -> AsyncIterator[_RunContext | None]:
    """A worker that cannot do a run's pages, for want of a key say, halts it and says why."""
    row, context = state.runs.get(queue_id.run_id), None
    async with AsyncExitStack() as stack:
        try:
            if row and row.settings and row.status == "running":
                site = Site.from_portable(row.settings, env)
                services = await stack.enter_async_context(connect(site, mirror=False))
                run = Run(services, row.id)
                with site.scrubbing_errors():
                    await RetryPolicy().call(partial(services.store.open, run.db.row().width))
                context = _RunContext(run, await stack.enter_async_context(aclosing(PageHandler(run))))
                run.log("joined")
        except StateError:
            raise
        except Exception as error:  # one run must not end the worker, which serves others
            log.debug("Cannot join %s", queue_id.run_id, exc_info=True)
            cause = str(error) if isinstance(error, IngestError) else f"It met a {type(error).__name__}."
            log.warning("[%s] %s", queue_id.run_id, cause)
            state.runs.stop(queue_id.run_id, StopCause.WORKER_UNFIT.of(socket.gethostname(), cause))
        yield context


def _database_url(env: Environment) -> str:
    if url := env.database_url:
        return url
    raise ConfigError(env.describe_missing("INGEST_DATABASE_URL", "a worker, which finds its pages there"))
