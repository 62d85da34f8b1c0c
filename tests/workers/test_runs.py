"""What holds on one machine holds across workers."""

import threading
from dataclasses import asdict, replace

import pytest

from ingest.app.runs import remove_site, verify_site
from ingest.config.load import load_site
from ingest.core.errors import SiteBusyError
from ingest.queues.workers.dispatch import NO_WORKER
from ingest.sync.context import RunRequest
from ingest.sync.engine import Controls
from tests.servers.website import Website
from tests.world import article

pytestmark = pytest.mark.anyio


async def test_a_site_from_its_first_run_to_its_removal(cluster, world):
    world.settings["retries"] = ["1h"]
    world.fill(12)
    world.site.publish("/broken", "<h1>Oops</h1>", status=500)
    async with cluster.workers(2, slots=3):
        first = await cluster.run()
        assert (first.pages.added, first.pages.failed, first.llm.calls) == (12, 1, len(world.gemini.prompts))
        assert world.page("/broken").condition == "waiting"

        world.forget_traffic()
        assert (await cluster.run()).pages.unchanged == 12
        assert world.paid_nothing() and not world.requested()

        world.site.publish("/p1", article(1, "second"), lastmod="2026-04-01")
        world.site.withdraw("/p2")
        assert (await cluster.run(limit=5)).pages.removed == 1
        assert "second edition" in world.text("/p1") and "first edition" not in world.text("/p1")

        cluster.sql("UPDATE ingest_pages SET due_at = 0 WHERE due_at IS NOT NULL")
        await cluster.run()
        assert world.page("/broken").condition == "dead"
    assert not (await verify_site(world.load(), repair=False)).differences
    assert cluster.sql("SELECT count(*) FROM procrastinate_jobs") == [(0,)]
    assert (await remove_site(world.load())).files == 11
    assert not world.records()


async def test_workers_take_up_the_template_that_the_run_learns(cluster, world):
    del world.settings["extract"]
    for number in range(12):
        banner = "<p>Order before noon and your parcel leaves our warehouse on the very same day.</p><h2>"
        world.site.publish(f"/p{number}", article(number).replace("<h2>", banner))
    async with cluster.workers(2, slots=3):
        assert (await cluster.run()).pages.added == 12
    assert "before noon" not in world.text()


async def test_the_budget_holds_across_workers(cluster, world):
    world.settings["budget"] = {"tokens_per_run": 8000}
    world.fill(30)
    async with cluster.workers(3, slots=3):
        report = await cluster.run()
    assert report.status == "stopped"
    assert 0 < report.llm.input_tokens + report.llm.output_tokens <= 8000
    assert (report.pages.failed, report.pages.added + report.pages.left) == (0, 30)


async def test_a_run_with_no_worker_warns_waits_and_keeps_its_site(cluster, world, caplog):
    world.fill(3)
    run = cluster.start_run()
    await cluster.until(lambda: NO_WORKER in caplog.text)
    with pytest.raises(SiteBusyError):
        await cluster.run()
    async with cluster.workers():
        assert (await run).pages.added == 3


async def test_an_interrupted_run_leaves_no_job_behind(cluster, world, caplog):
    world.fill(3)
    controls = Controls()
    run = cluster.start_run(controls=controls)
    await cluster.until(lambda: NO_WORKER in caplog.text)
    controls.interrupt.set()
    assert (await run).pages.left == 3
    assert cluster.sql("SELECT count(*) FROM procrastinate_jobs") == [(0,)]


async def test_a_named_page_overtakes_the_backlog(cluster, world, caplog):
    world.fill(10)
    async with cluster.workers(slots=1):
        await cluster.run()
    world.fill(10, "second")
    world.forget_traffic()
    caplog.clear()
    run = cluster.start_run()
    await cluster.until(lambda: NO_WORKER in caplog.text)
    with world.state() as state:
        request = asdict(RunRequest([f"{world.site.url}/p9"]))
        guest = state.runs.add(state.sites.every()[0].id, request, triggered=True)
        await cluster.until(lambda: state.runs.get(guest).status == "running")
        async with cluster.workers(slots=1):
            await run
        assert state.runs.get(guest).report["pages"]["updated"] == 1
    assert world.site.page_calls()[0].path == "/p9"


async def test_a_slow_site_starves_no_other(cluster, world):
    slow, answer = world.enter_context(Website()), threading.Event()
    world.callback(answer.set)
    slow.intercept = lambda call: call.path.startswith("/p") and answer.wait() and None
    for number in range(6):
        slow.publish(f"/p{number}", article(number))
    world.fill(6)
    world.settings["mirror"] = "none"
    quick_site = world.load()
    file = world.file.with_name("slow.yaml")
    file.write_text(world.file.read_text().replace(world.site.url, slow.url))
    async with cluster.workers(slots=2):
        slow_run = cluster.start_run(load_site(file))
        await cluster.until(lambda: len(slow.page_calls()) == 2)  # all of the worker's slots
        assert (await cluster.run(quick_site)).pages.added == 6
        assert len(slow.page_calls()) == 2
        answer.set()
        assert (await slow_run).pages.added == 6


@pytest.mark.parametrize(
    ("missing", "status"), [("PINECONE_API_KEY", "stopped"), ("GOOGLE_DRIVE_CREDENTIALS", "ok")]
)
async def test_a_worker_names_the_key_it_lacks_and_needs_none_for_the_mirror(cluster, world, missing, status):
    world.fill(2)
    env = world.load().env
    async with cluster.workers(env=replace(env, values={**env.values, missing: ""})):
        report = await cluster.run()
    assert (report.status, report.pages.failed) == (status, 0)
    assert (missing in (report.stopped_because or "")) == (status == "stopped")


async def test_no_secret_reaches_the_database(cluster, world, caplog):
    world.fill(1)
    world.env["STAGING_TOKEN"] = "Bearer 0123456789abcdef"
    world.settings["fetch"]["headers"] = {"Authorization": "${STAGING_TOKEN}"}
    run = cluster.start_run()
    await cluster.until(lambda: NO_WORKER in caplog.text)
    assert "0123456789" not in str(cluster.sql("SELECT * FROM ingest_runs"))
    async with cluster.workers():
        await run
    assert world.site.page_calls()[0].headers["Authorization"] == world.env["STAGING_TOKEN"]


async def test_a_worker_lets_go_of_a_run_that_has_ended(cluster, world):
    world.fill(1)
    async with cluster.workers():
        await cluster.run()
        await cluster.until(lambda: not cluster.sql("SELECT * FROM procrastinate_workers"))


async def test_workers_need_no_notes_folder(cluster, world):
    world.settings |= {"notes": "../notes", "restructure": "none", "mirror": "none"}
    world.fill(1)
    (notes := world.folder / "notes").mkdir()
    (notes / "fix.md").write_text("---\nreplaces: /p0\n---\nIt lasts 36 months.")
    (notes / "parking.md").write_text("Park behind the mill.")

    def take_the_folder_away(progress):
        if progress.stage == "syncing" and notes.exists():
            notes.rename(world.folder / "away")

    async with cluster.workers():
        assert (await cluster.run(controls=Controls(take_the_folder_away))).pages.added == 2
    assert not notes.exists() and "36 months" in world.text("/p0") and "the mill" in world.text()
