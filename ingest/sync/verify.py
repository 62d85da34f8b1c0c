"""Comparing state, index and mirror, and preparing the repair of what differs."""

import asyncio
import time
from dataclasses import dataclass
from functools import partial
from typing import Literal

from ingest.core.errors import ConfigError
from ingest.mirrors.base import Mirror, MirrorEntry
from ingest.state.state import SiteState
from ingest.sync.calls.retry import RetryPolicy
from ingest.sync.context import Services
from ingest.sync.index_scan import Difference, IndexScan, Orphan
from ingest.sync.page_version import PageVersion
from ingest.sync.site.safety import too_many

_LAG_WAITS = (1.0, 3.0, 6.0)
_LAG_SECONDS = 120.0
"""For this long after a run, an index that is eventually consistent may not show its writes."""


@dataclass(frozen=True, slots=True)
class Finding:
    url: str
    where: Literal["index", "mirror"]
    kind: Literal["missing", "stale", "orphaned", "duplicate"]
    count: int = 1


class Verification:
    """For the holder of the site's lock."""

    def __init__(self, services: Services) -> None:
        self._services, self._name = services, services.site.config.name
        row = services.state.sites.find(self._name, local=services.site.local)
        if row is None or row.store_target != services.store_target:
            raise ConfigError(
                f"The data folder has no record of {self._name} in this index, so there is nothing to "
                "compare it with. Run `ingest run` first, which takes up what the index holds."
            )
        self._width = row.width
        self._site: SiteState = services.state.site(row.id)
        self._differences: list[Difference] = []
        self._orphans: list[Orphan] = []
        self._files_to_write: dict[str, str | None] = {}
        self._files_to_remove: list[MirrorEntry] = []

    async def compare(self) -> list[Finding]:
        findings = await self._compare_index()
        if self._services.mirror:
            findings += await RetryPolicy().call(partial(self._compare_mirror, self._services.mirror))
        return findings

    async def prepare_repair(self) -> None:
        """Removes the orphans, and leaves the rest in the state as unfinished writes."""
        services, site, retry = self._services, self._site, RetryPolicy()
        for difference in self._differences:
            site.indexed.correct(difference.page, difference.found)
        for url, handle in self._files_to_write.items():
            site.mirror.assign(url, handle)
        orphans = max(len(self._orphans), len(self._files_to_remove))
        if too_many(orphans, site.stats.indexed() + orphans):
            # So many are no accident: perhaps the data folder is an old copy. The next run judges each.
            site.update(store_target=None, mirror_target=None)
            return
        if ids := [id_ for orphan in self._orphans for id_ in orphan.ids]:
            await retry.call(partial(services.store.write, delete=ids))
        for entry in self._files_to_remove:
            assert services.mirror
            await retry.call(partial(services.mirror.remove, entry.handle))

    async def _compare_index(self) -> list[Finding]:
        last = next(iter(self._services.state.runs.recent(self._site.id, 1)), None)
        recent = last is not None and abs(time.time() - (last.finished_at or time.time())) < _LAG_SECONDS
        waits = _LAG_WAITS if recent and not self._services.store.atomic else ()
        for wait in (0.0, *waits):
            await asyncio.sleep(wait)
            if not (findings := await RetryPolicy().call(self._scan_index)):
                break
        return findings

    async def _scan_index(self) -> list[Finding]:
        store = self._services.store
        if await store.open(self._width):
            found = [finding async for finding in IndexScan(store, self._site, self._name).findings()]
        else:
            found = [Difference(page, frozenset()) for page in self._site.indexed.expected()]
        self._differences = [f for f in found if isinstance(f, Difference)]
        self._orphans = [f for f in found if isinstance(f, Orphan) and f.site == self._name]

        findings = [Finding(orphan.url, "index", "orphaned", len(orphan.ids)) for orphan in self._orphans]
        for page, ids in ((d.page, d.found) for d in self._differences):
            version = self._services.state.cache.load(PageVersion, page.version)
            wanted = frozenset(version.records()) if version else page.confirmed_ids
            if wanted - ids:
                findings.append(Finding(page.url, "index", "missing", len(wanted - ids)))
            if ids - wanted:
                findings.append(Finding(page.url, "index", "stale", len(ids - wanted)))
        return findings

    async def _compare_mirror(self, mirror: Mirror) -> list[Finding]:
        files: dict[str, list[MirrorEntry]] = {}
        async for entry in mirror.entries():
            if entry.site == self._name:
                files.setdefault(entry.doc_id, []).append(entry)
        self._files_to_write, self._files_to_remove, findings = {}, [], []
        for page in self._site.pages.indexed():
            own = sorted(
                files.pop(str(page.doc_id), []), key=lambda entry: entry.handle != page.mirror_handle
            )
            self._files_to_remove += own[1:]
            findings += [Finding(page.url, "mirror", "duplicate") for _ in own[1:]]
            version = self._services.state.cache.load(PageVersion, page.version)
            if version and not (own and own[0].checksum == version.mirror_file().checksum):
                self._files_to_write[page.url] = own[0].handle if own else page.mirror_handle
                findings.append(Finding(page.url, "mirror", "stale" if own else "missing"))
        orphans = [entry for entries in files.values() for entry in entries]
        self._files_to_remove += orphans
        return findings + [Finding(entry.url, "mirror", "orphaned") for entry in orphans]
