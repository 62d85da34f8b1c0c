"""Rate limits, pauses and quick retries for the calls to one service. Once it blocks, it gets no more."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from typing import TypeVar

from ingest.core.errors import BlockedError, TransientError
from ingest.core.rate_limit import LocalRateLimiter, RateLimit, RateLimiter

T = TypeVar("T")
_ATTEMPTS = 5
_POLL_SECONDS = 0.1
_FIRST_PAUSE = 1.0
_LONGEST_PAUSE = 15.0
_PATIENCE = 75.0
"""Seconds without an answer before pausing is given up. A per-minute limit clears within them."""
_FEWEST_PAUSES = 5
"""However long they are, since others may draw on the same quota, and a batch may have to shrink."""
_LONGEST_WAIT = 90.0
"""A service that asks for more gets it through the page's retry schedule, not within the run."""


@dataclass(frozen=True, slots=True)
class Limits:
    limiter: RateLimiter = field(default_factory=LocalRateLimiter)
    key: str = ""
    requests_per_minute: int | None = None
    tokens_per_minute: int | None = None
    check_halt: Callable[[], None] = lambda: None
    """Raises if waiting for a turn, or for a pause to end, has become pointless."""
    patience: float = 0.0
    """For a service whose overloads last longer than usual: for how many seconds to wait them out."""


class _Backoff:
    """The pauses of one service. All its calls share them, so an overload is waited out once."""

    def __init__(self, patience: float) -> None:
        self._patience = patience
        self._pauses = 0
        self._first_at = self._last_at = 0.0

    def reset(self) -> None:
        self._pauses = 0

    def after_refusal(self, sent_at: float, stated: float | None) -> float | None:
        """For how long to pause, or None once the service has been waited for long enough."""
        now = time.monotonic()
        if sent_at < self._last_at:  # it was in flight when the last pause began, so that one covers it
            return stated or 0.0
        if not self._pauses:
            self._first_at = now
        elif self._pauses >= _FEWEST_PAUSES and now - self._first_at >= self._patience:
            return None
        pause = max(stated, _FIRST_PAUSE) if stated else min(_FIRST_PAUSE * 2**self._pauses, _LONGEST_PAUSE)
        self._pauses, self._last_at = min(self._pauses + 1, _FEWEST_PAUSES), now
        return pause


class RetryPolicy:
    def __init__(self, limits: Limits | None = None, on_success: Callable[[], None] | None = None) -> None:
        self._limits = limits or Limits()
        self._on_success = on_success
        self._backoff = _Backoff(max(self._limits.patience, _PATIENCE))
        self._block: BlockedError | None = None
        self._long_wait: tuple[TransientError, float] | None = None
        """A refusal that named a delay too long to wait for, and when that delay ends."""

    async def call(self, attempt: Callable[[], Awaitable[T]], *, tokens: int = 0, requests: int = 1) -> T:
        """`tokens` and `requests` are what one attempt counts as against the limits."""
        import stamina

        retries = stamina.retry_context(
            lambda error: isinstance(error, TransientError) and not error.calls_for_a_pause,
            attempts=_ATTEMPTS,
            timeout=None,
            wait_initial=0.25,
            wait_max=4.0,
            wait_jitter=0.25,
        )
        async for retry in retries:
            with retry:
                result = await self._between_pauses(attempt, tokens, requests)
        if self._on_success:
            self._on_success()
        return result

    def check(self) -> None:
        if self._block:
            raise self._block

    async def _between_pauses(self, attempt: Callable[[], Awaitable[T]], tokens: int, requests: int) -> T:
        """One attempt, however often the service first says to come back later."""
        while True:
            self._require_open()
            await while_checking(_take_turn(self._limits, tokens, requests), self._limits.check_halt)
            self._require_open()
            sent_at = time.monotonic()
            try:
                result = await attempt()
            except BlockedError as error:
                self._block = error
                raise
            except TransientError as error:
                if not (error.calls_for_a_pause and await self._pause(error, sent_at)):
                    raise
            else:
                self._backoff.reset()
                return result

    def _require_open(self) -> None:
        self.check()
        if self._long_wait and time.monotonic() < self._long_wait[1]:
            raise self._long_wait[0]

    async def _pause(self, error: TransientError, sent_at: float) -> bool:
        """Holds up every call to the service. False if that is not worth doing."""
        if error.retry_after and error.retry_after > _LONGEST_WAIT:
            self._long_wait = error, time.monotonic() + error.retry_after
            return False
        if (seconds := self._backoff.after_refusal(sent_at, error.retry_after)) is None:
            return False
        await self._limits.limiter.pause(self._limits.key, seconds)
        return True


async def while_checking(work: Coroutine[None, None, T], check: Callable[[], None]) -> T:
    """Awaits the work, and cancels it as soon as `check` raises."""
    task = asyncio.create_task(work)
    try:
        while not (await asyncio.wait([task], timeout=_POLL_SECONDS))[0]:
            check()
    finally:
        if task.cancel():
            await asyncio.wait([task])
    return task.result()


async def _take_turn(limits: Limits, tokens: int, requests: int) -> None:
    # A call with no cap still takes a turn, so that a pause holds it up too.
    cap = RateLimit(limits.requests_per_minute, 60.0) if limits.requests_per_minute else RateLimit(1, 0.0)
    async with AsyncExitStack() as turns:
        if limits.tokens_per_minute:
            pace = RateLimit(limits.tokens_per_minute, 60.0)
            await turns.enter_async_context(limits.limiter.turn(f"{limits.key} tokens", pace, tokens))
        await turns.enter_async_context(limits.limiter.turn(limits.key, cap, requests))
