"""Taking a whole site out of its index and its mirror."""

from dataclasses import dataclass
from functools import partial

from ingest.sync.calls.retry import RetryPolicy
from ingest.sync.context import Services
from ingest.sync.index_scan import Difference, IndexScan


@dataclass(frozen=True, slots=True)
class RemovedSite:
    site: str
    records: int
    files: int


async def remove_from_targets(services: Services) -> RemovedSite:
    """Works from what the index and the mirror say, so it needs no data folder and is safe to repeat."""
    name, local, retry = services.site.config.name, services.site.local, RetryPolicy()
    with services.state.lock(name, local=local):
        site = services.state.site(services.state.sites.ensure(name, local=local).id)
        ids: set[str] = set()
        if await retry.call(partial(services.store.open, None)):
            ids.update(id_ for page in site.indexed.expected() for id_ in page.possible_ids)
            async for finding in IndexScan(services.store, site, name).findings():
                if isinstance(finding, Difference):
                    ids |= finding.found
                elif finding.site == name:
                    ids |= finding.ids
        handles = (
            [e.handle async for e in services.mirror.entries() if e.site == name] if services.mirror else []
        )

        site.update(store_target=None, mirror_target=None)  # if this is interrupted, a run looks again
        if ids:
            await retry.call(partial(services.store.write, delete=sorted(ids)))
        for handle in handles:
            assert services.mirror
            await retry.call(partial(services.mirror.remove, handle))
        services.state.sites.forget(site.id)
    return RemovedSite(name, len(ids), len(handles))
