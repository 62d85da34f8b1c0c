"""Each limiter here stands for a process. Times are lower bounds, which a busy machine cannot break."""

import asyncio
import time

import pytest

from ingest.core.rate_limit import RateLimit
from ingest.queues.workers.rate_limiter import SharedRateLimiter

pytestmark = pytest.mark.anyio
ONE_AT_A_TIME = RateLimit(1, 0.0, 1)


async def take(limiter, limit, units=1, key="host"):
    async with asyncio.timeout(30), limiter.turn(key, limit, units):
        return time.monotonic()


async def test_the_allowance_is_shared(database):
    limiters, begin = [SharedRateLimiter(database) for _ in range(3)], time.monotonic()
    starts = await asyncio.gather(*(take(limiter, RateLimit(2, 0.1)) for limiter in limiters * 3))
    assert all(start - begin >= number // 2 * 0.1 for number, start in enumerate(sorted(starts)))


async def test_units_count_and_an_oversize_turn_gets_a_period_to_itself(database):
    limiter, limit, begin = SharedRateLimiter(database), RateLimit(10, 0.1), time.monotonic()
    starts = [await take(limiter, limit, units) for units in (6, 50, 1)]
    assert starts[1] - begin >= 0.1
    assert starts[2] - begin >= 0.2


async def test_turns_in_flight_are_shared(database):
    inside, most = 0, 0

    async def request(limiter):
        nonlocal inside, most
        async with limiter.turn("host", RateLimit(1, 0.0, 2)):
            inside += 1
            most = max(most, inside)
            await asyncio.sleep(0.03)
            inside -= 1

    await asyncio.gather(*map(request, [SharedRateLimiter(database) for _ in range(3)] * 3))
    assert most == 2


async def test_a_busy_process_does_not_keep_the_line_to_itself(database):
    order = []

    async def request(limiter, name):
        async with limiter.turn("host", ONE_AT_A_TIME):
            order.append(name)
            await asyncio.sleep(0)

    busy, other = SharedRateLimiter(database), SharedRateLimiter(database)
    await asyncio.gather(*(request(busy, "busy") for _ in range(10)), request(other, "other"))
    assert order.index("other") <= 2


@pytest.mark.parametrize("limit", [RateLimit(1, 0.0), RateLimit(5, 1.0, 5)])
async def test_a_pause_holds_for_all_and_is_never_shortened(database, limit):
    first, second, begin = SharedRateLimiter(database), SharedRateLimiter(database), time.monotonic()
    await first.pause("host", 0.2)
    await first.pause("host", 0.01)
    await first.pause("another host", 3600)
    assert await take(second, limit) - begin >= 0.2


async def test_a_turn_outlasts_its_lease_only_while_its_process_lives(database):
    holder = SharedRateLimiter(database, lease=0.6)
    async with holder.turn("host", ONE_AT_A_TIME):
        waiting = asyncio.create_task(take(SharedRateLimiter(database), ONE_AT_A_TIME))
        await asyncio.sleep(0.8)
        assert not waiting.done()
        holder._renewal.cancel()  # as if it had died
        await waiting


async def test_a_cancelled_wait_leaves_the_line(database, cluster):
    limiter = SharedRateLimiter(database)
    async with limiter.turn("host", ONE_AT_A_TIME):
        waiting = asyncio.create_task(take(SharedRateLimiter(database), ONE_AT_A_TIME))
        await asyncio.sleep(0)
        waiting.cancel()
        await asyncio.wait([waiting])
    assert cluster.sql("SELECT count(*) FROM ingest_turns WHERE held_until > ingest_now()") == [(0,)]
