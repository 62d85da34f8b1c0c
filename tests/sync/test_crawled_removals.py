"""In a crawl the pages are the listing, so one that is unread or damaged must not make others leave."""

import pytest

from ingest.app.holds import read_holds
from tests.world import DAY, html, prose

PAGES = [f"/p{number}" for number in range(7)]


def link(world, path, *targets):
    anchors = "".join(f'<a href="{target}">Go</a>' for target in targets)
    world.site.publish(path, html(path, f"<p>{prose(path)}</p>{anchors}"), listed=False)


@pytest.fixture
def crawled(world):
    world.settings |= {
        "start": f"{world.site.url}/hub",
        "follow_links": 2,
        "restructure": "none",
        "mirror": "none",
    }
    world.fill(7)
    link(world, "/hub", "/older", *PAGES)
    link(world, "/older")
    assert world.run().pages.added == 9
    return world


def test_damaged_links_are_read_again(crawled):
    assert crawled.damage_outputs("links")
    report = crawled.run()
    assert (report.pages.unchanged, report.verdict) == (9, "in_sync")


def test_a_page_that_slid_into_a_failing_hub_stays(crawled):
    link(crawled, "/hub", "/older", *PAGES[1:])
    crawled.site.publish("/older", status=500, listed=False)
    for _ in range(2):
        crawled.run(None)
        crawled.wait(DAY)
    assert "/p0" in crawled.paths()


def test_accept_spares_the_pages_that_are_linked_again(crawled):
    link(crawled, "/hub", "/older")
    crawled.run("attention")
    link(crawled, "/hub", "/older", *PAGES[1:])
    assert crawled.run(release=read_holds(crawled.load()).up_to).pages.removed == 1
