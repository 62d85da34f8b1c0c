"""What a run does rests on no clock but for its waits, and `budget.time` holds in every stage."""

import threading

import pytest

from ingest.state.tables import outputs
from tests.world import DAY, HOUR, article

YEAR = 365 * DAY


@pytest.mark.parametrize("back", [YEAR, HOUR, 60])
def test_edits_are_found_after_the_clock_steps_back(world, back):
    world.fill(2)
    world.run()
    world.wait(-back)
    world.fill(2, "second")
    world.site.withdraw("/p1")
    report = world.run()
    assert (report.pages.updated, report.pages.removed, report.verdict) == (1, 1, "in_sync")


def test_rechecks_retries_and_removals_do_not_wait_for_a_fast_clock(world):
    world.wait(YEAR)
    world.fill(3)
    world.run()
    world.site.publish("/p1", status=500, lastmod="2026-04-01")
    world.site.publish("/p2", status=404, lastmod="2026-04-01")
    world.run("attention")
    world.wait(-YEAR)
    world.site.publish("/p0", article(0, "unannounced"))
    world.site.publish("/p1", article(1, "mended"), lastmod="2026-04-01")
    assert world.run().pages.updated == 2
    for removed in (0, 1):
        world.wait(13 * HOUR)
        assert world.run().pages.removed == removed and world.requested() == ["/p2"]


def test_a_slow_clock_does_not_shorten_the_twelve_hours(world):
    world.fill(2)
    world.run()
    world.site.publish("/p1", status=404, lastmod="2026-04-01")
    for step in (-DAY, DAY):
        world.wait(step)
        assert world.run().pages.leaving == 1


def test_force_redoes_what_a_fast_clock_stored(world):
    world.fill(1)
    world.run()
    paid = (len(world.gemini.prompts), len(world.gemini.embedded))
    with world.state() as state:
        state.database.change(outputs.update().values(needed_at=outputs.c.needed_at + YEAR))
    world.run(force=True)
    assert (len(world.gemini.prompts), len(world.gemini.embedded)) == paid


def test_the_latest_run_is_the_one_that_started_last(world, monkeypatch):
    world.fill(1)
    with monkeypatch.context() as patched:
        patched.setattr("ingest.state.runs.time.time", lambda: 4e9)
        world.run()
    latest = world.run().run_id
    assert world.status()["runs"][0]["id"] == latest


@pytest.mark.parametrize("request_", [{}, {"urls": ["/sitemap.xml"]}], ids=["whole site", "named sitemap"])
def test_the_time_budget_ends_a_wait_for_a_sitemap(world, request_):
    world.fill(1)
    world.run()
    run_ended, answered = threading.Event(), []
    world.site.intercept = lambda call: (
        answered.append(run_ended.wait(20)) if "sitemap" in call.path else None
    )
    world.settings["budget"] = {"time": 1}
    report = world.run("stopped", **{key: [world.site.url + url] for key, [url] in request_.items()})
    assert not answered and "budget.time" in report.stopped_because and world.paths() == {"/p0"}
    run_ended.set()
