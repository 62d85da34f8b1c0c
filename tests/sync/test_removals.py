"""When a page leaves, and the brakes on that."""

import pytest

from tests.servers.base import Answer
from tests.world import DAY, HOUR, article, html

NEW = {"lastmod": "2026-04-01"}
SOFT_404 = html("Page not found", "<p>Sorry, the page you are looking for does not exist.</p>")


def forbid(site):
    site.publish(
        "/robots.txt", "User-agent: *\nDisallow: /p1", headers={"Content-Type": "text/plain"}, listed=False
    )
    site.listed["/p1"] = NEW["lastmod"]


AT_ONCE = {
    "410": lambda site: site.publish("/p1", status=410, **NEW),
    "404 and unlisted": lambda site: site.withdraw("/p1"),
    "noindex": lambda site: site.publish(
        "/p1", article(1, head='<meta name="robots" content="noindex">'), **NEW
    ),
    "noindex header": lambda site: site.publish(
        "/p1", article(1, "x"), headers={"X-Robots-Tag": "noindex"}, **NEW
    ),
    "moved": lambda site: site.redirect("/p1", "/p0", **NEW),
}
AFTER_TWELVE_HOURS = {
    "404": lambda site: site.publish("/p1", status=404, **NEW),
    "soft 404": lambda site: site.publish("/p1", SOFT_404, **NEW),
    "sent home": lambda site: site.redirect("/p1", "/", **NEW),
    "robots": forbid,
    "unlisted but served": lambda site: site.listed.pop("/p1"),
    "unlisted and 403": lambda site: (site.withdraw("/p1"), site.publish("/p1", status=403, listed=False)),
    "unlisted and 302": lambda site: (
        site.withdraw("/p1"),
        site.redirect("/p1", "/p0", status=302, listed=False),
    ),
}
NEVER = {
    "500": lambda site: site.publish("/p1", "Oops", status=500, **NEW),
    "403": lambda site: site.publish("/p1", "No", status=403, **NEW),
    "maintenance": lambda site: site.publish(
        "/p1",
        html("Down for maintenance", "<p>We are down for maintenance and will be back soon.</p>"),
        **NEW,
    ),
}


@pytest.fixture
def indexed(world):
    world.fill(3)
    world.site.publish("/", article("home"), listed=False)
    world.run()
    return world


@pytest.mark.parametrize("cause", AT_ONCE)
def test_some_causes_remove_a_page_at_once(indexed, cause):
    AT_ONCE[cause](indexed.site)
    (change,) = indexed.run().changes
    assert (change.change, change.url) == ("removed", f"{indexed.site.url}/p1") and change.reason
    assert indexed.paths() == {"/p0", "/p2"} and len(indexed.drive.texts()) == 2
    assert not indexed.run(recheck=True).changes


@pytest.mark.parametrize("cause", AFTER_TWELVE_HOURS)
def test_doubtful_causes_must_hold_for_twelve_hours(indexed, cause):
    AFTER_TWELVE_HOURS[cause](indexed.site)
    report = indexed.run()
    assert "12 hours" in report.warnings[0] and (report.pages.unchanged, report.pages.leaving) == (2, 1)
    assert (report.verdict, report.concerns) == ("partial", ["1 page to be removed by a later run."])
    indexed.wait(11 * HOUR)
    indexed.run()
    assert "/p1" in indexed.paths()
    indexed.wait(2 * HOUR)
    assert indexed.run().pages.removed == 1
    assert indexed.paths() == {"/p0", "/p2"}


def test_a_page_that_recovers_starts_its_twelve_hours_anew(indexed):
    indexed.site.publish("/p1", status=404, **NEW)
    indexed.run()
    indexed.site.publish("/p1", article(1), **NEW)
    indexed.wait(13 * HOUR)
    indexed.run()
    indexed.site.publish("/p1", status=404, lastmod="2026-05-01")
    indexed.run()
    assert "/p1" in indexed.paths()


@pytest.mark.parametrize("cause", NEVER)
def test_errors_keep_the_last_good_version(indexed, cause):
    before = dict(indexed.records())
    NEVER[cause](indexed.site)
    assert indexed.run("attention").pages.failed == 1
    indexed.wait(30 * DAY)
    indexed.run(None)
    assert indexed.records() == before


def test_a_moved_page_stays_until_its_new_address_is_in(indexed):
    indexed.site.redirect("/p1", "/new", **NEW)
    indexed.site.publish("/new", article(1, "second"), listed=False)
    indexed.gemini.intercept = lambda call: Answer({}, 500)
    indexed.run("attention")
    assert "/p1" in indexed.paths()
    indexed.gemini.intercept = None
    indexed.wait(HOUR)
    indexed.run()
    assert indexed.paths() == {"/p0", "/new", "/p2"}
    indexed.wait(30 * DAY)
    assert not indexed.run().changes


def test_a_mass_removal_waits_for_accept(world):
    world.fill(20)
    world.run()
    for number in range(6):
        world.site.withdraw(f"/p{number}")
    for _ in range(2):
        assert world.run("attention").pages.held == 6
    assert len(world.paths()) == 20
    assert world.run(accept=True).pages.removed == 6
    world.run()


def test_a_category_has_a_brake_of_its_own(world):
    world.settings["categories"] = {"early": ["re:/p[0-6]$"]}
    world.fill(40)
    world.run()
    for number in (0, 1, 2, 3, 4, 5, 30):
        world.site.publish(f"/p{number}", status=410, **NEW)
    report = world.run("attention")
    assert (report.pages.held, report.pages.removed) == (6, 1)
    assert "category early" in report.problems[0].reason


def test_a_page_that_the_site_file_drops_waits_for_accept(indexed):
    indexed.settings["exclude"] = ["/p1"]
    indexed.run("attention")
    assert "/p1" in indexed.paths()
    indexed.run(accept=True)
    assert indexed.paths() == {"/p0", "/p2"} and len(indexed.drive.texts()) == 2
    del indexed.settings["exclude"]
    assert indexed.run().pages.added == 1


def test_absence_is_judged_for_each_child_sitemap(world):
    children = world.site.split_sitemap
    world.fill(4)
    children(a=["/p0", "/p1"], b=["/p2", "/p3"], always_empty=[])
    world.run()
    world.site.withdraw("/p1")
    world.site.withdraw("/p3")
    children(a=["/p0"], b=None, always_empty=[])
    world.run("attention")
    assert world.paths() == {"/p0", "/p2", "/p3"}
    children(a=["/p0"], b=[], always_empty=[])
    assert "empty" in world.run("attention").problems[0].reason
    assert world.paths() == {"/p0", "/p2", "/p3"}


@pytest.mark.parametrize("status", [200, 403])
def test_a_page_that_may_be_in_an_unread_sitemap_stays(world, status):
    world.fill(3)
    world.site.split_sitemap(a=["/p0", "/p1"], b=["/p2"])
    world.run()
    world.site.pages["/p1"].status = status
    world.site.split_sitemap(a=["/p0"], b=None)
    for _ in range(2):
        assert world.run("attention", accept=True).pages.leaving == 0
        world.wait(DAY)
    assert "/p1" in world.paths()


def test_many_listed_pages_that_answer_404_need_attention_at_once(world):
    world.fill(12)
    world.run()
    for number in range(8):
        world.site.publish(f"/p{number}", status=404, **NEW)
    for _ in range(2):
        report = world.run("attention")
        assert (report.pages.unchanged, report.pages.leaving, len(world.paths())) == (4, 8, 12)
    world.fill(12)
    assert world.run().verdict == "in_sync"


def test_a_page_added_by_name_is_never_judged_absent(indexed):
    indexed.site.publish("/extra", article("extra"), listed=False)
    indexed.run(urls=[f"{indexed.site.url}/extra"])
    for _ in range(2):
        indexed.wait(10 * DAY)
        indexed.run()
    assert "/extra" in indexed.paths()


def test_a_page_that_scrolls_out_of_a_feed_stays(world):
    def feed(*paths):
        items = "".join(f"<item><link>{world.site.url}{path}</link></item>" for path in paths)
        world.site.publish("/feed", f"<rss><channel>{items}</channel></rss>")

    world.settings["start"] = f"{world.site.url}/feed"
    world.fill(2)
    for paths in (["/p0"], ["/p1"], ["/p1"]):
        feed(*paths)
        world.wait(DAY)
        world.run()
    assert world.paths() == {"/p0", "/p1"}


@pytest.mark.parametrize(
    "damaged",
    [
        lambda n: article(n, head='<meta name="robots" content="noindex">'),
        lambda n: html("Hi", f"<p>Page {n} is new.</p>"),
    ],
    ids=["noindex", "redesign"],
)
def test_damage_that_no_lastmod_announces_cannot_slip_under_the_brakes(world, damaged):
    world.settings |= {"restructure": "none", "mirror": "none"}
    world.fill(30)
    world.run()
    before = dict(world.records())
    for number in range(30):
        world.site.publish(f"/p{number}", damaged(number))
    for _ in range(4):
        world.wait(DAY)
        report = world.run(None)
    assert world.records() == before and report.status == "attention"


def test_an_old_verdict_removes_nothing_once_the_listing_is_mended(world):
    world.settings |= {"restructure": "none", "mirror": "none"}
    world.fill(20)
    world.run()
    for number in range(10):
        world.site.listed.pop(f"/p{number}")
    for _ in range(2):
        world.run("attention")
        world.wait(13 * HOUR)
    world.fill(20)
    world.run(None, limit=5)
    assert len(world.paths()) == 20


@pytest.mark.parametrize("then", ["the listing fails", "it is named"])
def test_absence_needs_a_listing_of_today(indexed, then):
    indexed.site.listed.pop("/p1")
    indexed.run()
    indexed.wait(DAY)
    if then == "it is named":
        indexed.run(urls=[f"{indexed.site.url}/p1"])
    else:
        indexed.site.publish("/sitemap.xml", "Busy", status=500)
    indexed.run(None)
    assert "/p1" in indexed.paths()
