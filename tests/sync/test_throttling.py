"""Services that ask for less, or for a pause, in whole runs."""

import itertools
import math
import struct

import pytest
import sqlalchemy as sa

from ingest.core.prompts import estimate_tokens
from ingest.core.rate_limit import LocalRateLimiter
from ingest.state.tables import outputs
from tests.servers.drive import drive_error
from tests.servers.gemini import minute_quota, overloaded
from tests.servers.pinecone import pinecone_error
from tests.world import html


@pytest.fixture
def plain(world):
    world.settings |= {"restructure": "none", "mirror": "none"}
    return world


def texts_of(call):
    return [request["content"]["parts"][0]["text"] for request in call.json()["requests"]]


def test_a_batch_of_chinese_is_cut_to_what_a_free_key_takes_in_a_minute(plain):
    sections = (f"<h2>第{n}章</h2><p>{f'第{n}型水泵在低温下也能稳定运行。' * 45}</p>" for n in range(45))
    plain.site.publish("/p", html("水泵", "".join(sections)))
    plain.run()
    sizes = [sum(map(estimate_tokens, texts_of(call))) for call in plain.gemini.calls]
    assert len(sizes) == 2 and max(sizes) < 30_000 < sum(sizes)


def test_a_batch_shrinks_until_the_quota_takes_it_and_no_text_is_paid_for_twice(plain):
    plain.fill(12)
    plain.gemini.intercept = lambda call: minute_quota(0.001) if len(texts_of(call)) > 3 else None
    report = plain.run()
    assert report.pages.added == 12 and len(plain.gemini.embedded) == report.chunks.embedded


def test_batches_grow_again_after_a_429(plain):
    plain.settings["chunk"] = {"size": 100, "overlap": 0}
    plain.fill(3)
    calls = itertools.count()
    plain.gemini.intercept = lambda call: minute_quota(0.001) if next(calls) < 4 else None
    plain.run()
    sizes = [len(texts_of(call)) for call in plain.gemini.calls if call.status == 200]
    assert sizes[0] < max(sizes)


def test_each_text_counts_against_geminis_requests_per_minute(plain, monkeypatch):
    counted, turn = [], LocalRateLimiter.turn

    def unlimited(self, key, limit, units=1):
        if limit.allowance == 3:
            counted.append(units)
        return turn(self, key, limit, 0)

    monkeypatch.setattr(LocalRateLimiter, "turn", unlimited)
    plain.settings["embed"]["requests_per_minute"] = 3
    plain.fill(4)
    assert plain.run().chunks.embedded == sum(counted) and max(counted) == 3


REFUSALS = {
    "model": ("gemini", "generate", overloaded()),
    "embedder": ("gemini", "Embed", overloaded()),
    "index": ("pinecone", "upsert", pinecone_error(429, "Too many requests")),
    "mirror": ("drive", "/upload", drive_error(403, "userRateLimitExceeded")),
}


def test_every_service_is_given_more_pauses_than_a_call_has_attempts(world):
    world.fill(1)
    left = {path: [answer] * (12 if name == "pinecone" else 4) for name, path, answer in REFUSALS.values()}

    def refuse(call):  # Pinecone's SDK sends each attempt four times
        return next((answers.pop() for path, answers in left.items() if path in call.path and answers), None)

    world.gemini.intercept = world.pinecone.intercept = world.drive.intercept = refuse
    assert world.run().pages.added == 1 and len(world.drive.texts()) == 1
    assert not any(left.values())


@pytest.mark.parametrize(("name", "path", "answer"), REFUSALS.values(), ids=REFUSALS)
def test_budget_time_ends_a_pause_and_the_next_run_goes_on(world, monkeypatch, name, path, answer):
    for pause in ("_FIRST_PAUSE", "_LONGEST_PAUSE"):
        monkeypatch.setattr(f"ingest.sync.calls.retry.{pause}", 3600)
    world.settings["budget"] = {"time": 0.5}
    world.fill(1)
    getattr(world, name).intercept = lambda call: answer if path in call.path else None
    assert [problem.step for problem in world.run("stopped").problems] == ["run"]
    getattr(world, name).intercept = None
    del world.settings["budget"]
    world.run()
    assert world.paths() == {"/p0"} and len(world.drive.texts()) == 1


def test_a_stored_vector_that_no_index_would_take_is_embedded_again(plain):
    plain.fill(5)
    plain.run()
    before = dict(plain.records())
    damaged = [b"", b"\x01" * 511, b"\x01" * 516, bytes(512), struct.pack("<128f", *[1] * 127, math.nan)]
    with plain.state() as state:
        keys = state.database.rows(sa.select(outputs.c.key).where(outputs.c.key.startswith("vector:")))
        state.cache.put_many({key: value for (key,), value in zip(keys, damaged, strict=False)})
    plain.records().clear()
    assert plain.run().chunks.embedded == len(damaged) and plain.records() == before
