"""Opening and closing all that the engine needs for one site."""

from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager

from ingest.app import adapters
from ingest.config.environment import Environment
from ingest.config.site import Site
from ingest.core.errors import ConfigError
from ingest.core.rate_limit import LocalRateLimiter, RateLimiter
from ingest.state.database import Database
from ingest.state.database import StateError as StateError
from ingest.state.sites import SiteRow
from ingest.state.state import State
from ingest.sync.context import Services
from ingest.sync.dry_run import CountingEmbedder, ReadOnlyStore


def is_shared(site: Site) -> bool:
    """Whether the site's state is in PostgreSQL. `--local` keeps all to this machine."""
    return bool(site.env.database_url) and not site.local


def require_shared(site: Site) -> None:
    """For `--worker`. Falling back on the data folder would lose the state on a machine with no disk."""
    if site.local:
        raise ConfigError("--worker keeps the state in PostgreSQL, and --local on this machine. Choose one.")
    if not is_shared(site):
        raise ConfigError(
            site.env.describe_missing("INGEST_DATABASE_URL", "--worker, which keeps the state in PostgreSQL")
        )


@contextmanager
def open_state(env: Environment, *, local: bool = False) -> Iterator[State]:
    url = None if local else env.database_url
    with closing(State(Database.on_server(url) if url else Database.at(env.home / "state.sqlite"))) as state:
        yield state


def known_site(state: State, site: Site) -> SiteRow:
    name = site.config.name
    if row := state.sites.find(name, local=site.local):
        return row
    if state.sites.find(name, local=not site.local):
        raise ConfigError(
            f"{name} has only been run {'without' if site.local else 'with'} --local. Do the same here."
        )
    raise ConfigError(
        f"{name} has not been run from this data folder ({site.env.home}). Start with `ingest run`."
    )


@asynccontextmanager
async def connect(
    site: Site,
    *,
    llm: bool = True,
    targets: bool = True,
    mirror: bool = True,
    limiter: RateLimiter | None = None,
) -> AsyncIterator[Services]:
    """What a command does not need stays out, so that it needs no key for it."""
    if targets and is_shared(site):
        adapters.refuse_one_machine_targets(site)
    with site.scrubbing_errors():
        model = adapters.build_llm(site) if llm else None
        embedder = adapters.build_embedder(site) if targets else CountingEmbedder()
        store = adapters.build_store(site) if targets else ReadOnlyStore()
        files = adapters.build_mirror(site) if targets and mirror else None
        async with AsyncExitStack() as stack:
            state = stack.enter_context(open_state(site.env, local=site.local))
            if targets and site.config.store.former_table:
                row = state.sites.find(site.config.name, local=site.local)
                site = await adapters.with_its_table(site, row.store_target if row else None)
                store = adapters.build_store(site)
            limiter = _shared_limiter(state) if is_shared(site) else limiter or LocalRateLimiter()
            web = adapters.build_fetcher(site, limiter, state.memos)
            for adapter in (model, embedder, store, files, web):
                if adapter:
                    stack.push_async_callback(adapter.close)
            where = (adapters.store_target(site), adapters.mirror_target(site))
            yield Services(site, state, web, model, embedder, store, files, limiter, *where)


def _shared_limiter(state: State) -> RateLimiter:
    from ingest.queues.workers.rate_limiter import SharedRateLimiter

    return SharedRateLimiter(state.database)
