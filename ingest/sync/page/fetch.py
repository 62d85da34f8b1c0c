"""Asking the server about a page, and judging its answer: the status and the headers."""

import random

from ingest.core.errors import PermanentError, TransientError
from ingest.core.web import Fetched, NotFetched, NotFound, NotModified, Validators
from ingest.fetch.errors import ResponseError
from ingest.state.causes import Reason
from ingest.state.page import Condition, Page, Stage, Task
from ingest.sync.hashes import response_key
from ingest.sync.page.events import (
    Ending,
    Failed,
    Gone,
    Requested,
    Revalidated,
    Skipped,
    Unchanged,
)
from ingest.sync.page.job import Draft, Job
from ingest.sync.page.redirects import judge_redirect


def reads_snapshot(page: Page) -> bool:
    """Whether the job goes on from the stored response, and does not ask the server."""
    return page.task in (Task.REBUILD, Task.PUBLISH_HELD) and page.snapshot is not None


async def fetch(job: Job, draft: Draft) -> Draft | Ending:
    job.run.halt.check()
    if job.page.absent and not job.page.indexed:
        return Skipped(Reason.UNLISTED.of())
    if reads_snapshot(job.page):
        return draft
    validators = _validators(job)
    job.record(Requested(random.random()))
    try:
        result = await job.run.services.fetcher.fetch(job.page.address, validators)
    except (TransientError, PermanentError) as error:
        body = error.body if isinstance(error, ResponseError) else None
        return Failed.by(Stage.FETCH, error, job.keep_response(body) if body else None)

    if ending := await judge_redirect(job, result):
        return ending
    match result:
        case NotFetched(reason=reason):
            return Skipped(Reason.NOT_FETCHED.of(reason.rstrip(".")))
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


def _unless_up_to_date(job: Job, draft: Draft, validators: Validators) -> Draft | Ending:
    """The snapshot still stands. It may yet have to go through the steps under today's settings."""
    page = job.page
    is_done = page.is_settled and (page.condition, page.settings_hash) == (Condition.OK, job.run.hashes.all)
    may_have_new_pictures = job.run.config.extract.reads_images
    if not is_done or may_have_new_pictures or page.absent or (page.task == Task.READ and page.links is None):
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
