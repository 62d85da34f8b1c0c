import asyncio
import threading
import time
from contextlib import contextmanager

import pytest

from ingest.app.runner import RetryClock, Runner
from ingest.app.runs import run_site
from ingest.app.triggers import for_url, whole_site
from ingest.core.errors import SiteBusyError
from ingest.state import tables
from ingest.state.page import Condition
from ingest.sync.context import RunRequest
from tests.server.harness import article, until
from tests.servers.base import Answer, LoopbackServer


@contextmanager
def running(backend, state):
    loop, stop = asyncio.new_event_loop(), asyncio.Event()
    runner = Runner(state, backend.catalog, stop)
    thread = threading.Thread(target=loop.run_until_complete, args=(runner.work(),))
    thread.start()
    try:
        yield
    finally:
        loop.call_soon_threadsafe(stop.set)
        thread.join()
        loop.close()


def refresh(backend, name="acme"):
    return backend.inbox.accept(whole_site(backend.catalog.named(name)))


def report(backend, run_id):
    return until(lambda: backend.status.run(run_id).row.report)


def test_a_triggered_run_finds_an_edit_that_lastmod_hides(sites, backend, state):
    sites.publish(2)
    with running(backend, state):
        assert report(backend, refresh(backend))["pages"]["added"] == 2
        sites.website.publish("/kettles", article("Kettles", "Our kettles now whistle when the water boils."))
        assert report(backend, refresh(backend))["pages"]["updated"] == 1


def test_a_trigger_waits_while_another_process_has_the_site(sites, backend, state):
    sites.publish(1)
    sites.write("free")
    with running(backend, state):
        with state.lock("acme", local=False):
            waiting = refresh(backend)
            assert report(backend, refresh(backend, "free"))["status"] == "ok"
            assert state.runs.get(waiting).status == "queued"
        assert report(backend, waiting)["pages"]["added"] == 1


def test_a_burst_of_pages_is_done_in_one_run(sites, backend, state):
    sites.publish(5)
    urls = [sites.website.url + path for path in sites.website.pages]
    run_ids = [backend.inbox.accept(for_url(url, backend.catalog.entries())) for url in urls]
    with running(backend, state):
        assert [report(backend, run_id)["changes"][0]["url"] for run_id in run_ids] == urls
    first, *attached = map(state.runs.get, run_ids)
    assert all(run.finished_at <= first.finished_at for run in attached)
    assert state.sites.get(first.site_id).synced_at is None

    with pytest.raises(SiteBusyError, match="ended it"):
        asyncio.run(run_site(backend.catalog.named("acme").site, RunRequest(urls[1:2]), run_id=run_ids[1]))


def test_a_run_that_cannot_start_still_ends(sites, backend, state):
    reasons = {"paused": "is paused", "broken": "limt", "gone": "No site file", "keyless": "PINECONE_API_KEY"}
    for name in reasons:
        sites.write(name)
    run_ids = {name: refresh(backend, name) for name in reasons}
    sites.write("paused", enabled=False)
    sites.write("broken", limt=5)
    (sites.folder / "gone.yaml").unlink()
    with LoopbackServer() as pager:
        sites.write("keyless", store="pinecone", alerts=[pager.url.replace("http", "json")])
        with running(backend, state):
            for name, reason in reasons.items():
                ended = report(backend, run_ids[name])
                assert ended["status"] == "stopped" and reason in ended["stopped_because"]
        assert "PINECONE_API_KEY" in pager.calls[0].json()["message"]
    assert not sites.website.calls


def test_the_triggers_of_another_server_are_left_to_it(sites, backend, state):
    sites.publish(1)
    theirs = state.runs.add(state.sites.ensure("abroad", local=False).id, {}, triggered=True)
    with running(backend, state):
        report(backend, refresh(backend))
    assert state.runs.get(theirs).status == "queued"


def test_a_retry_is_taken_when_it_falls_due(sites, backend, state):
    sites.publish(3)
    sites.write(retries=[1])
    sites.website.intercept = lambda call: call.path == "/kettles" and Answer("Oops", 500)
    with running(backend, state):
        run_id = refresh(backend)
        assert report(backend, run_id)["pages"]["failed"] == 1
        sites.website.intercept = None
        stats = state.site(state.runs.get(run_id).site_id).stats
        until(lambda: stats.indexed() == 3)


def test_retries_that_get_nowhere_are_tried_less_and_less(state):
    page = {"site_id": 1, "url": "u", "condition": Condition.WAITING, "due_at": 100.0}
    state.database.change(tables.pages.insert().values(**page))
    now, tries = 0, []
    clock = RetryClock(state, lambda: now)
    for now in range(0, 3000, 50):
        if clock.is_due(1):
            tries.append(now)
            clock.tried(1)
    assert tries == [100, 400, 1000, 2200]


def test_a_run_that_died_in_another_process_is_not_shown_as_running(backend, state):
    run_id = state.runs.add(state.sites.ensure("acme", local=False).id, {})
    state.runs.start(run_id, time.time())
    with running(backend, state):
        until(lambda: state.runs.get(run_id).status == "interrupted")


def test_an_edited_env_file_brings_keys_but_does_not_move_the_state(sites, tmp_path, monkeypatch):
    monkeypatch.delenv("INGEST_HOME")
    (tmp_path / ".env").write_text("INGEST_HOME=first")
    with sites.backend() as backend:
        backend.catalog.entries()
        (tmp_path / ".env").write_text("INGEST_HOME=second\nGEMINI_API_KEY=new")
        env = backend.catalog.named("acme").site.env
    assert (env.home, env.get("GEMINI_API_KEY")) == (tmp_path / "first", "new")
