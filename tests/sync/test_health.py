"""A site's verdict comes from its state, so a run of one page or of the retries cannot improve it."""

import pytest

from tests.servers.base import Answer
from tests.servers.drive import drive_error
from tests.world import article

NEW = {"lastmod": "2026-04-01"}


def edits_beyond_the_limit(world):
    world.fill(8, "second")
    world.settings["limit"] = 2


def a_changed_setting_and_a_bad_key(world):
    world.settings["chunk"] = {"size": 300}
    world.gemini.intercept = lambda call: Answer({}, 401)


TROUBLES = {
    "the sitemap is down": (lambda w: w.site.publish("/sitemap.xml", status=503, listed=False), "attention"),
    "a brake holds": (lambda w: w.settings.update(exclude=["/p7"]), "attention"),
    "a page fails": (lambda w: w.site.publish("/p7", status=500, **NEW), "attention"),
    "a page is to go": (lambda w: w.site.publish("/p7", status=404, **NEW), "partial"),
    "edits are missing": (edits_beyond_the_limit, "partial"),
    "the run stopped": (a_changed_setting_and_a_bad_key, "stopped"),
}


@pytest.mark.parametrize("trouble", TROUBLES)
def test_only_a_cure_makes_the_site_in_sync(world, trouble):
    cause, verdict = TROUBLES[trouble]
    world.settings |= {"restructure": "none", "mirror": "none"}
    world.fill(8)
    assert world.run().verdict == "in_sync"
    settings = dict(world.settings)
    cause(world)
    assert world.run(None).verdict == verdict
    world.gemini.intercept = None
    for request in ({"urls": [f"{world.site.url}/p0"]}, {"retry": "all"}):
        report, status = world.run(None, **request), world.status()
        assert report.concerns and (report.verdict, report.concerns) == (verdict, status["concerns"])
        assert status["verdict"] == verdict
    world.settings = settings
    world.site.withdraw("/sitemap.xml")
    world.fill(8, "third", lastmod="2026-06-01")
    assert world.run().verdict == world.status()["verdict"] == "in_sync"


def test_only_a_run_that_read_every_listing_is_a_full_sync(world):
    world.fill(1)
    world.site.publish("/sitemap.xml", status=503, listed=False)
    world.run("attention")
    world.run(urls=[f"{world.site.url}/p0"])
    assert world.status()["synced_at"] is None
    world.site.withdraw("/sitemap.xml")
    world.run()
    assert world.status()["synced_at"]


def test_a_setting_that_reached_one_page_leaves_the_others_to_do(world):
    world.fill(3)
    world.run()
    world.settings["chunk"] = {"size": 300}
    report = world.run(urls=[f"{world.site.url}/p0"])
    assert report.concerns == ["2 pages to be checked or updated by a later run."]


def test_a_mirror_that_lags_is_not_in_sync(world):
    world.site.publish("/p0", article(0))
    world.drive.intercept = lambda call: (
        drive_error(403, "storageQuotaExceeded") if "upload" in call.path else None
    )
    assert "1 page to be mirrored by a later run." in world.run("attention").concerns
