import asyncio
import threading
import time
from contextlib import contextmanager

import pytest

from ingest.app.runs import run_site
from ingest.core.errors import SiteBusyError
from ingest.server.catalog import Catalog
from ingest.server.retry_clock import RetryClock
from ingest.server.runner import Runner
from ingest.server.triggers import for_url, whole_site
from ingest.state import tables
from ingest.state.page import Condition
from ingest.sync.context import RunRequest
from tests.server.premises import article, until
from tests.servers.base import Answer, LoopbackServer


@contextmanager
def running(backend):
    loop, stop = asyncio.new_event_loop(), asyncio.Event()
    runner = Runner(backend.state, Catalog(backend.settings), backend.inbox, stop)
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
    return until(lambda: backend.state.runs.get(run_id).report)


def test_a_triggered_run_finds_an_edit_that_lastmod_hides(premises, backend):
    premises.publish(2)
    with running(backend):
        assert report(backend, refresh(backend))["pages"]["added"] == 2
        premises.website.publish(
            "/kettles", article("Kettles", "Our kettles now whistle when the water boils.")
        )
        assert report(backend, refresh(backend))["pages"]["updated"] == 1


def test_a_trigger_waits_while_another_process_has_the_site(premises, backend):
    premises.publish(1)
    premises.write("free")
    with running(backend):
        with backend.state.lock("acme", local=False):
            waiting = refresh(backend)
            assert report(backend, refresh(backend, "free"))["status"] == "ok"
            assert backend.state.runs.get(waiting).status == "queued"
        assert report(backend, waiting)["pages"]["added"] == 1


def test_a_burst_of_pages_rides_in_one_run(premises, backend):
    premises.publish(5)
    urls = [premises.website.url + path for path in premises.website.pages]
    run_ids = [backend.inbox.accept(for_url(url, backend.catalog.entries())) for url in urls]
    with running(backend):
        assert [report(backend, run_id)["changes"][0]["url"] for run_id in run_ids] == urls
    host, *guests = map(backend.state.runs.get, run_ids)
    assert all(guest.finished_at <= host.finished_at for guest in guests)
    assert backend.state.runs.last_synced_at(host.site_id) is None

    with pytest.raises(SiteBusyError, match="ended it"):
        asyncio.run(run_site(backend.catalog.named("acme").site, RunRequest(urls[1:2]), run_id=run_ids[1]))


def test_a_run_that_cannot_start_still_ends(premises, backend):
    reasons = {"paused": "is paused", "broken": "limt", "gone": "No site file", "keyless": "PINECONE_API_KEY"}
    for name in reasons:
        premises.write(name)
    run_ids = {name: refresh(backend, name) for name in reasons}
    premises.write("paused", enabled=False)
    premises.write("broken", limt=5)
    (premises.folder / "gone.yaml").unlink()
    with LoopbackServer() as pager:
        premises.write("keyless", store="pinecone", alerts=[pager.url.replace("http", "json")])
        with running(backend):
            for name, reason in reasons.items():
                ended = report(backend, run_ids[name])
                assert ended["status"] == "stopped" and reason in ended["stopped_because"]
        assert "PINECONE_API_KEY" in pager.calls[0].json()["message"]
    assert not premises.website.calls


def test_the_triggers_of_another_server_are_left_to_it(premises, backend):
    premises.publish(1)
    theirs = backend.state.runs.add(backend.state.sites.ensure("abroad", local=False).id, {}, triggered=True)
    with running(backend):
        report(backend, refresh(backend))
    assert backend.state.runs.get(theirs).status == "queued"


def test_a_retry_is_taken_when_it_falls_due(premises, backend):
    premises.publish(3)
    premises.write(retries=[1])
    premises.website.intercept = lambda call: call.path == "/kettles" and Answer("Oops", 500)
    with running(backend):
        run_id = refresh(backend)
        assert report(backend, run_id)["pages"]["failed"] == 1
        premises.website.intercept = None
        figures = backend.state.site(backend.state.runs.get(run_id).site_id).stats
        until(lambda: figures.indexed() == 3)


def test_retries_that_get_nowhere_are_tried_less_and_less(backend):
    page = {"site_id": 1, "url": "u", "condition": Condition.WAITING, "due_at": 100.0}
    backend.state.database.change(tables.pages.insert().values(**page))
    now, tries = 0, []
    clock = RetryClock(backend.state, lambda: now)
    for now in range(0, 3000, 50):
        if clock.is_due(1):
            tries.append(now)
            clock.tried(1)
    assert tries == [100, 400, 1000, 2200]


def test_a_run_that_died_in_another_process_is_not_shown_as_running(backend):
    run_id = backend.state.runs.add(backend.state.sites.ensure("acme", local=False).id, {})
    backend.state.runs.start(run_id, time.time())
    with running(backend):
        until(lambda: backend.state.runs.get(run_id).status == "interrupted")


def test_an_edited_env_file_brings_keys_but_does_not_move_the_state(premises, tmp_path, monkeypatch):
    monkeypatch.delenv("INGEST_HOME")
    (tmp_path / ".env").write_text("INGEST_HOME=first")
    with premises.backend() as backend:
        backend.catalog.entries()
        (tmp_path / ".env").write_text("INGEST_HOME=second\nGEMINI_API_KEY=new")
        env = backend.catalog.named("acme").site.env
    assert (env.home, env.get("GEMINI_API_KEY")) == (tmp_path / "first", "new")
