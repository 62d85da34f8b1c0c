"""The jobs in Procrastinate's tables. Each run has a queue of its own.

A job names no page: it claims the head of the backlog under its own id, a few times over. So the lanes hold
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
_UNTAKEN = _jobs.c.status == sa.literal_column("'todo'")

_JOB_STANDS = sa.exists().where(_jobs.c.id == sa.cast(NEW_CLAIM, sa.BigInteger))
"""A worker that wakes from a pause may hold a job that was dropped long ago."""


class RunQueueId(NamedTuple):
    """A run from its start to its end. One that is deferred and taken up again has a second shift."""

    site_id: int
    run_id: str
    token: str

    @property
    def queue(self) -> str:
        """Procrastinate makes a channel's name of it, which leaves it 40 characters."""
        return "/".join(map(str, self))

    @classmethod
    def of_queue(cls, name: str) -> "RunQueueId":
        site_id, run_id, token = name.split("/")
        return cls(int(site_id), run_id, token)


class JobQueue:
    def __init__(self, database: Database, app: App) -> None:
        self._database = database
        self.app = app

    def queue(self, shift: RunQueueId) -> SharedPageQueue:
        """A claim on it is the id of a job."""
        return SharedPageQueue(self._database, shift.site_id, provided=_JOB_STANDS)

    async def post(self, shift: RunQueueId, count: int, *, stage: int, suspect: bool = False) -> None:
        deferrer = self.app.configure_task(TASK, queue=shift.queue)
        arguments: JSONDict = {"stage": stage, "suspect": suspect}
        with as_state_error():
            await deferrer.batch_defer_async(*[arguments] * count)

    def count(self, shift: RunQueueId) -> tuple[int, int]:
        """The jobs that wait for a worker, and those under way."""
        counts = sa.select(sa.func.count().filter(_UNTAKEN), sa.func.count().filter(~_UNTAKEN))
        untaken, taken = self._database.rows(counts.where(_jobs.c.queue_name == shift.queue))[0]
        return untaken, taken

    def calling(self) -> list[RunQueueId]:
        """The shifts that have jobs waiting."""
        names = sa.select(_jobs.c.queue_name).where(_UNTAKEN, _OURS)
        return [RunQueueId.of_queue(name) for (name,) in self._database.rows(names.distinct())]

    def withdraw(self, shift: RunQueueId) -> None:
        """Delete the jobs that no worker has taken."""
        self._database.change(_jobs.delete().where(_jobs.c.queue_name == shift.queue, _UNTAKEN))

    def clear(self, site_id: int) -> None:
        """For the holder of the site's lock: delete what earlier runs left."""
        self._database.change(_jobs.delete().where(_OURS, _jobs.c.queue_name.like(f"{site_id}/%")))

    async def drop_stalled(self, shift: RunQueueId, silence: float) -> list[int]:
        """Delete the jobs of workers that have been silent for this many seconds. Returns their ids."""
        with as_state_error():
            jobs = await self.app.job_manager.get_stalled_jobs(
                queue=shift.queue, seconds_since_heartbeat=silence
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
    app.job_manager = _SteadyJobManager(connector)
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


class _SteadyJobManager(JobManager):
    async def update_heartbeat(self, worker_id: int) -> None:
        """After one failed heartbeat, Procrastinate would send no more and yet go on taking jobs."""
        with suppress(ConnectorException):
            await super().update_heartbeat(worker_id)
