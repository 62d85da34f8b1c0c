"""The commands that change an index: run, verify and remove."""

from dataclasses import dataclass, replace

from ingest.app.connection import connect, is_shared
from ingest.config.site import Site
from ingest.core.pacing import Pacer
from ingest.sync.engine import Controls, QueueFactory, sync_site, work_here
from ingest.sync.rehearsal import rehearsal
from ingest.sync.report import Report
from ingest.sync.request import RunRequest
from ingest.sync.verification import Finding, Verification
from ingest.sync.withdrawal import Withdrawn, withdraw_site


@dataclass(frozen=True, slots=True)
class Verified:
    site: str
    differences: list[Finding]
    """What differs now, after any repair."""
    repaired: list[Finding]
    problems: list[str]


async def run_site(
    site: Site,
    request: RunRequest,
    controls: Controls | None = None,
    *,
    pacer: Pacer | None = None,
    run_id: str | None = None,
) -> Report:
    """Sites that run side by side share a `pacer`, so that they share a host's throttle."""
    if not site.config.enabled:
        return Report(site.config.name, warnings=["The site is paused. Set `enabled: true` to run it."])
    request = replace(request, urls=[site.address_of(url) for url in request.urls])
    async with connect(site, pacer=pacer) as setup:
        if request.dry_run:
            with rehearsal(setup) as scratch:
                return await sync_site(scratch, request, controls)
        return await sync_site(setup, request, controls, queue=_queue_for(site), run_id=run_id)


def _queue_for(site: Site) -> QueueFactory:
    if not is_shared(site):
        return work_here
    from ingest.app.worker import on_workers

    return on_workers(site)


async def verify_site(site: Site, *, repair: bool) -> Verified:
    name = site.config.name
    async with connect(site, llm=False) as setup:
        with setup.state.lock(name, local=site.local):
            verification = Verification(setup)
            before = await verification.compare()
            if not (repair and before):
                return Verified(name, before, [], [])
            await verification.prepare_repair()
        report = await sync_site(setup, RunRequest(retry="writes"))
        with setup.state.lock(name, local=site.local):
            after = await Verification(setup).compare()
    remaining = set(after)
    return Verified(name, after, [f for f in before if f not in remaining], list(map(str, report.problems)))


async def remove_site(site: Site) -> Withdrawn:
    async with connect(site, llm=False) as setup:
        return await withdraw_site(setup)
