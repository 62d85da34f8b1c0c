"""Workers that are killed, paused, stopped or cut off."""

import signal
import threading

import pytest

from ingest.app.runs import verify_site
from ingest.queues.workers.dispatch import NO_WORKER
from tests.world import article

pytestmark = pytest.mark.anyio


class Hold:
    """Keeps the first call to a path from its service, until it is let go."""

    def __init__(self, world, service, path):
        self.reached, self.let_go, self._path = threading.Event(), threading.Event(), path
        service.intercept = self
        world.callback(self.let_go.set)

    def __call__(self, call):
        if self._path in call.path and not self.reached.is_set():
            self.reached.set()
            self.let_go.wait()


@pytest.fixture(autouse=True)
def plain_pages(world):
    world.settings |= {"restructure": "none", "mirror": "none"}


async def test_a_killed_workers_pages_are_done_once(cluster, world):
    world.fill(10)
    hold = Hold(world, world.pinecone, "upsert")
    removal_confirmed, run = cluster.worker_process(), cluster.start_run()
    await cluster.until(hold.reached.is_set)
    removal_confirmed.kill()
    removal_confirmed.wait()
    cluster.expire_heartbeats()
    async with cluster.workers():
        report = await run
    assert (report.status, report.pages.added, len(world.paths())) == ("ok", 10, 10)
    assert not (await verify_site(world.load(), repair=False)).differences


@pytest.mark.parametrize("wakes", ["within the run", "after the run"])
async def test_a_paused_workers_late_write_is_mended(cluster, world, wakes):
    world.fill(1)
    write = Hold(world, world.pinecone, "upsert")
    sleeper, run = cluster.worker_process(), cluster.start_run()
    await cluster.until(write.reached.is_set)
    sleeper.send_signal(signal.SIGSTOP)
    cluster.expire_heartbeats()

    async def wake():
        write.let_go.set()
        sleeper.send_signal(signal.SIGCONT)
        await cluster.until(lambda: world.page("/p0").ids_unverified)
        assert "first edition" in world.text("/p0")

    async with cluster.workers():
        await run
        world.fill(1, "second")
        if wakes == "after the run":
            await cluster.run()
            await wake()
            await cluster.run()
        else:
            world.site.publish("/last", article(1))
            last_page = Hold(world, world.site, "/last")
            run = cluster.start_run()
            await cluster.until(lambda: "second edition" in world.text() and not world.page("/p0").claim)
            await wake()
            last_page.let_go.set()
            await run
    assert "second edition" in world.text("/p0") and "first edition" not in world.text("/p0")
    assert not (await verify_site(world.load(), repair=False)).differences
    sleeper.terminate()
    assert "Traceback" not in sleeper.communicate()[1]
    assert sleeper.returncode == 0


async def test_a_worker_that_is_stopped_gives_its_pages_back_unblamed(cluster, world):
    world.fill(1)
    hold = Hold(world, world.pinecone, "upsert")
    async with cluster.workers():
        run = cluster.start_run()
        await cluster.until(hold.reached.is_set)
    assert (world.page("/p0").claim, world.page("/p0").crash_count) == (None, 0)
    async with cluster.workers():
        assert (await run).pages.added == 1


async def test_a_page_that_keeps_killing_workers_runs_alone_and_ends_as_a_dead_letter(cluster, world, caplog):
    world.fill(3)
    run = cluster.start_run()
    await cluster.until(lambda: NO_WORKER in caplog.text)
    cluster.sql(
        "UPDATE ingest_pages SET strikes = CASE right(url, 1) WHEN '0' THEN 2 WHEN '1' THEN 4 ELSE 0 END"
    )
    async with cluster.workers():
        report = await run
    assert [call.path for call in world.site.page_calls()] == ["/p2", "/p0"]
    assert (report.pages.added, world.page("/p1").condition) == (2, "dead")


async def test_the_next_run_takes_over_from_one_that_died(cluster, world):
    world.fill(4)
    hold = Hold(world, world.pinecone, "upsert")
    async with cluster.workers(slots=1):
        run = cluster.start_run()
        await cluster.until(hold.reached.is_set)
        run.cancel()
        await cluster.until(run.done)
        assert (await cluster.run()).status == "ok"
    assert len(world.paths()) == 4


async def test_a_worker_outlasts_the_loss_of_its_connections(cluster, world):
    world.fill(2)
    async with cluster.workers():
        await cluster.run()
        cluster.sql(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
            "WHERE datname = current_database() AND pid <> pg_backend_pid()"
        )
        world.fill(2, "second")
        assert (await cluster.run()).pages.updated == 2
