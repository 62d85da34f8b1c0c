import asyncio

import pytest

from ingest.app.search import search_site
from ingest.stores.local.store import LocalStore

pytestmark = pytest.mark.anyio


async def test_a_search_answers_from_what_a_run_has_written_so_far(world, monkeypatch):
    world.settings |= {"store": {"provider": "local"}, "restructure": "none", "mirror": "none"}
    world.fill(2)
    write, turn, written, searched = LocalStore.write, asyncio.Lock(), asyncio.Event(), asyncio.Event()

    async def write_and_wait(store, **changes):
        async with turn:
            await write(store, **changes)
            if changes.get("upsert"):
                written.set()
                await searched.wait()

    async def pages_found():
        return {hit.url.partition("#")[0] for hit in await search_site(world.load(), "edition", k=20)}

    monkeypatch.setattr(LocalStore, "write", write_and_wait)
    async with asyncio.timeout(30), asyncio.TaskGroup() as tasks:
        run = tasks.create_task(world.sync())
        await written.wait()
        assert await pages_found() and not run.done()
        searched.set()
    assert await pages_found() == {f"{world.site.url}/p0", f"{world.site.url}/p1"}
