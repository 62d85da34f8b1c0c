"""Deleting what n8n wrote for a page, once our own records of it are in."""

from functools import partial
from urllib.parse import unquote

from ingest.core.errors import PermanentError, TransientError
from ingest.core.urls import twin_key
from ingest.state.page import Page
from ingest.sync.calls.retry import Limits, RetryPolicy
from ingest.sync.context import Run

_PAGES_AT_ONCE = 25


async def take_over(run: Run) -> None:
    store, retry, deleted = run.services.store, RetryPolicy(Limits(check_halt=run.halt.check_urgent)), 0
    try:
        while pages := run.db.indexed.not_taken_over(_PAGES_AT_ONCE):
            run.halt.check()
            urls = sorted({spelling for page in pages for spelling in _spellings(page)})
            if ids := await retry.call(partial(store.unowned, [str(p.doc_id) for p in pages], urls)):
                await retry.call(partial(store.write, delete=ids))
                deleted += len(ids)
            run.db.indexed.mark_taken_over([page.url for page in pages])
    except (TransientError, PermanentError) as error:
        run.flag(
            "", "store", f"Another tool's records could not be deleted; the next run tries again. {error}"
        )
    if deleted:
        verb = "would be" if run.request.dry_run else "were"
        run.warn(f"{deleted} records that another tool wrote for this site's pages {verb} deleted.")


def _spellings(page: Page) -> set[str]:
    path, mark, query = twin_key(page.url).partition("?")
    usual = {
        f"{scheme}://{www}{path.rstrip('/')}{slash}{mark}{query}"
        for scheme in ("http", "https")
        for www in ("", "www.")
        for slash in ("", "/")
    }
    usual |= {page.address, page.served_url or page.address}
    return usual | {unquote(url) for url in usual}
