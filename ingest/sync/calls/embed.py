"""Embedding, batched across pages. No text is paid for twice."""

from collections.abc import Sequence
from functools import partial

from ingest.config.schema import EmbedConfig
from ingest.core.prompts import estimate_tokens
from ingest.core.rate_limit import RateLimiter
from ingest.core.records import Vector
from ingest.embedders.base import Embedder
from ingest.state.cache import StepCache
from ingest.state.page import Stage
from ingest.sync.calls.batcher import Batcher
from ingest.sync.calls.breaker import Breaker
from ingest.sync.calls.budget import Budget, most_tokens
from ingest.sync.calls.retry import Limits, RetryPolicy
from ingest.sync.context import Halt
from ingest.sync.hashes import vector_key

_Order = tuple[str, str, dict[str, Vector]]
"""A cache key, its text, and where the vector is to be put."""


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
        self._model, self._embedder, self._cache, self._budget = config.model, embedder, cache, budget
        caps = (config.requests_per_minute, config.tokens_per_minute)
        limits = Limits(limiter, f"model {config.model}", *caps, halt.check_urgent)
        self._retry = RetryPolicy(limits, partial(breaker.succeeded, Stage.EMBED))
        in_flight = 1 if config.is_local else 4  # the local model uses every core for one batch
        self._batcher = Batcher(self._send, size=self._embedder.batch_size, in_flight=in_flight, linger=0.1)

    async def of(self, texts: Sequence[str], space: str, forced_at: float | None) -> tuple[list[Vector], int]:
        """A vector for each text, and how many of them are new."""
        keys = [vector_key(space, text) for text in texts]
        found = self._cache.get_many(keys, forced_at)
        orders = [
            (key, text, found)
            for key, text in dict(zip(keys, texts, strict=True)).items()
            if key not in found
        ]
        await self._batcher.submit(orders)
        return [found[key] for key in keys], len(orders)

    async def close(self) -> None:
        await self._batcher.close()

    async def _send(self, orders: list[_Order]) -> None:
        joined = "".join(text for _, text, _ in orders)
        worst = (most_tokens(joined) + 16 * len(orders), 0)
        await self._retry.call(partial(self._attempt, orders, worst), tokens=estimate_tokens(joined))

    async def _attempt(self, orders: list[_Order], worst: tuple[int, int]) -> None:
        async with self._budget.charge("embedding", self._model, worst) as bill:
            embedded = await self._embedder.embed([text for _, text, _ in orders])
            bill.tokens = (embedded.tokens, 0)
            vectors = {key: vector for (key, _, _), vector in zip(orders, embedded.vectors, strict=True)}
            self._cache.put_many(vectors)
        for key, _, destination in orders:
            destination[key] = vectors[key]
