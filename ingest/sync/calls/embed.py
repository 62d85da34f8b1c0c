"""Embedding, batched across pages. No text is paid for twice."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from ingest.config.schema import EmbedConfig
from ingest.core.errors import ThrottledError
from ingest.core.prompts import estimate_tokens
from ingest.core.rate_limit import RateLimiter
from ingest.core.records import Vector, unpack_vector
from ingest.embedders.base import Embedder
from ingest.state.cache import StepCache
from ingest.state.page import Stage
from ingest.sync.calls.batcher import Batcher
from ingest.sync.calls.breaker import Breaker
from ingest.sync.calls.budget import Budget, most_tokens
from ingest.sync.calls.retry import Limits, RetryPolicy
from ingest.sync.context import Halt
from ingest.sync.hashes import vector_key

_REQUEST_TOKENS = 25_000
"""A free Gemini key takes 30,000 a minute, so it would never take a larger request. Ours are estimates."""
_REGROWTH = 1.25


class _Order(NamedTuple):
    key: str
    text: str
    tokens: int
    destination: dict[str, Vector]


class Vectors:
    def __init__(
        self,
        config: EmbedConfig,
        embedder: Embedder,
        cache: StepCache,
        limiter: RateLimiter,
        budget: Budget,
        breaker: Breaker,
        halt: Halt,
    ) -> None:
        self._config, self._embedder, self._cache, self._budget = config, embedder, cache, budget
        caps = (config.requests_per_minute, config.tokens_per_minute)
        limits = Limits(limiter, f"model {config.model}", *caps, halt.check_urgent)
        self._retry = RetryPolicy(limits, partial(breaker.succeeded, Stage.EMBED))
        texts_per_minute = config.requests_per_minute if config.quota_counts_texts else None
        self._most_texts = min(embedder.batch_size, texts_per_minute or embedder.batch_size)
        self._most_tokens = min(_REQUEST_TOKENS, config.tokens_per_minute or _REQUEST_TOKENS)
        self._texts_per_request = self._most_texts
        """Halved by a 429, and raised again by each answer."""
        in_flight = 1 if config.is_local else 4  # the local model uses every core for one batch
        self._batcher = Batcher(self._send, size=self._most_texts, in_flight=in_flight, linger=0.1)

    async def of(
        self, texts: Sequence[str], space: str, width: int | None, forced_at: float | None
    ) -> tuple[list[Vector], int]:
        """A vector for each text, and how many of them are new. Without `width`, any stored one will do."""
        keys = [vector_key(space, text) for text in texts]
        stored = self._cache.get_many(keys, forced_at)
        found = {key: vector for key, vector in stored.items() if width is None or _is_sound(vector, width)}
        orders = [
            _Order(key, text, estimate_tokens(text), found)
            for key, text in dict(zip(keys, texts, strict=True)).items()
            if key not in found
        ]
        await self._batcher.submit(orders)
        return [found[key] for key in keys], len(orders)

    async def close(self) -> None:
        await self._batcher.close()

    async def _send(self, orders: list[_Order]) -> None:
        while orders := [order for order in orders if order.key not in order.destination]:
            some = self._next_request(orders)
            await self._retry.call(
                partial(self._attempt, some),
                tokens=sum(order.tokens for order in some),
                requests=len(some) if self._config.quota_counts_texts else 1,
            )

    def _next_request(self, orders: list[_Order]) -> list[_Order]:
        """As many of the first orders as fit in one request, and at least one."""
        totals = list(accumulate(order.tokens for order in orders[: self._texts_per_request]))
        return orders[: bisect_right(totals, self._most_tokens) or 1]

    async def _attempt(self, orders: list[_Order]) -> None:
        orders = self._next_request(orders)  # a 429 since they were chosen leaves room for fewer
        texts = [order.text for order in orders]
        async with self._budget.charge(
            "embedding", self._config.model, (sum(map(most_tokens, texts)), 0)
        ) as bill:
            try:
                embedded = await self._embedder.embed(texts)
            except ThrottledError:
                self._texts_per_request = min(self._texts_per_request, len(texts) // 2 or 1)
                raise
            bill.tokens = (embedded.tokens, 0)
            vectors = {order.key: vector for order, vector in zip(orders, embedded.vectors, strict=True)}
            self._cache.put_many(vectors)
        self._texts_per_request = min(math.ceil(_REGROWTH * self._texts_per_request), self._most_texts)
        for order in orders:
            order.destination[order.key] = vectors[order.key]


def _is_sound(stored: object, width: int) -> bool:
    """Whether an index would take it: it has the right length, is not all zeros, and holds only numbers."""
    if not isinstance(stored, bytes) or len(stored) != 4 * width:
        return False
    return 0 < math.hypot(*unpack_vector(stored)) < math.inf
