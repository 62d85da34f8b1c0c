"""Starting out, and the mistakes that are made there."""

import asyncio
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from ingest.app.runs import run_site
from ingest.app.worker import work
from ingest.config.environment import Environment
from ingest.core.errors import ConfigError
from ingest.queues.workers.job_queue import RunQueueId, open_job_queue
from ingest.queues.workers.rate_limiter import SharedRateLimiter
from ingest.state.database import Database, StateError
from ingest.sync.context import RunRequest


def test_several_processes_set_up_an_empty_database_at_once(postgres_database):
    async def start():
        with closing(Database.on_server(postgres_database)) as database:
            SharedRateLimiter(database)
            async with open_job_queue(database, postgres_database) as jobs:
                await jobs.post(RunQueueId(999_999, "20260301-000000-0a1b2c3d", "4e5f"), 1, stage=1)
                return jobs.waiting_runs()

    with ThreadPoolExecutor(4) as threads:
        assert [len(runs) for runs in threads.map(asyncio.run, [start() for _ in range(4)])] == [1] * 4


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"store": "local"}, "one machine's disk"),
        ({"mirror": "folder"}, "one machine's disk"),
        ({"fetch": {"headers": {"Authorization": "Bearer 0123456789"}}}, "secret written out"),
    ],
)
def test_what_cannot_be_shared_is_refused(cluster, world, change, complaint):
    world.settings |= change
    with pytest.raises(ConfigError, match=complaint):
        asyncio.run(run_site(world.load(), RunRequest()))
    assert not world.site.calls


def test_a_dry_run_needs_no_worker(cluster, world):
    world.fill(2)
    assert world.run(dry_run=True).pages.added == 2


def test_a_run_can_be_its_own_worker_and_needs_no_data_folder(cluster, world):
    def run(**request):
        return asyncio.run(run_site(world.load(), RunRequest(**request), worker=True))

    world.fill(2)
    world.site.publish("/p1", "Down", status=500)
    assert run().pages.added == 1
    world.fill(2)
    assert run(retry="all").pages.added == 1
    assert not world.home.exists()


def test_a_run_stops_if_its_own_worker_dies(cluster, world, monkeypatch):
    async def die(*_, **__):
        raise MemoryError

    monkeypatch.setattr("ingest.app.worker.Worker.work", die)
    world.fill(1)
    with pytest.raises(MemoryError):
        asyncio.run(run_site(world.load(), RunRequest(), worker=True))


def test_a_worker_needs_the_database():
    with pytest.raises(ConfigError, match="INGEST_DATABASE_URL is not set"):
        asyncio.run(work(Environment(), asyncio.Event(), slots=1))


@pytest.mark.parametrize("url", ["mysql://u:hunter22@127.0.0.1/db", "postgresql://u:hunter22%@127.0.0.1/db"])
def test_a_malformed_address_is_refused_without_its_password(url):
    with pytest.raises(ConfigError, match="must look like") as raised:
        Database.on_server(url)
    assert "hunter22" not in str(raised.value)


def test_a_server_that_refuses_is_named_without_the_password(postgres_url):
    with pytest.raises(StateError, match="authentication failed") as raised:
        Database.on_server(postgres_url.replace("-password@", "-hunter22@"))
    assert "hunter22" not in str(raised.value)

    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(StateError, match="reachable"):
            Database.on_server(f"postgresql://user@127.0.0.1:{deaf.getsockname()[1]}/db")


def test_one_machine_imports_none_of_this(world):
    world.fill(1)
    world.settings |= {"restructure": "none", "mirror": "none"}
    world.load()
    script = (
        "import ingest, ingest.cli.main, sys; assert ingest.run(sys.argv[1]).pages.added; print(*sys.modules)"
    )
    modules = subprocess.check_output([sys.executable, "-c", script, world.file], text=True).split()
    shared = ("procrastinate", "psycopg", "ingest.queues.workers", "ingest.app.worker")
    assert "ingest.queues.local" in modules
    assert not [name for name in modules if name.startswith(shared)]
