"""Fixtures for the tests that reach a loopback site through the real PoliteFetcher."""

import pytest

from ingest.config.schema import FetchConfig
from ingest.core.rate_limit import LocalRateLimiter
from ingest.core.urls import Hosts
from ingest.fetch import client
from ingest.fetch.fetcher import PoliteFetcher
from tests.servers.website import Website

TEXT = {"Content-Type": "text/plain"}


class MemoryStore(dict):
    read = dict.get
    write = dict.__setitem__


class RecordingLimiter(LocalRateLimiter):
    """Records what is asked of it, and pauses for no one."""

    def __init__(self):
        super().__init__()
        self.limits, self.pauses = [], []

    def turn(self, key, limit, units=1):
        self.limits.append(limit)
        return super().turn(key, type(limit)(limit.allowance, 0, limit.in_flight), units)

    async def pause(self, key, seconds):
        self.pauses.append(seconds)


@pytest.fixture
async def new_fetcher(website, monkeypatch):
    monkeypatch.setattr(client, "BACKOFF", (0, 0))
    fetchers = []

    def build(*, hosts=(), limiter=None, saved=None, token=None, **settings):
        config = FetchConfig.model_validate({"delay": 0, **settings})
        saved = MemoryStore() if saved is None else saved
        fetchers.append(
            PoliteFetcher(
                config, Hosts.of([website.url, *hosts]), limiter or LocalRateLimiter(), saved, token
            )
        )
        return fetchers[-1]

    yield build
    for fetcher in fetchers:
        await fetcher.close()


@pytest.fixture
def fetcher(new_fetcher):
    return new_fetcher()


@pytest.fixture
def stranger():
    """A server of the test's own that is not one of the site's hosts."""
    with Website() as server:
        yield server


def paths(server):
    return [call.path for call in server.calls]
