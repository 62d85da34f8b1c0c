"""Retries, dead letters, breakers and interruptions."""

import asyncio
import itertools
import signal
import threading

import pytest

from ingest.core.errors import SiteBusyError
from ingest.state import tables
from ingest.state.pages import Pages
from ingest.sync.context import ProcessLimits
from ingest.sync.cpu import compute
from tests.servers.base import HANG_UP, Answer
from tests.servers.drive import drive_error
from tests.servers.pinecone import pinecone_error
from tests.world import DAY, HOUR, article, html, prose


def refuse(path, answer):
    return lambda call: answer if path in call.path else None


def test_a_failing_page_waits_longer_each_time_and_then_is_a_dead_letter(world):
    world.settings["retries"] = ["5m", "30m"]
    world.fill(2)
    world.site.publish("/p1", "<h1>Oops</h1>", status=500)
    world.run("attention")
    for wait, asked, status in [
        (200, False, "ok"),
        (200, True, "ok"),
        (1700, False, "ok"),
        (200, True, "attention"),
    ]:
        world.wait(wait)
        world.run(status)
        assert bool(world.requested()) == asked
    assert (world.page("/p1").condition, world.page("/p1").attempts) == ("dead", 3)
    world.wait(8 * DAY)
    world.run()
    assert "/p1" in world.requested()
    world.site.publish("/p1", article(1), lastmod="2026-04-01")
    assert world.run().pages.added == 1


def test_pages_that_are_broken_for_good_neither_trip_the_breaker_nor_nag(world):
    world.fill(3)
    for number in range(12):
        world.site.publish(f"/broken{number}", "No", status=500)
    assert world.run("attention").pages.failed == 12
    world.wait(HOUR)
    assert world.run().pages.failed == 12
    assert len(world.paths()) == 3


def test_a_host_outage_stops_the_run_and_blames_no_page(world):
    world.fill(80)
    world.site.intercept = refuse("/p", Answer("Down", 500))
    report = world.run("stopped")
    assert report.pages.failed == 0 and len(set(world.requested())) < 40
    world.site.intercept = None
    assert world.run().pages.added == 80


@pytest.mark.parametrize("call", ["generateContent", "EmbedContents"])
def test_a_service_outage_stops_the_run_and_blames_no_page(world, call):
    world.fill(20)
    world.gemini.intercept = refuse(call, Answer({}, 503))
    assert world.run("stopped").pages.failed == 0
    world.gemini.intercept = None
    assert world.run().pages.added == 20


def test_a_store_that_refuses_upserts_loses_at_most_a_window_of_pages(world):
    world.fill(30)
    world.run()
    world.fill(30, "second")
    world.pinecone.intercept = refuse("upsert", pinecone_error(400, "no"))
    for _ in range(3):
        world.run(None)
    assert sum("edition" in world.text(f"/p{number}") for number in range(30)) >= 22
    world.pinecone.intercept = None
    world.wait(DAY)
    world.run()
    assert world.text().count("second edition") == 30 and "first edition" not in world.text()


def test_a_failed_delete_does_not_block_the_upsert_and_is_finished_later(world):
    world.fill(1)
    world.run()
    world.fill(1, "second")
    world.pinecone.intercept = refuse("delete", pinecone_error(500, "no"))
    world.run("attention")
    assert "second edition" in world.text() and "second edition" in world.drive.texts()[0][1]
    world.pinecone.intercept = None
    world.run()
    assert "first edition" not in world.text() and world.page("/p0").condition == "ok"


def test_one_refused_page_does_not_take_its_batch_down(world):
    world.fill(10)
    world.pinecone.intercept = lambda call: pinecone_error(400, "no") if b"Article 3" in call.body else None
    report = world.run("attention")
    assert (report.pages.added, report.pages.failed) == (9, 1)


def test_a_blocked_mirror_delays_only_the_mirror(world):
    world.fill(3)
    world.drive.intercept = refuse("/upload", drive_error(403, "storageQuotaExceeded"))
    report = world.run("attention")
    assert report.pages.added == 3 and report.problems[0].step == "mirror"
    world.drive.intercept = None
    world.run()
    assert len(world.drive.texts()) == 3 and not world.gemini.calls


def test_a_lost_reply_from_the_mirror_makes_no_second_file(world):
    world.fill(2)
    world.drive.override = refuse("/upload", HANG_UP)
    world.run("attention")
    world.drive.override = None
    world.run(retry="all")
    assert len(world.drive.texts()) == 2


def test_a_fault_of_our_own_fails_only_its_page(world, monkeypatch):
    from ingest.chunk import chunks

    real = chunks.chunk_page
    monkeypatch.setattr(
        chunks, "chunk_page", lambda title, *rest: real(title, *rest) if "0" in title else 1 / 0
    )
    world.fill(2)
    report = world.run("attention")
    assert report.pages.added == 1 and "ZeroDivisionError" in report.problems[0].reason


def test_a_page_that_keeps_killing_the_process_ends_as_a_dead_letter(world):
    world.fill(3)
    processes = []
    world.site.intercept = lambda call: processes[-1].kill() if call.path == "/p1" else None
    for _ in range(2):
        processes.append(world.start_command("run", "acme"))
        processes[-1].communicate()
        assert processes[-1].returncode == -signal.SIGKILL
    assert world.page("/p1").crash_count == 2
    with world.state() as state:  # as after two more, by itself
        state.database.change(
            tables.pages.update().where(tables.pages.c.url.endswith("/p1")).values(crash_count=4)
        )
    report = world.run("attention")
    assert "died" in report.problems[0].reason and world.paths() == {"/p0", "/p2"}


def test_sigterm_keeps_the_replies_in_flight(world):
    world.fill(30)
    calls = itertools.count()
    world.gemini.intercept = lambda call: process.terminate() if next(calls) == 3 else None
    process = world.start_command("run", "acme")
    process.communicate()
    paid = set(world.gemini.prompts)
    assert process.returncode == 128 + signal.SIGTERM and len(world.paths()) == len(paid)
    world.run()
    assert len(world.paths()) == 30 and not paid & set(world.gemini.prompts)


def test_budget_time_bounds_a_run(world):
    world.fill(40)
    world.settings |= {"budget": {"time": 0.3}, "fetch": {"delay": 0.2, "batch_size": 1}}
    report = world.run("stopped")
    assert "budget.time" in report.stopped_because and len(world.paths()) < 20


def test_a_second_run_steps_aside(world):
    world.fill(1)
    with world.state() as state, state.lock("acme", local=False), pytest.raises(SiteBusyError):
        world.run()


def test_a_triggered_page_overtakes_a_long_run(world):
    world.fill(150)
    world.settings |= {"restructure": "none", "mirror": "none", "fetch": {"delay": 0.01, "batch_size": 1}}
    world.site.publish("/urgent", article("urgent"), listed=False)
    begun = threading.Event()
    world.site.intercept = lambda call: begun.set() if call.path.startswith("/p") else None

    async def trigger_midway():
        long_run = asyncio.create_task(world.sync())
        await asyncio.to_thread(begun.wait)
        with world.state() as state:
            guest = state.runs.add(1, {"urls": [f"{world.site.url}/urgent"]}, triggered=True)
            return await long_run, state.runs.get(guest)

    host, guest = asyncio.run(trigger_midway())
    assert (guest.status, guest.report["pages"]["added"], host.pages.added) == ("ok", 1, 150)
    assert [call.path for call in world.site.page_calls()].index("/urgent") < 140


def test_pages_that_the_store_refuses_do_not_stop_the_site_for_good(world):
    world.fill(10)
    world.pinecone.intercept = lambda call: pinecone_error(400, "no") if b"Article" in call.body else None
    world.run("stopped")
    world.site.publish("/fine", html("Fine", f"<p>{prose(1)}</p>"))
    for _ in range(2):
        world.run(None)
    assert world.paths() == {"/fine"}


def test_a_dead_letter_leaves_no_hole_in_the_index(world):
    world.settings["retries"] = ["1h"]
    world.fill(1)
    world.run()
    world.fill(1, "second")
    world.pinecone.intercept = refuse("upsert", pinecone_error(500, "no"))
    for _ in range(4):  # early attempts neither count nor put the next one off
        world.run(None)
        world.wait(HOUR / 2.5)
    assert (world.page("/p0").condition, world.page("/p0").attempts) == ("dead", 2)
    world.pinecone.intercept = None
    world.run()
    assert "second edition" in world.text()


def test_a_failure_is_reported_even_if_its_run_was_killed(world):
    world.settings |= {"fetch": {"delay": 0, "batch_size": 1}, "mirror": "none"}
    world.site.publish("/a", "Teapot", status=418)
    world.site.publish("/b", article(1))
    world.pinecone.intercept = lambda call: process.kill() if "upsert" in call.path else None
    process = world.start_command("run", "acme")
    process.communicate()
    world.pinecone.intercept = None
    assert world.run("attention").problems[0].url.endswith("/a")
    assert "1 page that failed earlier" in world.run().warnings[0]


def test_a_shell_leaves_the_good_version_and_is_asked_for_again(world):
    world.fill(2)
    world.run()
    before = world.text("/p1")
    world.site.publish("/p1", '<script src="/a.js"></script><main></main><footer>Acme sells pumps.</footer>')
    [problem] = world.run(None, recheck=True).problems
    assert problem.url.endswith("/p1") and "fetch.via" in problem.reason
    assert world.text("/p1") == before and world.page("/p1").due_at


def test_the_host_is_probed_with_one_page_however_many_fail(world, monkeypatch):
    world.fill(2)
    world.run()
    choices, choose = [], Pages.likely_healthy
    monkeypatch.setattr(Pages, "likely_healthy", lambda pages: choices.append(1) or choose(pages))
    for number in range(30):
        world.site.publish(f"/refused{number}", "No", status=403)
    assert world.run("attention").pages.failed == 30
    assert len(choices) == 1


def test_sites_side_by_side_leave_the_event_loop_time_for_the_network():
    async def longest_stretch():
        limits, done, stretches = ProcessLimits(), [], []

        async def page():
            async with limits.extract_slots:
                await compute(lambda: done.append(1), size=1)

        pages = asyncio.gather(*(page() for _ in range(100)))
        while not pages.done():
            before = len(done)
            await asyncio.sleep(0)
            stretches.append(len(done) - before)
        return max(stretches)

    assert asyncio.run(longest_stretch()) == 2


@pytest.mark.parametrize("status", [404, 410])
def test_a_page_skipped_while_the_template_is_learned_leaves_the_site_in_sync(world, status):
    world.fill(12)
    world.site.publish("/gone", "No", status=status)
    assert world.run().verdict == "in_sync"
