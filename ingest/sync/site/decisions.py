"""Runs that carry out a person's decision and nothing else: `ingest accept` and `ingest remove --url`."""

from ingest.core.urls import twins_of
from ingest.state.causes import Hold, Reason
from ingest.state.page import Origin, Page, Task
from ingest.sync.context import Run
from ingest.sync.site.crawl import Crawl
from ingest.sync.site.discovery import Discovery
from ingest.sync.site.drift import accept_drift
from ingest.sync.site.named import page_named
from ingest.sync.site.removals import Removals, remove_now
from ingest.sync.site.scheduler import Scheduler


async def release_holds(run: Run, scheduler: Scheduler, discovery: Discovery, up_to: int) -> None:
    """The site is asked again first, since it may have been mended after the hold was shown."""
    shown = [page for page in run.db.holds.every() if page.number <= up_to]
    accept_drift(run, up_to)
    await scheduler.do(Task.REFRESH, [p.url for p in shown if p.hold is Hold.REDESIGN], "checking held pages")
    unchanged = [p.url for p in run.db.holds.every() if p.hold is Hold.REDESIGN and p.number <= up_to]
    await scheduler.do(Task.PUBLISH_HELD, unchanged, "publishing")
    if not (leaving := [page.url for page in shown if page.hold is not Hold.REDESIGN]):
        return
    emptied = [page.url for page in shown if page.hold is Hold.EMPTY_LISTING]
    run.db.listings.mark_absent(emptied, Reason.UNLISTED.of())
    await discovery.read_listings()
    await Crawl(run, discovery, scheduler).follow()
    discovery.record_completeness()
    await discovery.read_notes()
    included = [url for url in leaving if run.scope.route(url).included]
    await scheduler.do(Task.REFRESH, included, "checking held pages")
    await Removals(run, scheduler, set(leaving)).carry_out_accepted()


async def remove_named(run: Run, scheduler: Scheduler) -> None:
    urls, returning = [], []
    for url in (run.scope.identify(page_named(run, address)) for address in run.request.remove):
        known = list(filter(None, map(run.db.pages.get, twins_of(url))))
        if page := next((page for page in known if page.indexed or page.possible_ids), None):
            urls.append(page.url)
            if _will_return(page):
                returning.append(page.url)
                run.warn(f"{page.url} returns with the next run while it is listed. Add it to `exclude`.")
        else:
            original = next((page.alias_of for page in known if page.alias_of), None)
            advice = (
                f"It is indexed as {original}" if original else "`ingest export` lists the pages that are"
            )
            run.flag(url, "remove", f"It is not in the index. {advice}.")
    await remove_now(run, scheduler, urls, Reason.REMOVED_BY_REQUEST.of())
    run.db.listings.mark_present(returning)


def _will_return(page: Page) -> bool:
    return page.included and not page.absent and page.origin != Origin.NAMED
