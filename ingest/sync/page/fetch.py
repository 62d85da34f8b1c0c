"""Asking the server about a page, and judging its answer: the status, the redirects and the headers."""

import random
import re

from ingest.core.errors import PermanentError, TransientError
from ingest.core.urls import path_of, twin_key
from ingest.core.web import Fetched, NotFetched, NotFound, NotModified, Validators
from ingest.fetch.errors import ResponseError
from ingest.state.causes import Reason
from ingest.state.listings import ListedPage
from ingest.state.page import Condition, Origin, Stage, Task
from ingest.sync.hashes import response_key
from ingest.sync.page.events import (
    Duplicate,
    Ending,
    Failed,
    Gone,
    Requested,
    Revalidated,
    Skipped,
    Unchanged,
)
from ingest.sync.page.job import Draft, Job

FROM_SNAPSHOT = (Task.REBUILD, Task.PUBLISH_HELD)
_HOME_SPELLING = re.compile(r"/(?:(?:index|default|home)(?:\.\w+)?)?(?:\?.*)?", re.IGNORECASE)


async def fetch(job: Job, draft: Draft) -> Draft | Ending:
    job.run.halt.check()
    if job.page.absent and not job.page.indexed:
        return Skipped(Reason.UNLISTED.of())
    if job.page.task in FROM_SNAPSHOT:
        return draft
    validators = _validators(job)
    job.record(Requested(random.random()))
    try:
        result = await job.run.services.fetcher.fetch(job.page.address, validators)
    except (TransientError, PermanentError) as error:
        body = error.body if isinstance(error, ResponseError) else None
        return Failed.by(Stage.FETCH, error, keep_response(job, body) if body else None)

    if isinstance(result, NotFetched):
        return Skipped(Reason.NOT_FETCHED.of(result.reason.rstrip(".")))
    if ending := _judge_redirect(job, result):
        return ending
    match result:
        case NotFound(status=status):
            return Gone(Reason.GONE.of() if status == 410 else Reason.NOT_FOUND.of(status))
        case NotModified() if validators:
            return _unless_up_to_date(job, draft, validators)
        case NotModified():
            return Failed(Stage.FETCH, Reason.UNASKED_304.of())
        case Fetched(noindex=True):
            return Skipped(Reason.NOINDEX_HEADER.of())
        case Fetched(url, body) if (url, response_key(body)) == (job.page.served_url, job.page.snapshot):
            return _unless_up_to_date(job, Draft(response=result), result.validators or Validators(url))
        case Fetched():
            return Draft(response=result)


def _judge_redirect(job: Job, result: Fetched | NotModified | NotFound) -> Ending | None:
    """A redirect that passes here is followed by `follow_redirect`, once its target is known to be a page."""
    page, target = job.page, job.run.scope.identify(result.url)
    if twin_key(target) == twin_key(page.url):
        return None
    if path_of(target) == "/" and not _HOME_SPELLING.fullmatch(path_of(page.url)):
        return Gone(Reason.REDIRECTS_HOME.of())
    if result.redirect == "temporary" and page.indexed:
        return Failed(Stage.FETCH, Reason.TEMPORARY_REDIRECT.of(target))
    return None


def follow_redirect(job: Job, target: str) -> Ending:
    """The target gets a job of its own, with the response that is already here."""
    page, db, route = job.page, job.run.db, job.run.scope.route(target)
    if not route.included:
        return Skipped(Reason.REDIRECTS_TO_EXCLUDED.of(target, route.rule))
    db.listings.introduce([ListedPage(target, str(page.served_url), None, route.category)], Origin.REDIRECT)
    db.queue.hand_over(page, target)
    return Duplicate(target, Reason.REDIRECTS.of(target))


def keep_response(job: Job, body: bytes) -> str:
    key = response_key(body)
    job.run.cache.put_document(key, body)
    return key


def _unless_up_to_date(job: Job, draft: Draft, validators: Validators) -> Draft | Ending:
    """The snapshot still stands. It may yet have to go through the steps under today's settings."""
    page = job.page
    is_done = page.is_settled and (page.condition, page.settings_hash) == (Condition.OK, job.run.hashes.all)
    if not is_done or page.absent or (page.task == Task.READ and page.links is None):
        return draft
    job.record(Revalidated(validators))
    return Unchanged()


def _validators(job: Job) -> Validators | None:
    page = job.page
    # A 304 would not show whether the page is still noindex, or still gone.
    rejected = page.condition == Condition.SKIPPED or (page.removal_confirmed and not page.absent)
    if page.forced_at or rejected or page.fetch_settings_hash != job.run.hashes.fetch:
        return None
    if page.snapshot and page.served_url and (page.etag or page.last_modified):
        return Validators(page.served_url, page.etag, page.last_modified)
    return None
