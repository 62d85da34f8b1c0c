"""The order of a run, from its listings to its report."""

import time
from collections.abc import Callable

from ingest.core.errors import BlockedError, PermanentError, TransientError
from ingest.core.wording import several
from ingest.queues.base import Queue
from ingest.state.causes import StopCause
from ingest.state.database import StateError
from ingest.state.page import Task
from ingest.sync.context import HaltedError, Run
from ingest.sync.health import assess
from ingest.sync.missing import MissingPages
from ingest.sync.page_version import PageVersion
from ingest.sync.report import (
    VERDICTS,
    Report,
    abridged,
    add_outcomes,
    add_spend,
    add_untouched,
    estimate_seconds,
    mark_stopped,
)
from ingest.sync.site.contact import confirm_contact_page, propose_contact_page
from ingest.sync.site.crawl import Crawl
from ingest.sync.site.decisions import release_holds, remove_named
from ingest.sync.site.discovery import Discovery, apply_url_rules
from ingest.sync.site.drift import watch_drift
from ingest.sync.site.mirror import MirrorSync
from ingest.sync.site.named import pages_named, queue_named
from ingest.sync.site.overlaps import resolve_overlaps
from ingest.sync.site.preflight import Preflight, reopen_unanswered
from ingest.sync.site.removals import Removals
from ingest.sync.site.safety import judge_held_pages, spot_check
from ingest.sync.site.scheduler import Progress, Scheduler
from ingest.sync.site.take_over import take_over, warn_of_leftovers
from ingest.sync.site.template import ensure_template

_LONGEST_RETRY_AFTER = 86400.0
"""A retry that is due later than this, and than any of `retries`, was set by a faster clock."""


class Coordinator:
    def __init__(self, run: Run, queue: Queue, on_progress: Callable[[Progress], None] | None = None) -> None:
        self._run = run
        self._mirror_sync = MirrorSync(run)
        self._scheduler = Scheduler(run, queue, self._mirror_sync, on_progress)
        self._discovery = Discovery(run)
        self._named: set[str] | None = None

    async def run(self) -> Report:
        run, began = self._run, time.monotonic()
        self._scheduler.planner.clear()
        longest_wait = max([*run.config.retries, _LONGEST_RETRY_AFTER])
        clock_went_back = self._scheduler.planner.discard_future_times(run.now(), longest_wait)
        if run.request.whole_site:
            run.db.update(sync_stopped_because=StopCause.KILLED.wording)  # until `_record_end`
        try:
            await self._sync()
        except StateError:
            raise
        except (BlockedError, TransientError, PermanentError) as error:
            run.halt.stop(StopCause.ERROR.of(error))
        except HaltedError:
            pass
        await self._mirror_sync.catch_up()
        if clock_went_back:  # it may be this run's clock that is wrong
            self._scheduler.planner.restart_grace()
        report = self._report()
        report.seconds = round(time.monotonic() - began, 2)
        if report.pages.left and not report.dry_run:
            done = run.state.outcomes.tally(run.id).total()
            report.seconds_left = estimate_seconds(report.pages.left, done, report.seconds)
        self._record_end(report)
        ending = f"{VERDICTS[report.verdict]}: {report.headline()}"
        run.log("the dry run has ended" if report.dry_run else ending)
        return report

    async def _sync(self) -> None:
        run, scheduler, request = self._run, self._scheduler, self._run.request
        scheduler.show("checking the index")
        await run.halt.unless_urgent(Preflight(run).prepare())
        await run.halt.unless_urgent(self._mirror_sync.prepare())
        apply_url_rules(run)
        scheduler.planner.unreconciled()
        await scheduler.drain("finishing earlier writes")
        if request.retry == "writes":
            return

        indexed_before = run.db.stats.indexed()
        taken_over: set[str] = set()
        if request.remove:
            await remove_named(run, scheduler)
        elif request.release is not None:
            await release_holds(run, scheduler, self._discovery, request.release)
        else:
            await self._sync_pages()
            if run.config.store.take_over:
                taken_over = await take_over(run)
        run.db.mirror.release_orphans()
        await self._mirror_sync.catch_up()
        if request.whole_site:
            self._discovery.flag_shrinkage(indexed_before)
            run.db.listings.purge()
            self._flag_missing_pages()
            if self._worth_measuring():
                watch_drift(run)
            await warn_of_leftovers(run, taken_over, found_all_pages=self._discovery.is_complete)

    async def _sync_pages(self) -> None:
        run, scheduler = self._run, self._scheduler
        if run.request.urls:
            await self._discovery.read_notes()
            refs = await run.halt.unless_urgent(pages_named(run))
            self._named = set(queue_named(run, scheduler.planner, refs, run.id))
            scheduler.apply_limit()
        elif run.request.retry:
            await self._plan_retries()
        else:
            await self._plan_whole_site()
        # Last, since a redirect that this run finds may show that such a page is still wanted.
        unlisted = scheduler.planner.set_aside_unlisted()
        await scheduler.drain("syncing")
        await scheduler.do(Task.REFRESH, unlisted, "checking unlisted pages")
        if run.request.whole_site:
            await spot_check(run, scheduler)
        if scheduler.planner.late_writes():
            await scheduler.drain("repairing late writes")
        if scheduler.planner.identity_changes():
            await scheduler.drain("merging copies")

        if run.request.retry != "due" or run.state.outcomes.tally(run.id).get("held"):
            await judge_held_pages(run, scheduler, self._named)
        if run.request.retry != "due":
            await Removals(run, scheduler, self._named).carry_out(site_is_indexed=self._site_is_indexed)
        if run.request.whole_site:
            await confirm_contact_page(run, scheduler)

    async def _plan_whole_site(self) -> None:
        run, scheduler, discovery = self._run, self._scheduler, self._discovery
        run.state.outcomes.inherit(run.db.id, run.id)
        await resolve_overlaps(run, scheduler)
        scheduler.show("reading the listings")
        await discovery.read_listings()
        await Crawl(run, discovery, scheduler).follow()
        run.halt.check()
        await discovery.conclude()
        await ensure_template(run, scheduler)
        propose_contact_page(run)
        reopen_unanswered(run)
        scheduler.plan_fetches(Task.REFRESH)
        scheduler.planner.rebuilds(run.hashes.all)

    def _flag_missing_pages(self) -> None:
        missing = MissingPages.of(self._run.db)
        self._scheduler.planner.recheck_next_time(sorted(missing.not_found))
        if missing.concern and missing.needs_attention:
            self._run.flag("", "fetch", missing.concern)

    async def _plan_retries(self) -> None:
        run = self._run
        if run.request.retry == "due":
            self._scheduler.planner.retries(due_by=run.now())
            return
        await self._discovery.read_notes()
        for page in run.db.pages.under_review():
            if version := run.cache.load(PageVersion, page.version):
                run.cache.forget(version.refused_keys)
            run.db.indexed.redo(page.url)
        run.db.mirror.make_all_due()
        self._scheduler.planner.retries()
        self._scheduler.planner.rebuilds(run.hashes.all)

    def _site_is_indexed(self) -> bool:
        conditions = self._run.db.stats.pages_by("condition")
        failing = conditions.get("waiting", 0) + conditions.get("dead", 0)
        mostly_in = 2 * failing < len(self._discovery.urls) - self._discovery.left_out
        return self._discovery.is_complete and mostly_in and not self._scheduler.left

    def _worth_measuring(self) -> bool:
        row, tally = self._run.db.row(), self._run.state.outcomes.tally(self._run.id)
        changed = any(kind in tally for kind in ("added", "updated", "removed", "failed"))
        return changed or row.baseline is None or bool(row.drift) or self._run.request.accept

    def _report(self) -> Report:
        run = self._run
        report = Report(run.config.name, run.id, dry_run=run.request.dry_run)
        add_outcomes(report, run.state.outcomes.of(run.id))
        add_spend(report, run.state.ledger.of_run(run.id))
        report.pages.discovered = len(self._named or ())
        report.pages.left = self._scheduler.left + run.db.queue.size()
        if run.request.whole_site:
            report.pages.discovered = len(self._discovery.urls) + self._discovery.notes
            report.pages.skipped += self._discovery.left_out + self._discovery.notes_left_out
            if self._discovery.listings_read:  # or nothing shows that these pages are unchanged
                add_untouched(report, run.db.stats.untouched(run.id))
        if cause := run.halt.cause(fresh=True):
            reason, read = cause.text, self._discovery.listings_read
            if cause.code is StopCause.MODEL_QUOTA:
                requests = round(report.pages.left * run.db.stats.parts_per_page())
                pages = several(report.pages.left, "page")
                reason += f" That leaves about {several(requests, 'request')}, for {pages}."
            elif cause.code is StopCause.TIME_BUDGET and run.request.whole_site and not read:
                reason += " It ran out before the listings were read. If that repeats, raise it."
            mark_stopped(report, reason)
        self._scheduler.planner.clear()
        return report

    def _record_end(self, report: Report) -> None:
        run = self._run
        if run.vector_space:
            run.db.update(settings_hash=run.hashes.all)
        if run.request.whole_site:
            run.db.update(sync_stopped_because=report.stopped_because, pages_left=report.pages.left)
            if not (report.stopped_because or run.db.row().listing_problems):
                run.db.update(synced_at=run.now())
        report.verdict, report.concerns = assess(run.db, abridged(report, 1))
