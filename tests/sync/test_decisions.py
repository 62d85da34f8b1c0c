"""`ingest accept` releases what was shown, and `ingest remove --url` takes out what was named."""

import pytest

from ingest.app.holds import read_holds
from tests.world import article, html

NEW = {"lastmod": "2026-04-01"}
SEVEN = [f"/p{number}" for number in range(7)]
HOLDS = {
    "gone": lambda world: [world.site.withdraw(path) for path in SEVEN],
    "unlisted but served": lambda world: [world.site.listed.pop(path) for path in SEVEN],
    "listed but 404": lambda world: [world.site.publish(path, status=404, **NEW) for path in SEVEN],
    "moved": lambda world: [world.site.redirect(path, "/p19", **NEW) for path in SEVEN],
    "excluded": lambda world: world.settings.update(exclude=SEVEN),
}


@pytest.fixture
def indexed(world):
    world.settings |= {"restructure": "none", "mirror": "none"}
    world.fill(20)
    world.run()
    return world


def shown(world):
    held = read_holds(world.load())
    return held, [page.url.removeprefix(world.site.url) for brake in held.brakes for page in brake.pages]


@pytest.mark.parametrize("cause", HOLDS)
def test_accepting_a_hold_brings_the_site_in_sync(indexed, cause):
    HOLDS[cause](indexed)
    indexed.run("attention")
    held, paths = shown(indexed)
    assert paths == SEVEN and held.brakes[0].action == "remove"
    indexed.run("attention")  # another night does not outdate what was shown
    report = indexed.run(release=held.up_to)
    assert (report.pages.removed, report.verdict) == (7, "in_sync") and not shown(indexed)[0]
    assert not indexed.run().changes


def test_nothing_newer_is_released_or_done(indexed):
    HOLDS["gone"](indexed)
    indexed.run("attention")
    held, _ = shown(indexed)
    indexed.site.withdraw("/p7")
    indexed.run("attention")
    indexed.site.withdraw("/p8")
    indexed.site.publish("/p9", article(9, "second"), **NEW)
    report = indexed.run(release=held.up_to)
    assert indexed.paths() == {f"/p{number}" for number in range(7, 20)} and "second" not in indexed.text()
    assert report.verdict == "attention" and shown(indexed)[1] == ["/p7"]


@pytest.mark.parametrize("cause", ["gone", "unlisted but served", "listed but 404"])
def test_a_page_that_is_back_by_then_stays(indexed, cause):
    HOLDS[cause](indexed)
    indexed.run("attention")
    indexed.site.publish("/p0", article(0))
    assert indexed.run(release=shown(indexed)[0].up_to).pages.removed == 6 and "/p0" in indexed.paths()


def test_served_pages_stay_if_the_listing_fails_by_then(indexed):
    HOLDS["unlisted but served"](indexed)
    indexed.run("attention")
    indexed.site.publish("/sitemap.xml", status=500, listed=False)
    assert indexed.run("attention", release=shown(indexed)[0].up_to).pages.removed == 0


def test_the_pages_of_an_emptied_sitemap_can_be_accepted(indexed):
    indexed.site.split_sitemap(a=SEVEN[:2], b=list(indexed.site.listed)[2:])
    indexed.run()
    indexed.site.split_sitemap(a=[], b=list(indexed.site.listed)[2:])
    indexed.run("attention")
    held, paths = shown(indexed)
    report = indexed.run(release=held.up_to)
    assert (paths, report.pages.removed, report.verdict) == (SEVEN[:2], 2, "in_sync")


def test_only_the_text_that_was_held_is_published(indexed):
    for path in SEVEN:
        indexed.site.publish(path, html(path, "<p>A short page that people have seen.</p>"), **NEW)
    indexed.run("attention")
    held, _ = shown(indexed)
    indexed.site.publish(
        "/p0", html("/p0", "<p>A short page that nobody has seen.</p>"), lastmod="2026-05-01"
    )
    indexed.run("attention")
    assert held.brakes[0].action == "publish" and indexed.run(release=held.up_to).pages.updated == 6
    assert "first edition" in indexed.text("/p0") and "nobody" not in indexed.text()


def test_drift_can_be_accepted(indexed):
    for number in range(20):
        indexed.site.publish(
            f"/p{number}", article(number).replace("</div>", f"<p>{'More. ' * 90}</p></div>"), **NEW
        )
    indexed.run("attention")
    held, _ = shown(indexed)
    assert "text length" in held.drift[0] and indexed.run(release=held.up_to).verdict == "in_sync"
    indexed.site.publish("/p0", article(0, "third"), lastmod="2026-05-01")
    assert indexed.run().verdict == "in_sync"


def test_a_removed_page_stays_out_unless_it_is_listed(world):
    world.fill(2)
    world.site.publish("/extra", article("extra"), listed=False)
    world.run()
    world.run(urls=[f"{world.site.url}/extra"])
    world.site.publish("/p1", article(1, "second"), **NEW)
    report = world.run(remove=[f"{world.site.url}/extra/", f"{world.site.url}/p0?utm_source=mail"])
    assert world.paths() == {"/p1"} and len(world.drive.texts()) == 1 and not world.site.calls
    assert len(report.warnings) == 1 and "/p0 returns" in report.warnings[0] and report.verdict == "partial"
    world.run(recheck=True)
    assert world.paths() == {"/p0", "/p1"}


def test_removing_a_page_that_is_not_in_says_so(world):
    world.fill(1)
    world.site.redirect("/old", "/p0")
    world.run()
    (problem,) = world.run("attention", remove=[f"{world.site.url}/old"]).problems
    assert f"indexed as {world.site.url}/p0" in problem.reason and world.paths() == {"/p0"}


def deploy_badly(world, paths):
    for path in paths:
        world.site.publish(path, html(path, "<p>Subscribe to our newsletter.</p>"), **NEW)


@pytest.mark.parametrize("accepted", [True, False])
def test_a_deploy_that_was_rolled_back_is_never_published(indexed, accepted):
    deploy_badly(indexed, SEVEN)
    indexed.run("attention")
    held, _ = shown(indexed)
    for number in range(1, 7):
        indexed.site.publish(f"/p{number}", article(number), **NEW)
    assert indexed.run(None, release=held.up_to if accepted else None).pages.updated == accepted
    assert indexed.text().count("Subscribe") == accepted


@pytest.mark.parametrize("status", [200, 410])
def test_a_small_limit_lets_no_damage_through_a_few_pages_a_night(indexed, status):
    before = dict(indexed.records())
    deploy_badly(indexed, list(indexed.site.listed))
    for page in indexed.site.pages.values():
        page.status = status
    for _ in range(2):
        indexed.run("attention", limit=4)
    assert indexed.records() == before
