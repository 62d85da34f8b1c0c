"""Keeping CPU work from holding up the event loop."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")
_SMALL = 500_000
"""Work on fewer bytes takes at most about 50 ms. The loop can spare that, and a thread costs CPU."""


async def compute(work: Callable[[], T], size: int) -> T:
    if size >= _SMALL:
        return await asyncio.to_thread(work)
    # The caller's slot is held across this pause, so only a few pages run between two looks at the network.
    # Without it, thousands might run in a row, and other pages' requests would time out unread.
    await asyncio.sleep(0)
    return work()
