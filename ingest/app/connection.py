"""Opening and closing all that the engine needs for one site."""

from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager

from ingest.app import adapters
from ingest.config.environment import Environment
from ingest.config.site import Site
from ingest.core.pacing import LocalPacer, Pacer
from ingest.state.database import Database
from ingest.state.state import State
from ingest.sync.rehearsal import CountingEmbedder, ReadOnlyStore
from ingest.sync.setup import Setup


def is_shared(site: Site) -> bool:
    """Whether the site's state is in PostgreSQL. `--local` keeps all to this machine."""
    return bool(site.env.database_url) and not site.local


@contextmanager
def open_state(env: Environment, *, local: bool = False) -> Iterator[State]:
    url = None if local else env.database_url
    with closing(State(Database.on_server(url) if url else Database.at(env.home / "state.sqlite"))) as state:
        yield state


@asynccontextmanager
async def connect(
    site: Site, *, llm: bool = True, targets: bool = True, mirror: bool = True, pacer: Pacer | None = None
) -> AsyncIterator[Setup]:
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
            pacer = _shared_pacer(state) if is_shared(site) else pacer or LocalPacer()
            web = adapters.build_web(site, pacer, state.notes)
            for adapter in (model, embedder, store, files, web):
                if adapter:
                    stack.push_async_callback(adapter.close)
            where = (adapters.store_target(site), adapters.mirror_target(site))
            yield Setup(site, state, web, model, embedder, store, files, pacer, *where)


def _shared_pacer(state: State) -> Pacer:
    from ingest.queues.workers.pacer import SharedPacer

    return SharedPacer(state.database)
