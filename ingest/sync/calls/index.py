"""Writing to the index in an order that a failing store cannot turn into lost pages."""

import asyncio
from collections.abc import Sequence
from functools import partial

from ingest.config.schema import SiteConfig
from ingest.core.errors import IngestError, PermanentError
from ingest.core.records import Record
from ingest.state.page import Stage
from ingest.stores.base import Store
from ingest.sync.calls.batcher import Batcher
from ingest.sync.calls.breaker import Breaker
from ingest.sync.calls.retry import Limits, RetryPolicy
from ingest.sync.context import Halt

_WINDOW = 8
"""The most pages that are between their delete and their upsert."""


class ConflictError(PermanentError):
    """Another site holds this page in the same index."""


class Index:
    def __init__(
        self, config: SiteConfig, store: Store, breaker: Breaker, halt: Halt, *, upserts_failed: bool
    ) -> None:
        """Without `upserts_failed` from the last run, each run could lose another window of pages."""
        self._store, self._site_name, self._upserts_fail = store, config.name, upserts_failed
        self._prefers_overlap = config.store.replace == "upsert_then_delete"
        self._window = asyncio.Semaphore(_WINDOW)
        self._readers = asyncio.Semaphore(2 * _WINDOW)
        # Apart, because a store may refuse one kind of call and still take the others.
        limits = partial(Limits, check_halt=halt.check_urgent)
        self._reading, self._deleting = RetryPolicy(limits()), RetryPolicy(limits())
        self._upserting = RetryPolicy(limits(), partial(breaker.succeeded, Stage.STORE))
        self._upserts = Batcher(self._send_upserts, size=200, in_flight=4, linger=0.02)
        self._deletes = Batcher(self._send_deletes, size=1000, in_flight=4, linger=0.01)

    async def ids_of(self, doc_id: str) -> frozenset[str]:
        async with self._readers:
            return await self._reading.call(partial(self._list, doc_id))

    async def texts_of(self, ids: Sequence[str]) -> list[str]:
        async with self._readers:
            found = await self._reading.call(partial(self._store.metadata, ids))
        return [str(metadata.get("text", "")) for metadata in found.values()]

    async def replace(self, stale: Sequence[str], records: Sequence[Record]) -> IngestError | None:
        """Raises unless the records are in. A failed delete is returned, since it did not stop them."""
        if self._store.atomic:
            async with self._window:
                await self._upserting.call(partial(self._store.write, delete=stale, upsert=records))
            return None
        if stale and records and not self._prefers_overlap:
            async with self._window:
                if not self._upserts_fail:
                    failure = await self._try_delete(stale)
                    await self._upserts.submit(records)
                    return failure
        await self._upserts.submit(records)
        return await self._try_delete(stale)

    async def close(self) -> None:
        await self._upserts.close()
        await self._deletes.close()

    async def _list(self, doc_id: str) -> frozenset[str]:
        ids = [id_ async for some in self._store.ids(f"{doc_id}#") for id_ in some]
        found = await self._store.metadata(ids) if ids else {}
        for metadata in found.values():
            if (owner := metadata.get("site")) and owner != self._site_name:
                raise ConflictError(
                    f"Conflict: the site {owner} holds this page in the same index, and its records were "
                    "left alone. Exclude the page from one site, or give each its own store.namespace."
                )
        return frozenset(id_ for id_, metadata in found.items() if metadata.get("site"))

    async def _try_delete(self, ids: Sequence[str]) -> IngestError | None:
        try:
            await self._deletes.submit(ids)
        except IngestError as error:
            return error
        return None

    async def _send_deletes(self, ids: list[str]) -> None:
        await self._deleting.call(partial(self._store.write, delete=ids))

    async def _send_upserts(self, records: list[Record]) -> None:
        await self._upserting.call(partial(self._upsert, records))

    async def _upsert(self, records: list[Record]) -> None:
        try:
            await self._store.write(upsert=records)
        except IngestError:
            self._upserts_fail = True
            raise
        self._upserts_fail = False
