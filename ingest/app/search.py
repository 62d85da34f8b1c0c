"""Asking a site's index what a chatbot would ask it."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, replace

from ingest.app.adapters import build_embedder, build_store, with_its_table
from ingest.app.copies import merge_copies
from ingest.app.reranking import RERANKED, Reranking
from ingest.app.rescoring import RESCORED, rescore
from ingest.config.site import Site
from ingest.core.cores import core_of
from ingest.core.errors import ConfigError, PermanentError
from ingest.core.records import Hit, Query, SearchMode
from ingest.embedders.base import Embedder
from ingest.stores.base import Store

_SPARE_HITS = 20
"""How many extra hits are asked for, so that merging a few copies needs no second query."""


@dataclass(frozen=True, slots=True)
class Searcher:
    site: Site
    embedder: Embedder
    store: Store
    reranking: Reranking | None = None

    async def search(
        self,
        question: str,
        k: int = 5,
        mode: str | None = None,
        category: str | None = None,
        everything: bool = False,
    ) -> list[Hit]:
        """The best `k` distinct hits.

        With `everything`, they are what a chatbot reads from the index itself: the records of other sites
        and tools compete, copies are not merged, and nothing is reranked.
        """
        if not question.strip():
            raise ConfigError("The question is empty. Ask something, such as: how long is the warranty?")
        if k < 1:
            raise ConfigError(f"k is {k}. Ask for at least one hit.")
        chosen = self._mode(mode)
        where = {} if everything else {"site": self.site.config.name}
        if category:
            where["category"] = category
        vector = await self.embedder.embed_query(question)
        query = Query(question, vector, k, chosen, where, self.embedder.english_only)
        if everything:
            return await self.store.search(query)
        if self.reranking is None:
            return await self._distinct(query)
        hits = await self._distinct(replace(query, k=max(k, RERANKED)))
        return (await self.reranking.rerank(question, hits))[:k]

    async def _distinct(self, query: Query) -> list[Hit]:
        """Asks for more until there are `k` distinct hits, or the store has no more to give."""
        asked = max(query.k + _SPARE_HITS, RESCORED)
        found = await self._ranked(replace(query, k=asked))
        while len(hits := merge_copies(found)) < query.k and len(found) >= asked:
            asked *= 4
            try:
                found = await self._ranked(replace(query, k=asked))
            except PermanentError:  # Pinecone refuses a reply of over 4 MB.
                break
        return hits[: query.k]

    async def _ranked(self, query: Query) -> list[Hit]:
        """The store's hits. Dense ones are whole records. Hybrid ones are cut to their core, and rescored."""
        hits = await self.store.search(query)
        if query.mode == "dense":
            return hits
        return rescore(query, [replace(hit, text=core_of(hit.metadata)) for hit in hits])

    def _mode(self, wanted: str | None) -> SearchMode:
        for mode in self.store.modes:
            if wanted in (None, mode):
                return mode
        raise ConfigError(
            f"The {self.site.config.store.provider} store has only {' and '.join(self.store.modes)} search, "
            f"not {wanted}. Leave the mode out; hybrid search needs the local or the pgvector store."
        )


@asynccontextmanager
async def open_searcher(site: Site) -> AsyncIterator[Searcher]:
    with site.scrubbing_errors():
        async with AsyncExitStack() as stack:
            embedder, store = build_embedder(site), build_store(await with_its_table(site))
            stack.push_async_callback(embedder.close)
            stack.push_async_callback(store.close)
            if not await store.open(site.config.embed.dimensions):
                flag = " --local" if site.local else ""
                raise ConfigError(
                    f"{site.config.name} has no index yet. Fill it with `ingest run{flag}` first."
                )
            reranking = Reranking(site) if site.config.search.rerank.uses_a_model else None
            if reranking:
                stack.push_async_callback(reranking.close)
            yield Searcher(site, embedder, store, reranking)


async def search_site(
    site: Site,
    question: str,
    k: int = 5,
    mode: str | None = None,
    category: str | None = None,
    everything: bool = False,
) -> list[Hit]:
    async with open_searcher(site) as searcher:
        return await searcher.search(question, k, mode, category, everything)
