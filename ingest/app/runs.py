"""The commands that change an index: run, verify and remove."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ingest.app.services import connect, is_shared, require_shared
from ingest.config.load import load_site
from ingest.config.site import Site
from ingest.core.errors import IngestError
from ingest.core.rate_limit import LocalRateLimiter, RateLimiter
from ingest.sync.context import RunRequest as RunRequest
from ingest.sync.dry_run import dry_run_services
from ingest.sync.engine import Controls as Controls
from ingest.sync.engine import QueueFactory, sync_site, work_here
from ingest.sync.leftovers import Leftovers, count_leftovers
from ingest.sync.remove_site import RemovedSite, remove_from_targets
from ingest.sync.report import VERDICTS as VERDICTS
from ingest.sync.report import Report as Report
from ingest.sync.report import mark_stopped
from ingest.sync.site.scheduler import Progress as Progress
from ingest.sync.verify import Finding, Verification


@dataclass(frozen=True, slots=True)
class Verified:
    site: str
    differences: list[Finding]
    """What differs now, after any repair."""
    repaired: list[Finding]
    problems: list[str]
    leftovers: Leftovers


async def run_site(
    site: Site,
    request: RunRequest,
    controls: Controls | None = None,
    *,
    limiter: RateLimiter | None = None,
    run_id: str | None = None,
    worker: bool = False,
) -> Report:
    """Sites that run side by side share a `limiter`, so that they share a host's throttle."""
    if not (site.config.enabled or request.remove):
        return Report(site.config.name, warnings=["The site is paused. Set `enabled: true` to run it."])
    if worker:
        require_shared(site)
    urls, remove = (
        [site.address_of_page_or_note(url) for url in named] for named in (request.urls, request.remove)
    )
    request = replace(request, urls=urls, remove=remove)
    async with connect(site, llm=not remove, limiter=limiter) as services:
        if request.dry_run:
            with dry_run_services(services) as scratch:
                return await sync_site(scratch, request, controls)
        # A decision is little work, and must not wait for workers that run only at night.
        queue = work_here if remove or request.release is not None else _queue_for(site, worker)
        return await sync_site(services, request, controls, queue=queue, run_id=run_id)


async def run_sites(
    names: Sequence[str], request: RunRequest, controls: Controls, *, local: bool, worker: bool = False
) -> list[tuple[Report, IngestError | None]]:
    """Side by side. A site that cannot run does not stop the others: its error comes beside its report."""
    limiter = LocalRateLimiter()

    async def one(name: str) -> tuple[Report, IngestError | None]:
        try:
            site = load_site(name, local=local)
            name = site.config.name
            return await run_site(site, request, controls, limiter=limiter, worker=worker), None
        except IngestError as error:
            return mark_stopped(Report(name), str(error)), error

    return await asyncio.gather(*map(one, dict.fromkeys(names)))


def _queue_for(site: Site, worker: bool) -> QueueFactory:
    if not is_shared(site):
        return work_here
    from ingest.app.worker import on_workers

    return on_workers(site, here_too=worker)


async def verify_site(site: Site, *, repair: bool) -> Verified:
    name = site.config.name
    async with connect(site, llm=False) as services:
        with services.state.lock(name, local=site.local):
            verification = Verification(services)
            before = await verification.compare()
            if not (repair and before):
                return Verified(name, before, [], [], await count_leftovers(services))
            await verification.prepare_repair()
        report = await sync_site(services, RunRequest(retry="writes"))
        with services.state.lock(name, local=site.local):
            after = await Verification(services).compare()
            leftovers = await count_leftovers(services)
    remaining = set(after)
    return Verified(
        name, after, [f for f in before if f not in remaining], list(map(str, report.problems)), leftovers
    )


async def remove_site(site: Site) -> RemovedSite:
    async with connect(site, llm=False) as services:
        return await remove_from_targets(services)
