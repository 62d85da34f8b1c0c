import asyncio

import pytest

from ingest.core import polling

pytestmark = pytest.mark.anyio


@pytest.mark.parametrize(("sites", "longest"), [(1, 0.25), (10, 0.25), (100, 2), (1000, 20)])
async def test_the_more_sites_poll_the_longer_each_waits(monkeypatch, sites, longest):
    waits = []

    async def note(seconds, event):
        waits.append(seconds)
        await asyncio.sleep(0)

    monkeypatch.setattr(polling, "wait_at_most", note)
    poller = polling.Poller()
    await asyncio.gather(*(poller.wait(asyncio.Event()) for _ in range(sites)))
    await poller.wait(asyncio.Event())
    assert (max(waits), waits[-1]) == (longest, 0.25)
