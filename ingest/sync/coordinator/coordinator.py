"""The order of a run, from its listings to its report."""

from collections.abc import Callable

from ingest.core.errors import BlockedError, PermanentError, TransientError
from ingest.queues.base import Queue
from ingest.state.database import StateError
from ingest.state.page import Task
from ingest.sync.calls.models import QUOTA_ADVICE
from ingest.sync.coordinator.agenda import Agenda, Progress
from ingest.sync.coordinator.crawl import Crawl
from ingest.sync.coordinator.discovery import Discovery, reroute
from ingest.sync.coordinator.drift import watch_drift
from ingest.sync.coordinator.holds import judge_held_pages
from ingest.sync.coordinator.mirroring import Mirroring
from ingest.sync.coordinator.named import pages_named, queue_named
from ingest.sync.coordinator.removals import Removals
from ingest.sync.coordinator.surprises import look_into_surprises
from ingest.sync.coordinator.take_over import take_over
from ingest.sync.coordinator.targets import Targets
from ingest.sync.coordinator.template import ensure_template
from ingest.sync.edition import Edition
from ingest.sync.halt import HaltedError
from ingest.sync.report import Report, add_outcomes, add_spend, add_untouched, mark_stopped
from ingest.sync.run import Run


class Coordinator:
    def __init__(self, run: Run, queue: Queue, on_progress: Callable[[Progress], None] | None = None) -> None:
        self._run = run
        self._mirroring = Mirroring(run)
        self._agenda = Agenda(run, queue, self._mirroring, on_progress)
        self._discovery = Discovery(run)
        self._named: set[str] | None = None

    async def conduct(self) -> Report:
        run = self._run
        self._agenda.planner.clear()
        try:
            await self._sync()
        except StateError:
            raise
        except (BlockedError, TransientError, PermanentError) as error:
            run.halt.stop(run.scrub(error))
        except HaltedError:
            pass
        await self._mirroring.catch_up()
        return self._report()

    async def _sync(self) -> None:
        run, agenda = self._run, self._agenda
        agenda.show("checking the index")
        await Targets(run).prepare()
        await self._mirroring.prepare()
        reroute(run)
        indexed_before = run.site.figures.indexed()
        agenda.planner.unsettled()
        await agenda.drain("finishing earlier writes")
        if run.request.retry == "writes":
            return

        if run.request.urls:
            self._named = set(queue_named(run, agenda.planner, await pages_named(run), run.id))
            agenda.apply_limit()
        elif run.request.retry:
            self._plan_retries()
        else:
            await self._plan_whole_site()
        await agenda.drain("syncing")
        if run.request.whole_site:
            await look_into_surprises(run, agenda)

        if agenda.planner.relisted():
            await agenda.drain("mending late writes")
        if agenda.planner.identity_changes():
            await agenda.drain("merging copies")
        if run.request.retry != "due" or run.state.outcomes.tally(run.id).get("held"):
            await judge_held_pages(run, agenda, self._named)
        if run.request.retry != "due":
            await Removals(run, agenda, self._named).carry_out(site_is_in=self._site_is_in)
        if run.config.store.take_over:
            await take_over(run)
        run.site.mirror.release_orphans()
        await self._mirroring.catch_up()
        if run.request.whole_site:
            self._discovery.flag_shrinkage(indexed_before)
            run.site.listings.purge()
            if self._worth_measuring():
                watch_drift(run)

    async def _plan_whole_site(self) -> None:
        run, agenda, discovery = self._run, self._agenda, self._discovery
        run.state.outcomes.inherit(run.site.id, run.id)
        agenda.show("reading the listings")
        await discovery.read_listings()
        await Crawl(run, discovery, agenda).follow()
        run.halt.check()
        discovery.conclude()
        await ensure_template(run, agenda)
        agenda.plan_fetches(Task.REFRESH)
        agenda.planner.rebuilds(run.recipes.whole)

    def _plan_retries(self) -> None:
        run = self._run
        if run.request.retry == "due":
            self._agenda.planner.retries(due_by=run.now())
            return
        for page in run.site.pages.under_review():
            if edition := run.outputs.load(Edition, page.edition):
                run.outputs.forget(edition.refused_keys)
            run.site.holdings.redo(page.url)
        run.site.mirror.hurry()
        self._agenda.planner.retries()
        self._agenda.planner.rebuilds(run.recipes.whole)

    def _site_is_in(self) -> bool:
        conditions = self._run.site.figures.pages_by("condition")
        failing = conditions.get("waiting", 0) + conditions.get("dead", 0)
        mostly_in = 2 * failing < len(self._discovery.sieve) - self._discovery.left_out
        return self._discovery.is_whole and mostly_in and not self._agenda.left

    def _worth_measuring(self) -> bool:
        row, tally = self._run.site.row(), self._run.state.outcomes.tally(self._run.id)
        changed = any(kind in tally for kind in ("added", "updated", "removed", "failed"))
        return changed or row.baseline is None or bool(row.drift) or self._run.request.accept

    def _report(self) -> Report:
        run = self._run
        report = Report(run.config.name, run.id, dry_run=run.request.dry_run)
        report.seconds = round(run.now() - run.started_at, 2)
        add_outcomes(report, run.state.outcomes.of(run.id))
        add_spend(report, run.state.ledger.of_run(run.id))
        report.pages.discovered = len(self._discovery.sieve) or len(self._named or ())
        report.pages.skipped += self._discovery.left_out
        report.pages.left = self._agenda.left + run.site.backlog.size()
        if run.request.whole_site:
            add_untouched(report, run.site.figures.untouched(run.id))
        if reason := run.halt.reason(fresh=True):
            if QUOTA_ADVICE in reason:
                requests = round(report.pages.left * run.site.figures.parts_per_page())
                reason += f" About {requests:,} requests remain, for {report.pages.left:,} pages."
            mark_stopped(report, reason)
        self._agenda.planner.clear()
        run.log(f"{report.status}: {report.headline()}")
        return report
