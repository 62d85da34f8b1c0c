"""Making the index hold a page's edition: record the intent, write, record that it is done."""

import orjson

from ingest.core.errors import TransientError
from ingest.core.records import Record
from ingest.core.urls import doc_id
from ingest.state.page import EXCLUDED, Condition, Milestone
from ingest.sync.calls.embed import Vectors
from ingest.sync.calls.index import Index
from ingest.sync.hashes import version_key
from ingest.sync.page.build import Draft
from ingest.sync.page.job import Job
from ingest.sync.page_version import PageVersion


class Publisher:
    def __init__(self, vectors: Vectors, index: Index) -> None:
        self._vectors, self._index = vectors, index

    async def publish(self, job: Job, draft: Draft, reason: str) -> None:
        await self._write(job, draft.version, reason, draft)

    async def settle(self, job: Job) -> None:
        """Finish the write or the removal that the page's row says was begun."""
        page = job.page
        job.step = "store"
        if version := job.run.cache.load(PageVersion, page.version):
            await self._write(job, version, "an unfinished or lost write was made good")
        elif page.version:
            page.version = page.version_inputs = None
            raise TransientError("Its stored text is missing from the data folder. A retry makes it anew.")
        else:
            await self._look_up(job)
            await self._delete_doubtful(job)

    async def remove(self, job: Job) -> None:
        page = job.page
        job.step = "store"
        if not page.included:
            page.reason = EXCLUDED
        page.version = page.version_inputs = None
        page.confirmed_ids, page.pending_ids = frozenset(), page.possible_ids
        job.save()
        await self._look_up(job)
        await self._delete_doubtful(job)

    async def _write(self, job: Job, version: PageVersion, reason: str, draft: Draft | None = None) -> None:
        page, wanted = job.page, version.records()
        job.step = "store"
        await self._look_up(job)

        job.step = "embed"
        forced_at = page.forced_at if draft else None
        in_place = frozenset() if forced_at else page.confirmed_ids.intersection(wanted)
        missing = [id_ for id_ in wanted if id_ not in in_place]
        vectors, embedded = await self._vectors.of([str(wanted[id_]["text"]) for id_ in missing], forced_at)

        job.step = "store"
        stale = page.possible_ids.difference(wanted)
        page.confirmed_ids, page.pending_ids = in_place, stale.union(missing)
        if draft:
            document = orjson.dumps(version)
            page.version, page.milestone = version_key(document), Milestone.EMBEDDED
            job.run.cache.put_document(page.version, document)
            draft.describe(page)
        failed_delete = None
        if page.pending_ids:
            job.save()
            records = [Record(id_, v, wanted[id_]) for id_, v in zip(missing, vectors, strict=True)]
            job.wrote = True
            failed_delete = await self._index.replace(sorted(stale), records)

        counts = (embedded, len(wanted) - embedded, len(stale))
        if page.pending_ids or not page.indexed:
            job.report("updated" if page.indexed else "added", reason if page.indexed else "new", counts)
            page.published_at = job.run.now()
        else:
            job.report("unchanged")
        page.confirmed_ids, page.pending_ids = frozenset(wanted), stale if failed_delete else frozenset()
        if page.milestone == Milestone.EMBEDDED:
            page.milestone = Milestone.PUBLISHED
        job.mirror_due = True
        if failed_delete:
            raise failed_delete

    async def _delete_doubtful(self, job: Job) -> None:
        page = job.page
        job.wrote = True
        if failure := await self._index.replace(sorted(page.pending_ids), ()):
            raise failure
        deleted = len(page.pending_ids)
        page.confirmed_ids, page.pending_ids = page.confirmed_ids - page.pending_ids, frozenset()
        if page.confirmed_ids or not page.indexed:
            return
        job.report("removed", page.reason or "its removal was finished", (0, 0, deleted))
        page.published_at, page.chunks, page.review, page.provisional = None, 0, None, False
        page.milestone, job.mirror_due = Milestone.EXTRACTED if page.snapshot else Milestone.LISTED, True
        if page.condition != Condition.ALIAS:
            job.end_as(Condition.SKIPPED, page.reason)
            # If it is listed or included again, it must not wait for its weekly check.
            if page.absent or not page.included:
                page.checked_at = 0.0

    async def _look_up(self, job: Job) -> None:
        """Ask the index for the page's ids, where the page's row cannot be trusted to know them."""
        page, run = job.page, job.run
        unknown = page.doc_id is None and not run.index_was_empty
        if page.ids_unverified:
            found = await self._index.ids_of(doc_id(page.url))
            if page.version or not page.confirmed_ids:
                page.confirmed_ids, page.pending_ids = frozenset(), page.possible_ids | found
            job.save()
            run.db.queue.set_ids_unverified(page.url, needed=False)
            page.ids_unverified = False
        elif unknown:
            page.confirmed_ids = await self._index.ids_of(doc_id(page.url))
        page.doc_id = doc_id(page.url)
