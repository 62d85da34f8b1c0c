"""The weekly clearing of the cache."""

import time

import pytest
import sqlalchemy as sa

from ingest.state.tables import outputs
from ingest.sync.site.gc import collect_garbage
from tests.world import DAY


def collect(world, days_later):
    with world.state() as state:
        collect_garbage(state, time.time() + days_later * DAY)


def keys(world, kind):
    with world.state() as state:
        return {key for (key,) in state.database.rows(sa.select(outputs.c.key)) if key.startswith(f"{kind}:")}


@pytest.mark.parametrize("mode", ["rewrite", "arrange"])
def test_what_indexed_pages_were_built_from_survives_however_old(world, mode):
    world.settings["restructure"]["mode"] = mode
    world.settings["fields"] = {"colour": {"type": "string", "description": "The colour"}}
    if mode == "arrange":
        world.gemini.model = lambda text, model: '{"sections": [{"start": 3, "questions": ["What works?"]}]}'
    world.fill(3)
    world.run()
    collect(world, 400)
    world.records().clear()
    world.settings["categories"] = {"all": ["/**"]}  # which builds every page again
    world.run()
    assert len(world.paths()) == 3 and not (world.gemini.calls or world.requested())


def test_unused_responses_go_after_a_day_and_what_was_paid_for_after_thirty(world):
    world.fill(2)
    world.run()
    old = {kind: keys(world, kind) for kind in ("response", "extraction", "reply", "vector")}
    world.fill(2, "second")
    world.run()

    def kinds_that_lost_keys():
        return {kind for kind, before in old.items() if before - keys(world, kind)}

    collect(world, 0.5)
    assert kinds_that_lost_keys() == set()
    collect(world, 29)
    assert kinds_that_lost_keys() == {"response", "extraction"}
    collect(world, 31)
    assert kinds_that_lost_keys() == set(old)


def test_a_run_clears_the_cache_once_a_week(world, monkeypatch):
    world.fill(1)
    world.run()
    world.fill(1, "second")
    world.run()
    now = time.time
    for days, responses in ((6, 2), (7.1, 1)):
        monkeypatch.setattr(time, "time", lambda days=days: now() + days * DAY)
        world.run()
        assert len(keys(world, "response")) == responses
