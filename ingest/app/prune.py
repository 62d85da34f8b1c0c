"""`ingest prune`: deleting what another tool has left behind for a site's hosts."""

from collections import Counter
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import partial

from ingest.app.prune_backup import save_records
from ingest.app.services import connect
from ingest.config.site import Site
from ingest.core.records import address_in
from ingest.mirrors.base import Mirror, UnownedFile
from ingest.sync.awaited import AwaitedPages, read_listed_pages
from ingest.sync.calls.retry import RetryPolicy
from ingest.sync.context import Services
from ingest.sync.leftovers import LeftoverScan
from ingest.sync.leftovers import prune_command as prune_command

_NOT_ALL_KNOWN = (
    "Not all of the site's pages are known, so every unknown page that the site file includes keeps its "
    "records, and no file is listed. Prune again after an `ingest run` that finds them all."
)


@dataclass(frozen=True, slots=True)
class LeftoverPage:
    url: str
    records: int


@dataclass(slots=True)
class Pruned:
    site: str
    dry_run: bool
    records: int = 0
    """How many were deleted, or in a dry run would be."""
    pages: list[LeftoverPage] = field(default_factory=list)
    spared: int = 0
    remaining: int = 0
    """How many records of these pages are left for another prune, as the store could not list them all."""
    saved_to: str | None = None
    files: list[UnownedFile] = field(default_factory=list)
    files_trashed: bool = False
    warnings: list[str] = field(default_factory=list)


async def prune_site(
    site: Site, *, dry_run: bool = False, trash_files: bool = False, shown: Pruned | None = None
) -> Pruned:
    """`shown` is the result of a dry run that the user agreed to. Only its pages and files are touched."""
    result, retry = Pruned(site.config.name, dry_run), RetryPolicy()
    async with connect(site, llm=False) as services:
        with nullcontext() if dry_run else services.state.lock(site.config.name, local=site.local):
            # The listings are read anew, since the state knows no page that is younger than the last run.
            listed = await read_listed_pages(site.config, services.fetcher)
            scan = LeftoverScan(site, services.state, services.store, services.store_target, listed)
            if not scan.awaited.all_known:
                result.warnings += [*map(site.scrub, listed.problems[:3]), _NOT_ALL_KNOWN]
            elif services.mirror:
                files = await retry.call(partial(_files_of_no_page, services.mirror, scan.awaited))
                result.files = [file for file in files if shown is None or file in shown.files]
            if await retry.call(partial(services.store.open, None)):
                await _prune_records(services, scan, result, shown)
            if services.mirror and trash_files and not dry_run:
                for file in result.files:
                    await retry.call(partial(services.mirror.trash, file))
                result.files_trashed = True
    return result


async def _prune_records(
    services: Services, scan: LeftoverScan, result: Pruned, shown: Pruned | None
) -> None:
    store, retry = services.store, RetryPolicy()
    prunable, spared = await scan.addresses()
    if shown:
        prunable = sorted({page.url for page in shown.pages}.intersection(prunable))
    records = await retry.call(partial(store.unowned_metadata, prunable))
    by_page = Counter(map(address_in, records.values()))
    result.pages = [LeftoverPage(url, count) for url, count in sorted(by_page.items())]
    result.records, result.spared = len(records), len(await scan.ids_at(spared))
    if records and not result.dry_run:
        result.saved_to = str(await save_records(services, records))
        await retry.call(partial(store.write, delete=list(records)))
        # Counting also updates the site's verdict. It includes pages that were not agreed to.
        if (await scan.count(deleted=records)).records:
            result.remaining = len(await scan.ids_at(prunable, deleted=records))


async def _files_of_no_page(mirror: Mirror, awaited: AwaitedPages) -> list[UnownedFile]:
    spared = awaited.file_names()
    return sorted([file async for file in mirror.unowned() if file.name.lower() not in spared])
