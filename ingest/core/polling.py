"""Waiting between polls, in which a task looks for what other tasks and processes have left for it."""

import asyncio
from contextlib import suppress

_SHORTEST_WAIT = 0.25
_POLLS_PER_SECOND = 50


async def wait_at_most(seconds: float, event: asyncio.Event) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()


class Poller:
    """Sites that run side by side share one, so that polling costs the same however many they are."""

    def __init__(self) -> None:
        self._waiting = 0

    async def wait(self, until: asyncio.Event) -> None:
        """Returns when it is time for the next poll, or as soon as the event is set."""
        self._waiting += 1
        try:
            await wait_at_most(max(_SHORTEST_WAIT, self._waiting / _POLLS_PER_SECOND), until)
        finally:
            self._waiting -= 1
