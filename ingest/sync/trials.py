"""Parts of a run, tried out in a scratch state: for `ingest urls` and `ingest preview`."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from ingest.core.errors import BlockedError, ConfigError
from ingest.core.web import PageRef, Route
from ingest.sync.coordinator.agenda import Agenda
from ingest.sync.coordinator.crawl import Crawl
from ingest.sync.coordinator.discovery import Discovery, reroute
from ingest.sync.coordinator.mirroring import Mirroring
from ingest.sync.coordinator.named import queue_named
from ingest.sync.engine import locked_run, work_here
from ingest.sync.halt import HaltedError
from ingest.sync.page_view import PageView, view_page
from ingest.sync.rehearsal import rehearsal
from ingest.sync.report import Report, add_outcomes, add_spend
from ingest.sync.request import RunRequest
from ingest.sync.run import Run
from ingest.sync.setup import Setup


@dataclass(frozen=True, slots=True)
class Preview:
    view: PageView
    route: Route
    template: list[str]
    """The blocks that were learned to be the site's template."""
    report: Report


async def list_urls(setup: Setup) -> tuple[dict[str, Route], Report]:
    routes: dict[str, Route] = {}
    async with _trial(setup, RunRequest(dry_run=True)) as (run, agenda):
        discovery = Discovery(run, routes.__setitem__)
        await discovery.read_listings()
        await Crawl(run, discovery, agenda).follow()
        discovery.conclude()
        return routes, _report(run)


async def preview_page(setup: Setup, address: str) -> Preview:
    async with _trial(setup, RunRequest(accept=True), real_llm=True) as (run, agenda):
        url = run.scope.require_own(address)
        if not (route := run.scope.route(url)).included:
            raise ConfigError(
                f"{url} is left out ({route.rule}). Change `include` or `exclude` to ingest it."
            )
        run.site.holdings.redo(url)
        queue_named(run, agenda.planner, [PageRef(address)], run.id)
        await agenda.drain("previewing")
        page = run.site.pages.get(url)
        page = (page and page.alias_of and run.site.pages.get(page.alias_of)) or page
        assert page
        template = list((run.site.row().template or {}).values())
        return Preview(view_page(run.outputs, page), run.scope.route(page.url), template, _report(run))


@asynccontextmanager
async def _trial(
    setup: Setup, request: RunRequest, *, real_llm: bool = False
) -> AsyncIterator[tuple[Run, Agenda]]:
    with rehearsal(setup, real_llm=real_llm) as scratch:
        async with locked_run(scratch, request) as run, work_here(run) as queue:
            agenda = Agenda(run, queue, Mirroring(run), None)
            agenda.planner.clear()
            reroute(run)
            try:
                yield run, agenda
            except HaltedError as error:
                raise BlockedError(str(error)) from None


def _report(run: Run) -> Report:
    report = Report(run.config.name)
    add_outcomes(report, run.state.outcomes.of(run.id))
    add_spend(report, run.state.ledger.of_run(run.id))
    return report
