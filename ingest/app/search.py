"""Asking a site's index what a chatbot would ask it."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass

from ingest.app.adapters import build_embedder, build_store
from ingest.config.site import Site
from ingest.core.errors import ConfigError
from ingest.core.records import Hit, Query, SearchMode
from ingest.embedders.base import Embedder
from ingest.stores.base import Store


@dataclass(frozen=True, slots=True)
class Searcher:
    site: Site
    embedder: Embedder
    store: Store

    async def search(
        self,
        question: str,
        k: int = 5,
        mode: str | None = None,
        category: str | None = None,
        everything: bool = False,
    ) -> list[Hit]:
        """With `everything`, the records of other sites and tools compete too, as they do for a chatbot."""
        if not question.strip():
            raise ConfigError("The question is empty. Ask something, such as: how long is the warranty?")
        if k < 1:
            raise ConfigError(f"k is {k}. Ask for at least one hit.")
        chosen = self._mode(mode)
        where = ({} if everything else {"site": self.site.config.name}) | (
            {"category": category} if category else {}
        )
        vector = await self.embedder.embed_query(question)
        return await self.store.search(Query(question, vector, k, chosen, where, self.embedder.english_only))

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
            embedder, store = build_embedder(site), build_store(site)
            stack.push_async_callback(embedder.close)
            stack.push_async_callback(store.close)
            if not await store.open(site.config.embed.dimensions):
                flag = " --local" if site.local else ""
                raise ConfigError(
                    f"{site.config.name} has no index yet. Fill it with `ingest run{flag}` first."
                )
            yield Searcher(site, embedder, store)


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
