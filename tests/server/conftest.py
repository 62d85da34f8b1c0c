import time
from contextlib import ExitStack, closing

import pytest
from starlette.testclient import TestClient

from ingest.app.services import open_state
from ingest.config.environment import Environment
from ingest.server.application import build_application
from ingest.state.database import Database
from ingest.state.state import State
from tests.server.harness import CHAT_TOKEN, READ_TOKEN, SLACK_SECRET, TOKEN, ServerProcess, SitesFolder
from tests.servers.openai import OpenAiServer


@pytest.fixture
def sites(tmp_path, monkeypatch, website):
    monkeypatch.chdir(tmp_path)
    for name in ("INGEST_DATABASE_URL", "GEMINI_API_KEY", "OPENAI_API_KEY", "PINECONE_API_KEY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("INGEST_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("INGEST_WEBHOOK_TOKEN", TOKEN)
    monkeypatch.setenv("INGEST_CHAT_TOKEN", CHAT_TOKEN)
    monkeypatch.setenv("INGEST_READ_TOKEN", READ_TOKEN)
    monkeypatch.setenv("SLACK_SIGNING_SECRET", SLACK_SECRET)
    with OpenAiServer(needs_key=False) as models:
        made = SitesFolder(tmp_path / "sites", website, models)
        made.write()
        yield made


@pytest.fixture
def backend(sites):
    with sites.backend(origins=["https://Shop.example/help"]) as made:
        yield made


@pytest.fixture
def state(sites):
    with open_state(Environment.load(sites.folder)) as opened:
        yield opened


@pytest.fixture(params=["sqlite", "postgresql"])
def any_state(request, tmp_path):
    if request.param == "sqlite":
        database = Database.at(tmp_path / "state.sqlite")
    else:
        database = Database.on_server(request.getfixturevalue("postgres_database"))
    with closing(State(database)) as state:
        yield state


@pytest.fixture
def client(backend):
    """Nothing runs what this one stores."""
    with TestClient(build_application(backend), follow_redirects=False) as made:
        yield made


@pytest.fixture
def start_server(sites, tmp_path):
    with ExitStack() as stack:

        def start():
            server = ServerProcess(sites.folder, tmp_path / f"{time.monotonic_ns()}.log")
            stack.callback(server.kill)
            return server

        yield start
