import pytest

from ingest.core.errors import PermanentError
from ingest.core.web import NotModified
from ingest.fetch.client import MAX_REDIRECTS
from tests.servers.base import Answer

pytestmark = pytest.mark.anyio


@pytest.mark.parametrize(("first", "meant"), [(308, "permanent"), (302, "temporary")])
async def test_a_chain_is_permanent_only_if_every_hop_is(website, fetcher, first, meant):
    website.redirect("/a", "b", status=first)
    website.redirect("/b", "/产品".encode().decode("latin-1"))
    website.publish("/产品", "<p>Here")
    page = await fetcher.fetch(f"{website.url}/a")
    assert (page.url, page.redirect) == (f"{website.url}/%E4%BA%A7%E5%93%81", meant)


async def test_validators_go_to_their_own_hop_alone(website, fetcher):
    website.redirect("/old", "/new")
    website.publish("/new", "<p>Here")
    page = await fetcher.fetch(f"{website.url}/old")
    assert await fetcher.fetch(f"{website.url}/old", page.validators) == NotModified(page.url, "permanent")
    assert ["If-None-Match" in call.headers for call in website.calls[-2:]] == [False, True]


async def test_another_host_is_never_requested(website, stranger, fetcher):
    website.redirect("/a", f"{stranger.url}/x")
    for url in (f"{website.url}/a", f"{stranger.url}/x"):
        assert (await fetcher.fetch(url)).cause == (await fetcher.download(url)).cause == "other_host"
    assert await fetcher.declared_sitemaps(stranger.url) == stranger.calls == []


async def test_a_further_host_gets_the_headers_too(website, stranger, new_fetcher):
    website.redirect("/a", f"{stranger.url}/x")
    stranger.publish("/x", "<p>Here")
    await new_fetcher(hosts=[stranger.url], headers={"X-Token": "t"}).fetch(f"{website.url}/a")
    assert [call.headers["X-Token"] for call in website.calls + stranger.calls] == ["t"] * 4


@pytest.mark.parametrize(
    ("target", "said"),
    [("/a", "loop"), ("/0", "loop"), ("mailto:a", "no web address"), ("http://[", "no web")],
)
async def test_redirects_that_lead_nowhere(website, fetcher, target, said):
    website.redirect("/a", target)
    for n in range(30):
        website.redirect(f"/{n}", f"/{n + 1}")
    with pytest.raises(PermanentError, match=said):
        await fetcher.fetch(f"{website.url}/a")
    assert len(website.page_calls()) <= MAX_REDIRECTS + 1


async def test_a_cookie_lasts_for_one_chain(website, fetcher):
    website.publish("/a", "<p>Here")
    bounce = Answer(status=302, headers={"Location": "/a", "Set-Cookie": "seen=1"})
    website.intercept = lambda call: bounce if call.path == "/a" and "Cookie" not in call.headers else None
    assert (await fetcher.fetch(f"{website.url}/a")).redirect is None
    await fetcher.fetch(f"{website.url}/b")
    assert "Cookie" not in website.calls[-1].headers


@pytest.mark.parametrize(
    ("html", "end"),
    [
        ('<meta http-equiv="refresh" content="0; url=/b">', "/b"),
        ("<META CONTENT=\"0;URL='/b'\" HTTP-EQUIV=Refresh>", "/b"),
        ('<meta http-equiv="refresh" content="300; url=/b">', "/a"),
        ('<noscript><meta http-equiv="refresh" content="0; url=/b"></noscript>', "/a"),
    ],
)
async def test_a_stub_that_refreshes_at_once_is_a_redirect(website, fetcher, html, end):
    website.publish("/a", html)
    website.publish("/b", "<p>Here")
    assert (await fetcher.fetch(f"{website.url}/a")).url == website.url + end
