"""How often each caller may ask. Strangers have their own allowance, so they cannot use up the owner's."""

import time
from collections import OrderedDict
from collections.abc import Callable
from typing import NamedTuple

from ingest.server.web.credentials import Caller

_MOST_REMEMBERED = 10_000


class Rate(NamedTuple):
    burst: int
    per_second: float


RATES = {
    Caller.OWNER: Rate(1000, 50),
    Caller.BROWSER: Rate(200, 20),
    Caller.SLACK: Rate(60, 2),
    Caller.WIDGET: Rate(20, 0.5),
    Caller.STRANGER: Rate(20, 0.5),
}


class Limiter:
    """A token bucket for each kind of caller at each address."""

    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self._now = now
        self._buckets: OrderedDict[tuple[Caller, str], tuple[float, float]] = OrderedDict()

    def wait_needed(self, caller: Caller, address: str) -> float:
        """0 if this request may go ahead, which counts it."""
        rate, now = RATES[caller], self._now()
        tokens, then = self._buckets.pop((caller, address), (rate.burst, now))
        tokens = min(rate.burst, tokens + (now - then) * rate.per_second)
        self._buckets[caller, address] = (tokens - 1 if tokens >= 1 else tokens, now)
        if len(self._buckets) > _MOST_REMEMBERED:
            self._buckets.popitem(last=False)
        return max(0.0, 1 - tokens) / rate.per_second
