"""Keeping CPU work from holding up the event loop."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")
_SMALL = 16_000
"""Work on fewer bytes than this takes a millisecond or so, which is about what a hop to a thread costs."""


async def compute(work: Callable[[], T], size: int) -> T:
    return work() if size < _SMALL else await asyncio.to_thread(work)
