"""From a page's text to its next version: restructuring, fields and chunks. The index is not touched."""

import time
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from functools import partial

from ingest.core.hashing import digest
from ingest.core.text import Extracted, FieldValue, Restructured
from ingest.core.urls import doc_id
from ingest.state.causes import Reason
from ingest.state.page import Milestone, Stage
from ingest.sync.cpu import compute
from ingest.sync.page.damage import find_damage
from ingest.sync.page.events import Built, Ending, Failed, Held, Unchanged
from ingest.sync.page.job import Draft, Job, Provenance
from ingest.sync.page.mirror_text import with_pictures
from ingest.sync.page.pictures import has_pictures_to_read
from ingest.sync.page_version import PageVersion


async def compare(job: Job, draft: Draft) -> Draft | Ending:
    """Ends the job before anything is paid for, if the text looks damaged or is already indexed."""
    page, text = job.page, _without_unwanted_date(job, draft)
    if damage := await find_damage(job, text):
        return Held(damage)
    inputs = _inputs(job, text, draft.provenance)
    if inputs != page.version_inputs:
        is_same_text = page.milestone == Milestone.PUBLISHED
        why = "its settings or metadata changed" if is_same_text else "its text changed"
    elif page.is_settled and job.run.config.extract.reads_images and has_pictures_to_read(text):
        why = "a picture changed"  # if none did, the index is found to hold every record already
    elif page.is_settled:
        return Unchanged()
    elif page.provisional:
        why = "it was indexed without the model, which has now answered"
    else:
        why = "it was forced" if page.forced_at else draft.why
    return replace(draft, text=text, inputs=inputs, why=why)


async def restructure(job: Job, draft: Draft) -> Draft:
    text, ask = draft.text, job.ask
    if ask is None or not draft.provenance.may_reword:
        return replace(draft, restructured=Restructured.as_extracted(text))
    from ingest.chunk.parts import split_parts
    from ingest.restructure.page import restructure_page

    parts = await compute(partial(split_parts, text.passage, text.title), len(text.markdown))
    product = str(_shared_metadata(job, text, draft.provenance)["product_name"])
    restructured = await restructure_page(
        text, parts, product=product, category=job.page.category, config=job.run.config, ask=ask
    )
    return replace(draft, restructured=restructured)


async def fields(job: Job, draft: Draft) -> Draft:
    if not (wanted := job.run.config.fields_of(job.page.category)):
        return draft
    from ingest.restructure.fields import read_fields

    earlier = set(job.replies)
    values = await read_fields(draft.text, wanted, config=job.run.config.restructure, ask=job.ask)
    return replace(draft, fields=values, field_replies=frozenset(job.replies.keys() - earlier))


async def chunk(job: Job, draft: Draft) -> Draft | Ending:
    from ingest.chunk.chunks import chunk_page

    text, restructured = draft.text, with_pictures(draft.restructured)
    cut = partial(chunk_page, text.title, restructured.passages, job.run.config.chunk)
    if not (chunks := await compute(cut, len(text.markdown))):
        return Failed(Stage.RESTRUCTURE, Reason.NO_TEXT_LEFT.of(), permanent=True)
    if "images" in job.run.config.fields:
        chunks = [replace(chunk, images=()) for chunk in chunks]
    refused = {refusal.reply for part in restructured.parts if part.fell_back for refusal in part.refusals}
    refused_keys = {key for key, reply in job.replies.items() if reply.text in refused}
    version = PageVersion(
        metadata={**draft.fields.values, **_shared_metadata(job, text, draft.provenance)},
        chunks=tuple(chunks),
        text=restructured.text,
        extraction=draft.provenance.extraction,
        refusals=tuple(refusal for part in restructured.parts for refusal in part.refusals),
        edits=restructured.edits,
        refused_keys=tuple(sorted(refused_keys.union(draft.field_replies if draft.fields.problems else ()))),
        transcripts=draft.transcripts,
    )
    job.record(Built())
    return replace(draft, version=version)


def _inputs(job: Job, text: Extracted, provenance: Provenance) -> str:
    content = replace(text, links=(), canonical="", verdict=None)
    return digest(content, _shared_metadata(job, text, provenance), job.run.hashes.build)


def _without_unwanted_date(job: Job, draft: Draft) -> Extracted:
    """A site's own field wins. A date that moves to today while the rest stays is the server's clock."""
    text, undated = draft.text, replace(draft.text, published="")
    if not text.published or "published" in job.run.config.fields_of(job.page.category):
        return undated
    today = datetime.fromtimestamp(time.time(), UTC).date()
    if abs(today - date.fromisoformat(text.published)) > timedelta(days=1):  # in any time zone
        return text
    indexed = job.run.cache.load(PageVersion, job.page.version)
    earlier = replace(text, published=str(indexed.metadata.get("published", ""))) if indexed else text
    return (
        undated
        if earlier != text and _inputs(job, earlier, draft.provenance) == job.page.version_inputs
        else text
    )


def _shared_metadata(job: Job, text: Extracted, provenance: Provenance) -> dict[str, FieldValue]:
    run, page = job.run, job.page
    url = provenance.link or run.scope.for_people(page.served_url or page.url)
    return {
        "doc_id": doc_id(page.url),
        "url": url,
        "site": run.config.name,
        "title": text.title,
        "category": page.category,
        "product_name": run.scope.route(page.url).product or text.product_name or text.title,
        "product_url": url,
        "language": text.language,
        "embedding_model": run.config.embed.model,
        **({"doc_url": page.url} if run.scope.identify(url) != page.url else {}),
        **({"published": text.published} if text.published else {}),
    }
