"""The dashboard says of a site and of its runs what the command line, chat and `/runs` say."""

import pytest

from ingest.app.status import VERDICTS, read_statuses
from ingest.state.causes import Hold
from ingest.state.listings import ListedPage
from ingest.state.page import Origin
from ingest.state.tables import pages
from ingest.sync.report import PageCounts, Problem, Report
from tests.server.harness import bearer, link, read

NEW = {"lastmod": "2026-04-01"}
TROUBLES = {
    "the sitemap is down": lambda site: site.publish("/sitemap.xml", status=403, listed=False),
    "a page fails": lambda site: site.publish("/lanterns", status=403, **NEW),
    "a page is to go": lambda site: site.publish("/lanterns", status=404, **NEW),
}


def finish(state, **report):
    run_id = state.runs.add(state.sites.ensure("acme", local=False).id, {"urls": [], "retry": None})
    state.runs.finish(run_id, Report("acme", run_id, **report).to_dict())
    return run_id


def follow_links(client, path, onward):
    while path:
        yield (page := read(client, path))
        path = link(page, onward)


@pytest.mark.parametrize("trouble", TROUBLES)
def test_a_retry_that_cures_nothing_is_not_green(sites, backend, client, trouble):
    sites.publish(2)
    sites.run()
    assert read(client, "/sites/acme").cssselect("#summary .badge.good")
    TROUBLES[trouble](sites.website)
    sites.run()
    retry = sites.run(retry="all")
    [status] = read_statuses(None, backend.settings.env, local=False)
    assert retry.status == "ok" and status["concerns"]

    for path in ("/", "/sites/acme", f"/sites/acme/run?id={retry.run_id}", "/sites/acme/runs"):
        page = read(client, path)
        badge = page.cssselect(".badge")[0]
        assert badge.text.lower() == VERDICTS[status["verdict"]] and "good" not in badge.classes
        for code in page.cssselect(".concerns code"):
            code.text = "`ingest failed`" if "command" in code.classes else f"`{code.text}`"
        shown = [concern.text_content() for concern in page.cssselect(".concerns li")]
        assert shown == ([] if path.endswith("/runs") else status["concerns"])
    assert client.get(f"/ask/{retry.run_id}", headers=bearer()).json()["tone"] != "good"


def test_a_run_that_read_no_listing_is_no_full_sync(sites, client):
    TROUBLES["the sitemap is down"](sites.website)
    sites.run()
    assert "Last full syncnever" in read(client, "/sites/acme").text_content()


@pytest.mark.parametrize(
    "report",
    [
        {"verdict": "in_sync", "pages": PageCounts(failed=1)},
        {"verdict": "running", "status": "attention", "problems": [Problem("", "fetch", "HTTP 500")]},
    ],
)
def test_a_run_with_problems_of_its_own_shows_them_whatever_the_verdict(state, client, report):
    finish(state, **report)
    [badge] = read(client, "/sites/acme/runs").cssselect(".badge.warn")
    words = {"in_sync": "In sync", "running": "Done within a longer run"}[report["verdict"]]
    assert badge.text == f"{words}, with problems"


def test_every_report_can_be_reached_and_only_under_its_site(sites, state, client):
    reports = [f"/sites/acme/run?id={finish(state)}" for _ in range(101)]
    lists = follow_links(client, link(read(client, "/sites/acme"), "All runs"), "Older")
    assert [a.get("href") for page in lists for a in page.cssselect(".runs a")] == reports[::-1]
    sites.write("other")
    assert client.get(reports[0].replace("acme", "other"), headers=bearer()).status_code == 404


def test_every_held_page_can_be_reached(state, client):
    site = state.site(state.sites.ensure("acme", local=False).id)
    holds = {f"https://a.example/{n:04}": Hold.MANY if n < 1000 else Hold.REDESIGN for n in range(1011)}
    site.listings.introduce([ListedPage(url, url, None, "other") for url in holds], Origin.LISTED)
    state.database.change(pages.update().values(published_at=1.0))
    site.holds.place(holds)

    page = read(client, "/sites/acme")
    assert f"To remove: 1,000 pages. {Hold.MANY.wording}" in page.text_content()
    assert "Pages that need attention" not in page.text_content()
    lists = follow_links(client, link(page, "All 1,000 pages"), "Next")
    assert [f"https://a.example{a.text}" for part in lists for a in part.cssselect(".held a")] == list(holds)
    redesigned = read(client, link(page, "All 11 pages"))
    assert "To publish: 11 pages" in redesigned.text_content() and len(redesigned.cssselect(".held")) == 11


@pytest.mark.parametrize("form", [{}, {"up_to": "all"}, {"up_to": -1}, {"up_to": 2**64}])
def test_accept_needs_to_know_what_was_shown(state, client, form):
    assert client.post("/sites/acme/accept", data=form, headers=bearer()).status_code == 422
    assert not state.runs.sites_with_unfinished()
