import asyncio

import pytest

from ingest.config.schema import FetchConfig
from ingest.core.errors import BlockedError, TransientError
from ingest.core.rate_limit import RateLimit
from ingest.fetch.throttle import Throttle
from tests.fetch.fetchers import RecordingLimiter
from tests.servers.base import Answer

pytestmark = pytest.mark.anyio


@pytest.mark.parametrize(
    ("robots", "limit"),
    [
        ("", RateLimit(3, 6, 3)),
        ("Crawl-delay: 10", RateLimit(1, 10, 3)),
        ("Crawl-delay: 0.1", RateLimit(1, 2, 3)),
        ("Crawl-delay: 86400", RateLimit(1, 60, 3)),
    ],
)
async def test_every_hop_is_held_to_the_slower_rate(website, new_fetcher, robots, limit):
    website.publish("/robots.txt", f"User-agent: *\n{robots}")
    website.redirect("/a", "/b")
    limiter = RecordingLimiter()
    await new_fetcher(limiter=limiter, batch_size=3, delay=6).fetch(f"{website.url}/a")
    assert limiter.limits[1:] == [limit, limit]


async def test_a_short_retry_after_pauses_every_page(website, new_fetcher):
    refusals = [Answer(status=429, headers={"Retry-After": "0.3"})]
    website.intercept = lambda call: refusals.pop() if refusals and call.path != "/robots.txt" else None
    fetcher = new_fetcher(batch_size=1)
    results = await asyncio.gather(*(fetcher.fetch(f"{website.url}/{n}") for n in range(3)))
    refused, *later = website.page_calls()
    assert [result.status for result in results] == [404] * 3
    assert all(call.at >= refused.at + 0.3 for call in later)


async def test_a_bare_429_pauses_too(website, new_fetcher):
    website.publish("/a", status=429)
    limiter = RecordingLimiter()
    with pytest.raises(TransientError, match=r"fetch\.delay"):
        await new_fetcher(limiter=limiter).fetch(f"{website.url}/a")
    assert limiter.pauses == [5, 5, 5]


async def test_a_long_retry_after_defers_the_page_and_stops_the_rest(website, fetcher):
    website.publish("/a", status=503, headers={"Retry-After": "1800"})
    with pytest.raises(TransientError) as raised:
        await fetcher.fetch(f"{website.url}/a")
    with pytest.raises(BlockedError, match="30 minutes"):
        await fetcher.fetch(f"{website.url}/b")
    assert raised.value.retry_after == 1800 and len(website.page_calls()) == 1


async def pauses_after(latencies):
    limiter = RecordingLimiter()
    throttle = Throttle(FetchConfig(), limiter)
    for latency in latencies:
        await throttle.observe("https://acme.test/", latency)
    return limiter.pauses


async def test_slowing_answers_slow_us_down_until_they_recover():
    strained = [0.1] * 10 + [3] * 3
    assert len(await pauses_after(strained)) == 3
    assert await pauses_after(strained + [0.1] * 10) == await pauses_after(strained)


async def test_a_steadily_slow_host_and_small_jitter_cost_nothing():
    assert await pauses_after([2] * 20) == await pauses_after([0.01, 0.4] * 10) == []
