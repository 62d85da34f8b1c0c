"""Making the index hold a page's version, or nothing: record the intent, write, record that it is done."""

from dataclasses import replace

import orjson

from ingest.core.cores import core_of
from ingest.core.records import Record
from ingest.core.urls import doc_id
from ingest.sync.hashes import version_key
from ingest.sync.page.events import IdsListed, PendingIdsDeleted, VersionColumns, WriteBegun, WriteDone
from ingest.sync.page.job import Draft, Job


async def list_ids(job: Job, draft: Draft) -> Draft:
    """Asks the index for the page's ids, where the page's row cannot be trusted to know them."""
    page, run = job.page, job.run
    if page.doc_id is None or page.ids_unverified:
        is_pointless = run.index_was_empty and not page.ids_unverified
        job.record(
            IdsListed(frozenset() if is_pointless else await job.shared.index.ids_of(doc_id(page.url)))
        )
    if page.ids_unverified:
        job.save()
        run.db.queue.set_ids_unverified(page.url, needed=False)
    return draft


async def embed(job: Job, draft: Draft) -> Draft:
    forced_at = job.page.forced_at if draft.inputs else None
    records = draft.version.records()
    missing = [id_ for id_ in records if forced_at or id_ not in job.page.confirmed_ids]
    texts = [core_of(records[id_]) for id_ in missing]
    width = None if job.run.request.dry_run else job.run.width  # a dry run's vectors are empty
    vectors, embedded = await job.shared.vectors.of(texts, job.run.vector_space, width, forced_at)
    by_id = dict(zip(missing, vectors, strict=True))
    return replace(draft, records=records, vectors=by_id, embedded=embedded)


async def publish(job: Job, draft: Draft) -> Draft:
    wanted = frozenset(draft.records)
    job.record(
        WriteBegun(wanted, frozenset(draft.vectors), _store_version(job, draft) if draft.inputs else None)
    )
    failed_delete = None
    if job.page.pending_ids:
        job.save()
        job.wrote = True
        upserts = [Record(id_, vector, draft.records[id_]) for id_, vector in draft.vectors.items()]
        failed_delete = await job.shared.index.replace(sorted(job.page.pending_ids - wanted), upserts)
    job.record(WriteDone(wanted, draft.embedded, draft.why, stale_ids_deleted=failed_delete is None))
    job.mirror_due = True
    if failed_delete:
        raise failed_delete
    _warn_about(job, draft)
    return draft


async def remove_from_index(job: Job) -> None:
    """Deletes the page's pending ids, which a removal has set to all of them. Its mirror file follows."""
    await list_ids(job, Draft())
    job.wrote, was_indexed = True, job.page.indexed
    if failure := await job.shared.index.replace(sorted(job.page.pending_ids), ()):
        raise failure
    job.record(PendingIdsDeleted())
    job.mirror_due = was_indexed and not job.page.indexed


def _store_version(job: Job, draft: Draft) -> VersionColumns:
    keys = {*job.replies, *(key for transcript in draft.transcripts for key in transcript.reply_keys)}
    document = orjson.dumps(replace(draft.version, reply_keys=tuple(sorted(keys))))
    parts, fields = draft.restructured.parts, draft.fields
    job.documents[key := version_key(document)] = document
    notes = list(fields.problems)
    if refused := [part for part in parts if part.fell_back]:
        reasons = "; ".join(refused[0].refusals[-1].reasons[:3]).rstrip(".")
        share = f" for {len(refused)} of {len(parts)} parts" if len(parts) > 1 else ""
        notes.insert(
            0, f"The extracted text is indexed{share}, because the model's reply was refused: {reasons}."
        )
    if notes and draft.provisional:
        notes.append("A later run asks again.")
    return VersionColumns(
        version=key,
        version_inputs=draft.inputs,
        title=draft.text.title,
        length=len(draft.text.markdown),
        parts=len(parts) or 1,
        chunks=len(draft.version.chunks),
        selector_matched=draft.text.selector_matched,
        field_values=dict(fields.values) or None,
        fell_back=bool(refused),
        provisional=draft.provisional,
        review=job.run.scrub(" ".join(notes)) or None,
    )


def _warn_about(job: Job, draft: Draft) -> None:
    run, text = job.run, draft.text
    if text.verdict:
        job.warn(f"It was indexed, but may not be a real page. {text.verdict.reason}")
    if text.selector_matched is False:
        job.warn(
            f"The selector {run.config.extract.selector} matches nothing here, so the body was "
            "found automatically. `ingest doctor` proposes a new selector."
        )
    if run.services.embedder.english_only and text.language and not text.language.startswith("en"):
        from ingest.embedders.local_models import MULTILINGUAL_MODEL

        run.warn(
            f"{run.config.embed.model} reads English only, and this site has pages in other languages. "
            "Hybrid search finds them by their words; to find them by meaning too, set "
            f"`embed.model: {MULTILINGUAL_MODEL}`."
        )
