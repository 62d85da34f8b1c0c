"""Chooses the one page whose records also hold the contact details that every page has in its footer."""

import re
from collections.abc import Iterable

from ingest.core.urls import path_of
from ingest.state.page import Condition, Task
from ingest.sync.context import CONTACT_PAGE, Run
from ingest.sync.site.scheduler import Scheduler

_CONTACT_PATH = re.compile(r"(?:/[\w-]+)?/(?:contact(?:[-_]?us)?|lxwm|lianxi\w*)(?:\.\w+)?", re.IGNORECASE)


def propose_contact_page(run: Run) -> None:
    """By its address alone, before any page is built, so that a first run need not write that page twice."""
    if not run.contact_page:
        _appoint(run, (row.url for row in run.db.pages.sample_candidates()))


async def confirm_contact_page(run: Run, scheduler: Scheduler) -> None:
    """Moves the details if their page is not in the index, or a better one has come."""
    current = run.db.pages.get(run.contact_page)
    holds = [current.url] if current and current.indexed and "html" in (current.media_type or "") else []
    if holds and not run.state.outcomes.tally(run.id).get("added"):
        return
    others = (row.url for row in run.db.pages.sample_candidates() if row.published_at is not None)
    changed = run.db.pages.among(_appoint(run, (*holds, *others)))
    due = [page.url for page in changed if page.indexed and page.snapshot and page.condition == Condition.OK]
    await scheduler.do(Task.REBUILD, due, "storing the contact details")


def _appoint(run: Run, urls: Iterable[str]) -> list[str]:
    """Returns the pages whose text changes by it."""
    before = run.contact_page
    best = min(urls, key=lambda url: (_rank(url), url != before, len(url), url), default=before)
    if best == before:
        return []
    # First, so that a crash leaves both due.
    run.db.indexed.make_due([before, best])
    run.db.memos.write(CONTACT_PAGE, best)
    run.reload()
    return [before, best]


def _rank(url: str) -> int:
    path = path_of(url)
    return 0 if _CONTACT_PATH.fullmatch(path) else 1 if path == "/" else 2
