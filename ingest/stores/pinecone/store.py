"""A namespace of a Pinecone vector index, in the shape that n8n and LangChain read."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from typing import Any, TypeVar

from ingest.config.schema import StoreConfig
from ingest.core.rate_limit import LocalRateLimiter, RateLimit
from ingest.core.records import Hit, Metadata, Query, Record, SearchMode
from ingest.stores.pinecone import schema
from ingest.stores.pinecone.connection import PineconeConnection

T = TypeVar("T")

_REQUESTS_AT_ONCE = 4
_FILTER_LIMIT = RateLimit(allowance=schema.FILTERS_PER_SECOND, period=1.1)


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
        index = await self._connected()
        found: dict[str, Metadata] = {}

        async def fetch(some: Sequence[str]) -> None:
            with self._translated():
                reply = await index.fetch(ids=some, namespace=self._namespace)
                found.update({key: vector.metadata or {} for key, vector in reply.vectors.items()})

        await _for_each(schema.slices(ids, schema.IDS_PER_FETCH), fetch)
        return found

    async def other_model(self, model: str) -> str | None:
        # `$ne` alone also matches the records that name no model.
        another = {"$and": [{"embedding_model": {"$exists": True}}, {"embedding_model": {"$ne": model}}]}
        async for _, metadata in self._matching(another, page_size=1):
            return str(metadata["embedding_model"])
        return None

    async def unowned(self, doc_ids: Sequence[str], urls: Sequence[str]) -> list[str]:
        found: dict[str, None] = {}
        step = schema.VALUES_PER_FILTER
        for i in range(0, max(len(doc_ids), len(urls)), step):
            wanted = {"doc_id": doc_ids[i : i + step], "product_url": urls[i : i + step]}
            either = [{key: {"$in": list(values)}} for key, values in wanted.items() if values]
            async for key, _ in self._matching({"$and": [{"site": {"$exists": False}}, {"$or": either}]}):
                found[key] = None
        return list(found)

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

    async def _matching(
        self, condition: Mapping[str, Any], page_size: int | None = None
    ) -> AsyncIterator[tuple[str, Metadata]]:
        index, token = await self._connected(), None
        limit = page_size or schema.records_per_reply(self._width)
        with self._translated():
            while True:
                async with self._limiter.turn("filter", _FILTER_LIMIT):
                    page = await index.fetch_by_metadata(
                        filter=condition, namespace=self._namespace, limit=limit, pagination_token=token
                    )
                for key, vector in page.vectors.items():
                    yield key, vector.metadata or {}
                if not (token := page.pagination.next if page.pagination else None):
                    return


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
