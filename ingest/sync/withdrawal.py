"""Taking a whole site out of its index and its mirror."""

from dataclasses import dataclass
from functools import partial

from ingest.sync.calls.service import Service
from ingest.sync.setup import Setup
from ingest.sync.survey import Difference, Survey


@dataclass(frozen=True, slots=True)
class Withdrawn:
    site: str
    records: int
    files: int


async def withdraw_site(setup: Setup) -> Withdrawn:
    """Works from what the index and the mirror say, so it needs no data folder and is safe to repeat."""
    name, local, service = setup.site.config.name, setup.site.local, Service()
    with setup.state.lock(name, local=local):
        site = setup.state.site(setup.state.sites.ensure(name, local=local).id)
        ids: set[str] = set()
        if await service.call(partial(setup.store.open, None)):
            ids.update(id_ for page in site.holdings.expected() for id_ in page.possible_ids)
            async for finding in Survey(setup.store, site, name).findings():
                if isinstance(finding, Difference):
                    ids |= finding.found
                elif finding.site == name:
                    ids |= finding.ids
        handles = [e.handle async for e in setup.mirror.entries() if e.site == name] if setup.mirror else []

        site.update(store_target=None, mirror_target=None)  # if this is interrupted, a run looks again
        if ids:
            await service.call(partial(setup.store.write, delete=sorted(ids)))
        for handle in handles:
            assert setup.mirror
            await service.call(partial(setup.mirror.remove, handle))
        setup.state.sites.forget(site.id)
    return Withdrawn(name, len(ids), len(handles))
