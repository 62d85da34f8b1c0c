import pytest

from ingest.config.schema import FetchConfig
from ingest.core.rate_limit import LocalRateLimiter
from ingest.core.urls import Hosts
from ingest.fetch.subresources import Subresources
from ingest.fetch.throttle import Throttle
from ingest.fetch.transport import PrivateAddressError, Transport, is_public

pytestmark = pytest.mark.anyio


@pytest.fixture
async def load(website):
    config, hosts = FetchConfig(headers={"X-Token": "t"}), Hosts.of([website.url])
    transport = Transport(config, hosts)
    subresources = Subresources(transport, Throttle(config, LocalRateLimiter()), hosts)
    yield lambda url: subresources.request("GET", url, {"cookie": "a=1"}, None)
    await transport.close()


def test_which_addresses_are_public():
    """A judgement of text: nothing is contacted."""
    private = ["127.0.0.1", "10.1.2.3", "100.64.0.1", "224.0.0.1", "::1", "fe80::1", "fd00::1"]
    disguised = ["::ffff:10.1.2.3", "64:ff9b::a01:203", "2002:a01:203::"]
    public = ["93.184.215.14", "2606:2800::1", "::ffff:93.184.215.14"]
    assert list(filter(is_public, private + disguised + public)) == public


async def test_a_private_host_is_refused_however_it_is_reached(website, stranger, load):
    website.redirect("/hop", f"{stranger.url}/x")
    for url in (stranger.url, stranger.url.replace("127.0.0.1", "localhost"), f"{website.url}/hop"):
        with pytest.raises(PrivateAddressError):
            await load(url)
    assert not stranger.calls


async def test_a_name_that_turns_private_after_the_check_gets_no_request(stranger, load, monkeypatch):
    answers = iter([True, False])
    monkeypatch.setattr("ingest.fetch.transport.is_public", lambda _: next(answers))
    with pytest.raises(PrivateAddressError):
        await load(stranger.url)
    assert not stranger.calls


async def test_a_public_host_gets_neither_the_headers_nor_the_cookies(website, stranger, load, monkeypatch):
    monkeypatch.setattr("ingest.fetch.transport.is_public", lambda _: True)
    website.redirect("/app.js", f"{stranger.url}/app.js")
    stranger.publish("/app.js", "run()")
    assert (await load(f"{website.url}/app.js")).body == b"run()"
    sent = [(call.headers["X-Token"], call.headers["Cookie"]) for call in website.calls + stranger.calls]
    assert sent == [("t", "a=1"), (None, None)]
