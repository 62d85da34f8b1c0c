"""Repairing pages that two sites wrote to one index, each having looked before the other had written."""

from functools import partial

from ingest.state.causes import Reason
from ingest.sync.calls.retry import RetryPolicy
from ingest.sync.context import Run
from ingest.sync.index_scan import IndexScan
from ingest.sync.site.removals import remove_now
from ingest.sync.site.scheduler import Scheduler


async def resolve_overlaps(run: Run, scheduler: Scheduler) -> None:
    """Looks once more at each page that an earlier run added. The sites need share nothing but the index.

    The name that sorts first keeps the page, so that two runs that look together never both give it up.
    """
    if not (unchecked := run.db.indexed.not_checked_for_overlap()):
        return
    name = run.config.name
    scan = IndexScan(run.services.store, run.db, name)
    rivals = await run.halt.unless_urgent(RetryPolicy().call(partial(scan.rivals, unchecked.keys())))
    run.db.indexed.mark_checked_for_overlap([url for key, url in unchecked.items() if key not in rivals])
    yielded = []
    for key, rival in rivals.items():
        if rival < name:
            yielded.append(unchecked[key])
        else:
            notice = (
                f"The site {rival} holds this page in the same index too. Its next run gives the page up."
            )
            run.flag(unchecked[key], "store", notice)
    await remove_now(run, scheduler, yielded, Reason.HELD_BY_ANOTHER_SITE.of())
    run.db.indexed.forget_doc_ids(yielded)
