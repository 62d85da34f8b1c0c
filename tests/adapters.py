"""What the adapters' suites share, so that each runs against a loopback server and the real service."""

import asyncio
import os
import time
from contextlib import asynccontextmanager

import pytest

_PATIENCE = 60


def live(name):
    """A fixture's parameter that runs only under `pytest -m live`."""
    return pytest.param(name, marks=pytest.mark.live)


def required(variable):
    return os.environ.get(variable) or pytest.skip(f"{variable} is not set")


@asynccontextmanager
async def closing(adapter):
    try:
        yield adapter
    finally:
        await adapter.close()


async def eventually(read, expected):
    """Pinecone's reads and Drive's listings lag behind their writes."""
    deadline, pause = time.monotonic() + _PATIENCE, 0.005
    while (found := await read()) != expected and time.monotonic() < deadline:
        pause = min(pause * 2, 2)
        await asyncio.sleep(pause)
    assert found == expected
