"""In real Chromium. Starting it is the slow part, so each test makes several points."""

import socket

import pytest

from ingest import extract_page
from ingest.config.schema import Action
from ingest.core.errors import ConfigError, TransientError
from tests.fetch.fetchers import paths

pytestmark = pytest.mark.anyio
SCRIPT = {"Content-Type": "text/javascript"}
APP = "fetch('/data').then(r => r.text()).then(t => root.innerHTML = `<p>${t}</p>`)"


@pytest.fixture
def browser(new_fetcher, chromium):
    return lambda **keys: new_fetcher(via="browser", chromium=chromium, **keys)


async def test_a_script_shell_is_rendered(website, browser):
    shell = '<h1>专业</h1><div id="root"></div><img src="/logo.png"><script src="/app.js"></script>'
    website.publish("/a", shell, headers={"Set-Cookie": "visit=1"})
    website.redirect("/old", "/a")
    website.publish("/app.js", APP, headers=SCRIPT)
    website.publish("/data", "阀门")
    fetcher = browser(headers={"X-Token": "t"})

    page = await fetcher.fetch(f"{website.url}/old")
    assert "<h1>专业</h1>" in page.body.decode() and "<p>阀门</p>" in page.body.decode()
    assert (page.url, page.redirect, page.validators) == (f"{website.url}/a", "permanent", None)
    assert paths(website) == ["/robots.txt", "/old", "/a", "/app.js", "/data"]
    assert all(call.headers["X-Token"] == "t" for call in website.calls)
    assert website.calls[-1].headers["Cookie"] == "visit=1"

    website.publish("/data", status=503)
    with pytest.raises(TransientError, match="/data answered HTTP 503"):
        await fetcher.fetch(f"{website.url}/a")
    assert paths(website).count("/app.js") == 1


STYLED = """<style>.a { display: none } .b { text-decoration: line-through } .c { margin: 0 1em }
.d { font-size: 50%; vertical-align: top } .e::before { content: "✗" } .f { visibility: hidden; opacity: 0 }
</style><main><p class="a">Half price in May</p><p class="hidden">Shown after all</p><p class="f">Fades in</p>
<p><span class="b">$25</span> <span>$19</span><span class="d">99</span></p><ul><li class="e">SSO</ul>
<p>Ports<span class="c">4</span>5</p><div><span class="label">$1</span><span class="value">50</span></div>
<button aria-controls="more">Terms</button><div id="more" class="a">Net 30 <p class="a">Sold out</p></div>
<x-y>two years</x-y></main><script>
document.querySelector("x-y").attachShadow({mode: "closed"}).innerHTML = "<p>Covered for <slot></slot></p>"
</script>"""


async def test_the_browser_says_what_is_shown(website, browser):
    website.publish("/a", STYLED)
    page = await browser().fetch(f"{website.url}/a")
    assert extract_page(page.body.decode(), page.url, "main").markdown.split("\n\n") == [
        "Shown after all",
        "Fades in",
        "~~$25~~ $19.99",
        "- ✗ SSO",
        "Ports 4 5",
        "$150",
        "Terms",
        "Net 30",
        "Covered for two years",
    ]


@pytest.fixture
def udp():
    with socket.socket(type=socket.SOCK_DGRAM) as listener:
        listener.bind(("127.0.0.1", 0))
        listener.setblocking(False)
        yield listener


async def test_a_page_cannot_reach_past_the_guard(website, stranger, udp, browser):
    website.publish("/robots.txt", "User-agent: *\nDisallow: /private")
    website.redirect("/hop", stranger.url)
    website.publish(
        "/a",
        f"""<p>Text</p><iframe src="{stranger.url}"></iframe><script src="/hop"></script>
        <link rel="prefetch" href="{stranger.url}"><script>
        fetch("{stranger.url}"); navigator.sendBeacon("{stranger.url}"); open("{stranger.url}");
        new WebSocket("{stranger.url.replace("http", "ws")}");
        const iceServers = [{{urls: "stun:127.0.0.1:{udp.getsockname()[1]}"}}];
        const call = new RTCPeerConnection({{iceServers}});
        call.createDataChannel("c"); call.setLocalDescription();
        new Worker(URL.createObjectURL(new Blob(['fetch("{stranger.url}")'])))</script>""",
    )
    for path, target in (("/away", stranger.url), ("/door", "/private"), ("/moved", "/a")):
        website.publish(path, f"<script>location.replace('{target}')</script>")
    fetcher = browser()
    assert (await fetcher.fetch(f"{website.url}/away")).cause == "other_host"
    assert (await fetcher.fetch(f"{website.url}/door")).cause == "robots"
    page = await fetcher.fetch(f"{website.url}/moved")
    assert (page.url, page.redirect) == (f"{website.url}/a", "temporary") and b"<p>Text</p>" in page.body
    assert not stranger.calls and "/private" not in paths(website)
    with pytest.raises(BlockingIOError):
        udp.recv(1)


async def test_actions_reveal_content(website, browser):
    website.publish(
        "/a",
        """<body style="min-height: 3000px"><script>
        let n = 0; const say = text => document.body.insertAdjacentHTML('beforeend', `<p>${text}!</p>`);
        addEventListener('scroll', () => say('scrolled'), {once: true});
        setTimeout(() => document.body.insertAdjacentHTML('afterbegin',
          `<button onclick="say('part ' + ++n); if (n == 2) this.remove()">More</button>`), 700)</script>""",
    )
    fetcher = browser(
        wait_for="button", actions=[{"click": "button", "repeat": 9}, "click .absent", "scroll"]
    )
    html = (await fetcher.fetch(f"{website.url}/a")).body.decode()
    assert "<p>part 1!</p><p>part 2!</p><p>scrolled!</p>" in html


async def test_an_explored_page_neither_submits_nor_leaves(website, new_fetcher, chromium):
    website.publish(
        "/a",
        """<a href="/b">Leave</a><form action="/order" method="post"><button>Buy</button></form>
        <i onclick="fetch('/like', {method: 'POST'}); document.forms[0].submit()">Like</i>
        <details><summary>Warranty</summary>Two years</details>""",
    )
    async with new_fetcher(chromium=chromium).explore(f"{website.url}/a") as tab:
        assert "Two years" not in await tab.text()
        assert await tab.perform(Action(click="a, button, i, summary"))
        assert not await tab.perform(Action(click=".absent"))
        assert "Two years" in await tab.text()
    assert paths(website) == ["/robots.txt", "/a"]


async def test_a_page_that_never_shows_or_never_yields_fails_alone(website, browser):
    website.publish("/busy", "<script>while (true);</script>")
    website.publish("/empty", "<p>Loading</p>")
    fetcher = browser(wait_for="main", timeout=3)
    with pytest.raises(TransientError, match="busy"):
        await fetcher.fetch(f"{website.url}/busy")
    with pytest.raises(TransientError, match="did not show `main`") as raised:
        await fetcher.fetch(f"{website.url}/empty")
    assert b"Loading" in raised.value.body


async def test_a_missing_browser_is_named_before_any_request(new_fetcher, tmp_path):
    with pytest.raises(ConfigError, match=r"fetch\.chromium"):
        new_fetcher(via="browser", chromium=tmp_path / "none")
