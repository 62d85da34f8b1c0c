import pytest

from ingest.core.errors import BlockedError
from ingest.discover.listings import MAX_DEPTH, discover, looks_like_listing
from tests.fetch.fetchers import TEXT, paths
from tests.servers.website import sitemap_xml

pytestmark = pytest.mark.anyio


def index(*children):
    return (
        "<sitemapindex>" + "".join(f"<sitemap><loc>{c}</loc></sitemap>" for c in children) + "</sitemapindex>"
    )


def urlset(*pages):
    return sitemap_xml((page, None) for page in pages)


@pytest.fixture
def found(website, fetcher):
    async def listings(*starts):
        def short(url):
            return url.removeprefix(website.url)

        return [
            (
                short(listing.source),
                listing.kind,
                [short(page.url) for page in listing.pages],
                listing.problem,
            )
            async for listing in discover([website.url + start for start in starts], fetcher)
        ]

    return listings


async def test_nested_and_cyclic_indexes_are_read_once(website, found):
    website.publish("/sitemap.xml", index("/inner.xml", "/a.xml", "/sitemap.xml"))
    website.publish("/inner.xml", index("/sitemap.xml", "/a.xml"))
    website.publish("/a.xml", urlset("/a"))
    assert await found("/sitemap.xml", "/a.xml") == [
        ("/sitemap.xml", "index", [], None),
        ("/inner.xml", "index", [], None),
        ("/a.xml", "sitemap", ["/a"], None),
    ]


async def test_each_child_fails_alone(website, stranger, found):
    children = ["/down.xml", "/gone.xml", "/html.xml", f"{stranger.url}/s.xml", "/cut.xml", "/good.xml"]
    website.publish("/sitemap.xml", index(*children))
    website.publish("/down.xml", status=503)
    website.publish("/html.xml", "<html><title>Just a moment</title>")
    website.publish("/cut.xml", urlset("/a", "/b-is-cut")[:-25])
    website.publish("/good.xml", urlset("/c", f"{stranger.url}/d"))
    _, *failed, good = await found("/sitemap.xml")
    for (*_, problem), said in zip(
        failed, ["503", "404", "HTML page", "another host", "cut off"], strict=True
    ):
        assert said in problem
    assert failed[-1][2] == ["/a"]
    assert good == ("/good.xml", "sitemap", ["/c", f"{stranger.url}/d"], None)
    assert not stranger.calls


async def test_a_text_sitemap_that_broke_off_loses_its_last_line(website, found):
    headers = {"Content-Length": "9999", "Connection": "close"}
    website.publish("/sitemap.txt", f"{website.url}/a\n{website.url}/ha", headers=headers)
    ((_, _, pages, problem),) = await found("/sitemap.txt")
    assert pages == ["/a"] and "cut off" in problem


async def test_an_endless_chain_of_indexes_ends(website, found):
    for n in range(20):
        website.publish(f"/{n}.xml", index(f"/{n + 1}.xml"))
    listings = await found("/0.xml")
    assert len(listings) == MAX_DEPTH + 1 and "nested" in listings[-1][3]


async def test_an_index_written_as_a_urlset(website, found):
    website.publish("/sitemap.xml", urlset("/post-sitemap.xml"))
    website.publish("/post-sitemap.xml", urlset("/a"))
    assert [pages for _, _, pages, _ in await found("/sitemap.xml")] == [[], ["/a"]]


async def test_a_bare_site_uses_what_robots_declares(website, found):
    website.publish("/robots.txt", "Sitemap: /map?part=1", headers=TEXT)
    website.publish("/map?part=1", urlset("/a"))
    assert await found("") == [("/map?part=1", "sitemap", ["/a"], None)]
    assert "/sitemap.xml" not in paths(website)


async def test_a_bare_site_tries_the_usual_paths(website, found):
    website.publish("/sitemap.xml", "<html>An app that answers every path</html>")
    website.publish("/sitemap_index.xml", status=403)
    website.publish("/wp-sitemap.xml", urlset("/a"))
    assert await found("/") == [("/wp-sitemap.xml", "sitemap", ["/a"], None)]


async def test_a_bare_site_without_a_sitemap_is_its_home_page(website, found):
    website.publish("/sitemap.xml", status=404)
    assert await found("") == [("/", "site", ["/"], None)]


@pytest.mark.parametrize("path", ["/robots.txt", "/sitemap.xml"])
async def test_an_outage_is_not_taken_for_a_site_without_a_sitemap(website, found, path):
    website.publish(path, status=503)
    ((_, kind, pages, problem),) = await found("")
    assert (kind, pages) == ("sitemap", []) and path in problem


async def test_a_start_is_told_by_its_content(website, found):
    website.publish("/docs/", "<html><p>Docs</p>")
    website.publish("/news", "<rss><item><link>/a</link></item></rss>")
    assert await found("/docs/", "/news", "/one.pdf") == [
        ("/docs/", "page", ["/docs/"], None),
        ("/news", "feed", ["/a"], None),
        ("/one.pdf", "page", ["/one.pdf"], None),
    ]


async def test_a_start_that_cannot_be_told_is_incomplete(website, found):
    website.publish("/news", status=500)
    assert "500" in (await found("/news"))[0][3]


async def test_a_blocked_host_stops_discovery(website, found):
    website.publish("/a.xml", status=429, headers={"Retry-After": "900"})
    with pytest.raises(BlockedError):
        await found("/a.xml", "/b.xml")


@pytest.mark.parametrize(
    "path", ["/sitemap.xml", "/s.XML.gz?v=2", "/sitemap.txt", "/blog/feed/", "/?feed=rss2"]
)
def test_listings_by_name(path):
    assert looks_like_listing("https://acme.test" + path)


@pytest.mark.parametrize("path", ["", "/sitemap", "/sitemap.html", "/saved.txt", "/feedback", "/p?f=a.xml"])
def test_pages_by_name(path):
    assert not looks_like_listing("https://acme.test" + path)


async def test_only_a_whole_sitemap_is_read_with_status_404(website, found):
    many = [f"/product/{number}" for number in range(3000)]
    bodies = {"/whole.xml": urlset(*many), "/cut.xml": urlset("/a", "/b")[:-9], "/empty.xml": urlset()}
    bodies["/error.xml"] = '<?xml version="1.0"?><html><body>Not found</body></html>'
    for path, body in bodies.items():
        website.publish(path, body, status=404)
    whole, *others = await found(*bodies)
    assert whole == ("/whole.xml", "sitemap", many, None)
    assert [(pages, "HTTP 404" in problem) for _, _, pages, problem in others] == [([], True)] * 3
