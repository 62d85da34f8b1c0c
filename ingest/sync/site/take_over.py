"""Deleting what n8n wrote for a page, once our own records of it are in, and telling what is left."""

from collections.abc import Collection
from functools import partial
from urllib.parse import unquote

from ingest.core.errors import PermanentError, TransientError
from ingest.core.urls import twins_of
from ingest.core.wording import several
from ingest.state.page import Page
from ingest.sync.awaited import note_discovery
from ingest.sync.calls.retry import Limits, RetryPolicy
from ingest.sync.context import Run
from ingest.sync.leftovers import LeftoverScan

_PAGES_AT_ONCE = 25


async def take_over(run: Run) -> set[str]:
    """Returns the ids that it deleted."""
    store, retry = run.services.store, RetryPolicy(Limits(check_halt=run.halt.check_urgent))
    deleted: set[str] = set()
    try:
        while pages := run.db.indexed.not_taken_over(_PAGES_AT_ONCE):
            run.halt.check()
            urls = sorted({spelling for page in pages for spelling in _spellings(page)})
            if ids := await retry.call(partial(store.unowned, [str(p.doc_id) for p in pages], urls)):
                await retry.call(partial(store.write, delete=ids))
                deleted.update(ids)
            run.db.indexed.mark_taken_over([page.url for page in pages])
    except (TransientError, PermanentError) as error:
        run.flag(
            "", "store", f"Another tool's records could not be deleted; the next run tries again. {error}"
        )
    if deleted:
        verb = "Would delete" if run.request.dry_run else "Deleted"
        run.warn(f"{verb} {several(len(deleted), 'record')} that another tool wrote for this site's pages.")
    return deleted


async def warn_of_leftovers(run: Run, deleted: Collection[str], *, found_all_pages: bool) -> None:
    """For the end of a run of the whole site."""
    services = run.services
    note_discovery(run.db, run.config, complete=found_all_pages)
    scan = LeftoverScan(services.site, run.state, services.store, services.store_target)
    try:
        if message := (await run.halt.unless_urgent(scan.count(deleted))).message:
            run.warn(message)
    except (TransientError, PermanentError) as error:
        run.warn(f"Other tools' records could not be counted; the next run tries again. {error}")


def _spellings(page: Page) -> set[str]:
    path, mark, query = page.url.partition("?")
    usual = {twin for slash in ("", "/") for twin in twins_of(f"{path.rstrip('/')}{slash}{mark}{query}")}
    usual |= {page.address, page.served_url or page.address}
    return usual | {unquote(url) for url in usual}
