"""Making the index hold a page's edition: record the intent, write, record that it is done."""

import orjson

from ingest.core.errors import TransientError
from ingest.core.records import Record
from ingest.core.urls import doc_id
from ingest.state.page import EXCLUDED, Condition, Step
from ingest.sync.calls.index import Index
from ingest.sync.calls.vectors import Vectors
from ingest.sync.edition import Edition
from ingest.sync.jobs.composing import Draft
from ingest.sync.jobs.job import Job
from ingest.sync.output_keys import edition_key


class Publisher:
    def __init__(self, vectors: Vectors, index: Index) -> None:
        self._vectors, self._index = vectors, index

    async def publish(self, job: Job, draft: Draft, reason: str) -> None:
        await self._write(job, draft.edition, reason, draft)

    async def settle(self, job: Job) -> None:
        """Finish the write or the removal that the page's row says was begun."""
        page = job.page
        job.step = "store"
        if edition := job.run.outputs.load(Edition, page.edition):
            await self._write(job, edition, "an unfinished or lost write was made good")
        elif page.edition:
            page.edition = page.edition_inputs = None
            raise TransientError("Its stored text is missing from the data folder. A retry makes it anew.")
        else:
            await self._look_up(job)
            await self._delete_doubtful(job)

    async def remove(self, job: Job) -> None:
        page = job.page
        job.step = "store"
        if not page.included:
            page.reason = EXCLUDED
        page.edition = page.edition_inputs = None
        page.certain_ids, page.doubtful_ids = frozenset(), page.possible_ids
        job.save()
        await self._look_up(job)
        await self._delete_doubtful(job)

    async def _write(self, job: Job, edition: Edition, reason: str, draft: Draft | None = None) -> None:
        page, wanted = job.page, edition.records()
        job.step = "store"
        await self._look_up(job)

        job.step = "embed"
        forced_at = page.forced_at if draft else None
        in_place = frozenset() if forced_at else page.certain_ids.intersection(wanted)
        missing = [id_ for id_ in wanted if id_ not in in_place]
        vectors, embedded = await self._vectors.of([str(wanted[id_]["text"]) for id_ in missing], forced_at)

        job.step = "store"
        stale = page.possible_ids.difference(wanted)
        page.certain_ids, page.doubtful_ids = in_place, stale.union(missing)
        if draft:
            document = orjson.dumps(edition)
            page.edition, page.step = edition_key(document), Step.EMBEDDED
            job.run.outputs.put_document(page.edition, document)
            draft.describe(page)
        failed_delete = None
        if page.doubtful_ids:
            job.save()
            records = [Record(id_, v, wanted[id_]) for id_, v in zip(missing, vectors, strict=True)]
            job.wrote = True
            failed_delete = await self._index.replace(sorted(stale), records)

        counts = (embedded, len(wanted) - embedded, len(stale))
        if page.doubtful_ids or not page.indexed:
            job.report("updated" if page.indexed else "added", reason if page.indexed else "new", counts)
            page.published_at = job.run.now()
        else:
            job.report("unchanged")
        page.certain_ids, page.doubtful_ids = frozenset(wanted), stale if failed_delete else frozenset()
        if page.step == Step.EMBEDDED:
            page.step = Step.PUBLISHED
        job.mirror_due = True
        if failed_delete:
            raise failed_delete

    async def _delete_doubtful(self, job: Job) -> None:
        page = job.page
        job.wrote = True
        if failure := await self._index.replace(sorted(page.doubtful_ids), ()):
            raise failure
        deleted = len(page.doubtful_ids)
        page.certain_ids, page.doubtful_ids = page.certain_ids - page.doubtful_ids, frozenset()
        if page.certain_ids or not page.indexed:
            return
        job.report("removed", page.reason or "its removal was finished", (0, 0, deleted))
        page.published_at, page.chunks, page.review, page.provisional = None, 0, None, False
        page.step, job.mirror_due = Step.EXTRACTED if page.snapshot else Step.LISTED, True
        if page.condition != Condition.ALIAS:
            job.end_as(Condition.SKIPPED, page.reason)
            # If it is listed or included again, it must not wait for its weekly check.
            if page.absent or not page.included:
                page.checked_at = 0.0

    async def _look_up(self, job: Job) -> None:
        """Ask the index for the page's ids, where the page's row cannot be trusted to know them."""
        page, run = job.page, job.run
        unknown = page.doc_id is None and not run.index_was_empty
        if page.relist:
            found = await self._index.ids_of(doc_id(page.url))
            if page.edition or not page.certain_ids:
                page.certain_ids, page.doubtful_ids = frozenset(), page.possible_ids | found
            job.save()
            run.site.backlog.set_relist(page.url, needed=False)
            page.relist = False
        elif unknown:
            page.certain_ids = await self._index.ids_of(doc_id(page.url))
        page.doc_id = doc_id(page.url)
