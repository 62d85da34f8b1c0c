"""Rate limits and quick retries for the calls to one service. Once it blocks, it is called no more."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from dataclasses import dataclass
from typing import TypeVar

from ingest.core.errors import BlockedError, OverloadedError, TransientError
from ingest.core.rate_limit import RateLimit, RateLimiter

T = TypeVar("T")
_ATTEMPTS = 5
_POLL_SECONDS = 0.25
_FIRST_PAUSE = 0.5
_PAUSE_GROWTH = 1.5
_LONGEST_WAIT = 90.0
"""A service that asks for more gets it through the page's retry schedule, not within the run."""


@dataclass(frozen=True, slots=True)
class Limits:
    limiter: RateLimiter
    key: str
    requests_per_minute: int | None
    tokens_per_minute: int | None
    check_halt: Callable[[], None] = lambda: None
    """Raises if waiting for a turn has become pointless."""
    patience: float = 0.0
    """Calls spend no attempt on an overload until the service has answered none for this many seconds."""


class RetryPolicy:
    def __init__(self, limits: Limits | None = None, on_success: Callable[[], None] | None = None) -> None:
        self._limits = limits
        self._on_success = on_success
        self._block: BlockedError | None = None
        self._overloaded_since: float | None = None

    async def call(self, attempt: Callable[[], Awaitable[T]], *, tokens: int = 0) -> T:
        import stamina

        retries = stamina.retry_context(
            self._next_wait,
            attempts=_ATTEMPTS,
            timeout=None,
            wait_initial=0.25,
            wait_max=4.0,
            wait_jitter=0.25,
        )
        async for retry in retries:
            with retry:
                result = await self._despite_overload(attempt, tokens)
        if self._on_success:
            self._on_success()
        return result

    def check(self) -> None:
        if self._block:
            raise self._block

    async def _despite_overload(self, attempt: Callable[[], Awaitable[T]], tokens: int) -> T:
        limits, pause = self._limits, _FIRST_PAUSE
        while True:
            try:
                result = await self._once(attempt, tokens)
            except OverloadedError:
                self._overloaded_since = self._overloaded_since or time.monotonic()
                if not limits or time.monotonic() - self._overloaded_since >= limits.patience:
                    raise
                await limits.limiter.pause(limits.key, pause)
                pause = min(pause * _PAUSE_GROWTH, _LONGEST_WAIT)
            else:
                self._overloaded_since = None
                return result

    async def _once(self, attempt: Callable[[], Awaitable[T]], tokens: int) -> T:
        self.check()
        if self._limits:
            await _wait_for_turn(self._limits, tokens)
        self.check()
        try:
            return await attempt()
        except BlockedError as error:
            self._block = error
            raise
        except TransientError as error:
            if self._limits and error.retry_after:
                await self._limits.limiter.pause(self._limits.key, min(error.retry_after, _LONGEST_WAIT))
            raise

    def _next_wait(self, error: BaseException) -> bool | float:
        if not isinstance(error, TransientError) or (error.retry_after or 0) > _LONGEST_WAIT:
            return False
        # With limits, the rate limiter has already paused every call.
        return error.retry_after if error.retry_after and not self._limits else True


async def _wait_for_turn(limits: Limits, tokens: int) -> None:
    turn = asyncio.create_task(_take_turn(limits, tokens))
    try:
        while not (await asyncio.wait([turn], timeout=_POLL_SECONDS))[0]:
            limits.check_halt()
    finally:
        turn.cancel()
    turn.result()


async def _take_turn(limits: Limits, tokens: int) -> None:
    # A call with no cap still takes a turn, so that a pause holds it up too.
    requests = (
        RateLimit(limits.requests_per_minute, 60.0) if limits.requests_per_minute else RateLimit(1, 0.0)
    )
    async with AsyncExitStack() as turns:
        if limits.tokens_per_minute:
            pace = RateLimit(limits.tokens_per_minute, 60.0)
            await turns.enter_async_context(limits.limiter.turn(f"{limits.key} tokens", pace, tokens))
        await turns.enter_async_context(limits.limiter.turn(limits.key, requests))
