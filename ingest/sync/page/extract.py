"""From a response to the page's text. Only a response that is really the page becomes its snapshot."""

import difflib
import re
import sys
from contextlib import suppress
from dataclasses import replace
from functools import partial

import orjson

from ingest.core.errors import PermanentError
from ingest.core.hashing import digest
from ingest.core.text import Extracted, Verdict
from ingest.core.urls import InvalidUrlError, path_of
from ingest.core.web import Fetched, Validators
from ingest.state.causes import Reason
from ingest.state.page import Milestone, Stage, Task
from ingest.sync.context import Run
from ingest.sync.cpu import compute
from ingest.sync.hashes import extraction_key, is_from_older_code, links_key, response_key
from ingest.sync.page.events import (
    Ending,
    Failed,
    Gone,
    LinksFound,
    Measured,
    ResponseAccepted,
    Skipped,
    SnapshotLost,
)
from ingest.sync.page.job import Draft, Job, Provenance

_LINK_TARGET = re.compile(r"\]\([^)\n]*\)")
_VOLATILE_STREAK = 3


async def extract(job: Job, draft: Draft) -> Draft | Ending:
    run, page, fresh = job.run, job.page, draft.response
    snapshot, url, media_type = (
        (response_key(fresh.body), fresh.url, fresh.media_type)
        if fresh
        else (str(page.snapshot), str(page.served_url), str(page.media_type))
    )
    links = page.task == Task.READ or page.links is not None
    contact = page.url == run.contact_page
    key = extraction_key(snapshot, url, page.category, run.hashes.extract, links, contact)
    if (text := run.cache.load(Extracted, key, page.forced_at)) is None:
        async with job.shared.extract_slots:
            if (body := fresh.body if fresh else run.cache.get_document(snapshot)) is None:
                job.record(SnapshotLost())
                return Failed(Stage.EXTRACT, Reason.SNAPSHOT_LOST.of())
            try:
                text = await extract_text(
                    run, body, media_type, url, category=page.category, links=links, contact=contact
                )
            except PermanentError as error:
                return Failed.by(Stage.EXTRACT, error, job.keep_response(body))
        job.documents[key] = orjson.dumps(text)
    if links and page.links != links_key(text.links):
        job.documents[links_key(text.links)] = orjson.dumps(text.links)
        job.record(LinksFound(links_key(text.links)))

    if text.noindex:
        return Skipped(Reason.NOINDEX.of())
    if text.scanned_pages:  # if it has no text, the step that reads pictures says what becomes of it
        text = replace(text, verdict=None)
    text_hash = _text_hash(text, snapshot)
    if verdict := await _verdict(job, text, text_hash):
        return _reject(job, verdict, fresh)
    if fresh and snapshot != page.snapshot:
        job.documents[snapshot] = fresh.body
    if page.milestone == Milestone.PUBLISHED and is_from_older_code(str(page.extraction)):
        await _measure_again(job, text if snapshot == page.snapshot else None)
    validators = (fresh.validators or Validators(url)) if fresh else None
    job.record(ResponseAccepted(snapshot, url, media_type, validators, key, text_hash, _canonical(job, text)))
    if fresh and job.page.change_streak >= _VOLATILE_STREAK:
        _warn_of_churn(job, run.cache.load(Extracted, page.extraction), text)
    unjudged = any(reply.tries_left for reply in job.replies.values())
    return Draft(text=text, provenance=Provenance(snapshot, key), unjudged=unjudged)


async def extract_text(
    run: Run,
    body: bytes,
    media_type: str,
    url: str,
    *,
    category: str = "other",
    links: bool = False,
    contact: bool = False,
) -> Extracted:
    from ingest.extract.page import ExtractOptions, extract

    size = len(body) if media_type.startswith("text/") else sys.maxsize  # other documents are compressed
    # The home page keeps the template, so that a fact which only a banner states is indexed once.
    template = frozenset() if path_of(url) == "/" else run.template
    options = ExtractOptions(run.config.extract, run.config.fields_of(category), template, links, contact)
    return await compute(partial(extract, body, media_type, url, options), size)


def _text_hash(text: Extracted, snapshot: str) -> str:
    """Pages that say the same in words, and the rest in different pictures, are no copies of each other."""
    unsaid = [picture.address.partition("?")[0] for picture in text.pictures if picture.alone]
    if text.scanned_pages:
        unsaid.append(snapshot)
    return digest(text.title, _LINK_TARGET.sub("]", text.markdown), *unsaid)


async def _measure_again(job: Job, indexed: Extracted | None) -> None:
    """After an upgrade. A text that is shorter only because it is now read better must not look damaged."""
    page = job.page
    if indexed is None and (body := job.run.cache.get_document(page.snapshot)):
        with suppress(PermanentError):
            indexed = await extract_text(job.run, body, str(page.media_type), str(page.served_url))
    if indexed:
        job.record(Measured(len(indexed.markdown)))


async def _verdict(job: Job, text: Extracted, text_hash: str) -> Verdict | None:
    if text.verdict and text.verdict.certain:
        return text.verdict
    ask = job.ask if job.run.config.fetch.judge else None
    if ask and (text.verdict or job.run.db.pages.with_text(text_hash, but=job.page.url)):
        from ingest.restructure.judge import judge_page

        return await judge_page(text, model=job.run.config.restructure.model, ask=ask)
    return None


def _reject(job: Job, verdict: Verdict, fresh: Fetched | None) -> Ending:
    if verdict.kind == "not_found":
        return Gone(Reason.SOFT_404.of(verdict.reason.rstrip(".")))
    if verdict.kind in ("empty", "placeholder") and not job.page.indexed:
        job.warn(verdict.reason)
        return Skipped(Reason.EMPTY.of(verdict.reason))
    response = job.keep_response(fresh.body) if fresh else None
    cause = Reason.NOT_THE_PAGE.of(verdict.reason)
    # A page that has been served whole before may well be so again.
    permanent = verdict.kind == "script_shell" and not job.page.indexed
    return Failed(Stage.EXTRACT, cause, permanent=permanent, response=response)


def _warn_of_churn(job: Job, before: Extracted | None, text: Extracted) -> None:
    if before is None:
        return
    diff = difflib.unified_diff(before.markdown.splitlines(), text.markdown.splitlines(), n=0)
    lines = [line[:120] for line in list(diff)[2:] if line[0] in "+-"][:4] or [text.title]
    job.warn(
        f"Its text has changed on each of the last {job.page.change_streak} checks, and each change is "
        f"paid for. If these lines are noise, leave them out with extract.drop: {' | '.join(lines)}"
    )


def _canonical(job: Job, text: Extracted) -> str | None:
    try:
        canonical = job.run.scope.identify(text.canonical) if text.canonical else None
    except InvalidUrlError:
        return None
    return None if canonical == job.page.url else canonical
