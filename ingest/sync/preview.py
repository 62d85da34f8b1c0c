"""Parts of a run, tried out in a scratch state: for `ingest urls` and `ingest preview`."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from ingest.core.errors import BlockedError, ConfigError
from ingest.core.web import PageRef, Route
from ingest.sync.context import HaltedError, Run, RunRequest, Services
from ingest.sync.dry_run import dry_run_services
from ingest.sync.engine import locked_run, work_here
from ingest.sync.page_view import PageView, view_page
from ingest.sync.report import Report, add_outcomes, add_spend
from ingest.sync.site.crawl import Crawl
from ingest.sync.site.discovery import Discovery, apply_url_rules
from ingest.sync.site.mirror import MirrorSync
from ingest.sync.site.named import page_named, queue_named
from ingest.sync.site.notes import list_notes
from ingest.sync.site.scheduler import Scheduler


@dataclass(frozen=True, slots=True)
class Preview:
    view: PageView
    route: Route
    template: list[str]
    """The blocks that were learned to be the site's template."""
    report: Report


async def list_urls(services: Services) -> tuple[dict[str, Route], Report]:
    routes: dict[str, Route] = {}
    async with _scratch_run(services, RunRequest(dry_run=True)) as (run, scheduler):
        discovery = Discovery(run, routes.__setitem__)
        await discovery.read_listings()
        await Crawl(run, discovery, scheduler).follow()
        await discovery.conclude()
        return routes, _report(run)


async def preview_page(services: Services, address: str) -> Preview:
    async with _scratch_run(services, RunRequest(accept=True), real_llm=True) as (run, scheduler):
        routes = await list_notes(run)
        address = page_named(run, address)
        url = run.scope.require_own(address)
        if not (route := run.scope.route(url)).included:
            raise ConfigError(
                f"{url} is left out ({route.rule}). Change `include` or `exclude` to ingest it."
            )
        run.db.indexed.redo(url)
        queue_named(run, scheduler.planner, [PageRef(address)], run.id)
        await scheduler.drain("previewing")
        page = run.db.pages.get(url)
        page = (page and page.alias_of and run.db.pages.get(page.alias_of)) or page
        assert page
        template = list((run.db.row().template or {}).values())
        return Preview(
            view_page(run.cache, page, run.manifest),
            routes.get(page.url) or run.scope.route(page.url),
            template,
            _report(run),
        )


@asynccontextmanager
async def _scratch_run(
    services: Services, request: RunRequest, *, real_llm: bool = False
) -> AsyncIterator[tuple[Run, Scheduler]]:
    with dry_run_services(services, real_llm=real_llm) as scratch:
        async with locked_run(scratch, request) as run, work_here(run) as queue:
            scheduler = Scheduler(run, queue, MirrorSync(run), None)
            scheduler.planner.clear()
            apply_url_rules(run)
            try:
                yield run, scheduler
            except HaltedError as error:
                raise BlockedError(str(error)) from None


def _report(run: Run) -> Report:
    report = Report(run.config.name)
    add_outcomes(report, run.state.outcomes.of(run.id))
    add_spend(report, run.state.ledger.of_run(run.id))
    return report
