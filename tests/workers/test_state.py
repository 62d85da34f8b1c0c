"""Where PostgreSQL is stricter than SQLite, or differs from it."""

import random
import time

import pytest

from ingest.app.pages import SitePages
from ingest.app.runs import verify_site
from ingest.app.status import SiteStatus
from ingest.queues.workers.job_queue import RunQueueId, open_job_queue
from ingest.state.listings import ListedPage
from ingest.state.page import Origin, Task
from ingest.state.planner import Planner
from ingest.state.state import State
from ingest.sync.site.gc import collect_garbage

pytestmark = pytest.mark.anyio


def test_a_lock_is_free_the_moment_it_is_released(database):
    state = State(database)
    for _ in range(20):
        with state.lock("acme", local=False):
            pass


async def test_a_job_that_was_dropped_can_claim_nothing(database, cluster):
    url, queue_id = "https://acme.test/", RunQueueId(1, "run", "token")
    State(database).site(1).listings.introduce([ListedPage(url, url, None, "other")], Origin.LISTED)
    Planner(database, 1, "run", 1).these(Task.REFRESH, [url])
    async with open_job_queue(database, cluster.url) as jobs:
        await jobs.post(queue_id, 1, stage=1)
        jobs.clear(1)
        await jobs.post(queue_id, 2, stage=1)
        taken = [jobs.pages(queue_id).take(job) for job in ("1", "2", "3")]
    assert [page and page.claim for page in taken] == [None, "2", None]


async def test_odd_text_stops_no_run(cluster, world):
    world.site.publish("/p0", "<title>A\0B</title><div id=content><p>Some\0 text that says enough.</p></div>")
    listing = f"{world.site.url}/p0\n{world.site.url}/nul\0here\n"
    world.site.publish("/sitemap.txt", listing, headers={"Content-Type": "text/plain"})
    world.settings["start"] = f"{world.site.url}/sitemap.txt"
    endless = f"{world.site.url}/{random.Random(0).randbytes(4000).hex()}"
    async with cluster.workers():
        assert (await cluster.run()).pages.added == 1
        assert (await cluster.run(urls=[endless])).pages.skipped == 1
    assert not (await verify_site(world.load(), repair=True)).differences


async def test_only_a_whole_run_counts_as_a_sync(cluster, world):
    world.fill(3)
    async with cluster.workers():
        with world.state() as state:
            await cluster.run(urls=[f"{world.site.url}/p0"])
            assert state.sites.get(1).synced_at is None
            assert (await cluster.run(limit=1)).pages.added == 1
            assert state.sites.get(1).synced_at


def test_what_people_ask_of_the_state(cluster, world):
    world.settings["mirror"] = "none"
    world.fill(2)
    world.site.publish("/broken", "<h1>Oops</h1>", status=500)
    report = world.run("attention")
    with world.state() as state:
        (row,) = state.sites.every()
        site = state.site(row.id)
        collect_garbage(state, time.time() + 90 * 86400)
        assert report.run_id in str(SiteStatus(state, row).to_dict())
        assert [page.url for page in SitePages(state, row.id).problems()] == [f"{world.site.url}/broken"]
        assert {record["id"] for record in SitePages(state, row.id).records()} == set(world.records())
        assert [page.title for page in site.pages.browse(search="ARTICLE 1", condition="ok")] == ["Article 1"]
        assert site.stats.next_retry_at() > time.time()
        assert [run.id for run in state.runs.finished(row.id, 5)] == [report.run_id]
        assert not state.runs.sites_with_unfinished()
