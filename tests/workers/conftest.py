import asyncio
import time
from contextlib import asynccontextmanager, closing

import pytest

pytest.importorskip("procrastinate", reason="the `postgres` extra is not installed")

import psycopg

from ingest.app.services import connect
from ingest.app.worker import on_workers, work
from ingest.queues.workers.timing import Timing
from ingest.state.database import Database
from ingest.sync.context import RunRequest
from ingest.sync.engine import sync_site

BRISK = Timing(poll=0.01, heartbeat=0.1, shutdown_grace=0.1, idle_timeout=3600, warn_after=0.2)
"""`heartbeat_timeout` stays long, so that a busy machine makes no worker look dead."""


class Cluster:
    """The world on PostgreSQL, with workers in this process or in their own."""

    def __init__(self, world, url):
        self.world, self.url = world, url
        world.env["INGEST_DATABASE_URL"] = url

    @asynccontextmanager
    async def workers(self, count=1, *, slots=8, env=None):
        stop, env = asyncio.Event(), env or self.world.load().env
        async with asyncio.TaskGroup() as group:
            for _ in range(count):
                group.create_task(work(env, stop, slots=slots, timing=BRISK))
            try:
                yield
            finally:
                stop.set()

    def worker_process(self):
        process = self.world.enter_context(self.world.start_command("worker"))
        self.world.callback(process.kill)
        return process

    async def run(self, site=None, controls=None, run_id=None, **request):
        site = site or self.world.load()
        async with asyncio.timeout(240), connect(site) as services:
            queue = on_workers(site, BRISK)
            return await sync_site(services, RunRequest(**request), controls, queue=queue, run_id=run_id)

    def start_run(self, *arguments, **request):
        return asyncio.create_task(self.run(*arguments, **request))

    def sql(self, statement):
        with psycopg.connect(self.url, autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def expire_heartbeats(self):
        self.sql("UPDATE procrastinate_workers SET last_heartbeat = now() - interval '1 hour'")

    @staticmethod
    async def until(condition):
        deadline = time.monotonic() + 120
        while not condition():
            assert time.monotonic() < deadline
            await asyncio.sleep(0.02)


@pytest.fixture
def cluster(postgres_database, world):
    return Cluster(world, postgres_database)


@pytest.fixture
def database(postgres_database):
    with closing(Database.on_server(postgres_database)) as opened:
        yield opened
