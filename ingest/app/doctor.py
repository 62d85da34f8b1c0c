"""`ingest doctor`: each thing that a run depends on, tried before anything is spent."""

from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from dataclasses import dataclass
from typing import Literal

from ingest.app import adapters
from ingest.app.sampling import Sampler
from ingest.app.services import is_shared, open_state
from ingest.config.site import Site
from ingest.core.errors import BlockedError, ConfigError, IngestError, PermanentError
from ingest.core.urls import twin_key
from ingest.core.wording import several
from ingest.extract.page import ExtractOptions
from ingest.state.state import State
from ingest.stores.base import Store
from ingest.sync.awaited import ListedPages, read_listed_pages
from ingest.sync.calls.budget import require_prices
from ingest.sync.calls.prices import CHECKED_ON, unpriced_models
from ingest.sync.leftovers import LeftoverScan
from ingest.sync.notes.folder import read_folder
from ingest.sync.scope import SiteScope

_SAMPLE = 3
_N8N_WIDTH = 3072


@dataclass(frozen=True, slots=True)
class Check:
    name: str
    result: Literal["ok", "warning", "failed", "misconfigured"]
    detail: str


class _Warning(str):
    """A check's detail that is worth reading, though it stands in the way of no run."""


async def check_site(site: Site, on_check: Callable[[Check], None]) -> None:
    """Runs every check, and reports each as it ends. A check that fails does not stop the later ones."""
    async with AsyncExitStack() as stack:
        for check in _Doctor(site, stack).checks():
            name = check.__name__
            try:
                detail = await check()
                on_check(Check(name, "warning" if isinstance(detail, _Warning) else "ok", site.scrub(detail)))
            except ConfigError as error:
                on_check(Check(name, "misconfigured", site.scrub(str(error))))
            except IngestError as error:
                on_check(Check(name, "failed", site.scrub(str(error))))


class _Doctor:
    def __init__(self, site: Site, stack: AsyncExitStack) -> None:
        self._site, self._config, self._stack = site, site.config, stack
        self._sampler: Sampler | None = None
        self._state: State | None = None
        self._listed = ListedPages()
        self._store: Store | None = None
        self._width = site.config.embed.dimensions

    def checks(self) -> list[Callable[[], Awaitable[str]]]:
        """In the order to run them, since later checks use what earlier ones have opened."""
        sources = [self.state, self.listing, self.pages, self.notes]
        services = [self.model, self.embedder, self.index, self.reranker]
        return [*sources, *services, self.leftovers, self.n8n, self.mirror, self.prices, self.alerts]

    async def state(self) -> str:
        site = self._site
        self._state = state = self._stack.enter_context(open_state(site.env, local=site.local))
        self._sampler = Sampler(site, memos=state.memos)
        self._sampler.options = ExtractOptions(self._config.extract)  # pages are judged as a run reads them
        self._stack.push_async_callback(self._sampler.aclose)
        if is_shared(site):
            adapters.refuse_one_machine_targets(site)
        return "in PostgreSQL" if is_shared(site) else f"in {site.env.home}"

    async def listing(self) -> str:
        if self._sampler is None:
            return "not tried without the state"
        self._listed = listed = await read_listed_pages(self._config, self._sampler.fetcher)
        if listed.problems or not (listed.addresses or (listed.urls_found and self._config.follow_links)):
            raise PermanentError(
                " ".join(listed.problems[:3]) or "No page is included. `ingest urls` shows why."
            )
        return f"{several(listed.urls_found, 'URL')} found, {len(listed.addresses):,} included"

    async def pages(self) -> str:
        """Fails if most of the sample cannot be read, whatever is wrong with each page."""
        if self._sampler is None or not (addresses := self._listed.addresses):
            return "not tried, as no page is listed"
        sample = addresses[:: max(1, len(addresses) // _SAMPLE)][:_SAMPLE]
        read = await self._sampler.read(sample)
        faults = self._sampler.problems(sample) + [
            f"{page.address}: the selector {self._config.extract.selector} matches nothing."
            for page in read
            if not page.problem and page.text.selector_matched is False
        ]
        if 2 * len(faults) > len(sample):
            raise PermanentError(" ".join(faults))
        readable = f"{len(sample) - len(faults)} of {several(len(sample), 'sampled page')} can be read."
        return " ".join([readable, *faults])

    async def notes(self) -> str:
        if not self._config.notes:
            return "none"
        contents = read_folder(self._site)
        if contents.unread:
            raise PermanentError(" ".join(contents.unread.values()))
        identify = SiteScope(self._config).identify
        replaced: dict[str, str] = {}
        for note in (note for note in contents.notes if note.replaces):
            if (other := replaced.setdefault(twin_key(identify(note.replaces)), note.file)) != note.file:
                raise PermanentError(f"{other} and {note.file} replace the same page. Merge them.")
        found = f"{several(len(contents.notes), 'note')} in {self._config.notes}"
        found += f", replacing {several(len(replaced), 'page')}" if replaced else ""
        skipped = [f"{name} is not indexed: {why}" for name, why in contents.skipped.items()]
        return _Warning(". ".join([found, *skipped])) if skipped else found

    async def model(self) -> str:
        if (llm := adapters.build_llm(self._site)) is None:
            return "none: the extracted text is indexed"
        self._stack.push_async_callback(llm.close)
        config = self._config.restructure
        for model in config.models:
            await llm.check(model)
        return ". ".join(filter(None, [", then ".join(config.models), config.advice]))

    async def embedder(self) -> str:
        embedder = adapters.build_embedder(self._site)
        self._stack.push_async_callback(embedder.close)
        self._width = len(await embedder.embed_query("test")) // 4
        return f"{self._config.embed.model}, {self._width} wide"

    async def index(self) -> str:
        self._site = await adapters.with_its_table(self._site)
        store, target = adapters.build_store(self._site), adapters.store_target(self._site)
        self._stack.push_async_callback(store.close)
        if not await store.open(self._width):
            return f"{target} will be created by the first run"
        if other := await store.other_model(self._config.embed.model):
            raise BlockedError(
                f"{target} holds vectors of {other}. Use that model, or name a new store.index."
            )
        self._store = store
        return target

    async def reranker(self) -> str:
        if (reranker := adapters.build_reranker(self._site)) is None:
            return "none"
        self._stack.push_async_callback(reranker.close)
        await reranker.score("How long is the warranty?", ["The warranty lasts two years."])
        return self._config.search.rerank.model

    async def leftovers(self) -> str:
        if self._state is None or self._store is None:
            return "not counted, since there is no index yet or the state cannot be read"
        target = adapters.store_target(self._site)
        found = await LeftoverScan(self._site, self._state, self._store, target, self._listed).count()
        return _Warning(found.message) if found.message else "no other tool has records for this site"

    async def n8n(self) -> str:
        """Warns of settings that would not work if the chatbot were an n8n workflow."""
        embed, store, faults = self._config.embed, self._site.config.store, []
        if store.is_local:
            return "not checked, as it cannot read the local index"
        if "gemini-embedding-2" in embed.model:
            faults.append(
                f"Its Gemini node sends a bare question, without the prefix that {embed.model} expects, "
                "and so finds worse answers. For n8n, use gemini-embedding-001."
            )
        if self._width not in (None, _N8N_WIDTH) and not adapters.suits_n8ns_openai_node(self._site):
            faults.append(
                f"Its Gemini node asks with vectors {_N8N_WIDTH} wide, and this site's are {self._width}. "
                f"For n8n, use gemini-embedding-001 with `embed.dimensions: {_N8N_WIDTH}`."
            )
        if store.is_a_table_that_n8n_refuses:
            faults.append(
                f"Its pgvector node refuses the table name {store.index}, for a hyphen or a leading digit. "
                "For n8n, put another name in `store.index`."
            )
        if faults:
            return _Warning(" ".join(["n8n cannot ask this index properly.", *faults]))
        return "no known obstacle to asking this index"

    async def mirror(self) -> str:
        if (mirror := adapters.build_mirror(self._site)) is None:
            return "none"
        self._stack.push_async_callback(mirror.close)
        await mirror.check()
        on_disk = self._config.mirror.is_local
        return f"{adapters.mirror_folder(self._site) if on_disk else 'the Drive folder'} can be written to"

    async def prices(self) -> str:
        require_prices(self._config)
        unknown = unpriced_models(self._config)
        return f"unknown for {', '.join(unknown)}; `prices` sets them" if unknown else f"as of {CHECKED_ON}"

    async def alerts(self) -> str:
        if not self._config.alerts:
            return "none"
        import apprise

        for number, url in enumerate(self._config.alerts, 1):
            if apprise.Apprise.instantiate(url) is None:
                raise ConfigError(
                    f"Alert {number} is not an Apprise URL. Write it like tgram://bot_token/chat_id"
                )
        return f"{len(self._config.alerts)} understood; none was sent"
