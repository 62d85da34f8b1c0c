"""Asking the server about a page, and what its answer means."""

import random
import re
from dataclasses import dataclass

from ingest.core.errors import PermanentError, TransientError
from ingest.core.urls import path_of, twin_key
from ingest.core.web import Fetched, NotFetched, NotFound, NotModified, Validators
from ingest.fetch.errors import ResponseError
from ingest.state.page import Condition, Origin, Page
from ingest.sync.hashes import response_key
from ingest.sync.page.job import Job

_HOME_SPELLING = re.compile(r"/(?:(?:index|default|home)(?:\.\w+)?)?(?:\?.*)?", re.IGNORECASE)
_LATEST_RECHECK = 0.97
"""Of `recheck_after`: a little early, or a nightly run would be minutes short on the seventh night."""


@dataclass(frozen=True, slots=True)
class Response:
    """A page's bytes, fresh from the server or stored."""

    key: str
    url: str
    media_type: str
    fresh: Fetched | None = None

    @classmethod
    def stored(cls, job: Job) -> "Response":
        page = job.page
        assert page.snapshot and page.served_url and page.media_type
        return cls(page.snapshot, page.served_url, page.media_type)

    def leave_validators_with(self, page: Page) -> None:
        if self.fresh:
            validators = self.fresh.validators or Validators(self.url)
            page.etag, page.last_modified = validators.etag, validators.last_modified


async def visit(job: Job) -> Response | None:
    """The response to go on with. With None, the job has ended."""
    page = job.page
    validators = _validators(job)
    note_check(job)
    try:
        result = await job.run.services.fetcher.fetch(page.address, validators)
    except (TransientError, PermanentError) as error:
        if isinstance(error, ResponseError) and error.body:
            keep_evidence(job, error.body)
        raise

    if isinstance(result, NotFetched):
        job.leave(result.reason.rstrip("."), at_once=False)
        return None
    target = job.run.scope.identify(result.url)
    moved = twin_key(target) != twin_key(page.url)
    if moved and path_of(target) == "/" and not _HOME_SPELLING.fullmatch(path_of(page.url)):
        not_found(job, "It redirects to the home page")
        return None
    if moved and result.redirect == "temporary" and page.indexed:
        raise TransientError(
            f"It redirects to {target} for now, so its last good version stays. "
            "If the page has moved for good, have the server answer 301."
        )
    match result:
        case NotFound(status=status):
            not_found(job, f"The server answers {status}", for_good=status == 410)
        case NotModified() if validators:
            return Response.stored(job)
        case NotModified():
            raise TransientError("The server answers 304 though it was not asked to. Check its cache rules.")
        case Fetched(noindex=True):
            job.leave("Its X-Robots-Tag header says noindex", at_once=True)
        case Fetched():
            return Response(response_key(result.body), result.url, result.media_type, result)
    return None


def not_found(job: Job, reason: str, *, for_good: bool = False) -> None:
    page = job.page
    unlisted = page.absent or page.origin == Origin.NAMED
    if page.absent:
        reason += ", and it is no longer listed"
    job.leave(reason, at_once=for_good or unlisted)
    if page.removal_confirmed or not page.indexed:
        page.links = None


def keep_evidence(job: Job, body: bytes) -> None:
    """A bad response is kept apart: it must never replace the last good one."""
    job.page.evidence = response_key(body)
    job.run.cache.put_document(job.page.evidence, body)


def note_check(job: Job) -> None:
    page, now = job.page, job.run.now()
    # Pages that were checked together get their next checks on different nights, and then keep to those.
    was_due = 0 < page.checked_at <= now - page.recheck_share * job.run.config.fetch.recheck_after
    page.recheck_share = _LATEST_RECHECK if was_due else random.uniform(1 / 7, _LATEST_RECHECK)
    page.checked_at, page.checked_lastmod = now, page.lastmod
    if page.fetch_settings_hash != job.run.hashes.fetch:
        page.fetch_settings_hash, page.etag, page.last_modified = job.run.hashes.fetch, None, None


def _validators(job: Job) -> Validators | None:
    page = job.page
    # A 304 would not say whether the reason to leave still holds.
    rejected = page.condition == Condition.SKIPPED or (page.removal_confirmed and not page.absent)
    if page.forced_at or rejected or page.fetch_settings_hash != job.run.hashes.fetch:
        return None
    if page.snapshot and page.served_url and (page.etag or page.last_modified):
        return Validators(page.served_url, page.etag, page.last_modified)
    return None
