"""A temporary redirect of a listed page is never settled."""

import pytest

from tests.servers.base import Answer
from tests.world import DAY, HOUR, article, html

SIGN_IN = html(
    "Sign in", '<form><input type="password"></form>', head='<meta name="robots" content="noindex">'
)
TARGETS = ["/p0", "/queue", "/", "/forbidden", "/excluded", "/missing", "/a.zip", "http://127.0.0.2:9/queue"]


@pytest.fixture
def site(world):
    world.settings |= {"exclude": ["/excluded"], "restructure": "none", "mirror": "none"}
    robots = "User-agent: *\nDisallow: /forbidden\nDisallow: /account/login"
    world.site.publish("/robots.txt", robots, headers={"Content-Type": "text/plain"}, listed=False)
    world.site.publish("/a.zip", b"PK\x03\x04", headers={"Content-Type": "application/zip"}, listed=False)
    world.site.publish("/members", SIGN_IN, listed=False)
    for path in ("/queue", "/", "/excluded"):
        world.site.publish(path, article(path), listed=False)
    world.fill(3)
    return world.site


@pytest.mark.parametrize("target", TARGETS)
def test_an_indexed_page_stays_wherever_it_leads(world, site, target):
    world.settings["retries"] = []
    world.run()
    before = dict(world.records())
    site.redirect("/p1", target, status=302, lastmod="2026-04-01")
    assert world.run("attention").pages.failed == 1
    world.wait(DAY)
    assert world.run().verdict == "attention" and world.records() == before
    site.publish("/p1", article(1, "second"), lastmod="2026-04-01")
    assert world.run().verdict == "in_sync" and "second edition" in world.text("/p1")


@pytest.mark.parametrize("target", [*TARGETS[1:], "/queue?next={}", "/queue?ticket={}"])
def test_a_waiting_room_on_the_first_night_keeps_no_page_out_of_the_second(world, site, target):
    def divert(call):
        if call.path.startswith("/p"):
            return Answer("", 307, {"Location": target.format(call.path)})
        return site.pages["/queue"] if call.path == "/queue" else None

    site.intercept = divert
    assert "Temporary redirects keep 3 listed pages out" in world.run("attention").concerns[0]
    site.intercept = None
    world.wait(HOUR)
    assert world.run().pages.added == 3


@pytest.mark.parametrize("target", ["/members", "/account/login?next=/p1", "http://127.0.0.2:9/sso/start"])
@pytest.mark.parametrize("indexed", [True, False])
def test_a_redirect_to_a_sign_in_page_says_so(world, site, target, indexed):
    if indexed:
        world.run()
    site.redirect("/p1", target, status=302, lastmod="2026-04-01")
    (problem,) = world.run("attention").problems
    assert "sign-in page" in problem.reason and "fetch.headers" in problem.reason
    assert ("/p1" in world.paths()) == indexed


def test_one_page_that_is_kept_out_is_no_failure_and_not_in_sync(world, site):
    site.redirect("/p1", "http://127.0.0.2:9/queue", status=302)
    assert world.run().verdict == "partial"


def test_a_listing_that_is_dead_on_the_first_night_is_asked_about_on_the_second(world, site):
    site.intercept = lambda call: Answer("", 404) if call.path.startswith("/p") else None
    assert "3 of 3 listed pages cannot be found" in world.run("attention").concerns[0]
    site.intercept = None
    assert world.run().pages.added == 3


def test_a_page_behind_a_lasting_302_is_indexed_and_outlives_a_detour(world, site):
    site.publish("/en/p1", article(1), listed=False)
    site.redirect("/p1", "/en/p1", status=302)
    for _ in range(2):
        assert world.run().verdict == "in_sync"
    assert world.paid_nothing()
    site.redirect("/p1", "http://127.0.0.2:9/queue", status=302)
    for _ in range(3):
        world.run(None)
        world.wait(DAY)
    assert world.paths() == {"/p0", "/en/p1", "/p2"}
