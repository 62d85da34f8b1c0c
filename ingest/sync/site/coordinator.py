"""The order of a run, from its listings to its report."""

from collections.abc import Callable

from ingest.core.errors import BlockedError, PermanentError, TransientError
from ingest.queues.base import Queue
from ingest.state.causes import StopCause
from ingest.state.database import StateError
from ingest.state.page import Task
from ingest.sync.context import HaltedError, Run
from ingest.sync.page.unanswered import reopen_unanswered
from ingest.sync.page_version import PageVersion
from ingest.sync.report import Report, add_outcomes, add_spend, add_untouched, mark_stopped
from ingest.sync.site.crawl import Crawl
from ingest.sync.site.discovery import Discovery, apply_url_rules
from ingest.sync.site.drift import watch_drift
from ingest.sync.site.mirror import MirrorSync
from ingest.sync.site.named import pages_named, queue_named
from ingest.sync.site.preflight import Preflight
from ingest.sync.site.removals import Removals
from ingest.sync.site.safety import judge_held_pages, spot_check
from ingest.sync.site.scheduler import Progress, Scheduler
from ingest.sync.site.take_over import take_over
from ingest.sync.site.template import ensure_template


class Coordinator:
    def __init__(self, run: Run, queue: Queue, on_progress: Callable[[Progress], None] | None = None) -> None:
        self._run = run
        self._mirror_sync = MirrorSync(run)
        self._scheduler = Scheduler(run, queue, self._mirror_sync, on_progress)
        self._discovery = Discovery(run)
        self._named: set[str] | None = None

    async def run(self) -> Report:
        run = self._run
        self._scheduler.planner.clear()
        try:
            await self._sync()
        except StateError:
            raise
        except (BlockedError, TransientError, PermanentError) as error:
            run.halt.stop(StopCause.ERROR.of(error))
        except HaltedError:
            pass
        await self._mirror_sync.catch_up()
        return self._report()

    async def _sync(self) -> None:
        run, scheduler = self._run, self._scheduler
        scheduler.show("checking the index")
        await Preflight(run).prepare()
        await self._mirror_sync.prepare()
        apply_url_rules(run)
        indexed_before = run.db.stats.indexed()
        scheduler.planner.unreconciled()
        await scheduler.drain("finishing earlier writes")
        if run.request.retry == "writes":
            return

        if run.request.urls:
            self._named = set(queue_named(run, scheduler.planner, await pages_named(run), run.id))
            scheduler.apply_limit()
        elif run.request.retry:
            self._plan_retries()
        else:
            await self._plan_whole_site()
        await scheduler.drain("syncing")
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
        if run.config.store.take_over:
            await take_over(run)
        run.db.mirror.release_orphans()
        await self._mirror_sync.catch_up()
        if run.request.whole_site:
            self._discovery.flag_shrinkage(indexed_before)
            run.db.listings.purge()
            if self._worth_measuring():
                watch_drift(run)

    async def _plan_whole_site(self) -> None:
        run, scheduler, discovery = self._run, self._scheduler, self._discovery
        run.state.outcomes.inherit(run.db.id, run.id)
        scheduler.show("reading the listings")
        await discovery.read_listings()
        await Crawl(run, discovery, scheduler).follow()
        run.halt.check()
        discovery.conclude()
        await ensure_template(run, scheduler)
        reopen_unanswered(run)
        scheduler.plan_fetches(Task.REFRESH)
        scheduler.planner.rebuilds(run.hashes.all)

    def _plan_retries(self) -> None:
        run = self._run
        if run.request.retry == "due":
            self._scheduler.planner.retries(due_by=run.now())
            return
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
        report.seconds = round(run.now() - run.started_at, 2)
        add_outcomes(report, run.state.outcomes.of(run.id))
        add_spend(report, run.state.ledger.of_run(run.id))
        report.pages.discovered = len(self._discovery.urls) or len(self._named or ())
        report.pages.skipped += self._discovery.left_out
        report.pages.left = self._scheduler.left + run.db.queue.size()
        if run.request.whole_site:
            add_untouched(report, run.db.stats.untouched(run.id))
        if cause := run.halt.cause(fresh=True):
            reason = cause.text
            if cause.code is StopCause.MODEL_QUOTA:
                requests = round(report.pages.left * run.db.stats.parts_per_page())
                reason += f" About {requests:,} requests remain, for {report.pages.left:,} pages."
            mark_stopped(report, reason)
        self._scheduler.planner.clear()
        run.log(f"{report.status}: {report.headline()}")
        return report
