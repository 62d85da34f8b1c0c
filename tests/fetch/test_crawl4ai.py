import socket

import pytest

from ingest.core.errors import BlockedError, ConfigError, PermanentError, TransientError
from ingest.core.web import Fetched
from tests.fetch.fetchers import RecordingLimiter
from tests.servers.base import Answer
from tests.servers.crawl4ai import TOKEN, Crawl4aiServer

pytestmark = pytest.mark.anyio


@pytest.fixture
def server():
    with Crawl4aiServer() as server:
        yield server


@pytest.fixture
def url(website):
    website.publish("/a", '<div id="root"></div>')
    return f"{website.url}/a"


@pytest.fixture
def remote(new_fetcher, server):
    return lambda **keys: new_fetcher(**{"via": "crawl4ai", "base_url": server.url, "token": TOKEN} | keys)


async def test_a_page_is_rendered_under_the_throttle(website, server, remote, url):
    server.show(url, "<p>阀门</p>")
    limiter = RecordingLimiter()
    fetcher = remote(
        limiter=limiter, wait_for="#root p", actions=[{"scroll": 2}, "wait 1s"], headers={"X-Token": "t"}
    )
    assert await fetcher.fetch(url) == Fetched(url, "<p>阀门</p>".encode(), "text/html; charset=utf-8")
    (call,) = server.calls
    assert call.json()["crawler_config"]["params"]["wait_for"] == "css:#root p"
    assert len(limiter.limits) == len(website.calls) + 1
    assert "X-Token" not in call.headers and "Authorization" not in website.calls[-1].headers


@pytest.mark.parametrize(
    ("keys", "asked"),
    [
        ({"timeout": 90}, {"wait_until": "load", "delay_before_return_html": 2, "page_timeout": 60_000}),
        ({"actions": [{"scroll": 3}, "wait 1s"]}, {"max_scroll_steps": 60, "delay_before_return_html": 3}),
    ],
)
async def test_scripts_get_time_to_run_and_a_scroll_is_many_steps(server, remote, url, keys, asked):
    server.show(url, "<p>Text</p>")
    await remote(**keys).fetch(url)
    assert asked.items() <= server.calls[0].json()["crawler_config"]["params"].items()


async def test_the_server_is_given_only_allowed_html_pages(website, stranger, server, remote):
    website.publish("/robots.txt", "User-agent: *\nDisallow: /private")
    website.redirect("/away", stranger.url)
    website.publish("/a.pdf", b"%PDF-1.7")
    fetcher = remote()
    private, away, pdf, gone = [
        await fetcher.fetch(website.url + p) for p in ("/private", "/away", "/a.pdf", "/x")
    ]
    assert (private.cause, away.cause, pdf.body, gone.status) == ("robots", "other_host", b"%PDF-1.7", 404)
    assert not server.calls


async def test_what_a_script_found_on_another_host_is_dropped(stranger, server, remote, url):
    server.show(url, "<p>Theirs</p>", redirected_url=f"{stranger.url}/a")
    assert (await remote().fetch(url)).cause == "other_host"


async def test_an_error_page_is_no_success(server, remote, url):
    server.show(url, "<p>Oops</p>", status_code=302, redirected_status_code=500)
    with pytest.raises(TransientError, match="500") as raised:
        await remote().fetch(url)
    assert raised.value.body == b"<p>Oops</p>"


async def test_a_hidden_failure_blames_the_page_and_not_the_server(remote, url):
    with pytest.raises(TransientError, match="c0ffee"):
        await remote().fetch(url)


@pytest.mark.parametrize(
    ("answer", "family", "said"),
    [
        (Answer({"detail": f"Bad token {TOKEN}"}, 401), BlockedError, "CRAWL4AI_TOKEN"),
        (Answer({"task_id": "1"}), BlockedError, "version"),
        (Answer("No", 404), BlockedError, "base_url"),
        (Answer({"detail": "URL blocked"}, 400), PermanentError, "internal address"),
    ],
)
async def test_faults_of_the_server(server, remote, url, answer, family, said):
    server.intercept = lambda call: answer
    with pytest.raises(family, match=said) as raised:
        await remote().fetch(url)
    assert TOKEN not in str(raised.value)


async def test_a_server_that_is_down_blocks_the_run(remote, url):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        with pytest.raises(BlockedError, match="cannot be reached"):
            await remote(base_url=f"http://127.0.0.1:{silent.getsockname()[1]}").fetch(url)


async def test_clicks_are_refused_before_any_request(remote):
    with pytest.raises(ConfigError, match="via: browser"):
        remote(actions=["click .more"])
