"""A namespace of a Pinecone vector index, in the shape that n8n and LangChain read.

Pinecone caps the bytes read in a month, and past the cap it refuses the chatbot too. A fetch always returns
vectors, so records are looked up with a filtered query, which need not.
"""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Sequence
from contextlib import suppress
from typing import TypeVar

import pinecone

from ingest.config.schema import StoreConfig
from ingest.core.errors import PermanentError
from ingest.core.rate_limit import LocalRateLimiter, RateLimit
from ingest.core.records import (
    ADDRESS_KEYS,
    Hit,
    Metadata,
    Query,
    Record,
    SearchMode,
    Vector,
    address_in,
    pack_vector,
)
from ingest.stores.pinecone import filters, schema
from ingest.stores.pinecone.connection import PineconeConnection
from ingest.stores.pinecone.filters import Filter

T = TypeVar("T")

_REQUESTS_AT_ONCE = 4
_LOOKUP_LIMIT = RateLimit(allowance=50, period=1.0)
"""Half of a namespace's queries, so that the chatbot has the rest."""
_PAGES_PER_ID_LOOKUP = 500
_PAGES_PER_METADATA_LOOKUP = 50
_RECORDS_PER_SAMPLE = 500


class PineconeStore(PineconeConnection):
    atomic = False
    modes: Sequence[SearchMode] = ("dense",)

    def __init__(self, config: StoreConfig, api_key: str) -> None:
        super().__init__(config, api_key)
        self._namespace = config.namespace
        self._limiter = LocalRateLimiter()

    async def write(self, *, delete: Sequence[str] = (), upsert: Sequence[Record] = ()) -> None:
        upserts = schema.upsert_batches(upsert)  # first, so that a record that cannot go in deletes nothing
        index = await self._connected()

        async def remove(ids: Sequence[str]) -> None:
            with self._translated():
                await index.delete(ids=ids, namespace=self._namespace)

        async def put(records: Sequence[Record]) -> None:
            with self._translated(upsert=True):
                await index.upsert(vectors=schema.rows(records), namespace=self._namespace)

        await _for_each(schema.slices(delete, schema.IDS_PER_DELETE), remove)
        await _for_each(upserts, put)

    async def ids(self, prefix: str = "") -> AsyncIterator[Sequence[str]]:
        index = await self._connected()
        with self._translated():
            async for page in index.list(prefix=prefix or None, namespace=self._namespace):
                if ids := [item.id for item in page.vectors if item.id]:
                    yield ids

    async def metadata(self, ids: Sequence[str]) -> dict[str, Metadata]:
        doc_ids = sorted({id_.partition("#")[0] for id_ in ids if "#" in id_})
        of_pages = await self._look_up(filters.of_pages, doc_ids, with_metadata=True)
        # The rest are gone, which costs nothing to learn, or are not ours, or no query shows them yet.
        rest = await self._fetch([id_ for id_ in ids if id_ not in of_pages])
        found = {id_: of_pages[id_] for id_ in ids if id_ in of_pages}
        return found | {id_: record.metadata or {} for id_, record in rest.items()}

    async def vectors(self, ids: Sequence[str]) -> dict[str, Vector]:
        records = await self._fetch(ids)
        return {id_: pack_vector(each.values) for id_, each in records.items()}

    async def other_model(self, model: str) -> str | None:
        found = await self._query(filters.of_another_model(model), 1, with_metadata=True)
        return next((str(metadata["embedding_model"]) for metadata in found.values()), None)

    async def unowned(self, doc_ids: Sequence[str], urls: Sequence[str]) -> list[str]:
        by_doc_id = await self._look_up(filters.unowned_of_pages, doc_ids, with_metadata=False)
        return list(by_doc_id | await self._look_up(filters.unowned_at, urls, with_metadata=False))

    async def unowned_metadata(self, urls: Sequence[str]) -> dict[str, Metadata]:
        return await self._look_up(filters.unowned_at, urls, with_metadata=True)

    async def unowned_addresses(self, known: Collection[str] = ()) -> set[str]:
        """A query has no next page, so each one leaves out the addresses that those before it found."""
        if not await self._query(filters.UNOWNED, 1, with_metadata=False):
            return set()
        seen = set(known)
        for key in ADDRESS_KEYS:
            while True:
                sample = await self._as_many_as_fit(filters.unowned_not_at(key, [*seen]), _RECORDS_PER_SAMPLE)
                if not (new := set(map(address_in, sample.values())) - seen):
                    break
                seen |= new
        return seen.difference(known)

    async def search(self, query: Query) -> list[Hit]:
        index = await self._connected()
        with self._translated():
            reply = await index.query(
                vector=schema.short_floats([query.vector])[0],
                top_k=min(query.k, schema.HITS_PER_QUERY),
                filter={key: {"$eq": value} for key, value in query.where.items()} or None,
                namespace=self._namespace,
                include_metadata=True,
            )
            return [Hit.of(match.metadata or {}, self._cosine(match.score)) for match in reply.matches]
        return []

    def _cosine(self, score: float) -> float:
        """Between unit vectors all three metrics rank alike. Pinecone's euclidean score is the square."""
        return 1 - score / 2 if self._metric == "euclidean" else score

    async def _look_up(
        self, matching: Callable[[Sequence[str]], Filter], pages: Sequence[str], *, with_metadata: bool
    ) -> dict[str, Metadata]:
        """The records of these docIds or addresses. Those that overflow a reply are asked for in halves."""
        found: dict[str, Metadata] = {}
        most = schema.MATCHES_PER_QUERY

        async def read(some: Sequence[str]) -> None:
            if len(some) == 1:
                found.update(await self._as_many_as_fit(matching(some), most, with_metadata=with_metadata))
                return
            with suppress(PermanentError):  # if size was not the cause, a single page is refused too
                if (
                    len(matches := await self._query(matching(some), most, with_metadata=with_metadata))
                    < most
                ):
                    found.update(matches)
                    return
            await read(some[: len(some) // 2])
            await read(some[len(some) // 2 :])

        size = _PAGES_PER_METADATA_LOOKUP if with_metadata else _PAGES_PER_ID_LOOKUP
        await _for_each(schema.slices(pages, size), read)
        return found

    async def _as_many_as_fit(
        self, condition: Filter, most: int, *, with_metadata: bool = True
    ) -> dict[str, Metadata]:
        """Pinecone refuses a query whose reply would be too large."""
        while most > schema.MATCHES_THAT_ALWAYS_FIT:
            with suppress(PermanentError):
                return await self._query(condition, most, with_metadata=with_metadata)
            most //= 2
        return await self._query(condition, most, with_metadata=with_metadata)

    async def _query(self, condition: Filter, most: int, *, with_metadata: bool) -> dict[str, Metadata]:
        index = await self._connected()
        with self._translated():
            async with self._limiter.turn("lookup", _LOOKUP_LIMIT):
                reply = await index.query(
                    vector=[1.0] + [0.0] * (self._width - 1),  # any will do: the order is of no interest
                    top_k=most,
                    filter=condition,
                    namespace=self._namespace,
                    include_metadata=with_metadata,
                )
            return {match.id: match.metadata or {} for match in reply.matches}
        return {}

    async def _fetch(self, ids: Sequence[str]) -> dict[str, pinecone.Vector]:
        index = await self._connected()
        found: dict[str, pinecone.Vector] = {}

        async def fetch(some: Sequence[str]) -> None:
            with self._translated():
                found.update((await index.fetch(ids=some, namespace=self._namespace)).vectors)

        await _for_each(schema.slices(ids, schema.IDS_PER_FETCH), fetch)
        return found


async def _for_each(batches: Sequence[T], send: Callable[[T], Awaitable[None]]) -> None:
    """A few at once. After a failure none starts, and those under way end first: no write lands late."""
    waiting = deque(batches)

    async def work() -> None:
        try:
            while waiting:
                await send(waiting.popleft())
        finally:
            waiting.clear()

    workers = [work() for _ in batches[:_REQUESTS_AT_ONCE]]
    for outcome in await asyncio.gather(*workers, return_exceptions=True):
        if outcome is not None:
            raise outcome
