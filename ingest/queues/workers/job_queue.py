"""The jobs in Procrastinate's tables. Each run has a queue of its own.

A job names no page: it claims the next queued page under its own id, a few times over. So priorities hold
until the last moment, and a page that merely waits is blamed for no crash. No job is ever retried, because
a worker that was only paused would end the retry with its own finish. It is deleted, and another is posted.
"""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import NamedTuple

import sqlalchemy as sa
from procrastinate import App, PsycopgConnector
from procrastinate.exceptions import ConnectorException
from procrastinate.manager import JobManager
from procrastinate.types import JSONDict

from ingest.queues.workers.schema import install_once
from ingest.state.database import Database, StateError
from ingest.state.queue import NEW_CLAIM, SharedPageQueue

TASK = "ingest.page"
_jobs = sa.table("procrastinate_jobs", *map(sa.column, ("id", "queue_name", "task_name", "status")))
_OURS = _jobs.c.task_name == TASK
_WAITING = _jobs.c.status == sa.literal_column("'todo'")

_JOB_EXISTS = sa.exists().where(_jobs.c.id == sa.cast(NEW_CLAIM, sa.BigInteger))
"""A worker that wakes from a pause may hold a job that was dropped long ago."""


class RunQueueId(NamedTuple):
    """Names a run's queue. A run that is deferred and resumed gets a new token, and so a new queue."""

    site_id: int
    run_id: str
    token: str

    @property
    def name(self) -> str:
        """Procrastinate makes a channel's name of it, which leaves it 40 characters."""
        return "/".join(map(str, self))


class JobQueue:
    def __init__(self, database: Database, app: App) -> None:
        self._database = database
        self.app = app

    def pages(self, queue_id: RunQueueId) -> SharedPageQueue:
        """The run's queued pages. A claim on one is the id of a job."""
        return SharedPageQueue(self._database, queue_id.site_id, provided=_JOB_EXISTS)

    async def post(self, queue_id: RunQueueId, count: int, *, stage: int, suspect: bool = False) -> None:
        """`stage` counts the run's calls of `drain`. A `suspect` page may crash its worker, so goes alone."""
        deferrer = self.app.configure_task(TASK, queue=queue_id.name)
        arguments: JSONDict = {"stage": stage, "suspect": suspect}
        with as_state_error():
            await deferrer.batch_defer_async(*[arguments] * count)

    def count(self, queue_id: RunQueueId) -> tuple[int, int]:
        """The jobs that wait for a worker, and those under way."""
        counts = sa.select(sa.func.count().filter(_WAITING), sa.func.count().filter(~_WAITING))
        waiting, running = self._database.rows(counts.where(_jobs.c.queue_name == queue_id.name))[0]
        return waiting, running

    def waiting_runs(self) -> list[RunQueueId]:
        names = sa.select(_jobs.c.queue_name).where(_WAITING, _OURS)
        parts = (name.split("/") for (name,) in self._database.rows(names.distinct()))
        return [RunQueueId(int(site_id), run_id, token) for site_id, run_id, token in parts]

    def cancel_waiting(self, queue_id: RunQueueId) -> None:
        self._database.change(_jobs.delete().where(_jobs.c.queue_name == queue_id.name, _WAITING))

    def clear(self, site_id: int) -> None:
        """For the holder of the site's lock: delete what earlier runs left."""
        self._database.change(_jobs.delete().where(_OURS, _jobs.c.queue_name.like(f"{site_id}/%")))

    async def drop_stalled(self, queue_id: RunQueueId, seconds: float) -> list[int]:
        """Delete the jobs of workers that have sent no heartbeat for `seconds`. Returns their ids."""
        with as_state_error():
            jobs = await self.app.job_manager.get_stalled_jobs(
                queue=queue_id.name, seconds_since_heartbeat=seconds
            )
        ids = [job.id for job in jobs if job.id]
        if ids:
            self._database.change(_jobs.delete().where(_jobs.c.id.in_(ids)))
        return ids


@asynccontextmanager
async def open_job_queue(database: Database, url: str) -> AsyncIterator[JobQueue]:
    # With no open transaction, a worker that freezes holds no lock.
    connector = PsycopgConnector(conninfo=url, min_size=1, max_size=3, kwargs={"autocommit": True})
    app = App(connector=connector)
    app.job_manager = _RetryingJobManager(connector)
    install_once(database, "procrastinate_jobs", app.schema_manager.get_schema())
    with as_state_error():
        await app.open_async()
    try:
        yield JobQueue(database, app)
    finally:
        await app.close_async()


@contextmanager
def as_state_error() -> Iterator[None]:
    try:
        yield
    except ConnectorException as error:
        raise StateError(
            f"The job queue in PostgreSQL cannot be used: {error.__cause__ or error}. "
            "Check that the server is reachable and has connections to spare."
        ) from error


class _RetryingJobManager(JobManager):
    async def update_heartbeat(self, worker_id: int) -> None:
        """After one failed heartbeat, Procrastinate would send no more and yet go on taking jobs."""
        with suppress(ConnectorException):
            await super().update_heartbeat(worker_id)
