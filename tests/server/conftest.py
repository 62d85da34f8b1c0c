import time
from contextlib import ExitStack

import pytest
from starlette.testclient import TestClient

from ingest.server.application import build_application
from tests.server.premises import CHAT_TOKEN, SLACK_SECRET, TOKEN, Premises, ServerProcess
from tests.servers.openai import OpenAiServer


@pytest.fixture
def premises(tmp_path, monkeypatch, website):
    monkeypatch.chdir(tmp_path)
    for name in ("INGEST_DATABASE_URL", "GEMINI_API_KEY", "OPENAI_API_KEY", "PINECONE_API_KEY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("INGEST_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("INGEST_WEBHOOK_TOKEN", TOKEN)
    monkeypatch.setenv("INGEST_CHAT_TOKEN", CHAT_TOKEN)
    monkeypatch.setenv("SLACK_SIGNING_SECRET", SLACK_SECRET)
    with OpenAiServer(needs_key=False) as models:
        made = Premises(tmp_path / "sites", website, models)
        made.write()
        yield made


@pytest.fixture
def backend(premises):
    with premises.backend(origins=["https://Shop.example/help"]) as made:
        yield made


@pytest.fixture
def client(backend):
    """Nothing runs what this one stores."""
    with TestClient(build_application(backend), follow_redirects=False) as made:
        yield made


@pytest.fixture
def start_server(premises, tmp_path):
    with ExitStack() as stack:

        def start():
            server = ServerProcess(premises.folder, tmp_path / f"{time.monotonic_ns()}.log")
            stack.callback(server.kill)
            return server

        yield start
