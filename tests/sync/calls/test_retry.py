"""The real pauses, on a clock that only they move."""

import asyncio
from contextlib import asynccontextmanager

import pytest
import stamina

from ingest.core.errors import OverloadedError, ThrottledError, TransientError
from ingest.sync.calls.retry import Limits, RetryPolicy
from ingest.sync.context import HaltedError

pytestmark = pytest.mark.anyio


class Service:
    """It raises `error` until the time `back_at`, and is the clock and the rate limiter too."""

    def __init__(self):
        self.now = self.paused_until = 0.0
        self.error, self.back_at, self.asked_at = None, float("inf"), []

    def monotonic(self):
        self.now += 1e-6
        return self.now

    @asynccontextmanager
    async def turn(self, key, limit, units=1):
        until = self.paused_until
        await asyncio.sleep(0)
        self.now = max(self.now, until)
        yield

    async def pause(self, key, seconds):
        self.paused_until = max(self.paused_until, self.now + seconds)

    async def __call__(self):
        self.asked_at.append(round(self.now))
        await asyncio.sleep(0)
        if self.now < self.back_at:
            raise self.error
        return "done"


@pytest.fixture
def service(monkeypatch):
    monkeypatch.setattr("ingest.sync.calls.retry.time", made := Service())
    with stamina.set_testing(True, attempts=2):
        yield made


async def calls(policy, service, count=1):
    return await asyncio.gather(*(policy.call(service) for _ in range(count)), return_exceptions=True)


async def test_an_overload_is_waited_out_for_over_a_minute_and_once_for_all_calls(service):
    service.error, policy = OverloadedError("busy"), RetryPolicy(Limits(service))
    assert await calls(policy, service, 8) == [service.error] * 8
    assert sorted(set(service.asked_at)) == [0, 1, 3, 7, 15, 30, 45, 60, 75]
    service.asked_at.clear()
    assert await calls(policy, service) == [service.error] and service.asked_at == [75]


async def test_an_answer_renews_the_patience(service):
    service.error, policy = ThrottledError("slow down"), RetryPolicy(Limits(service))
    for _ in range(3):
        service.back_at = service.now + 61
        assert await calls(policy, service, 2) == ["done"] * 2


@pytest.mark.parametrize(("delay", "times"), [(3, 26), (60, 6)])
async def test_a_stated_delay_costs_no_attempt_but_is_not_obeyed_for_ever(service, delay, times):
    service.error = TransientError("later", retry_after=delay)
    assert await calls(RetryPolicy(Limits(service)), service) == [service.error]
    assert service.asked_at == [delay * number for number in range(times)]


async def test_a_delay_too_long_to_wait_for_fails_the_calls_without_sending_them(service):
    service.error, service.back_at = ThrottledError("later", retry_after=3600), 3600
    policy = RetryPolicy(Limits(service))
    for _ in range(2):
        assert await calls(policy, service) == [service.error]
    service.now += 3600
    assert await calls(policy, service) == ["done"] and service.asked_at == [0, 3600]


async def test_another_fault_gets_its_attempts_and_pauses_nothing(service):
    service.error = TransientError("broken")
    assert await calls(RetryPolicy(Limits(service)), service) == [service.error]
    assert service.asked_at == [0, 0]


async def test_a_halt_ends_a_pause(service):
    def halt():
        raise HaltedError

    service.error = ThrottledError("later", retry_after=60)
    with pytest.raises(HaltedError):
        await RetryPolicy(Limits(check_halt=halt)).call(service)
