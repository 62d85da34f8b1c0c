import asyncio

import pytest

from ingest.core.errors import TransientError
from ingest.core.web import Download, Fetched
from ingest.fetch import robots
from tests.fetch.fetchers import TEXT, MemoryStore, paths

pytestmark = pytest.mark.anyio
RULES = "User-agent: *\nDisallow: /private\n"


@pytest.fixture(autouse=True)
def pages(website):
    website.publish("/a", "<p>Open")
    website.publish("/private", "<p>Closed")


@pytest.mark.parametrize(
    "text",
    [
        RULES,
        "\ufeff" + RULES,
        RULES.encode("utf-16"),
        "# 说明\n".encode("gbk") + RULES.encode(),
        "User-agent: *\nDisallow: /\n\nUser-agent: Ingest\nDisallow: /priv*e$",
        RULES + "#" * (robots.MAX_BYTES - len(RULES) - 12) + "\nDisallow: /another",
    ],
    ids=["plain", "mark", "utf-16", "gbk", "our group", "cut at the limit"],
)
async def test_rules_hold_at_every_hop(website, fetcher, text):
    website.publish("/robots.txt", text, headers=TEXT)
    website.redirect("/door", "/private")
    page, *refused = await asyncio.gather(
        *(fetcher.fetch(website.url + p) for p in ("/a", "/private", "/door"))
    )
    assert isinstance(page, Fetched) and [result.cause for result in refused] == ["robots", "robots"]
    assert sorted(paths(website)) == ["/a", "/door", "/robots.txt"]


@pytest.mark.parametrize("status", [401, 403, 404])
async def test_a_file_that_is_not_there_allows_all(website, fetcher, status):
    website.publish("/robots.txt", RULES, status=status)
    assert isinstance(await fetcher.fetch(f"{website.url}/private"), Fetched)


async def test_an_unreachable_file_forbids_all_without_a_storm(website, fetcher):
    website.publish("/robots.txt", status=503)
    for _ in range(5):
        with pytest.raises(TransientError, match=r"robots\.txt"):
            await fetcher.fetch(f"{website.url}/a")
    assert paths(website) == ["/robots.txt"] * 3


async def test_a_recent_copy_stands_in(website, new_fetcher, monkeypatch):
    saved = MemoryStore()
    website.publish("/robots.txt", RULES)
    await new_fetcher(saved=saved).fetch(f"{website.url}/a")
    website.publish("/robots.txt", status=500)
    later = new_fetcher(saved=saved)
    assert isinstance(await later.fetch(f"{website.url}/a"), Fetched)
    assert (await later.fetch(f"{website.url}/private")).cause == "robots"
    monkeypatch.setattr(robots, "KEPT_FOR", -5)
    with pytest.raises(TransientError):
        await new_fetcher(saved=saved).fetch(f"{website.url}/a")


async def test_the_file_may_have_moved(website, fetcher):
    website.redirect("/robots.txt", "/rules.txt")
    website.publish("/rules.txt", RULES)
    assert (await fetcher.fetch(f"{website.url}/private")).cause == "robots"


async def test_a_broad_disallow_spares_sitemaps_but_not_start_pages(website, fetcher):
    website.publish("/robots.txt", "User-agent: *\nDisallow: /\nSitemap: /a")
    assert isinstance(await fetcher.download(f"{website.url}/sitemap.xml"), Download)
    assert isinstance(await fetcher.download(f"{website.url}/a"), Download)
    assert (await fetcher.download(f"{website.url}/private")).cause == "robots"
