"""A namespace of a Pinecone vector index, in the shape that n8n and LangChain read."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from typing import TYPE_CHECKING, Any, TypeVar

from ingest.config.schema import StoreConfig
from ingest.core.errors import BlockedError, TransientError
from ingest.core.rate_limit import LocalRateLimiter, RateLimit
from ingest.core.records import Hit, Metadata, Query, Record, SearchMode
from ingest.stores.pinecone import limits
from ingest.stores.pinecone.errors import translated
from ingest.vendors.http import proxy_for, require_sendable

if TYPE_CHECKING:
    from pinecone import AsyncIndex, AsyncPinecone, IndexModel

T = TypeVar("T")

READY_WITHIN = 300.0
_VECTOR_FIELD = "_values"  # any other name makes a document index, which n8n cannot read
_REQUESTS_AT_ONCE = 4
_FILTER_PACE = RateLimit(allowance=limits.FILTERS_PER_SECOND, period=1.1)


class PineconeStore:
    atomic = False
    modes: Sequence[SearchMode] = ("dense",)

    def __init__(self, config: StoreConfig, api_key: str) -> None:
        self._config = config
        self._namespace = config.namespace
        self._api_key = api_key
        self._limiter = LocalRateLimiter()
        self._connecting = asyncio.Lock()
        self._control: AsyncPinecone | None = None
        self._index: AsyncIndex | None = None
        self._width = 0
        self._euclidean = False

    async def open(self, width: int | None) -> bool:
        description = await self._describe_when_ready()
        if description is None:
            return False
        self._width, metric = _vector_field(description, width)
        self._euclidean = metric == "euclidean"
        await self._disconnect()  # an index that was made anew has another host
        with self._translated():
            self._index = await self._client().index(host=description.host or "")
        return True

    async def create(self, width: int) -> None:
        from pinecone import ConflictError

        config = self._config
        schema = {"fields": {_VECTOR_FIELD: {"type": "dense_vector", "dimension": width, "metric": "cosine"}}}
        place = {"deployment_type": "managed", "cloud": config.cloud, "region": config.region}
        with translated(config.index, self._api_key, whole_index=True), suppress(ConflictError):
            await self._client().indexes.create(
                name=config.index, schema=schema, deployment=place, timeout=-1
            )
        if not await self.open(width):
            raise TransientError(f"Pinecone does not show the new index {config.index} yet.")

    async def write(self, *, delete: Sequence[str] = (), upsert: Sequence[Record] = ()) -> None:
        upserts = limits.upsert_batches(upsert)  # first, so that a record that cannot go in deletes nothing
        index = await self._connected()

        async def remove(ids: Sequence[str]) -> None:
            with self._translated():
                await index.delete(ids=ids, namespace=self._namespace)

        async def put(records: Sequence[Record]) -> None:
            with self._translated(namespace_may_be_missing=False):
                await index.upsert(vectors=limits.rows(records), namespace=self._namespace)

        await _for_each(limits.slices(delete, limits.IDS_PER_DELETE), remove)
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

        await _for_each(limits.slices(ids, limits.IDS_PER_FETCH), fetch)
        return found

    async def other_model(self, model: str) -> str | None:
        # `$ne` alone also matches the records that name no model.
        another = {"$and": [{"embedding_model": {"$exists": True}}, {"embedding_model": {"$ne": model}}]}
        async for _, metadata in self._matching(another, page_size=1):
            return str(metadata["embedding_model"])
        return None

    async def unowned(self, doc_ids: Sequence[str], urls: Sequence[str]) -> list[str]:
        found: dict[str, None] = {}
        step = limits.VALUES_PER_FILTER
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
                vector=limits.short_floats([query.vector])[0],
                top_k=min(query.k, limits.HITS_PER_QUERY),
                filter={key: {"$eq": value} for key, value in query.where.items()} or None,
                namespace=self._namespace,
                include_metadata=True,
            )
            return [Hit.of(match.metadata or {}, self._cosine(match.score)) for match in reply.matches]
        return []

    async def close(self) -> None:
        await self._disconnect()
        if self._control:
            control, self._control = self._control, None
            await control.close()

    def _cosine(self, score: float) -> float:
        """Between unit vectors all three metrics rank alike. Pinecone's euclidean score is the square."""
        return 1 - score / 2 if self._euclidean else score

    def _translated(self, *, namespace_may_be_missing: bool = True) -> AbstractContextManager[None]:
        return translated(
            self._config.index, self._api_key, namespace_may_be_missing=namespace_may_be_missing
        )

    def _client(self) -> "AsyncPinecone":
        if self._control is None:
            from pinecone import AsyncPinecone

            require_sendable(self._api_key, "PINECONE_API_KEY")
            host = self._config.base_url
            proxy = proxy_for(host or "https://api.pinecone.io")  # the SDK does not read HTTPS_PROXY
            self._control = AsyncPinecone(self._api_key, host=host, proxy_url=proxy)
        return self._control

    async def _connected(self) -> "AsyncIndex":
        async with self._connecting:
            if self._index is None:
                await self.open(None)
        if self._index is None:
            raise BlockedError(f"Pinecone has no index {self._config.index}. `ingest run` creates it.")
        return self._index

    async def _disconnect(self) -> None:
        if self._index:
            index, self._index = self._index, None
            await index.close()

    async def _describe_when_ready(self) -> "IndexModel | None":
        from pinecone import NotFoundError

        name, deadline, pause = self._config.index, time.monotonic() + READY_WITHIN, 0.1
        with translated(name, self._api_key, whole_index=True), suppress(NotFoundError):
            while not (description := await self._client().indexes.describe(name)).status.ready:
                if (
                    description.status.state in ("InitializationFailed", "Disabled")
                    or time.monotonic() > deadline
                ):
                    raise BlockedError(
                        f"The Pinecone index {name} is not ready: its state is {description.status.state}. "
                        "Look at it in Pinecone's console, and run again."
                    )
                await asyncio.sleep(pause := min(pause * 2, 5.0))
            return description
        return None

    async def _matching(
        self, condition: Mapping[str, Any], page_size: int | None = None
    ) -> AsyncIterator[tuple[str, Metadata]]:
        index, token = await self._connected(), None
        limit = page_size or limits.records_per_reply(self._width)
        with self._translated():
            while True:
                async with self._limiter.turn("filter", _FILTER_PACE):
                    page = await index.fetch_by_metadata(
                        filter=condition, namespace=self._namespace, limit=limit, pagination_token=token
                    )
                for key, vector in page.vectors.items():
                    yield key, vector.metadata or {}
                if not (token := page.pagination.next if page.pagination else None):
                    return


def _vector_field(index: "IndexModel", width: int | None) -> tuple[int, str]:
    """The index's width and metric, if it can hold our records."""
    from pinecone.models.indexes.schema import DenseVectorField

    field = index.schema.fields.get(_VECTOR_FIELD)
    if not isinstance(field, DenseVectorField):
        raise BlockedError(
            f"The Pinecone index {index.name} is a document or sparse index, and `ingest` writes dense "
            "vectors. Put a new name in `store.index`, and the next run creates that index."
        )
    if width not in (None, field.dimension):
        raise BlockedError(
            f"The Pinecone index {index.name} holds vectors {field.dimension} wide, but the embedding "
            f"model's are {width}. Change `embed.dimensions`, or put a new name in `store.index`."
        )
    return field.dimension, field.metric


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
