"""Whether a page stands for itself, or is another page under a second address."""

from ingest.core.urls import twin_key
from ingest.state.listings import ListedPage
from ingest.state.page import Condition, Origin, Page
from ingest.sync.page.job import Job


def is_canonical(job: Job) -> bool:
    """With False, the job has ended."""
    page, pages = job.page, job.run.db.pages
    target = job.run.scope.identify(page.served_url or page.url)
    if target != page.url:
        _follow_redirect(job, target)
        return False

    canonical = pages.get(page.canonical) if page.canonical else None
    if canonical and _is_original(canonical, page):
        _become_alias(job, canonical.url, f"It has the same text as its canonical page, {canonical.url}")
        return False
    if canonical and canonical.task and not page.indexed and page.condition != Condition.POSTPONED:
        job.end_as(Condition.POSTPONED, f"It waits to be compared with its canonical page, {canonical.url}")
        return False

    # A listed page is wanted for itself. One that was merely come across may be a copy.
    if page.origin not in (Origin.LISTED, Origin.FEED):
        for other in pages.with_text(str(page.text_hash), but=page.url):
            related = page.origin == Origin.LINK or twin_key(other.url) == twin_key(page.url)
            yields = not page.indexed or (other.indexed and _rank(other) < _rank(page))
            if related and yields and other.canonical != page.url:
                _become_alias(job, other.url, f"It has the same text as {other.url}")
                return False
    return True


def _is_original(canonical: Page, page: Page) -> bool:
    wanted = canonical.included and canonical.condition not in (Condition.LEAVING, Condition.SKIPPED)
    points_back = canonical.canonical == page.url and _rank(page) < _rank(canonical)
    return wanted and canonical.text_hash == page.text_hash and not canonical.alias_of and not points_back


def _rank(page: Page) -> tuple[bool, int, str]:
    return page.origin != Origin.LISTED, len(page.url), page.url


def _follow_redirect(job: Job, target: str) -> None:
    page, site = job.page, job.run.db
    route = job.run.scope.route(target)
    if not route.included:
        job.leave(f"It redirects to {target}, which is left out ({route.rule})", at_once=False)
        return
    site.listings.introduce([ListedPage(target, str(page.served_url), None, route.category)], Origin.REDIRECT)
    site.queue.hand_over(page, target)
    _become_alias(job, target, f"It redirects to {target}")


def _become_alias(job: Job, original: str, reason: str) -> None:
    job.end_as(Condition.ALIAS, reason)
    job.page.alias_of = original
    job.report("skipped", reason)
