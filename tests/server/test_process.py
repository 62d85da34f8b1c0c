import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from tests.server.harness import until


def hold_pages(website):
    """No page is served until the event is set."""
    go_on = threading.Event()

    def wait(call):
        if call.path in website.pages:
            go_on.wait(120)

    website.intercept = wait
    return go_on


def runner_of(server):
    tasks = Path(f"/proc/{server.process.pid}/task")
    children = [pid for file in tasks.glob("*/children") for pid in file.read_text().split()]
    runners = [int(pid) for pid in children if b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes()]
    return runners[0] if runners else pytest.skip("/proc does not list a process's children here")


def test_a_run_outlives_sigterm_and_a_crash_of_its_process(sites, state, start_server):
    sites.publish(6)
    go_on = hold_pages(sites.website)
    server = start_server()
    run_id = server.trigger(site="acme")
    until(sites.website.page_calls)
    assert server.client.get(f"/runs/{run_id}").json()["status"] == "running"
    server.process.terminate()
    until(lambda: state.runs.stop_cause(run_id))
    go_on.set()
    assert server.process.wait(60) == 0
    assert state.runs.get(run_id).status == "queued"

    go_on, asked = hold_pages(sites.website), len(sites.website.page_calls())
    server = start_server()
    until(lambda: len(sites.website.page_calls()) > asked)
    os.kill(runner_of(server), signal.SIGKILL)
    go_on.set()
    assert server.report(run_id)["status"] == "ok"
    assert "6 chunks" in server.client.get("/sites/acme").text
    assert len(sites.models.embedded) == len(set(sites.models.embedded))


def test_with_a_shared_database_the_workers_do_the_pages(sites, start_server, postgres_database, monkeypatch):
    monkeypatch.setenv("INGEST_DATABASE_URL", postgres_database)
    sites.publish(3)
    sites.write(store="pgvector")
    server = start_server()
    with subprocess.Popen([sys.executable, "-m", "ingest", "worker"]) as worker:
        try:
            assert server.report(server.trigger(site="acme"))["pages"]["added"] == 3
        finally:
            worker.kill()
    assert "In sync" in server.client.get("/sites/acme").text
    assert "Kettles" in server.client.get("/sites/acme/search", params={"q": "kettles"}).text
    assert server.client.get("/runs/a%00b").status_code == 400
