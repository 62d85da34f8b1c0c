"""Whether a page is the canonical one, or another page under a second address."""

from ingest.core.urls import twin_key
from ingest.state.causes import Reason
from ingest.state.page import Condition, Origin, Page
from ingest.sync.page.events import Duplicate, Ending, Postponed
from ingest.sync.page.job import Draft, Job
from ingest.sync.page.redirects import follow_redirect


async def dedupe(job: Job, draft: Draft) -> Draft | Ending:
    job.save()  # so that the jobs of its copies find its text
    page, pages = job.page, job.run.db.pages
    if (target := job.run.scope.identify(page.served_url or page.url)) != page.url:
        return follow_redirect(job, target)

    canonical = pages.get(page.canonical) if page.canonical else None
    if canonical and _is_original(canonical, page):
        return Duplicate(canonical.url, Reason.SAME_AS_CANONICAL.of(canonical.url))
    if canonical and canonical.task and not page.indexed and page.condition != Condition.POSTPONED:
        return Postponed(Reason.AWAITS_CANONICAL.of(canonical.url))

    # A listed page is wanted for itself. One that was merely come across may be a copy.
    if page.origin not in (Origin.LISTED, Origin.FEED):
        for other in pages.with_text(str(page.text_hash), but=page.url):
            related = page.origin == Origin.LINK or twin_key(other.url) == twin_key(page.url)
            yields = not page.indexed or (other.indexed and _rank(other) < _rank(page))
            if related and yields and other.canonical != page.url:
                return Duplicate(other.url, Reason.SAME_TEXT.of(other.url))
    return draft


def _is_original(canonical: Page, page: Page) -> bool:
    wanted = canonical.included and canonical.condition not in (Condition.LEAVING, Condition.SKIPPED)
    points_back = canonical.canonical == page.url and _rank(page) < _rank(canonical)
    return wanted and canonical.text_hash == page.text_hash and not canonical.alias_of and not points_back


def _rank(page: Page) -> tuple[bool, int, str]:
    return page.origin != Origin.LISTED, len(page.url), page.url
