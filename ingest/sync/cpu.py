"""Keeping CPU work from holding up the event loop."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")
_SMALL = 500_000
"""Work on fewer bytes takes at most about 50 ms. The loop can spare that, and a thread costs CPU."""


async def compute(work: Callable[[], T], size: int) -> T:
    return work() if size < _SMALL else await asyncio.to_thread(work)
