import asyncio
import os
import shutil
from functools import partial

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

from ingest.state import database
from tests.servers.website import Website

pytest_plugins = ["tests.servers.postgres"]

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")
# Hypothesis also draws on the constants in whichever modules happen to be loaded, which no seed fixes.
providers._get_local_constants = lambda: providers._local_constants


def pytest_addoption(parser):
    parser.addoption("--histories", type=int, default=6, help="how many the convergence test tries")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """Many tests wait for a server or a browser, which leaves time for one more worker."""
    return (os.cpu_count() or 1) + 1


class _CompiledStatements(dict):
    """SQLAlchemy's key starts with the engine's own dialect object, where here its name is enough."""

    def get(self, key, default=None):
        return super().get((key[0].name, *key[1:]), default)

    def __setitem__(self, key, compiled):
        super().__setitem__((key[0].name, *key[1:]), compiled)


@pytest.fixture(autouse=True, scope="session")
def statements_compiled_once():
    """Each run opens the state anew, and compiling its statements again would be half of its time."""
    options = {"compiled_cache": _CompiledStatements()}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(database, "_engine", partial(database._engine, execution_options=options))
        yield


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def website():
    with Website() as server:
        yield server


@pytest.fixture(scope="session")
def chromium():
    return shutil.which("chromium") or shutil.which("chromium-browser") or pytest.skip("no Chromium on PATH")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs every program that a test needs, so there a skip is a failure."""
    report = yield
    if report.skipped and os.environ.get("INGEST_TESTS_NO_SKIP"):
        report.outcome = "failed"
        report.longrepr = f"skipped where no skip is allowed: {report.longrepr}"
    return report


@pytest.fixture
def quick_retries(monkeypatch):
    import stamina

    monkeypatch.setattr("ingest.fetch.client.BACKOFF", (0, 0))
    monkeypatch.setattr("pinecone._internal.http_client._async_retry_sleep", lambda _: asyncio.sleep(0))
    for name, seconds in {"_FIRST_PAUSE": 0.002, "_LONGEST_PAUSE": 0.01, "_PATIENCE": 0.05}.items():
        monkeypatch.setattr(f"ingest.sync.calls.retry.{name}", seconds)
    with stamina.set_testing(True, attempts=2, cap=True):
        yield


@pytest.fixture
def world(tmp_path, monkeypatch, quick_retries):
    from tests.world import World

    with World(tmp_path) as made:
        for name in (*made.env, "INGEST_DATABASE_URL"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.chdir(tmp_path)
        yield made
