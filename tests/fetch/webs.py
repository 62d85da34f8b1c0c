"""Fixtures for the tests that reach a loopback site through the real PoliteWeb."""

import pytest

from ingest.config.schema import FetchConfig
from ingest.core.rate_limit import LocalRateLimiter
from ingest.core.urls import Hosts
from ingest.fetch import client
from ingest.fetch.fetcher import PoliteFetcher
from tests.servers.website import Website

TEXT = {"Content-Type": "text/plain"}


class Notes(dict):
    read = dict.get
    write = dict.__setitem__


class RecordingPacer(LocalRateLimiter):
    """Notes what is asked of it, and pauses for no one."""

    def __init__(self):
        super().__init__()
        self.paces, self.pauses = [], []

    def turn(self, key, pace, units=1):
        self.paces.append(pace)
        return super().turn(key, type(pace)(pace.allowance, 0, pace.in_flight), units)

    async def pause(self, key, seconds):
        self.pauses.append(seconds)


@pytest.fixture
async def new_web(website, monkeypatch):
    monkeypatch.setattr(client, "BACKOFF", (0, 0))
    webs = []

    def build(*, hosts=(), limiter=None, notes=None, token=None, **settings):
        config = FetchConfig.model_validate({"delay": 0, **settings})
        notes = Notes() if notes is None else notes
        webs.append(
            PoliteFetcher(
                config, Hosts.of([website.url, *hosts]), limiter or LocalRateLimiter(), notes, token
            )
        )
        return webs[-1]

    yield build
    for web in webs:
        await web.close()


@pytest.fixture
def web(new_web):
    return new_web()


@pytest.fixture
def stranger():
    """A server of the test's own that is not one of the site's hosts."""
    with Website() as server:
        yield server


def paths(server):
    return [call.path for call in server.calls]
