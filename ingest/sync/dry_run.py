"""Stand-ins under which the real engine runs without spending or changing anything."""

from collections.abc import AsyncIterator, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from ingest.core.prompts import Prompt, Reply, estimate_tokens
from ingest.core.records import Hit, Metadata, Query, Record, SearchMode, Vector
from ingest.embedders.base import Embedded, Embedder
from ingest.stores.base import Store
from ingest.sync.context import Services

_JSON_REPLY_TOKENS = 100


@contextmanager
def dry_run_services(services: Services, *, real_llm: bool = False) -> Iterator[Services]:
    """The site is really fetched and the index is really read. All else happens in a scratch state."""
    site = services.site
    with services.state.scratch_copy(site.config.name, local=site.local) as scratch:
        uncapped = {"requests_per_minute": None, "tokens_per_minute": None}
        stood_in = ("embed",) if real_llm else ("embed", "restructure")
        sections = {name: getattr(site.config, name).model_copy(update=uncapped) for name in stood_in}
        yield replace(
            services,
            site=replace(site, config=site.config.model_copy(update=sections)),
            state=scratch,
            llm=EchoLlm() if services.llm and not real_llm else services.llm,
            embedder=CountingEmbedder(services.embedder),
            store=ReadOnlyStore(services.store),
            mirror=None,
            mirror_target=None,
        )


class EchoLlm:
    """Answers with the prompt's own estimate, or else with the page's text, which is as long as a rewrite."""

    async def complete(self, prompt: Prompt) -> Reply:
        asked = estimate_tokens(f"{prompt.system}{prompt.user}{prompt.schema or ''}") + prompt.image_tokens
        if prompt.estimate:
            return replace(prompt.estimate, input_tokens=asked)
        if prompt.schema:
            return Reply("{}", input_tokens=asked, output_tokens=_JSON_REPLY_TOKENS)
        return Reply(prompt.user, input_tokens=asked, output_tokens=estimate_tokens(prompt.user))

    async def check(self, model: str) -> None:
        pass

    async def close(self) -> None:
        pass


class CountingEmbedder:
    batch_size = 100

    def __init__(self, real: Embedder | None = None) -> None:
        self._real = real

    @property
    def english_only(self) -> bool:
        return bool(self._real and self._real.english_only)

    async def width(self) -> int:
        return await self._real.width() if self._real else 0

    async def embed(self, texts: Sequence[str]) -> Embedded:
        return Embedded([b""] * len(texts), sum(map(estimate_tokens, texts)))

    async def embed_query(self, text: str) -> Vector:
        return b""

    async def close(self) -> None:
        pass


class ReadOnlyStore:
    """Drops writes. With no real store beneath, or no index in it, it is empty."""

    atomic = True
    modes: Sequence[SearchMode] = ()

    def __init__(self, real: Store | None = None) -> None:
        self._real = real

    async def open(self, width: int | None) -> bool:
        if self._real and not await self._real.open(width):
            self._real = None
        return self._real is not None

    async def create(self, width: int) -> None:
        pass

    async def write(self, *, delete: Sequence[str] = (), upsert: Sequence[Record] = ()) -> None:
        pass

    async def ids(self, prefix: str = "") -> AsyncIterator[Sequence[str]]:
        if self._real:
            async for some in self._real.ids(prefix):
                yield some

    async def metadata(self, ids: Sequence[str]) -> dict[str, Metadata]:
        return await self._real.metadata(ids) if self._real else {}

    async def vectors(self, ids: Sequence[str]) -> dict[str, Vector]:
        return await self._real.vectors(ids) if self._real else {}

    async def other_model(self, model: str) -> str | None:
        return await self._real.other_model(model) if self._real else None

    async def unowned(self, doc_ids: Sequence[str], urls: Sequence[str]) -> list[str]:
        return await self._real.unowned(doc_ids, urls) if self._real else []

    async def unowned_metadata(self, urls: Sequence[str]) -> dict[str, Metadata]:
        return await self._real.unowned_metadata(urls) if self._real else {}

    async def unowned_addresses(self, known: Collection[str] = ()) -> set[str]:
        return await self._real.unowned_addresses(known) if self._real else set()

    async def search(self, query: Query) -> list[Hit]:
        return []

    async def close(self) -> None:
        pass
