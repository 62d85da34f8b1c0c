"""Keeps each site's models and connections open between questions, for a process that answers many."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import Future
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager

from anyio.from_thread import BlockingPortal, start_blocking_portal

from ingest.app.search import open_searcher
from ingest.config.site import Site
from ingest.core.errors import BlockedError, TransientError
from ingest.core.records import Hit

LONGEST_QUESTION = 4000
MOST_HITS = 100


class _SharedSearcher:
    """A searcher, and how many questions are using it."""

    def __init__(self, site: Site) -> None:
        self.site, self.users = site, 0
        self._stack = AsyncExitStack()
        self.opening = asyncio.create_task(self._stack.enter_async_context(open_searcher(site)))

    async def close(self) -> None:
        self.opening.cancel()
        await asyncio.gather(self.opening, return_exceptions=True)
        await self._stack.aclose()


class SearcherPool:
    """The searchers live on an event loop of their own, so that loading an SDK holds up no caller's loop."""

    def __init__(self, portal: BlockingPortal) -> None:
        self._portal = portal
        self._current: dict[str, _SharedSearcher] = {}

    def search(
        self, site: Site, question: str, k: int = 5, category: str | None = None, *, everything: bool = False
    ) -> Future[list[Hit]]:
        """Starts a search on the pool's own loop. It may be called from any thread."""
        return self._portal.start_task_soon(self._search, site, question, k, category, everything)

    async def _search(
        self, site: Site, question: str, k: int, category: str | None, everything: bool
    ) -> list[Hit]:
        async def attempt() -> list[Hit]:
            async with self._using(site) as shared:
                searcher = await asyncio.shield(shared.opening)
                return await searcher.search(question, k, category=category, everything=everything)

        was_open = site.config.name in self._current
        with site.scrubbing_errors():
            try:
                return await attempt()
            except (BlockedError, TransientError):
                if not was_open:
                    raise
                # The connection may have been dropped, or the index made anew at another address.
                return await attempt()

    @asynccontextmanager
    async def _using(self, site: Site) -> AsyncIterator[_SharedSearcher]:
        """A searcher is replaced when it fails or its site changes, and closed when its last user is done."""
        name = site.config.name
        shared = earlier = self._current.get(name)
        if shared is None or shared.site != site:
            shared = self._current[name] = _SharedSearcher(site)
        shared.users += 1
        try:
            if earlier:
                await self._close_if_unused(earlier)
            yield shared
        except Exception:
            if self._current.get(name) is shared:
                del self._current[name]
            raise
        finally:
            shared.users -= 1
            await self._close_if_unused(shared)

    async def _close_if_unused(self, shared: _SharedSearcher) -> None:
        if not shared.users and shared not in self._current.values():
            await shared.close()

    async def close(self) -> None:
        while self._current:
            await self._close_if_unused(self._current.popitem()[1])


@contextmanager
def open_pool() -> Iterator[SearcherPool]:
    with start_blocking_portal(name="search") as portal:
        pool = SearcherPool(portal)
        try:
            yield pool
        finally:
            portal.call(pool.close)
            portal.call(portal.stop, True)  # nobody waits for the questions that are left
