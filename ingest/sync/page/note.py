"""A note as the source of a page's text. It is read from the state, and taken as its owner wrote it."""

import sys
from dataclasses import replace
from functools import partial

from ingest.core.errors import PermanentError
from ingest.core.hashing import digest
from ingest.core.notes import is_note_address
from ingest.core.text import Extracted
from ingest.core.urls import twin_key
from ingest.state.causes import Reason
from ingest.state.page import Milestone, Page, Stage
from ingest.sync.cpu import compute
from ingest.sync.hashes import extraction_key
from ingest.sync.notes.manifest import Note
from ingest.sync.page.events import Ending, Failed, Gone, Measured, Requested, ResponseAccepted, Skipped
from ingest.sync.page.job import Draft, Job, Provenance


async def read_note(job: Job) -> Draft | Ending:
    """A note that is a page of its own."""
    job.run.halt.check()
    job.record(Requested(jitter=0))
    url = job.page.url
    if (note := job.run.manifest.notes.get(url)) is None:
        if job.page.absent:
            return Skipped(Reason.NOTE_DELETED.of())
        return Failed(Stage.EXTRACT, Reason.NOTE_UNREAD.of(), permanent=True)
    if isinstance(result := await _draft_of(job, note), Draft):
        # The hash has its address in it, so that no page of the site is taken for a copy of a note.
        text_hash, extraction = digest(url, note.document), result.provenance.extraction
        job.record(ResponseAccepted(note.document, url, note.media_type, None, extraction, text_hash, None))
    return result


async def stand_in(job: Job, note: Note, before: Page, beneath: Draft | Ending) -> Draft | Ending:
    """The note's text, whatever the site has just said of the page. `before` is the row until then."""
    job.save()  # so that the page's own text can be read from the cache
    if news := _news_of_page(job, before, beneath):
        job.warn(f"{news} The note {note.file} still stands in for it. Check that the note is still right.")
    result = await _draft_of(job, note)
    if isinstance(result, Skipped):  # an empty note must not take the page out
        return Failed(Stage.EXTRACT, result.cause, permanent=True)
    if isinstance(result, Draft):
        job.record(Measured(len(result.text.markdown)))  # to be shorter than the page is no damage
        return result if note.title else _under_title_of_page(job, result)
    return result


def _under_title_of_page(job: Job, draft: Draft) -> Draft:
    """A correction with no title of its own is still about the product that the page names."""
    from ingest.extract.head.title import title_from_url

    is_untitled = draft.text.title == title_from_url(job.page.url)
    replaced = job.run.cache.load(Extracted, job.page.extraction) if is_untitled else None
    return replace(draft, text=replace(draft.text, title=replaced.title)) if replaced else draft


def _news_of_page(job: Job, before: Page, beneath: Draft | Ending) -> str | None:
    page = job.page
    if isinstance(beneath, Gone | Skipped | Failed):
        return f"The page cannot be read on the site: {beneath.cause.text.rstrip('.')}."
    if twin_key(target := job.run.scope.identify(page.served_url or page.url)) != twin_key(page.url):
        return f"The page redirects to {target}, which the note replaces from the next run on, if included."
    # New settings change the text too. A redirect's job may have stored the new response already.
    is_new_response = page.snapshot != before.snapshot or before.milestone == Milestone.FETCHED
    if is_new_response and before.text_hash not in (None, page.text_hash):
        return "The page has changed on the site."
    return None


async def _draft_of(job: Job, note: Note) -> Draft | Ending:
    run, page = job.run, job.page
    key = extraction_key(digest(note), page.url, page.category, run.hashes.extract)
    if (text := run.cache.load(Extracted, key, page.forced_at)) is None:
        async with job.shared.extract_slots:
            if (body := run.cache.get_document(note.document)) is None:
                return Failed(Stage.EXTRACT, Reason.NOTE_LOST.of(note.file))
            try:
                size = len(body) if note.media_type.startswith("text/") else sys.maxsize
                text = await compute(partial(_extract, job, note, body), size)
            except PermanentError as error:
                return Failed(Stage.EXTRACT, Reason.NOTE_UNREADABLE.of(note.file, error), permanent=True)
        run.cache.save(key, text)
    if not (text.markdown.strip() or text.pictures or text.scanned_pages):
        return Skipped(Reason.EMPTY.of(f"The note {note.file} has no text. Write some, or delete it"))
    return Draft(text=text, provenance=Provenance(note.document, key, note.link, may_reword=False))


def _extract(job: Job, note: Note, body: bytes) -> Extracted:
    """All of the file: the site's selector and template, and the signs of an error page, do not apply."""
    from ingest.extract.page import ExtractOptions, extract

    config = job.run.config
    whole = config.extract.model_copy(update={"selector": "body", "drop": []})
    text = extract(
        body, note.media_type, job.page.url, ExtractOptions(whole, config.fields_of(job.page.category))
    )
    on_the_web = tuple(picture for picture in text.pictures if not is_note_address(picture.address))
    return replace(
        text, title=note.title or text.title, verdict=None, selector_matched=None, pictures=on_the_web
    )
